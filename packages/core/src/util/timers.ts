export type Timer = ReturnType<typeof setTimeout>;

/** The longest delay that a timer takes: past it, one fires at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** Keeps a housekeeping timer from holding the process open. */
export function inBackground(timer: Timer): Timer {
  (timer as { unref?: () => void }).unref?.();
  return timer;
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
