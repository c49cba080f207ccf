// A bare relay on `node:http`, with keep-alive. It parses the request and the reply, and checks nothing.
import { spawn } from "node:child_process";
import { Agent, createServer, type IncomingMessage, type RequestOptions, request } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { ADDRESS, announce } from "../host.ts";

interface Message {
  id: number;
  params: { name: string; arguments: { id: string; limit: number } };
}

/** Gives `answer` the JSON of the response to a call. */
type Relay = (message: Message, answer: (json: string) => void) => void;

const { url, baseUrl, command, args } = JSON.parse(process.env.BENCH_UPSTREAM ?? "{}");
const agent = new Agent({ keepAlive: true });

function read(incoming: IncomingMessage, take: (text: string) => void): void {
  const chunks: Buffer[] = [];
  incoming.on("data", (chunk) => chunks.push(chunk));
  incoming.on("end", () => take(String(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks))));
}

function senderTo({ hostname, port }: URL) {
  return (options: RequestOptions, body: string | undefined, take: (text: string) => void) =>
    request({ hostname, port, agent, ...options }, (response) => read(response, take)).end(body);
}

function overHttp(): Relay {
  const send = senderTo(new URL(url));
  return (message, answer) => {
    const headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": "tools/call",
      "mcp-name": message.params.name,
    };
    send({ method: "POST", path: "/mcp", headers }, JSON.stringify(message), (text) =>
      answer(JSON.stringify(JSON.parse(text))),
    );
  };
}

function overStdio(): Relay {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = new Map<number, (response: object) => void>();
  let lastId = 0;
  createInterface(child.stdout).on("line", (line) => {
    const response = JSON.parse(line);
    waiting.get(response.id)?.(response);
    waiting.delete(response.id);
  });
  return (message, answer) => {
    waiting.set(++lastId, (response) => answer(JSON.stringify({ ...response, id: message.id })));
    child.stdin.write(`${JSON.stringify({ ...message, id: lastId })}\n`);
  };
}

function toApi(): Relay {
  const send = senderTo(new URL(baseUrl));
  return ({ id, params }, answer) => {
    const path = `/${params.name}/${encodeURIComponent(params.arguments.id)}?limit=${params.arguments.limit}`;
    send({ path, headers: { accept: "application/json" } }, undefined, (text) => {
      JSON.parse(text);
      // Text that has been found to be JSON is sent as the structured content too, without being serialized again.
      const result = `{"content":[{"type":"text","text":${JSON.stringify(text)}}],"structuredContent":${text},"resultType":"complete"}`;
      answer(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result}}`);
    });
  };
}

const relay = url ? overHttp() : command ? overStdio() : toApi();
const server = createServer((incoming, response) =>
  read(incoming, (text) =>
    relay(JSON.parse(text), (json) => {
      // Node would go through a long string twice: for its length, and to write it.
      const body = json.length > 16_384 ? Buffer.from(json) : json;
      response.writeHead(200, { "content-type": "application/json", "content-length": Buffer.byteLength(body) });
      response.end(body);
    }),
  ),
);
server.listen(ADDRESS.port, ADDRESS.hostname, () => announce((server.address() as AddressInfo).port));
