import type { Call } from "../dispatch/call.ts";
import type { Ongoing } from "../dispatch/in-flight.ts";
import type { TaskPolicy } from "../items/item.ts";
import type { Rejection } from "../protocol/rejections.ts";
import type { Result } from "../protocol/types.ts";
import type { Entry } from "../registry/entry.ts";
import { hookPoint } from "../util/hooks.ts";
import type { JsonObject } from "../util/json.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { Memory, Pending } from "./memory.ts";

export type Answers = [questionId: string, response: JsonObject][];

/** The one way in which a run asks. Sealed state, a session's stream and a task each implement it. */
export interface Asker {
  /** Resolves to the answers, or to a result that ends this request and carries the questions to the client. */
  ask(questions: readonly Pending[], memory: Memory): MaybePromise<Answers | Result>;
}

/** What a step of `ctx.once` gave, by key, as JSON. Null stands for undefined. */
export type StepResults = [key: string, json: string | null][];

/** Keeps the results of `ctx.once` where they outlive the process. */
export interface Checkpoints {
  /**
   * Does one step, and resolves to its results once they are saved. It resolves to undefined if the task has ended or
   * goes on elsewhere, and the handler must then get neither a result nor an error. `isNested`: a step asked for it.
   */
  step(work: () => Promise<StepResults>, isNested: boolean): Promise<StepResults | undefined>;
}

/** A task whose handler starts again on a worker. */
export interface QueuedTask extends Ongoing {
  /** The result that tells the client of the task. */
  readonly handle: Result;
}

/** Where a run's progress, questions and outcome go once its request has been answered with a task. */
export interface Task extends Asker, QueuedTask {
  readonly id: string;
  readonly checkpoints?: Checkpoints;
  /** Resolves when nothing more of the task is held here. */
  readonly ended: Promise<void>;
  /** Told when the task ends by anything but its handler's return. */
  onStop: (reason: string) => void;
  describe(statusMessage: string): void;
  /**
   * Awaited before `around`s commit. It rejects if the task is over. Otherwise `stop` and a cancellation wait from then
   * on, until `afterCommit`, `complete` or `fail`, so that the task's status agrees with its writes.
   */
  beforeCommit(): Promise<void>;
  /** Called when a commit has not ended the task, since it failed or was that of a step. Extra calls do nothing. */
  afterCommit(): void;
  complete(result: Result): void;
  /** Ends the task with its run's own error. `stop` is for reasons from outside. */
  fail(reason: Rejection): void;
}

/** What a task is made from. */
export interface TaskRequest {
  readonly call: Call;
  readonly entry: Entry;
  readonly policy: TaskPolicy;
  /** The params as middleware left them. */
  params(): JsonObject;
  memory(): Memory;
}

/** Makes a call's task. It resolves once any replica can answer for it. */
export type TaskStarter = (request: TaskRequest) => Promise<Task | QueuedTask>;

export const TASK_STARTER = hookPoint<TaskStarter>();
