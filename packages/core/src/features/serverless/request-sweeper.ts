import type { Limits } from "../../dispatch/limits.ts";
import { type Swept, sweepIntervalOf } from "../../transports/http/sweeper.ts";
import { ignore } from "../../util/maybe-promise.ts";
import type { Membership } from "../../util/pending-set.ts";
import type { ServerlessHost } from "./host.ts";

/** A timer for each open reply, on a host where a timer dies with the request that set it. */
export class RequestSweeper {
  readonly #host: ServerlessHost;
  readonly #intervalMs: number;

  constructor(limits: Limits, host: ServerlessHost) {
    this.#host = host;
    this.#intervalMs = sweepIntervalOf(limits);
  }

  /** The reply goes to `waitUntil`, since the host drops a request whose client has gone, and its capacity would leak. */
  add(reply: Swept): Membership {
    const timer = setInterval(() => reply.sweep(performance.now()), this.#intervalMs);
    let end = ignore;
    const done = new Promise<void>((resolve) => {
      end = resolve;
    });
    // A promise's reactions run in the request that made them, whichever request ends the reply.
    this.#host.waitUntil(done.then(() => clearInterval(timer)));
    return { end };
  }
}
