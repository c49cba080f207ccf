import { setMaxListeners } from "node:events";
import type { IncomingMessage } from "node:http";
import { StringDecoder } from "node:string_decoder";
import { finishesWithin, MAX_DELAY_MS } from "@tripod-mcp/core/toolkit";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { Failure, HttpFailure, ignore, UpstreamError } from "../failure.ts";
import { isObject } from "../json.ts";
import type { Strings } from "../options.ts";
import { readBody, sendHttp } from "./http-request.ts";
import { type IncomingReply, type Reader, textOf } from "./reply-memory.ts";
import { sleep } from "./signal.ts";
import type { Outgoing, Receiver, SendOptions, Transport } from "./transport.ts";

/** Where a stream of events has got to, and how long its server wants a client to wait before it reconnects. */
interface StreamPosition {
  lastEventId?: string;
  retryMs: number;
}

const POST_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const BYTE_ORDER_MARK = /^\uFEFF/;
const RETRY_MS = 1000;
/** An upstream that sends `retry: 0` and closes its stream must not be asked again in a tight loop. */
const SHORTEST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 5000;
/** A call fails after this many attempts in a row to resume its stream. */
const MAX_RESUMPTIONS = 2;
/** A handshake waits this long for its stream of changes, since some servers send no headers before the first event. */
const STREAM_WAIT_MS = 250;
/** A server has this long to answer a DELETE, and to end a stream after its response. */
const GRACE_MS = 1000;
/** A server has this long to accept a notification or an answer. */
const NOTIFICATION_MS = 30_000;

/** The Streamable HTTP transport, for one session or for an upstream that has none. */
export class HttpTransport implements Transport {
  readonly #url: URL;
  /** These go with every request. A handshake adds the session id and the revision. */
  readonly #headers: Strings = { "user-agent": "tripod-gateway" };
  readonly #receiver: Receiver;
  readonly #closing = new AbortController();

