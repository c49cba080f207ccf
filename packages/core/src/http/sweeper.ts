import type { Limits } from "../server/limits.ts";
import { Roster } from "../util/roster.ts";
import { inBackground, type Timer } from "../util/timers.ts";

interface Swept {
  sweep(now: number): void;
}

const MAX_INTERVAL_MS = 250;

/** One timer for the deadlines and keep-alives of all open replies. On Deno a timer each would cost a quarter of a call. */
export class Sweeper {
  readonly open = new Roster<Swept>();
  readonly #intervalMs: number;
  #timer: Timer | undefined;

  constructor({ keepAliveMs, bodyTimeoutMs }: Limits) {
    this.#intervalMs = Math.min(MAX_INTERVAL_MS, keepAliveMs / 4, bodyTimeoutMs / 4);
  }

  add(reply: Swept): void {
    this.open.add(reply);
    this.#timer ??= inBackground(setInterval(() => this.#sweep(), this.#intervalMs));
  }

  delete(reply: Swept): void {
    this.open.delete(reply);
  }

  #sweep(): void {
    const now = Date.now();
    for (const reply of this.open) reply.sweep(now);
    if (this.open.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
