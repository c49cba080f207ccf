import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer as Server1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ElicitResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, McpServer as Server2 } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import * as z from "zod";

export const text = (value) => ({ content: [{ type: "text", text: String(value) }] });

/** Serves on loopback until the test ends, and gives the URL. */
export async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

/** Both official SDKs take the same registrations, but for the form of a schema. */
function register(server, cart, schemaOf) {
  const item = schemaOf({ item: z.string() });
  server.registerTool("add", { description: "Adds an item", inputSchema: item }, ({ item }) => text(cart.push(item)));
  server.registerTool("show", { outputSchema: schemaOf({ items: z.array(z.string()) }) }, () => ({
    ...text(cart.toSorted()),
    structuredContent: { items: cart.toSorted() },
  }));
  server.registerTool("fail", {}, () => {
    throw new Error("Out of stock");
  });
  server.registerResource("terms", "shop://terms", { mimeType: "text/plain" }, ({ href }) => ({
    contents: [{ uri: href, text: "No refunds" }],
  }));
  server.registerPrompt("praise", { argsSchema: item }, ({ item }) => ({
    messages: [{ role: "user", content: { type: "text", text: `Praise ${item}` } }],
  }));
  return server;
}

/** A server on the 1.x SDK in its usual form, with a server and a cart for each session. */
export async function startVersion1() {
  const sessions = new Map();
  const gates = [];
  const url = await listen(async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    if (id) return sessions.get(id).handleRequest(request, response);
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (opened) => sessions.set(opened, transport),
      onsessionclosed: (closed) => sessions.delete(closed),
    });
    const server = register(new Server1({ name: "one", version: "1.0.0" }), [], (shape) => shape);
    const requestedSchema = { type: "object", properties: { word: { type: "string" } } };
    const inputSchema = { item: z.string() };
    server.registerTool("ask", { inputSchema }, async ({ item }, { sendRequest }) => {
      const question = { method: "elicitation/create", params: { message: item, requestedSchema } };
      return text((await sendRequest(question, ElicitResultSchema)).content.word);
    });
    server.registerTool("ask_session", { inputSchema }, async ({ item }) =>
      text((await server.server.elicitInput({ message: item, requestedSchema })).content.word),
    );
    server.registerTool("wait", {}, () => new Promise((resolve) => gates.push(() => resolve(text("Done")))));
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  return { url, sessions, gates };
}

/** A server on the 2.x SDK, which has no sessions. */
export async function startVersion2() {
  const cart = [];
  const handler = createMcpHandler(() => register(new Server2({ name: "two", version: "1.0.0" }), cart, z.object));
  return { url: await listen(toNodeHandler(handler)) };
}
