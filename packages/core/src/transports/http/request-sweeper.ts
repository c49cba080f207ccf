import type { Hosting } from "../../backplane/hosting.ts";
import type { Limits } from "../../dispatch/limits.ts";
import { type Swept, sweepIntervalOf } from "./sweeper.ts";

/** A timer for each open reply, on a host where a timer dies with the request that set it. */
export class RequestSweeper {
  readonly #open = new Map<Swept, () => void>();
  readonly #hosting: Hosting;
  readonly #intervalMs: number;

  constructor(limits: Limits, hosting: Hosting) {
    this.#hosting = hosting;
    this.#intervalMs = sweepIntervalOf(limits);
  }

  /** The host drops a request whose client has gone, which would leave its room taken for good. */
  add(reply: Swept): void {
    const timer = setInterval(() => reply.sweep(performance.now()), this.#intervalMs);
    const done = new Promise<void>((resolve) => this.#open.set(reply, resolve));
    // A promise's reactions run in the request that made them, whichever request ends the reply.
    this.#hosting.host?.waitUntil?.(done.then(() => clearInterval(timer)));
  }

  delete(reply: Swept): void {
    this.#open.get(reply)?.();
    this.#open.delete(reply);
  }
}
