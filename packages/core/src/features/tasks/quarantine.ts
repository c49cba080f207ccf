import { KeyedQueue } from "../../util/keyed-queue.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { finishesWithin, MAX_DELAY_MS, Stopwatch } from "../../util/timers.ts";
import type { DurableTask } from "./durable-task.ts";
import { type DurableRecord, NOBODY } from "./task-record.ts";

/** A task is a suspect once it has lost its worker this many times with no step saved between. */
const SUSPECT_CRASHES = 2;
/** Each further crash makes a trial this much longer, so that a task which kills its worker late is found too. */
const TRIAL_GROWTH = 4;
/** A trial whose time is up looks this often at whether another task needs the worker. */
const POLL_MS = 100;

/** How often a task has lost its worker since its last saved step, counting an owner that is now found to be gone. */
export function crashesOf({ owner, durable }: DurableRecord): number {
  return durable.crashes + (owner === NOBODY ? 0 : 1);
}

/** A task's place on a worker, from before it is claimed until it has left. */
export class Slot {
  /** Whether its task is on trial, and so the only one on the worker. */
  readonly isAlone: boolean;
  /** Whether a crash would be its task's doing: it is alone, and no handler that was cut short may still be running. */
  readonly isConclusive: boolean;
  /** Resolves to its task, or to undefined if the task could not be claimed. */
  readonly filled: Promise<DurableTask | undefined>;
  readonly released: Promise<void>;
  fill: (task: DurableTask | undefined) => void = ignore;
  release = ignore;

  constructor(isAlone: boolean, isConclusive: boolean) {
    this.isAlone = isAlone;
    this.isConclusive = isConclusive;
    this.filled = new Promise((resolve) => {
      this.fill = resolve;
    });
    this.released = new Promise((resolve) => {
      this.release = resolve;
    });
    void this.released.then(() => this.fill(undefined));
  }
}

/**
 * Finds out which task kills its workers. A crash takes down every task in the process, so it proves something only of
 * a task that ran alone. Each suspect therefore gets a trial: it has the worker to itself until it saves a step.
 */
export class Quarantine {
  readonly #attempts: number;
  readonly #trialMs: number;
  readonly #slots = new Set<Slot>();
  readonly #trials = new KeyedQueue();
  /** Those that wait for a trial, and the one that is on trial. */
  #suspects = 0;
  /** The handlers whose trial was cut short, and which have not been seen to halt. */
  #stragglers = 0;
  #hasTurnedAway = false;
  /** Runs while suspects wait for other tasks to leave the worker. */
  #crowded: Stopwatch | undefined;

  constructor(attempts: number, trialMs: number) {
    this.#attempts = attempts;
    this.#trialMs = trialMs;
  }

  /** Whether a task whose owner is gone must fail. With one attempt nothing may be tried again, so there is no trial. */
  isGuilty(record: DurableRecord): boolean {
    return crashesOf(record) >= this.#attempts && (record.durable.trial === "running" || this.#attempts === 1);
  }

  /** Whether a task has to be put off, since suspects have the worker. */
  turnsAway(record: DurableRecord): boolean {
    if (this.#suspects === 0 || this.#trialMsOf(record) > 0) return false;
    this.#hasTurnedAway = true;
    return true;
  }

  /** Gives a task its slot, or undefined if it is turned away. A suspect waits here for its trial. */
  async admit(record: DurableRecord): Promise<Slot | undefined> {
    const trialMs = this.#trialMsOf(record);
    if (trialMs === 0) return this.turnsAway(record) ? undefined : this.#open(false);
    this.#suspects++;
    return new Promise((resolve) => {
      void this.#trials.take("", async () => {
        const slot = this.#open(await this.#vacate(trialMs));
        resolve(slot);
        if (slot.isAlone) await this.#watch(slot, trialMs);
        if (--this.#suspects > 0) return;
        this.#hasTurnedAway = false;
        this.#crowded = undefined;
      });
    });
  }

  /** It is 0 for a task that is no suspect. The last attempt is always a trial. */
  #trialMsOf(record: DurableRecord): number {
    const past = crashesOf(record) - Math.max(1, Math.min(SUSPECT_CRASHES, this.#attempts - 1));
    if (past < 0 || (record.owner === NOBODY && record.durable.trial === "passed")) return 0;
    return Math.min(this.#trialMs * TRIAL_GROWTH ** past, MAX_DELAY_MS);
  }

  #open(isAlone: boolean): Slot {
    const slot = new Slot(isAlone, isAlone && this.#stragglers === 0);
    this.#slots.add(slot);
    void slot.released.then(() => this.#slots.delete(slot));
    return slot;
  }

  /** Says whether the worker became empty. If a task stays too long, the suspects run beside it, and prove nothing. */
  async #vacate(ms: number): Promise<boolean> {
    this.#crowded ??= new Stopwatch();
    const leftMs = ms - this.#crowded.elapsedMs;
    if (leftMs <= 0) return false;
    for (const slot of this.#slots) void slot.filled.then((task) => task?.moveSoon(leftMs));
    const isEmpty = await finishesWithin(leftMs, Promise.all(Array.from(this.#slots, (slot) => slot.released)));
    if (isEmpty) this.#crowded = undefined;
    return isEmpty;
  }

  /** Resolves when the trial is over: its task has saved a step or left, or has lasted `ms` while others wait. */
  async #watch(slot: Slot, ms: number): Promise<void> {
    const task = await slot.filled;
    if (task === undefined) return;
    const passed = new Promise<void>((resolve) => {
      task.onTrialPassed = () => {
        // It is told before it can start another step, for which the next suspect would have to wait.
        if (this.#suspects > 1) task.moveSoon(ms);
        resolve();
      };
    });
    const over = Promise.race([passed, task.ended]);
    let isOver = await finishesWithin(ms, over);
    while (!isOver && this.#suspects === 1 && !this.#hasTurnedAway) isOver = await finishesWithin(POLL_MS, over);
    if (isOver) return;
    await task.passTrial();
    // The next suspect cannot be alone beside it, so it starts again when the trials are over.
    if (this.#suspects === 1 || task.isCommitting) return;
    this.#stragglers++;
    void task.cutShort().then(() => this.#stragglers--);
  }
}
