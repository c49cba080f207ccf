import type { RequestListener } from "node:http";
import { ZodJsonSchemaAdapter } from "@tmcp/adapter-zod";
import { HttpTransport } from "@tmcp/transport-http";
import { McpServer } from "tmcp";
import { announce, listen } from "./host.ts";
import { SERVER_INFO, searchResult, TOOLS } from "./workload.ts";

const server = new McpServer(SERVER_INFO, {
  adapter: new ZodJsonSchemaAdapter(),
  capabilities: { tools: { listChanged: true } },
});
for (const { name, description, input } of TOOLS) server.tool({ name, description, schema: input }, searchResult);

const transport = new HttpTransport(server, { path: "/mcp" });
const respond = async (request: Request) => (await transport.respond(request)) ?? new Response(null, { status: 404 });

// Of the two bridges that its manual names, srvx is the one that builds a Request only as far as it is read.
const forNode = async () => (await import("srvx/node")).toNodeHandler(respond) as RequestListener;

announce(await listen(respond, forNode));
