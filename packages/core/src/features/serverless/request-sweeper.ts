import type { Limits } from "../../dispatch/limits.ts";
import { type Swept, sweepIntervalOf } from "../../transports/http/sweeper.ts";
import type { ServerlessHost } from "./host.ts";

/** A timer for each open reply, on a host where a timer dies with the request that set it. */
export class RequestSweeper {
  readonly #open = new Map<Swept, () => void>();
  readonly #host: ServerlessHost;
  readonly #intervalMs: number;

  constructor(limits: Limits, host: ServerlessHost) {
    this.#host = host;
    this.#intervalMs = sweepIntervalOf(limits);
  }

  /** The reply goes to `waitUntil`, since the host drops a request whose client has gone, and its capacity would leak. */
  add(reply: Swept): void {
    const timer = setInterval(() => reply.sweep(performance.now()), this.#intervalMs);
    const done = new Promise<void>((resolve) => this.#open.set(reply, resolve));
    // A promise's reactions run in the request that made them, whichever request ends the reply.
    this.#host.waitUntil(done.then(() => clearInterval(timer)));
  }

  delete(reply: Swept): void {
    this.#open.get(reply)?.();
    this.#open.delete(reply);
  }
}
