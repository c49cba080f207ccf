import type { Running, ServeOptions, Server } from "@tripod-mcp/core";
import { FetchExchange, finishesWithin, type Runtime, serveOn } from "@tripod-mcp/core/adapter";

/** Longer than proxies keep an idle connection, or they would now and then reuse one that is closing. */
const IDLE_TIMEOUT_SECONDS = 75;
const STRAGGLER_MS = 2000;

class BunExchange extends FetchExchange {
  readonly #listener: Bun.Server<undefined>;
  #isHeldOpen = false;

  constructor(request: Request, respond: (response: Response) => void, listener: Bun.Server<undefined>) {
    super(request, respond);
    this.#listener = listener;
  }

  override get remoteAddress(): string | undefined {
    return this.#listener.requestIP(this.request)?.address;
  }

  holdOpen(): void {
    this.#isHeldOpen = true;
    this.#listener.timeout(this.request, 0);
  }

  /** The timeout belongs to the connection, which outlives the request. */
  protected override finished(): void {
    if (this.#isHeldOpen) this.#listener.timeout(this.request, IDLE_TIMEOUT_SECONDS);
  }
}

const bind: Runtime["bind"] = (endpoint, { port, hostname }) => {
  const listener = Bun.serve({
    port,
    hostname,
    idleTimeout: IDLE_TIMEOUT_SECONDS,
    // Core has the limit on bodies, and gives a reason where Bun would not.
    maxRequestBodySize: Number.MAX_SAFE_INTEGER,
    development: false,
    reusePort: false,
    fetch: (request, server) =>
      new Promise<Response>((respond) => endpoint.handle(new BunExchange(request, respond, server))),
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
  return serveOn({ process, bind }, server, options);
}
