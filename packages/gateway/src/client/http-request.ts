import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { Readable } from "node:stream";
import { setImmediate } from "node:timers";
import { decompressed } from "@tripod-mcp/outbound";
import { Failure, ignore, NotRun } from "../failure.ts";
import type { Strings } from "../options.ts";
import type { Signal } from "./signal.ts";

export interface HttpRequest {
  readonly method: "GET" | "POST" | "DELETE";
  readonly headers: Strings;
  readonly body?: string;
  readonly signal: Signal;
  /** The request fails if its socket is silent for this long. */
  readonly idleMs?: number | undefined;
  /** Whether the request may be sent again if a keep-alive socket closes after it was written. */
  readonly isRepeatable: boolean;
}

const MAX_ATTEMPTS = 5;
const NEVER_SENT =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ERR_INVALID_\w+|ERR_TLS_CERT\w+|\w*CERT\w*|UNABLE_TO_VERIFY\w+)$/;

/**
 * Sends a request, and follows redirects that keep its method and origin, so that credentials reach no other host. It uses
 * `node:http`, because `fetch` gives up after five minutes whatever `timeoutMs` says.
 */
export async function sendHttp(url: URL, request: HttpRequest, attemptsLeft = MAX_ATTEMPTS): Promise<IncomingMessage> {
  const response = await sendOnce(url, request, attemptsLeft > 1);
  const next = response ? redirectOf(url, request, response) : url;
  if (response && (!next || attemptsLeft === 1)) return response;
  response?.destroy();
  return sendHttp(next ?? url, request, attemptsLeft - 1);
}

/**
 * Gives each chunk of the body to `take`, and reads no further while its promise is pending. A server may compress the
 * body though it was not asked to. Events are used because they cost less than `for await`.
 */
export function readBody(response: IncomingMessage, take: (chunk: Buffer) => Promise<void> | void): Promise<void> {
  const chunks = decompressed(response, response.headers["content-encoding"]);
  const body = chunks === response ? response : Readable.from(chunks);
  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void => {
      response.destroy();
      body.destroy();
      reject(error);
    };
    let taking: Promise<unknown> | undefined;
    body.on("data", (chunk) => {
      try {
        taking = take(chunk)?.then(() => body.resume(), fail);
        if (taking) body.pause();
      } catch (error) {
        fail(error);
      }
    });
    const whenTaken = (settle: () => void): void => void (taking ? taking.then(settle) : settle());
    const onEnd = (): void =>
      whenTaken(() => (body.readableEnded ? resolve() : fail(body.errored ?? new Error("The response was cut off"))));
    if (body.destroyed) onEnd();
    else body.on("error", ignore).on("end", onEnd).on("close", onEnd);
  });
}

/** Resolves to undefined if the request should be repeated on a new socket. */
function sendOnce(url: URL, request: HttpRequest, mayRepeat: boolean): Promise<IncomingMessage | undefined> {
  const { method, headers, body, signal, idleMs, isRepeatable } = request;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    // Node copies the options several times, and a `URL` would add many that it does not need.
    const { protocol, hostname, port, pathname, search } = url;
    const host = hostname.startsWith("[") ? hostname.slice(1, -1) : hostname;
    const options = { host, port, path: pathname + search, method, headers };
    const outgoing = (protocol === "https:" ? httpsRequest : httpRequest)(options);
    let destroy = (): void => void outgoing.destroy(new Error("The request was aborted"));
    const abort = (): void => destroy();
    signal.addEventListener("abort", abort);
    if (idleMs !== undefined) outgoing.setTimeout(idleMs, abort);
    outgoing.on("response", (response) => {
      destroy = () => void response.destroy(new Error("The response was aborted"));
      response.on("error", ignore).on("close", () => signal.removeEventListener("abort", abort));
      resolve(response);
    });
    outgoing.on("error", (cause: NodeJS.ErrnoException) => {
      signal.removeEventListener("abort", abort);
      const wasClosed = outgoing.reusedSocket && cause.code === "ECONNRESET";
      if (mayRepeat && wasClosed && (isRepeatable || !outgoing.writableEnded)) resolve(undefined);
      else reject(new (NEVER_SENT.test(cause.code ?? "") ? NotRun : Failure)("is unavailable", { cause }));
    });
    const write = (): void => void (outgoing.destroyed || outgoing.end(latin1Of(body), "latin1"));
    // The peer may have closed an idle socket unnoticed. A whole turn of the event loop shows that before anything is sent.
    if (outgoing.reusedSocket && !isRepeatable) afterWholeTurn(write);
    else write();
  });
}

const waitingWrites: (() => void)[] = [];

/** The writes of one turn share their wait, since two immediates for each cost about 7% of a call on Bun. */
function afterWholeTurn(write: () => void): void {
  if (waitingWrites.push(write) > 1) return;
  setImmediate(() => {
    const writes = waitingWrites.splice(0);
    setImmediate(() => {
      for (const each of writes) each();
    });
  });
}

/**
 * Node writes the headers in the encoding of a body that is text, and headers must be Latin-1. So only an ASCII body stays
 * text, and any other is given as bytes.
 */
function latin1Of(body = ""): string | Buffer {
  return Buffer.byteLength(body) === body.length ? body : Buffer.from(body);
}

function redirectOf(from: URL, { method }: HttpRequest, { statusCode = 0, headers }: IncomingMessage): URL | undefined {
  const keepsMethod = (method === "GET" ? [301, 302, 303, 307, 308] : [307, 308]).includes(statusCode);
  if (!keepsMethod || !headers.location || !URL.canParse(headers.location, from.href)) return undefined;
  const to = new URL(headers.location, from);
  const isUpgrade = to.protocol === "https:" && to.host === from.host && from.port === "";
  return to.origin === from.origin || isUpgrade ? to : undefined;
}
