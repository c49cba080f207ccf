import { bullmqTasks } from "@tripod-mcp/bullmq";
import { createServer, serve, testClient } from "@tripod-mcp/node";

export async function use() {
  const tasks = bullmqTasks({ url: process.env.CONSUMER_REDIS_URL });
  const server = createServer({ name: `bundled-${process.pid}`, version: "1.0.0", tasks });
  server.tool("say", { task: { durable: true } }, () => "works");
  await serve(server, { port: 0 });
  return (await testClient(server).call("say", {}, { task: true })).text;
}
