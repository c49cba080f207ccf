import { isOurAbort } from "../util/lazy-signal.ts";
import { delay } from "../util/timers.ts";

type Listener = (reason: unknown) => void;

/** The part of `process` that hears unhandled rejections. Node, Bun and Deno all have it. */
export interface RejectionSource {
  on(event: "unhandledRejection", listener: Listener): unknown;
  off(event: "unhandledRejection", listener: Listener): unknown;
  listeners(event: "unhandledRejection"): object[];
}

const EVENT = "unhandledRejection";
const OURS = Symbol.for("tripod.rejection-listener");

let servers = 0;
let installed: Listener | undefined;

/**
 * An abort rejects work that a handler has started and not yet awaited, so a question or a hang-up would end the process.
 * This keeps our own aborts from doing so. Any other rejection gets the runtime's usual treatment.
 * Returns the function to call when the server has closed. The listener goes with the last server.
 */
export function ignoreStrayAborts(process: RejectionSource): () => Promise<void> {
  const install = (): void => {
    if (installed || servers === 0) return;
    installed = Object.assign(listener, { [OURS]: true });
    process.on(EVENT, installed);
  };
  const uninstall = (): void => {
    if (installed) process.off(EVENT, installed);
    installed = undefined;
  };
  const listener: Listener = async (reason) => {
    if (isOurAbort(reason) || process.listeners(EVENT).some((each) => !(OURS in each))) return;
    // The runtime reports the first rejection that nobody handles. Waiting keeps that from being an abort of this turn.
    await delay(0);
    uninstall();
    void Promise.reject(reason);
    // The process may be set to survive an unhandled rejection.
    await delay(0);
    install();
  };
  servers++;
  install();
  return async () => {
    // Closing aborts calls, and the runtime reports their rejections only after this turn.
    await delay(0);
    if (--servers === 0) uninstall();
  };
}
