import type { MethodResult } from "../protocol/method-result.ts";
import type { Result } from "../protocol/types.ts";
import { abortError, LazySignal } from "../util/lazy-signal.ts";
import { ignore, isPromise, type MaybePromise, promised } from "../util/maybe-promise.ts";
import { Deferred } from "./deferred.ts";
import type { Pending } from "./memory.ts";
import { OpenQuestions, type Respondent } from "./open-questions.ts";

export type RoundOutcome =
  | { readonly kind: "returned" | "timed-out"; readonly result: MethodResult }
  | { readonly kind: "threw"; readonly error: unknown }
  | { readonly kind: "asked"; readonly questions: readonly Pending[] }
  /** An extension has answered the request with a result of its own, and the client is to send the call again. */
  | { readonly kind: "paused"; readonly result: Result }
  /** The work of `ctx.once` has been done, inside `around`s of its own. The handler starts again to get its result. */
  | { readonly kind: "replay" };

/** What a round needs of its run. */
export interface RoundOwner extends Respondent {
  /** Takes an error that nobody will see otherwise. */
  reportLate(error: unknown): void;
}

export const NO_LOCALS = Object.freeze({});
const STALE_LOCALS =
  "ctx.locals belongs to a run that has ended. Inside ctx.once, use the ctx that the work is given: ctx.once(key, async (ctx) => ...)";

/** One run of a handler, from its first line to its result or to whatever interrupts it. */
export class Round extends LazySignal {
  isOver = false;
  /** The values that the `around`s gave to the work that they last wrapped. */
  locals: object = NO_LOCALS;
  /** Whether `around`s enclose it. They then have to unwind before it has ended. */
  isWrapped = false;
  /** What was wrapped has returned, and the `around`s are finishing. */
  isCommitting = false;
  readonly #owner: RoundOwner;
  #isStartingWork = false;
  #questions: OpenQuestions | undefined;
  #deferred: Deferred | undefined;
  #interruption: RoundOutcome | undefined;
  #stopReason: string | undefined;
  #rejectRun: ((error: unknown) => void) | undefined;
  #resolve: (outcome: MaybePromise<RoundOutcome>) => void = ignore;

  constructor(owner: RoundOwner) {
    super();
    this.#owner = owner;
  }

  get questions(): OpenQuestions {
    this.#questions ??= new OpenQuestions(this.#owner, {
      unanswered: (questions) => this.interrupt({ kind: "asked", questions }, "The round ended with a question"),
      failed: (error) => this.interrupt({ kind: "threw", error }, "The call failed"),
    });
    return this.#questions;
  }

  get hasCleanUps(): boolean {
    return this.#deferred !== undefined;
  }

  get isStopped(): boolean {
    return this.#stopReason !== undefined;
  }

  defer(cleanUp: () => unknown): void {
    this.#deferred ??= new Deferred((error) => this.#owner.reportLate(error));
    this.#deferred.add(cleanUp);
    if (this.isOver || this.isStopped) void this.#deferred.run();
  }

  /** Call it when the handler has returned or thrown. Says whether it left a question open. */
  closeQuestions(): boolean {
    const questions = this.#questions;
    this.#questions = undefined;
    questions?.close();
    return questions !== undefined && questions.count > 0;
  }

  /** Does `work`, and gives the outcome once the `around`s have unwound and the clean-ups have run. It never rejects. */
  play(work: () => MaybePromise<MethodResult>): MaybePromise<RoundOutcome> {
    let result: MaybePromise<MethodResult>;
    try {
      result = work();
    } catch (error) {
      return this.#fail(error);
    }
    if (!isPromise(result)) return this.#finish({ kind: "returned", result });
    const running = result;
    return new Promise((resolve) => {
      this.#resolve = resolve;
      if (this.#interruption && !this.isWrapped) resolve(this.#finish(this.#interruption));
      running.then(
        (settled) => resolve(this.#finish({ kind: "returned", result: settled })),
        (error: unknown) => resolve(this.#fail(error)),
      );
    });
  }

  /** Does what the innermost `around` wraps. It rejects as soon as the round is stopped, though `work` may never settle. */
  perform<T>(locals: object, work: () => MaybePromise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.isStopped) throw abortError(this.#stopReason);
      this.locals = locals;
      this.isCommitting = false;
      this.#rejectRun = reject;
      promised(work).then(
        (value) => {
          if (this.#rejectRun === reject) this.isCommitting = true;
          resolve(value);
        },
        (error: unknown) => (this.#rejectRun === reject ? reject(error) : this.#owner.reportLate(error)),
      );
    });
  }

  /** Calls the work of `ctx.once`. Until that first awaits, whoever reads `ctx.locals` is sure to be the work. */
  startWork<T>(work: () => T): T {
    const wasStarting = this.#isStartingWork;
    this.#isStartingWork = true;
    try {
      return work();
    } finally {
      this.#isStartingWork = wasStarting;
    }
  }

  /**
   * What `ctx.locals` gives in a `ctx` that was made with `own`. A branch of a handler can outlive its `around`s. It must
   * not write in the transaction that came next, or the handler would write the same again when it restarts.
   */
  localsFor(own: object): object {
    if (own === this.locals || this.isOver || this.isStopped) return own;
    if (this.#isStartingWork) return this.locals;
    throw abortError(STALE_LOCALS);
  }

  /** Makes the `run()` that is under way reject, and so has its `around`s roll back. */
  unwind(reason: string): void {
    this.#rejectRun?.(abortError(reason));
    this.#rejectRun = undefined;
  }

  /** Ends the round, whatever its handler does next. */
  interrupt(outcome: RoundOutcome, reason: string): void {
    if (this.isOver) return;
    this.isOver = true;
    this.#interruption = outcome;
    this.closeQuestions();
    this.stop(reason);
    // A rollback may wait for the very query that is taking too long, so a time limit does not wait for it.
    if (outcome.kind === "timed-out") this.#resolve(outcome);
    else if (!this.isWrapped) this.#resolve(this.#finish(outcome));
  }

  /** Aborts the handler, and lets go of what it holds. */
  stop(reason: string): void {
    this.#stopReason ??= reason;
    this.abortSignal(reason);
    if (this.isWrapped) this.unwind(reason);
    else void this.#deferred?.run();
  }

  #fail(error: unknown): MaybePromise<RoundOutcome> {
    if (this.isOver) this.#owner.reportLate(error);
    return this.#finish({ kind: "threw", error });
  }

  #finish(own: RoundOutcome): MaybePromise<RoundOutcome> {
    const outcome = this.#interruption ?? own;
    this.isOver = true;
    this.closeQuestions();
    return this.#deferred ? this.#deferred.run().then(() => outcome) : outcome;
  }
}
