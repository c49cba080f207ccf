// The bare runtime: it parses the body and writes a reply of Tripod's shape, and checks nothing.
import type { IncomingMessage, ServerResponse } from "node:http";
import { ANSWERS, type Answer, type Body, type Message, smallCall } from "./floor-answers.ts";
import { mount } from "./frameworks.ts";
import { announce, runtime } from "./host.ts";
import { WORKLOAD } from "./workload.ts";

const LISTEN = "subscriptions/listen";
const JSON_REPLY = { headers: { "content-type": "application/json" } };
const STREAM_REPLY = { headers: { "content-type": "text/event-stream" } };

const answer: Answer = (await ANSWERS[WORKLOAD]?.()) ?? smallCall;
/** Progress that is all reported in one turn of the event loop goes out with its result, as one reply. */
const isGathered = WORKLOAD === "progress" || WORKLOAD === "session-progress";
const isStreamed = WORKLOAD === "slow-progress";
/** Deno reads a body of megabytes more quickly in chunks than through `json()`. */
const readsInChunks = runtime === "deno" && WORKLOAD === "huge";
const ignore = () => {};

const encoder = new TextEncoder();
const event = (json: Body) => `data: ${json}\n\n`;
const notice = (method: string) => encoder.encode(event(JSON.stringify({ jsonrpc: "2.0", method })));
const acknowledgement = () => notice("notifications/subscriptions/acknowledged");

const responses = new Set<ServerResponse>();
const controllers = new Set<ReadableStreamDefaultController>();

/** A handshake gets no session, and its notification no answer worth reading. */
const isHandshake = ({ method }: Message) => method === "initialize" || method === "notifications/initialized";

async function gatheredEvents(message: Message): Promise<string> {
  let events = "";
  const response = await answer(message, (json) => {
    events += event(json);
  });
  return events + event(response);
}

function send(response: ServerResponse, body: Body, type = "application/json"): void {
  if (typeof body === "string") {
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body) }).end(body);
    return;
  }
  response.writeHead(200, { "content-type": type, "content-length": lengthOf(body) }).cork();
  for (const part of body) response.write(bytesOf(part));
  response.end();
}

/** Every reply here is ASCII, so a string has as many bytes as characters. */
const lengthOf = (parts: Exclude<Body, string>) => parts.reduce((sum, part) => sum + part.length, 0);

function bytesOf(part: string | Uint8Array): Uint8Array {
  if (typeof part !== "string") return part;
  const bytes = Buffer.allocUnsafe(part.length);
  bytes.write(part);
  return bytes;
}

/** Events wait for the end of the event loop's turn, so that those of one turn share a write. It gives the last ones. */
async function streamEvents(message: Message, write: (events: string) => unknown): Promise<string> {
  let events = "";
  const take = () => {
    const taken = events;
    events = "";
    return taken;
  };
  const response = await answer(message, (json) => {
    if (events === "") setImmediate(() => events !== "" && write(take()));
    events += event(json);
  });
  return take() + event(response);
}

async function streamOnNode(message: Message, response: ServerResponse): Promise<void> {
  response.writeHead(200, STREAM_REPLY.headers);
  response.end(await streamEvents(message, (events) => response.write(events)));
}

function answerOnNode(message: Message, response: ServerResponse): void {
  if (message.method === LISTEN) {
    responses.add(response.on("close", () => responses.delete(response)));
    response.writeHead(200, STREAM_REPLY.headers).write(acknowledgement());
  } else if (isHandshake(message)) send(response, "{}");
  else if (isGathered) void gatheredEvents(message).then((events) => send(response, events, "text/event-stream"));
  else if (isStreamed) void streamOnNode(message, response);
  else {
    const body = answer(message, ignore);
    if (body instanceof Promise) void body.then((settled) => send(response, settled));
    else send(response, body);
  }
}

function onNodeRequest(request: IncomingMessage, response: ServerResponse, parsed?: unknown): void {
  if (parsed) {
    answerOnNode(parsed as Message, response);
    return;
  }
  let chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const message: Message = JSON.parse(String(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
    chunks = [];
    answerOnNode(message, response);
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

function streamOf(message: Message): ReadableStream {
  let isOpen = true;
  const run = async (controller: ReadableStreamDefaultController) => {
    const enqueue = (events: string) => isOpen && controller.enqueue(encoder.encode(events));
    enqueue(await streamEvents(message, enqueue));
    if (isOpen) controller.close();
  };
  return new ReadableStream({
    start: (controller) => void run(controller),
    cancel() {
      isOpen = false;
    },
  });
}

/** Bun and Deno send text most quickly as one string, and bytes as a stream, which does not copy them. */
function contentOf(body: Body): string | ReadableStream {
  if (typeof body === "string") return body;
  if (body.every((part) => typeof part === "string")) return body.reduce((all, part) => all + part);
  const source = {
    expectedLength: lengthOf(body),
    start(controller: ReadableStreamDefaultController) {
      for (const part of body) controller.enqueue(bytesOf(part));
      controller.close();
    },
  };
  return new ReadableStream(source);
}

async function parseChunks({ body }: Request): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body ?? []) chunks.push(chunk);
  return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
}

async function onFetch(request: Request): Promise<Response> {
  const message = (await (readsInChunks ? parseChunks(request) : request.json())) as Message;
  if (message.method === LISTEN) return new Response(openStream(), STREAM_REPLY);
  if (isHandshake(message)) return new Response("{}", JSON_REPLY);
  if (isGathered) return new Response(await gatheredEvents(message), STREAM_REPLY);
  if (isStreamed) return new Response(streamOf(message), STREAM_REPLY);
  const body = answer(message, ignore);
  return new Response(contentOf(body instanceof Promise ? await body : body), JSON_REPLY);
}

/** The answers to the lines of one chunk share one write. */
function serveStdio(): void {
  let partial = "";
  process.stdin.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    process.stdout.write(lines.map((line) => `${smallCall(JSON.parse(line))}\n`).join(""));
  });
}

if (WORKLOAD === "stdio") serveStdio();
else {
  announce(await mount(onFetch, () => onNodeRequest), () => {
    const change = notice("notifications/tools/list_changed");
    for (const response of responses) response.write(change);
    for (const controller of controllers) controller.enqueue(change.slice());
  });
}
