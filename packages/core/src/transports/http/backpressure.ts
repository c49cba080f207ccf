import type { Admission } from "../../dispatch/admission.ts";
import type { Call } from "../../dispatch/call.ts";
import type { Limits } from "../../dispatch/limits.ts";
import type { MemoryBudget } from "../../dispatch/memory-budget.ts";
import type { Rejection } from "../../protocol/rejections.ts";
import type { Log } from "../../util/log.ts";
import { PIECE_SIZE } from "../../util/long-text.ts";
import { type Membership, PendingSet } from "../../util/pending-set.ts";
import type { Sweeper, Swept } from "./sweeper.ts";

interface Settings {
  readonly limits: Limits;
  readonly memory: MemoryBudget;
  readonly log: Log;
  readonly admission: Admission;
  readonly sweeper: Pick<Sweeper, "add" | "delete">;
}

/** A response of which a part waits for its client to read. */
interface Unread extends Swept {
  readonly caller: string | undefined;
  membership: Membership | undefined;
}

/** A request that can be made to wait. */
interface Waiter {
  readonly caller: string | undefined;
  await(wait: { poll(now: number): void; ifLate(): Rejection; close(): void }): void;
  refuseFor(error: unknown): void;
}

/** Backpressure: if a client does not read its large responses, its next calls are queued. */
export class Backpressure {
  readonly limits: Limits;
  readonly memory: MemoryBudget;
  readonly log: Log;
  readonly #admission: Admission;
  readonly #sweeper: Settings["sweeper"];
  readonly #waiting = new PendingSet<Unread>();
  readonly #byCaller = new Map<string, { count: number; largest: number }>();
  #promised = { at: 0, amount: 0 };

  constructor({ limits, memory, log, admission, sweeper }: Settings) {
    this.limits = limits;
    this.memory = memory;
    this.log = log;
    this.#admission = admission;
    this.#sweeper = sweeper;
  }

  /** Runs `serve` as soon as the caller has room for another response like those that it has left unread. */
  schedule(reply: Waiter, cost: number | undefined, serve: () => void, call?: Call): void {
    const caller = this.#byCaller.size === 0 ? undefined : this.#callerOf(reply, call);
    const needed = this.#lacks(caller);
    if (needed === 0) {
      serve();
      return;
    }
    const poll = (now: number): void => {
      try {
        if (this.#letsIn(caller, needed, now)) serve();
      } catch (error) {
        reply.refuseFor(error);
      }
    };
    const reservation = this.memory.reserve(caller, cost);
    reply.await({ poll, ifLate: () => this.memory.refuseRequest(), close: () => reservation.release() });
  }

  emptied(): Promise<void> {
    return this.#waiting.emptied();
  }

  add(outbox: Unread): void {
    this.#sweeper.add(outbox);
    outbox.membership = this.#waiting.add(outbox);
    if (outbox.caller === undefined) return;
    const unread = this.#byCaller.get(outbox.caller) ?? { count: 0, largest: 0 };
    unread.count++;
    this.#byCaller.set(outbox.caller, unread);
  }

  grew({ caller }: Unread, size: number): void {
    const unread = caller === undefined ? undefined : this.#byCaller.get(caller);
    if (unread) unread.largest = Math.max(unread.largest, size);
  }

  delete(outbox: Unread): void {
    this.#sweeper.delete(outbox);
    outbox.membership?.end();
    if (outbox.caller === undefined) return;
    const unread = this.#byCaller.get(outbox.caller);
    if (unread && --unread.count === 0) this.#byCaller.delete(outbox.caller);
  }

  #callerOf(reply: Waiter, call: Call | undefined): string | undefined {
    try {
      return call ? this.#admission.callerOf(call.sender, call) : reply.caller;
    } catch {
      // A `rateKey` that throws is reported when the call is admitted.
      return undefined;
    }
  }

  /** If a caller has long replies unread and no room for one more like them, that much room. Otherwise 0. */
  #lacks(caller: string | undefined): number {
    const largest = caller === undefined ? 0 : (this.#byCaller.get(caller)?.largest ?? 0);
    return largest > PIECE_SIZE && !this.memory.hasRoom(caller, largest + PIECE_SIZE) ? largest + PIECE_SIZE : 0;
  }

  /** Whether a call that waits for room may run. Those let in by the same sweep count, as their results are yet to come. */
  #letsIn(caller: string | undefined, amount: number, sweptAt: number): boolean {
    if (this.#promised.at !== sweptAt) this.#promised = { at: sweptAt, amount: 0 };
    const isCaughtUp = this.#promised.amount === 0 && !this.#byCaller.has(caller ?? "");
    if (!isCaughtUp && !this.memory.hasRoom(caller, this.#promised.amount + amount)) return false;
    this.#promised.amount += amount;
    return true;
  }
}
