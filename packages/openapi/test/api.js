import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { createServer, testClient } from "@tripod-mcp/core";
import { afterAll, beforeEach } from "vitest";
import { openapi } from "../dist/index.js";

/** An HTTP API on loopback that records its requests. A test sets `answer`. */
export async function startApi() {
  const api = { requests: [] };
  const server = createHttpServer(async (request, response) => {
    const { method, url, headers } = request;
    api.requests.push({ method, url, headers, body: await buffer(request) });
    api.answer(response, request);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  api.url = `http://127.0.0.1:${server.address().port}`;
  beforeEach(() => {
    api.requests = [];
    api.answer = (response) => response.writeHead(204).end();
  });
  afterAll(() => server.close().closeAllConnections());
  return api;
}

export const documentOf = (paths, rest) => ({ openapi: "3.0.3", info: { title: "t", version: "1" }, paths, ...rest });

export async function clientOf(options, serverOptions, clientOptions) {
  const log = [];
  const record = ({ level, message }) => level !== "debug" && log.push(message);
  const server = createServer({ name: "t", version: "1", log: record, ...serverOptions });
  server.include(await openapi(options));
  const client = testClient(server, clientOptions);
  const call = (name, args = {}, more) => client.request("tools/call", { name, arguments: args }, more);
  return { call, log, client, tools: () => client.list("tools") };
}

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const jsonBody = (schema, required = true) => ({ required, content: { "application/json": { schema } } });
export const textOf = ({ content }) => content.map(({ text }) => text).join("\n");
