import { lazy } from "../util/lazy.ts";
import { ignore, type MaybePromise } from "../util/maybe-promise.ts";
import type { Kernel } from "./kernel.ts";
import { ignoreStrayAborts } from "./stray-aborts.ts";

type Signal = "SIGTERM" | "SIGINT";

/** The part of `process` that shutdown uses. Node, Bun and Deno all have it. */
export interface SignalSource {
  prependListener(signal: Signal, listener: () => void): unknown;
  off(signal: Signal, listener: () => void): unknown;
  listeners(signal: Signal): object[];
  exit(code?: number): void;
}

/** A way for work to reach a server: a socket, a mounted handler, stdio, or a queue of tasks. */
export interface Transport {
  /** Begins to take work, once the server has started. If it throws, the transport is detached again. */
  open?(): MaybePromise<void>;
  /** Turns new work away, and resolves when what is under way has ended. The server stops only afterwards. */
  drain?(): Promise<void>;
  /** Called last, however the transport was closed. */
  onClosed?(): void;
  /** The process whose SIGTERM and SIGINT close the transport. */
  readonly signals?: SignalSource | undefined;
}

/**
 * Every way to serve starts here. It starts the server unless another transport has, and opens this one.
 * It resolves to the function that shuts the transport down gracefully, and the server with its last transport.
 */
export async function attach({ lifecycle }: Kernel, transport: Transport): Promise<() => Promise<void>> {
  await lifecycle.attach();
  try {
    await transport.open?.();
  } catch (error) {
    await lifecycle.detach();
    throw error;
  }
  const forgetAborts = ignoreStrayAborts();
  const close = lazy(async () => {
    lifecycle.beginDrain();
    try {
      await transport.drain?.();
    } finally {
      await lifecycle.detach().finally(forgetAborts).finally(forgetSignals).finally(transport.onClosed);
    }
  });
  const forgetSignals = transport.signals ? closeOnSignals(transport.signals, close) : ignore;
  return close;
}

const SIGNALS: readonly Signal[] = ["SIGTERM", "SIGINT"];
/** A second Ctrl-C exits at once. One that comes this soon is the first again, passed on by npm or a shell. */
const ECHO_MS = 1000;
const INTERRUPTED = 130;
const OURS = Symbol.for("tripod.signal-listener");

/**
 * Closes a transport on SIGTERM or SIGINT, and returns the function that stops listening, for `close` to call.
 * The last transport to close ends the process, unless the application listens for the signal too.
 */
function closeOnSignals(process: SignalSource, close: () => Promise<void>): () => void {
  const listeners = SIGNALS.map((signal) => {
    let signalledAt: number | undefined;
    const listener = (): void => {
      const isOursAlone = process.listeners(signal).every((each) => OURS in each);
      if (signalledAt === undefined) {
        signalledAt = performance.now();
        close().finally(() => isOursAlone && process.listeners(signal).length === 0 && process.exit());
      } else if (signal === "SIGINT" && isOursAlone && performance.now() - signalledAt > ECHO_MS)
        process.exit(INTERRUPTED);
    };
    // The listener goes in front, so that it still sees listeners that were added with `once`.
    process.prependListener(signal, Object.assign(listener, { [OURS]: true }));
    return { signal, listener };
  });
  return () => {
    for (const { signal, listener } of listeners) process.off(signal, listener);
  };
}
