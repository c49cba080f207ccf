import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { announce, listen } from "./host.ts";
import { SERVER_INFO, searchResult, TOOLS } from "./workload.ts";

// Its manual has a server built for each request. The schemas are made once, outside the factory.
const handler = createMcpHandler(() => {
  const server = new McpServer(SERVER_INFO);
  for (const { name, description, input } of TOOLS) {
    server.registerTool(name, { description, inputSchema: input }, searchResult);
  }
  return server;
});

const forNode = async () => (await import("@modelcontextprotocol/node")).toNodeHandler(handler);

announce(await listen((request) => handler.fetch(request), forNode));
