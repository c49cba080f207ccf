import type { Call } from "../dispatch/call.ts";
import { type Job, resultOfHandler } from "../items/item.ts";
import type { MethodResult } from "../protocol/method-result.ts";
import type { Entry } from "../registry/entry.ts";
import { isPromise, type MaybePromise } from "../util/maybe-promise.ts";
import { HandlerContext, type Scope } from "./handler-context.ts";
import { NO_LOCALS, type Round } from "./round.ts";
import { keepsParams, Run, type RunServices } from "./run.ts";

/** Calls a handler without a `Run`, which most never need. One takes over as soon as `ctx` needs it, or anything fails. */
export class LazyRun implements Scope {
  readonly #services: RunServices;
  readonly #call: Call;
  readonly #entry: Entry;
  readonly #job: Job;
  #made: Made | undefined;
  /** Undefined until the handler has first yielded or returned. */
  #state: Waiting | "returned" | undefined;

  constructor(services: RunServices, call: Call, entry: Entry, job: Job) {
    this.#services = services;
    this.#call = call;
    this.#entry = entry;
    this.#job = job;
  }

  /** Whether a run would have nothing to do before the handler does. */
  static suits(call: Call, entry: Entry, job: Job): boolean {
    const isBare = job.task === undefined && job.timeoutMs === undefined && entry.enclosure.arounds.length === 0;
    return isBare && !keepsParams(call, entry, job);
  }

  get run(): Run {
    return this.#make().run;
  }

  get round(): Round {
    return this.#make().round;
  }

  get signal(): AbortSignal {
    return this.round.signal;
  }

  start(): MaybePromise<MethodResult> {
    const args = this.#validate();
    if (isPromise(args)) return this.run.startAfter(args);
    const result = this.#callHandler(args);
    if (this.#made) return this.#made.run.takeOver(result);
    if (isPromise(result)) return this.#wait(result);
    this.#state = "returned";
    return result;
  }

  #validate(): unknown {
    try {
      return this.#job.validate(this.#call.params, this.#services.argumentRules, this.#call);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  #callHandler(args: unknown): MaybePromise<MethodResult> {
    try {
      return resultOfHandler(this.#job, args, new HandlerContext(this.#call, this, NO_LOCALS), this.#call.revision);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  #wait(result: PromiseLike<MethodResult>): Promise<MethodResult> {
    return new Promise((resolve) => {
      this.#state = { result, resolve };
      result.then(
        (settled) => {
          if (this.#made) return;
          this.#state = "returned";
          resolve(settled);
        },
        () => this.#make(),
      );
    });
  }

  #make(): Made {
    if (this.#made) return this.#made;
    const run = new Run(this.#services, this.#call, this.#entry, this.#job);
    this.#made = { run, round: run.round };
    const state = this.#state;
    if (state === "returned") run.round.isOver = true;
    else state?.resolve(run.takeOver(state.result));
    return this.#made;
  }
}

/** The handler's `ctx` stays with the first round, whatever rounds follow. */
interface Made {
  readonly run: Run;
  readonly round: Round;
}

interface Waiting {
  readonly result: PromiseLike<MethodResult>;
  resolve(result: MaybePromise<MethodResult>): void;
}
