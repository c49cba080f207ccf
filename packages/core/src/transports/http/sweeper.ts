import type { Limits } from "../../dispatch/limits.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { inBackground, type Timer } from "../../util/timers.ts";

export interface Swept {
  /** Its index among the open replies. A Set, which every request would enter and leave, costs more. */
  place: number;
  /** `now` is by `performance.now()`, which no change to the system's time moves. */
  sweep(now: number): void;
}

const MAX_INTERVAL_MS = 250;

export function sweepIntervalOf({ keepAliveMs, bodyTimeoutMs, sendTimeoutMs }: Limits): number {
  return Math.min(MAX_INTERVAL_MS, keepAliveMs / 4, bodyTimeoutMs / 4, sendTimeoutMs / 4);
}

/** One timer for the deadlines and keep-alives of all open replies. On Deno a timer each would cost a quarter of a call. */
export class Sweeper {
  readonly #open: Swept[] = [];
  readonly #intervalMs: number;
  #timer: Timer | undefined;
  #onEmptied = ignore;

  constructor(limits: Limits) {
    this.#intervalMs = sweepIntervalOf(limits);
  }

  add(reply: Swept): void {
    reply.place = this.#open.push(reply) - 1;
    this.#timer ??= inBackground(setInterval(() => this.#sweep(), this.#intervalMs));
  }

  delete(reply: Swept): void {
    const last = this.#open.pop() as Swept;
    if (last !== reply) {
      last.place = reply.place;
      this.#open[last.place] = last;
    } else if (this.#open.length === 0) this.#onEmptied();
  }

  emptied(): Promise<void> {
    return new Promise((resolve) => {
      this.#onEmptied = resolve;
      if (this.#open.length === 0) resolve();
    });
  }

  #sweep(): void {
    const now = performance.now();
    for (const reply of [...this.#open]) reply.sweep(now);
    if (this.#open.length > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
