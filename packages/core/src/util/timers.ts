export type Timer = ReturnType<typeof setTimeout>;

/** A timer with a longer delay than this fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** Keeps a housekeeping timer from holding the process open. */
export function inBackground(timer: Timer): Timer {
  (timer as { unref?: () => void }).unref?.();
  return timer;
}

interface Immediates {
  setImmediate?(work: () => void): unknown;
  clearImmediate?(handle: unknown): void;
}

/** Does `work` at the end of this turn of the event loop, and returns the function that cancels it. */
export function afterThisTurn(work: () => void): () => void {
  const { setImmediate, clearImmediate } = globalThis as Immediates;
  // A timer is the second choice, since it adds a millisecond.
  if (!setImmediate || !clearImmediate) return after(0, work);
  const handle = setImmediate(work);
  return () => clearImmediate(handle);
}

/** Does `work` later, and returns the function that cancels it. */
export function after(ms: number, work: () => void): () => void {
  const timer = setTimeout(work, ms);
  return () => clearTimeout(timer);
}

export function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Waits for `work`, but no longer than `ms`. Says whether it finished in time. */
export async function finishesWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: Timer | undefined;
  const late = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  try {
    return await Promise.race([work.then(() => true), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Measures time by two clocks, since the monotonic one stops while a machine sleeps and the other can be set back. */
export class Stopwatch {
  readonly #monotonic = performance.now();
  readonly #wall = Date.now();

  get elapsedMs(): number {
    return Math.max(performance.now() - this.#monotonic, Date.now() - this.#wall);
  }
}
