// The bare runtime: it parses the body and writes a reply of Tripod's shape, and checks nothing.
import type { IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { announce, listen } from "./host.ts";
import { SERVER_INFO, type Search, search, TOOLS } from "./workload.ts";

interface Message {
  id: number;
  method: string;
  params: { arguments: Search };
}

const LISTEN = "subscriptions/listen";
const JSON_REPLY = { headers: { "content-type": "application/json" } };
const STREAM_REPLY = { headers: { "content-type": "text/event-stream" } };

const _meta = { "io.modelcontextprotocol/serverInfo": SERVER_INFO };
const tools = TOOLS.map(({ input, ...tool }) => ({
  ...tool,
  inputSchema: { ...z.toJSONSchema(input, { io: "input" }), $schema: undefined },
}));
const listing = JSON.stringify({ tools, resultType: "complete", ttlMs: 0, cacheScope: "private", _meta });

function answer({ id, method, params }: Message): string {
  if (method === "tools/list") return `{"jsonrpc":"2.0","id":${id},"result":${listing}}`;
  const content = [{ type: "text", text: search(params.arguments) }];
  return JSON.stringify({ jsonrpc: "2.0", id, result: { content, resultType: "complete", _meta } });
}

const encoder = new TextEncoder();
const event = (method: string) => encoder.encode(`data: ${JSON.stringify({ jsonrpc: "2.0", method })}\n\n`);
const acknowledgement = () => event("notifications/subscriptions/acknowledged");

const responses = new Set<ServerResponse>();
const controllers = new Set<ReadableStreamDefaultController>();

function onNodeRequest(request: IncomingMessage, response: ServerResponse): void {
  let chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const message: Message = JSON.parse(String(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
    chunks = [];
    if (message.method === LISTEN) {
      responses.add(response.on("close", () => responses.delete(response)));
      response.writeHead(200, STREAM_REPLY.headers).write(acknowledgement());
      return;
    }
    const body = answer(message);
    response.writeHead(200, { "content-type": "application/json", "content-length": Buffer.byteLength(body) });
    response.end(body);
  });
}

function openStream(): ReadableStream {
  let own: ReadableStreamDefaultController;
  return new ReadableStream({
    start(controller) {
      own = controller;
      controllers.add(controller);
      controller.enqueue(acknowledgement());
    },
    cancel: () => void controllers.delete(own),
  });
}

async function onFetch(request: Request): Promise<Response> {
  const message = (await request.json()) as Message;
  if (message.method === LISTEN) return new Response(openStream(), STREAM_REPLY);
  return new Response(answer(message), JSON_REPLY);
}

announce(await listen(onFetch, () => onNodeRequest), () => {
  const change = event("notifications/tools/list_changed");
  for (const response of responses) response.write(change);
  for (const controller of controllers) controller.enqueue(change.slice());
});
