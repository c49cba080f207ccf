import type { Call } from "../dispatch/call.ts";
import type { Ongoing } from "../dispatch/in-flight.ts";
import type { TaskPolicy } from "../items/item.ts";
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

/** Keeps the results of `ctx.once` where they outlive the process. */
export interface Checkpoints {
  /** Throws if no more work may begin in this process. `isIdle` says that none is under way. */
  beforeWork(isIdle: boolean): void;
  /** Resolves once they are safe, and rejects if they never will be. */
  save(values: [key: string, json: string | null][]): Promise<void>;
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
  complete(result: Result): void;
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
