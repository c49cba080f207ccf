import { events } from "@tripod-mcp/ext-events";
import { createServer, serve } from "@tripod-mcp/harness/adapter";
import { onTestFinished, vi } from "vitest";
import * as z from "zod";
import { Log } from "./log.js";

const RESOURCE = "https://tracker.example/mcp";
const _meta = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};

export const NAME = "tick";
export const DEFINITION = { description: "A tick", payload: z.object({ n: z.int(), text: z.string().optional() }) };
export const numbersOf = (occurrences) => occurrences.map(({ data }) => data.n);

/** Makes each subject a tenant, but for "nobody". */
export const tenantOfSubject = ({ auth }) => (auth.subject === "nobody" ? undefined : auth.subject);

/** Moves a clock on, so that a test need not wait for it. */
export function advance(clock, ms) {
  const now = clock.now.bind(clock);
  const spy = vi.spyOn(clock, "now").mockImplementation(() => now() + ms);
  onTestFinished(() => spy.mockRestore());
}

/** Polls until there is no more, and resolves to the numbers of the events. */
export async function drain(ask, cursor, params) {
  const all = [];
  for (let hasMore = true; hasMore; ) {
    const result = await ask("poll", { cursor, ...params });
    all.push(...numbersOf(result.events));
    ({ cursor, hasMore } = result);
  }
  return all;
}

/** A token is a subject, and then its scopes, with commas. */
export function auth(expiresAt = Infinity) {
  const verify = (token) => ({
    subject: token.split(",")[0],
    scopes: token.split(",").slice(1),
    audience: RESOURCE,
    expiresAt,
  });
  return { resource: RESOURCE, verify };
}

/** A server in this process with one event type, and plain requests to it. */
export async function start({ definition, options, ...serverOptions } = {}) {
  const errors = [];
  const onError = (error) => errors.push(error.message);
  const server = createServer({ name: "local", version: "1.0.0", auth: auth(), onError, ...serverOptions });
  const feed = events(options);
  const tick = feed.define(NAME, { ...DEFINITION, ...definition });
  server.extend(feed);
  const running = await serve(server, { port: 0 });
  onTestFinished(() => running.close());

  function send(method, given, { token = "ada", headers, signal } = {}) {
    const params = /list/.test(method) ? given : { name: NAME, ...given };
    return fetch(running.url, {
      method: "POST",
      signal,
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
        authorization: `Bearer ${token}`,
        "mcp-protocol-version": "2026-07-28",
        "mcp-method": method,
        ...(params?.name && { "mcp-name": params.name }),
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 7, method, params: { ...params, _meta } }),
    });
  }

  /** Resolves to the result, or to the error with its HTTP status. */
  async function ask(method, params, options) {
    const response = await send(`events/${method}`, params, options);
    const { result, error } = await response.json();
    return result ?? { ...error, status: response.status };
  }

  /** Opens a stream, and reads nothing of it until `read` is called. */
  async function open(params, options, method = "events/stream") {
    const controller = new AbortController();
    onTestFinished(() => controller.abort());
    const response = await send(method, params, { ...options, signal: controller.signal });
    const messages = new Log();
    const pump = async () => {
      let rest = "";
      for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
        const lines = (rest + text).split("\n");
        rest = lines.pop();
        for (const line of lines) if (line.startsWith("data: ")) messages.add(JSON.parse(line.slice(6)));
      }
    };
    const of = async (kind, count = 1) =>
      (await messages.first(count, ({ method }) => method?.endsWith(`/${kind}`))).map(({ params }) => params);
    return {
      status: response.status,
      isStream: response.headers.get("content-type").startsWith("text/event-stream"),
      messages,
      of,
      read: () => void pump().catch(() => {}),
      close: () => controller.abort(),
    };
  }

  async function stream(...args) {
    const opened = await open(...args);
    opened.read();
    return opened;
  }

  const emitAll = (numbers, text) => Promise.all(numbers.map((n) => tick.emit({ n, text })));
  return { server, running, feed, tick, errors, send, ask, open, stream, emitAll };
}
