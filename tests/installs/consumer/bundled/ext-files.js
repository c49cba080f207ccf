import { file, files } from "@tripod-mcp/ext-files";
import { createServer, testClient } from "@tripod-mcp/node";
import * as z from "zod";

export async function use() {
  const server = createServer({ name: "bundled", version: "1.0.0" });
  const transfers = files();
  server.extend(transfers);
  server.tool("copy", { input: z.object({ note: file() }) }, ({ note }, ctx) =>
    transfers.download(ctx, { name: note.name, body: note.stream() }),
  );
  const copied = await testClient(server).call("copy", { note: new Blob(["works"]) });
  return copied.files[0].text();
}
