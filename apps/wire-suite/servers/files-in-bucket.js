import process from "node:process";
import { file, files, s3Storage } from "@tripod-mcp/ext-files";
import { createServer, serve } from "@tripod-mcp/harness/adapter";
import { z } from "zod";

const server = createServer({ name: "bucket", version: "1.0.0" });
const transfers = files({ storage: s3Storage(JSON.parse(process.env.BUCKET)), chatgpt: true });
server.extend(transfers);
server.tool("copy", { input: z.object({ note: file() }), task: true }, ({ note }, ctx) =>
  transfers.download(ctx, { name: note.name, body: note.stream() }),
);
console.log((await serve(server, { port: Number(process.env.PORT) })).url);
