import type { Running, ServeOptions, Server } from "@tripod-mcp/core";
import {
  type BodyReceiver,
  type Decoded,
  FetchExchange,
  headersInitOf,
  JSON_HEADERS,
  MAX_HEAD_BYTES,
  type ReplyHeaders,
  type Runtime,
  STREAM_HEADERS,
  serveOn,
} from "@tripod-mcp/core/adapter";
import { finishesWithin } from "@tripod-mcp/core/toolkit";
import { collectGarbage } from "./collect-garbage.ts";

/** Bun's clock for idle connections ticks this often, so it may close one that much too soon. */
const TICK_SECONDS = 4;
const MAX_IDLE_SECONDS = 255;
const STRAGGLER_MS = 2000;
/** A path in which Bun's router sees no pattern. */
const PLAIN_PATH = /^[\w/-]+$/;
// Bun copies the status and headers of a `Response` quicker than it reads an object.
const JSON_REPLY: ResponseInit = new Response(null, { headers: headersInitOf(JSON_HEADERS) });
const STREAM_REPLY: ResponseInit = new Response(null, { headers: headersInitOf(STREAM_HEADERS) });

class BunExchange extends FetchExchange {
  readonly isRouted: boolean;
  readonly #listener: Bun.Server<undefined>;
  readonly #idleSeconds: number;
  #isHeldOpen = false;

  constructor(
    request: Request,
    respond: (response: Response) => void,
    listener: Bun.Server<undefined>,
    idleSeconds: number,
    isRouted: boolean,
  ) {
    super(request, respond, isRouted ? "POST" : request.method);
    this.isRouted = isRouted;
    this.#listener = listener;
    this.#idleSeconds = idleSeconds;
  }

  override get remoteAddress(): string | undefined {
    return this.#listener.requestIP(this.request)?.address;
  }

  override get mayTakeBytes(): boolean {
    return false;
  }

  holdOpen(): void {
    this.#isHeldOpen = true;
    this.#listener.timeout(this.request, 0);
  }

  /** Bun closes the connection of a stalled body that has been refused, and so frees what it had gathered. */
  protected override mayGather(receiver: BodyReceiver): boolean {
    return receiver.isSmall || receiver.isReserved;
  }

  protected override readWhole(receiver: BodyReceiver): Promise<Uint8Array | Decoded> {
    return receiver.isSmall ? super.readWhole(receiver) : this.request.blob().then(contentOf);
  }

  protected override initOf(status: number, headers: ReplyHeaders): ResponseInit {
    const shared = headers === JSON_HEADERS ? JSON_REPLY : headers === STREAM_HEADERS && STREAM_REPLY;
    return (status === 200 && shared) || super.initOf(status, headers);
  }

  /** The timeout belongs to the connection, which outlives the request. */
  protected override finished(): void {
    if (this.#isHeldOpen) this.#listener.timeout(this.request, this.#idleSeconds);
  }
}

/**
 * Bun makes text of a blob without copying it. But it hides bad bytes behind U+FFFD, and reads UTF-16 after its byte-order
 * mark, so a body that may have either goes to core as bytes.
 */
async function contentOf(blob: Blob): Promise<Uint8Array | Decoded> {
  const [first = 0] = await blob.slice(0, 1).bytes();
  const text = first < 0x80 ? await blob.text() : undefined;
  return text === undefined || text.includes("\ufffd") ? blob.bytes() : { text, length: blob.size };
}

const bind: Runtime["bind"] = (endpoint, { port, hostname, idleTimeoutMs, path }) => {
  // The same clock runs during an upload, and during a call until its first keep-alive.
  const { bodyTimeoutMs, keepAliveMs } = endpoint.limits;
  const seconds = Math.ceil(Math.max(idleTimeoutMs, bodyTimeoutMs, 2 * keepAliveMs) / 1000) + TICK_SECONDS;
  // Bun cannot count further. Closing too soon would fail requests, so it is then left to the proxy.
  const idleSeconds = seconds > MAX_IDLE_SECONDS ? 0 : seconds;
  // Bun has this one setting, for all servers of the process.
  const http: { maxHeaderSize: number } = process.getBuiltinModule("node:http");
  http.maxHeaderSize = Math.max(http.maxHeaderSize, MAX_HEAD_BYTES);
  const handler = (isRouted: boolean) => (request: Request, server: Bun.Server<undefined>) =>
    new Promise<Response>((respond) =>
      endpoint.handle(new BunExchange(request, respond, server, idleSeconds, isRouted)),
    );
  const listener = Bun.serve({
    port,
    hostname,
    idleTimeout: idleSeconds,
    // Core has the limit on bodies, and gives a reason where Bun would not.
    maxRequestBodySize: Number.MAX_SAFE_INTEGER,
    development: false,
    reusePort: false,
    // A POST that is routed need not have its URL or its method made into text.
    routes: PLAIN_PATH.test(path) ? { [path]: { POST: handler(true) } } : {},
    fetch: handler(false),
  });
  return {
    port: listener.port ?? port,
    async stop() {
      const stopped = listener.stop();
      // A half-sent header holds stop() up for good, and is owed nothing.
      while (!(await finishesWithin(STRAGGLER_MS, stopped)) && listener.pendingRequests > 0);
    },
    destroy: () => void listener.stop(true),
  };
};

/** Serves MCP over HTTP, on `Bun.serve`. */
export function serve<C>(server: Server<C>, options?: ServeOptions): Promise<Running> {
  return serveOn({ process, bind, collectGarbage }, server, options);
}
