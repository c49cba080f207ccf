import { json } from "node:stream/consumers";
import { listen } from "./official.js";

const capabilities = { tools: {}, prompts: {}, resources: { subscribe: true }, completions: {} };

/**
 * A handshake upstream whose `methods` give each result, or write the response themselves and give nothing. A test can
 * change them as it goes.
 */
export async function startScripted(methods) {
  const upstream = { methods, requests: [], streams: [] };
  const serverInfo = { name: "scripted", version: "1.0.0" };
  const defaults = {
    initialize: () => ({ protocolVersion: "2025-11-25", capabilities, serverInfo }),
    ping: () => ({}),
  };
  upstream.count = (method) => upstream.requests.filter((each) => each.method === method).length;
  upstream.url = await listen(async (request, response) => {
    if (request.method === "GET") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      return upstream.streams.push(response);
    }
    const message = request.method === "POST" ? await json(request) : {};
    const { id, method, params } = message;
    upstream.requests.push(message);
    if (id === undefined || method === undefined) return response.writeHead(202).end();
    const serve = upstream.methods[method] ?? defaults[method];
    const result = await serve?.(params, response, id);
    if (response.headersSent) return;
    const answer = serve ? { result } : { error: { code: -32601, message: "Method not found" } };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  });
  return upstream;
}

export const tool = (name, more) => ({ name, inputSchema: { type: "object" }, ...more });

export const listing =
  (...tools) =>
  () => ({ tools });

/** Answers a call with the name and the arguments that it got. */
export const echo = ({ name, arguments: args }) => ({
  content: [{ type: "text", text: JSON.stringify({ name, args }) }],
});
