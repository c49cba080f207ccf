import type { Call } from "../dispatch/call.ts";
import type { Ongoing } from "../dispatch/in-flight.ts";
import { RequestView } from "../dispatch/request-view.ts";
import type { TaskPolicy } from "../items/item.ts";
import type { Rejection } from "../protocol/rejections.ts";
import type { Result } from "../protocol/types.ts";
import type { Entry } from "../registry/entry.ts";
import { hookPoint } from "../util/hooks.ts";
import { copyJson, type JsonObject } from "../util/json.ts";
import type { Asker, ReplayState } from "./replay-state.ts";

/** Keeps the tasks of a server. The pipeline asks it about each call to a tool that has `task`. */
export interface TaskRunner {
  /** Decides how a call runs. The call is refused if its tool requires a task that the client cannot take. */
  modeOf(call: Call, policy: TaskPolicy): TaskMode;
  /** Gives a new task an id, and stores nothing yet. It throws if the caller has no capacity for one. */
  offer(call: Call, entry: Entry, policy: TaskPolicy): TaskOffer;
}

export const TASK_RUNNER = hookPoint<TaskRunner>();

/** The task runner calls each hook before a call becomes a task. If one returns true, the call starts no task here. */
export const DIVERT_TASK = hookPoint<(call: Call) => boolean>();

/** The reason with which a diverted request is cancelled here, once it is being served elsewhere. */
export const HANDED_OVER = "The request was handed over";

export type TaskMode = "inline" | "task" | "refused";

export interface TaskOffer {
  /** The result that tells the client of the task. */
  readonly handle: Result;
  /** Whether the handler will start again on a worker, and not go on in this process. */
  readonly isQueued: boolean;
  /**
   * Stores the task, and resolves once any replica can answer for it. For a queued task it gives only a way to stop it.
   */
  start(work: TaskWork): Promise<Task | Ongoing>;
}

/** What a task's work starts from. */
export interface TaskWork {
  /** The params as middleware left them. */
  readonly params: JsonObject;
  /** The arguments as the first middleware saw them. */
  readonly beforeMiddleware: JsonObject | undefined;
  readonly replay: ReplayState;
}

/** Where a run's progress, questions and outcome go once its request has been answered with a task. */
export interface Task extends Asker, Ongoing {
  readonly id: string;
  readonly checkpoints?: Checkpoints;
  /** This promise resolves when this process holds nothing more of the task. */
  readonly ended: Promise<void>;
  /** Whether the task's final state is stored, so that no process will run it again. */
  readonly isFinished: boolean;
  /** The task calls this when it ends by anything but its handler's return. */
  onStop: (reason: string) => void;
  describe(statusMessage: string): void;
  /**
   * The `around`s await this before they commit. It rejects if the task is over. Otherwise `stop` and a cancellation
   * wait until `afterCommit`, `complete` or `fail`, so that the task's status agrees with its writes.
   */
  beforeCommit(): Promise<void>;
  /** Tells the task that a commit has not ended it, since the commit failed or was a step's. Extra calls do nothing. */
  afterCommit(): void;
  /** `isDenied` says that the result is a policy's refusal, and that the handler was not called. */
  complete(result: Result, isDenied: boolean): void;
  /** Ends the task with its run's own error. `stop` is for reasons from outside. */
  fail(reason: Rejection): void;
}

/** What a step of `ctx.once` gave, by key, as JSON. Null stands for undefined. */
export type StepResults = [key: string, json: string | null][];

/** Keeps the results of `ctx.once` where they outlive the process. */
export interface Checkpoints {
  /**
   * Does one step, and resolves to its results once they are saved. It resolves to undefined if the task has ended or
   * goes on elsewhere, and the handler must then get neither a result nor an error. `canNest` says whether `work` may call
   * this again.
   */
  step(work: () => Promise<StepResults>, canNest: boolean): Promise<StepResults | undefined>;
}

/** The `ctx` of the middleware around a task's work. Its params are a copy, so that no change to them is made twice. */
export class TaskView extends RequestView {
  readonly #params: JsonObject;

  constructor(call: Call, args: JsonObject) {
    super(call, call);
    this.#params = copyJson({ ...call.params, arguments: args });
  }

  override get params(): JsonObject {
    return this.#params;
  }
}
