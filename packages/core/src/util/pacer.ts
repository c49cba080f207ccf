import { delay } from "./timers.ts";

/** Spreads each caller's heavy work over time, so that a burst of it leaves turns for everybody else. */
export class Pacer {
  /** This has, for each caller, the time at which the work that it has booked will be done. */
  readonly #busyUntil = new Map<string | undefined, number>();

  /** Books `ms` for the caller, and resolves when its earlier bookings have passed. */
  async turn(caller: string | undefined, ms: number): Promise<void> {
    const now = performance.now();
    for (const [each, until] of this.#busyUntil) if (until <= now) this.#busyUntil.delete(each);
    const start = this.#busyUntil.get(caller) ?? now;
    this.#busyUntil.set(caller, start + ms);
    if (start > now) await delay(start - now);
  }
}
