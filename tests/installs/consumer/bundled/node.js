import { createServer, serve } from "@tripod-mcp/node";

export async function use() {
  const server = createServer({ name: "bundled", version: "1.0.0" });
  const running = await serve(server, { port: 0 });
  const response = await fetch(running.url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "client", version: "1" } },
    }),
  });
  const reply = await response.text();
  await running.close();
  return reply.includes('"bundled"') ? "works" : reply;
}
