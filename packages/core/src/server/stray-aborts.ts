import { isOurAbort } from "../util/lazy-signal.ts";

type Listener = (reason: unknown) => void;

/** The part of `process` that hears unhandled rejections. Node, Bun and Deno all have it. */
export interface RejectionSource {
  on(event: "unhandledRejection", listener: Listener): unknown;
  off(event: "unhandledRejection", listener: Listener): unknown;
  listeners(event: "unhandledRejection"): object[];
}

const EVENT = "unhandledRejection";
const OURS = Symbol.for("tripod.rejection-listener");

/**
 * An abort rejects work that a handler has started and not yet awaited, so a question or a hang-up would end the process.
 * This keeps our own aborts from doing so, for good. Any other rejection gets the runtime's usual treatment.
 */
export function ignoreStrayAborts(process: RejectionSource): void {
  if (process.listeners(EVENT).some((each) => OURS in each)) return;
  const listener: Listener = (reason) => {
    if (isOurAbort(reason) || process.listeners(EVENT).length > 1) return;
    // An abort of this same turn would otherwise be named as the cause.
    setTimeout(() => {
      process.off(EVENT, listener);
      void Promise.reject(reason);
      // If the process is set to survive that.
      setTimeout(() => ignoreStrayAborts(process), 0);
    }, 0);
  };
  process.on(EVENT, Object.assign(listener, { [OURS]: true }));
}