  constructor(url: URL, credentials: Strings, receiver: Receiver) {
    this.#url = url;
    // Values are trimmed as `fetch` trims them, since a token that was read from a file often ends in a newline.
    for (const [name, value] of Object.entries(credentials)) this.#headers[name.toLowerCase()] = String(value).trim();
    this.#receiver = receiver;
    setMaxListeners(0, this.#closing.signal);
  }

  get hasSession(): boolean {
    return this.#headers["mcp-session-id"] !== undefined;
  }

  async send(message: Outgoing, options?: SendOptions): Promise<void> {
    const { id, method } = message;
    const reader = options ?? { signal: this.#closing.signal };
    const response = await sendHttp(this.#url, {
      method: "POST",
      headers: Object.assign({}, this.#headers, options?.headers, POST_HEADERS),
      body: JSON.stringify(message),
      signal: reader.signal,
      idleMs: options ? undefined : NOTIFICATION_MS,
      isRepeatable: method !== "tools/call",
    });
    if (!isOk(response)) throw await this.#failureOf(response, reader, id);
    const sessionId = response.headers["mcp-session-id"];
    if (method === "initialize" && sessionId) this.#headers["mcp-session-id"] = String(sessionId);
    if (options === undefined) return discard(response);
    if (isStream(response)) await this.#followRequest(response, options, id);
    else this.#receiver.receive(...(await this.#readJson(response, reader)), id);
    if (this.#receiver.isPending(id)) throw new Failure("sent a reply that is not a JSON-RPC response");
  }

  async initialized(version: string): Promise<void> {
    this.#headers["mcp-protocol-version"] = version;
    await this.send({ jsonrpc: "2.0", method: "notifications/initialized" });
    const opened = new Promise<void>((resolve) => void this.#followChanges(resolve).catch(ignore));
    await finishesWithin(STREAM_WAIT_MS, opened);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    if (!this.hasSession) return;
    const signal = AbortSignal.timeout(GRACE_MS);
    const request = { method: "DELETE", headers: this.#headers, signal, isRepeatable: true } as const;
    await sendHttp(this.#url, request).then(discard, ignore);
  }

  async #openStream({ lastEventId }: StreamPosition, reader: Reader): Promise<IncomingMessage> {
    const headers = {
      ...this.#headers,
      accept: "text/event-stream",
      ...(lastEventId && { "last-event-id": lastEventId }),
    };
    const response = await sendHttp(this.#url, { method: "GET", headers, signal: reader.signal, isRepeatable: true });
    if (isOk(response) && isStream(response)) return response;
    throw await this.#failureOf(response, reader);
  }

  /** Reads a request's stream until its response has come, and resumes the stream if it ends before that. */
  async #followRequest(first: IncomingMessage, reader: Reader, id: unknown): Promise<void> {
    const position: StreamPosition = { retryMs: RETRY_MS };
    let cause = await this.#readEvents(first, position, reader, id);
    for (let failures = 0; this.#receiver.isPending(id); ) {
      if (position.lastEventId === undefined || failures === MAX_RESUMPTIONS)
        throw new Failure("is unavailable", { cause: cause ?? new Error("The stream ended with no response") });
      await sleep(position.retryMs, reader.signal);
      const resumed = await this.#openStream(position, reader).catch((error: Failure) => error);
      failures = resumed instanceof Error ? failures + 1 : 0;
      cause = resumed instanceof Error ? resumed : await this.#readEvents(resumed, position, reader, id);
    }
  }

  /** Keeps the session's own stream open, if the upstream offers one. The session outlasts a break in the network. */
  async #followChanges(onOpened: () => void): Promise<void> {
    const reader = { signal: this.#closing.signal };
    const position: StreamPosition = { retryMs: RETRY_MS };
    for (let hasOpened = false, failures = 0; ; ) {
      try {
        const response = await this.#openStream(position, reader).finally(onOpened);
        if (failures > 0) this.#receiver.resumed();
        hasOpened = true;
        failures = 0;
        if (await this.#readEvents(response, position, reader)) failures++;
      } catch (error) {
        if (error instanceof HttpFailure && !hasOpened) return;
        const isRefused = error instanceof HttpFailure && [400, 404].includes(error.status);
        if (isRefused && position.lastEventId === undefined) return this.#receiver.ended(error);
        // The upstream may have forgotten the event alone, or the event may be the one that cannot be read.
        if (isRefused || !(error instanceof HttpFailure)) position.lastEventId = undefined;
        failures++;
      }
      await sleep(Math.max(position.retryMs, Math.min(failures * RETRY_MS, LONGEST_RETRY_MS)), reader.signal);
    }
  }

  /** Delivers a stream's messages. It gives the error if the stream broke, and rejects if a message was refused. */
  async #readEvents(
    response: IncomingMessage,
    position: StreamPosition,
    reader: Reader,
    carrier?: unknown,
  ): Promise<Error | undefined> {
    const events: EventSourceMessage[] = [];
    const decoder = new StringDecoder();
    let isAtStart = true;
    let reply = this.#receiver.begin(reader);
    let bytes = 0;
    let overdue: ReturnType<typeof setTimeout> | undefined;
    const parser = createParser({
      onEvent: (event) => events.push(event),
      onComment: (comment) => (bytes -= comment.length),
      onRetry: (ms) => (position.retryMs = Math.min(Math.max(ms, SHORTEST_RETRY_MS), MAX_DELAY_MS)),
    });
    try {
      await readBody(response, async (chunk) => {
        bytes += chunk.length;
        const text = decoder.write(chunk);
        parser.feed(isAtStart ? text.replace(BYTE_ORDER_MARK, "") : text);
        isAtStart &&= text === "";
        if (events.length === 0) await reply.expect(bytes);
        for (const { id, event = "message", data } of events.splice(0)) {
          if (id) position.lastEventId = id;
          await reply.expect(Buffer.byteLength(data));
          this.#receiver.receive(event === "message" && data ? await reply.parse(data) : undefined, reply, carrier);
          reply = this.#receiver.begin(reader);
          bytes = 0;
        }
        if (carrier !== undefined && !this.#receiver.isPending(carrier))
          overdue ??= setTimeout(() => response.destroy(), GRACE_MS);
      });
    } catch (error) {
      if (error instanceof Failure) throw error;
      return error as Error;
    } finally {
      clearTimeout(overdue);
      reply.release();
    }
  }

  async #readJson(response: IncomingMessage, reader: Reader): Promise<[message: unknown, reply: IncomingReply]> {
    const reply = this.#receiver.begin(reader);
    try {
      const waiting = reply.expect(Number(response.headers["content-length"] ?? 0));
      if (waiting) await waiting;
      const chunks: Buffer[] = [];
      let bytes = 0;
      await readBody(response, (chunk) => {
        chunks.push(chunk);
        bytes += chunk.length;
        return reply.expect(bytes);
      });
      return [await reply.parse(textOf(chunks.splice(0)).trimStart()), reply];
    } catch (error) {
      response.destroy();
      reply.release();
      throw error;
    }
  }

  async #failureOf(response: IncomingMessage, reader: Reader, id?: unknown): Promise<HttpFailure> {
    const [body, reply] = await this.#readJson(response, reader).catch(() => []);
    reply?.release();
    const error = isObject(body) && isObject(body.error) ? new UpstreamError(body.error) : undefined;
    const isAnswer = id !== undefined && Object(body).id === id;
    const detail = error?.message ?? response.headers.location ?? response.statusMessage ?? "";
    return new HttpFailure(response.statusCode ?? 0, detail, isAnswer ? error : undefined);
  }
}

function isOk({ statusCode = 0 }: IncomingMessage): boolean {
  return statusCode >= 200 && statusCode < 300;
}

function isStream({ headers }: IncomingMessage): boolean {
  return /^text\/event-stream\b/i.test(headers["content-type"] ?? "");
}

/** Reads a body to its end, so that the socket can be used again. The request's signal bounds how long that takes. */
function discard(response: IncomingMessage): void {
  response.resume();
}
