import type { Call } from "../dispatch/call.ts";
import type { Job } from "../items/item.ts";
import { asResult, type MethodResult, Serialized } from "../protocol/method-result.ts";
import type { LogLevel } from "../protocol/types.ts";
import type { Entry } from "../registry/entry.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { Asker, Task, TaskStarter } from "./asker.ts";
import { LazyRun } from "./lazy-run.ts";
import type { Memory } from "./memory.ts";
import { inputResponsesOf, type RequestStates } from "./request-state.ts";
import { Run, type RunServices } from "./run.ts";

/** What runs need for a client of the handshake era. */
export interface SessionServices {
  askerOf(call: Call): Asker;
  logLevelOf(call: Call): LogLevel;
}

/** Starts the run of a tool's, a prompt's or a resource's handler, in either era. */
export class Runner {
  readonly #states: RequestStates;
  readonly #services: RunServices;

  constructor(
    states: RequestStates,
    sessions: SessionServices,
    startTask: TaskStarter,
    settings: Pick<RunServices, "questionRounds" | "argumentRules">,
  ) {
    this.#states = states;
    this.#services = {
      ...settings,
      startTask,
      askerOf: (call, key, memory) =>
        call.revision.modern
          ? { ask: (questions) => states.inputRequired(call, key, memory, questions) }
          : sessions.askerOf(call),
      logLevelOf: (call) => (call.revision.modern ? call.client.logLevel : sessions.logLevelOf(call)),
    };
  }

  run(call: Call, entry: Entry, job: Job): MaybePromise<MethodResult> {
    // Some clients send null for what they leave out.
    const isRetry = (call.params.requestState ?? call.params.inputResponses ?? undefined) !== undefined;
    if (isRetry && call.revision.modern) return this.#retry(call, entry, job);
    if (LazyRun.suits(call, entry, job)) return new LazyRun(this.#services, call, entry, job).start();
    return new Run(this.#services, call, entry, job).start();
  }

  /** Runs a durable task's handler on a worker. */
  resume(call: Call, entry: Entry, job: Job, task: Task, memory: Memory): void {
    new Run(this.#services, call, entry, job).resume(task, memory);
  }

  async #retry(call: Call, entry: Entry, job: Job): Promise<MethodResult> {
    const state = call.params.requestState ?? undefined;
    const brought =
      state === undefined
        ? { unbound: { ...inputResponsesOf(call.params) } }
        : { recalled: await this.#states.recall(call, job.key, state) };
    const result = await new Run(this.#services, call, entry, job, brought).start();
    // What depends on answers must not be reused for a request without them.
    const hasHints = result instanceof Serialized ? result.fields.includes("cacheScope") : "cacheScope" in result;
    return hasHints ? { ...asResult(result), ttlMs: 0, cacheScope: "private" } : result;
  }
}
