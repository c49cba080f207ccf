import { upstream } from "@tripod-mcp/gateway";
import { createServer, serveStdio, testClient } from "@tripod-mcp/node";

/** The bundle starts itself as the upstream. */
export async function use() {
  const server = createServer({ name: "bundled", version: "1.0.0" });
  if (process.argv.includes("upstream")) {
    server.tool("say", {}, () => "works");
    await serveStdio(server);
    return new Promise(() => {});
  }
  server.provide(upstream({ command: process.execPath, args: [process.argv[1], "upstream"] }));
  const client = testClient(server);
  const { text } = await client.call("say");
  await client.close();
  return text;
}
