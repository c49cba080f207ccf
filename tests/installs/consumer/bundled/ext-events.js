import { events } from "@tripod-mcp/ext-events";
import { createServer, serve, testClient } from "@tripod-mcp/node";
import * as z from "zod";

export async function use() {
  const auth = { resource: "http://127.0.0.1/mcp", verify: () => undefined };
  const server = createServer({ name: "bundled", version: "1.0.0", auth });
  // With webhooks on, their sender and its libraries are loaded as the server starts.
  const feed = events({ webhooks: true });
  feed.define("works", { description: "An event", payload: z.object({}) });
  server.extend(feed);
  await serve(server, { port: 0 });
  const client = testClient(server, { auth: { subject: "ada", scopes: [] } });
  return (await client.request("events/list")).events[0].name;
}
