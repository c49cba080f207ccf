import process from "node:process";
import { file, files } from "@tripod-mcp/ext-files";
import { serveStdio } from "@tripod-mcp/harness/adapter";
import { z } from "zod";
import { mount } from "./plain/mount.js";
import { configuredServer, settings, start } from "./plain/start.js";

const server = configuredServer();
const transfers = files();
server.extend(transfers);

const input = z.object({ note: file({ accept: ["text/plain"], maxSize: 10_000_000 }) });
server.tool("copy", { input }, ({ note }, ctx) =>
  transfers.download(ctx, { name: `copy of ${note.name}`, mimeType: note.mimeType, body: note.stream() }),
);

if (process.env.STDIO_OPTIONS) await serveStdio(server);
else await (settings.mounted ? mount : start)(server);
