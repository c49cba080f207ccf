import { abortError } from "../util/abort.ts";
import { quote } from "../util/json.ts";
import { ignore, isPromise, type MaybePromise, never } from "../util/maybe-promise.ts";
import type { Arounds } from "./around.ts";
import type { ReplayState } from "./replay-state.ts";
import type { Round } from "./round.ts";
import type { Checkpoints, StepResults } from "./task.ts";

type Work = () => MaybePromise<unknown>;
/** A result as JSON. Null stands for undefined. */
type Json = string | null;

/**
 * `ctx.once` for one call. Under `around`, a remembered result must not outlive writes that are rolled back, and a second
 * transaction beside the handler's could wait for it for ever. So there the handler's `around`s unwind first, the work
 * is done inside `around`s of its own, and the handler starts again.
 */
export class Once {
  readonly #values: ReplayState["values"];
  readonly #maxStrayRestarts: number;
  readonly #checkpoints: Checkpoints | undefined;
  /** The work that is under way inline, or in a round with no `around`. */
  readonly #working = new Map<string, Promise<boolean>>();
  /** The work that waits for the handler's `around`s to unwind. */
  readonly #waiting = new Map<string, Work>();
  /** The work that shares the `around`s of a step, since that step asked for it. It is undefined between steps. */
  #nested: Map<string, Promise<Json>> | undefined;
  /**
   * The errors that work threw, by key. They are thrown into the replayed handler, and `seen` counts those thrown so
   * far.
   */
  readonly #failures = new Map<string, { errors: unknown[]; seen: number }>();
  /** The keys of the latest steps. If a replay asks for none of them, the handler is making up new keys on each run. */
  #unclaimed: string[] = [];
  #strayRestarts = 0;

  constructor(values: ReplayState["values"], maxStrayRestarts: number, checkpoints?: Checkpoints) {
    this.#checkpoints = checkpoints;
    this.#values = values;
    this.#maxStrayRestarts = maxStrayRestarts;
  }

  get hasWaitingWork(): boolean {
    return this.#waiting.size > 0;
  }

  async get(key: string, work: Work, round: Round, isInline = false): Promise<unknown> {
    // Work that a wrapped step asks for is already inside that step's `around`s, and is remembered with it.
    const found =
      round.arounds && (!isInline || this.hasWaitingWork)
        ? this.#getWrapped(key, work, round, round.arounds)
        : this.#getPlain(key, work, round);
    // Under `around` each step replays all earlier ones, so a result that is known is not awaited.
    const json = isPromise(found) ? await found : found;
    return typeof json === "string" ? JSON.parse(json) : undefined;
  }

  /** Does the work that waits, each piece inside `around`s of its own, and ends the round. */
  async doWaitingWork(round: Round, arounds: Arounds): Promise<void> {
    this.#unclaimed = [...this.#waiting.keys()];
    for (const [key, work] of this.#waiting) {
      try {
        const inside = (): Promise<StepResults> => arounds.wrap(() => this.#doWithNested(key, work), key);
        if (!(await this.#step(inside, false))) throw abortError(undefined);
        arounds.run.task?.afterCommit();
      } catch (error) {
        if (round.isAborted) throw error;
        const failures = this.#failures.get(key) ?? { errors: [], seen: 0 };
        this.#failures.set(key, failures);
        failures.errors.push(error);
      }
    }
    this.#waiting.clear();
    for (const failures of this.#failures.values()) failures.seen = 0;
    round.interrupt({ kind: "replay" }, "The handler starts again with the result of ctx.once");
  }

  /** Forgets the errors of failed work, so that it is tried again after a question. */
  forgetFailures(): void {
    this.#failures.clear();
  }

  /**
   * Does a step and remembers its results. It resolves to false if a durable task has ended or moved to another worker.
   */
  async #step(work: () => Promise<StepResults>, canNest: boolean): Promise<boolean> {
    const results = await (this.#checkpoints ? this.#checkpoints.step(work, canNest) : work());
    for (const [key, json] of results ?? []) this.#values.set(key, json);
    return results !== undefined;
  }

  /**
   * Does a step's work, and gives the results to remember. It waits for nested `ctx.once` work, or half of that would
   * be committed.
   */
  async #doWithNested(key: string, work: Work): Promise<StepResults> {
    const nested = new Map<string, Promise<Json>>();
    const results = new Map<string, Json>();
    this.#nested = nested;
    const own = jsonOf(work);
    await own.catch(ignore);
    for (const [each, result] of nested) await result.then((json) => results.set(each, json), ignore);
    this.#nested = undefined;
    return [...results.set(key, await own)];
  }

  #getPlain(key: string, work: Work, round: Round): MaybePromise<Json | undefined> {
    if (this.#values.has(key)) return this.#values.get(key);
    let step = this.#working.get(key);
    if (step === undefined) {
      step = this.#step(async () => [[key, await jsonOf(work)]], true);
      const forget = (): boolean => this.#working.delete(key);
      step.then(forget, forget);
      this.#working.set(key, round.questions.hold(step));
    }
    // The promise never settles in a task that has moved. If it rejected, a `catch` would undo work that goes on
    // elsewhere.
    return step.then((isDone) => (isDone ? this.#values.get(key) : never()));
  }

  #getWrapped(key: string, work: Work, round: Round, arounds: Arounds): MaybePromise<Json | undefined> {
    const nested = this.#nested;
    if (!nested && !this.hasWaitingWork && this.#unclaimed.includes(key)) this.#unclaimed = [];
    if (this.#values.has(key)) return this.#values.get(key);
    if (this.#waiting.has(key)) return never();
    if (nested) {
      // The running step may be waiting for this work, so the two share the same `around`s. Work that fails can be
      // tried again.
      const result = nested.get(key) ?? jsonOf(work);
      nested.set(key, result);
      result.catch(() => nested.get(key) === result && nested.delete(key));
      // A durable task that is aborted in order to move must run no `catch`.
      return result.catch((error: unknown) => (this.#checkpoints && round.isAborted ? never() : Promise.reject(error)));
    }
    const failures = this.#failures.get(key);
    if (failures && failures.seen < failures.errors.length) throw failures.errors[failures.seen++];
    if (!this.hasWaitingWork && this.#unclaimed.length > 0 && ++this.#strayRestarts > this.#maxStrayRestarts) {
      throw new TypeError(
        `The handler started again and did not reach ctx.once(${quote(String(this.#unclaimed[0]))}). Use the same keys in every run`,
      );
    }
    // If other work waits, the handler's `around`s have unwound already, and those that are open are that work's.
    if (!this.hasWaitingWork) arounds.unwind("The run ended, so that the work of ctx.once can be wrapped on its own");
    this.#waiting.set(key, work);
    return round.questions.hold(never());
  }
}

async function jsonOf(work: Work): Promise<Json> {
  return JSON.stringify(await work()) ?? null;
}
