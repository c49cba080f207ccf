import { createServer, serve, testClient } from "@tripod-mcp/node";
import { redisBackplane } from "@tripod-mcp/redis";

export async function use() {
  const backplane = redisBackplane({ url: process.env.CONSUMER_REDIS_URL });
  const server = createServer({ name: "bundled", version: "1.0.0", backplane });
  server.tool("say", {}, () => "works");
  await serve(server, { port: 0 });
  return (await testClient(server, { version: "2025-11-25" }).call("say")).text;
}
