import type { Ongoing } from "../dispatch/in-flight.ts";
import type { Rejection } from "../protocol/rejections.ts";
import type { Result } from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";
import type { Memory, Pending } from "./memory.ts";

export type Answers = [questionId: string, response: JsonObject][];

/** Asks the user while the run waits. A session's stream and a task each implement it. */
export interface Asker {
  ask(questions: readonly Pending[], memory: Memory): Promise<Answers>;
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

/** Where a run's progress, questions and outcome go once its request has been answered with a task. */
export interface Task extends Asker, Ongoing {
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
