import type { Call } from "../dispatch/call.ts";
import type { Ongoing } from "../dispatch/in-flight.ts";
import { RequestView } from "../dispatch/request-view.ts";
import type { TaskPolicy } from "../items/item.ts";
import type { Result } from "../protocol/types.ts";
import type { Entry } from "../registry/entry.ts";
import { hookPoint } from "../util/hooks.ts";
import { copyJson, type JsonObject } from "../util/json.ts";
import type { Task } from "./asker.ts";
import type { Memory } from "./memory.ts";

/** Keeps the tasks of a server. The pipeline asks it about each call to a tool that has `task`. */
export interface TaskRunner {
  /** A call is refused if its tool requires a task that the client cannot take. */
  modeOf(call: Call, policy: TaskPolicy): TaskMode;
  /** Names a new task, and stores nothing yet. It throws if the caller has no room for one. */
  offer(call: Call, entry: Entry, policy: TaskPolicy): TaskOffer;
}

export const TASK_RUNNER = hookPoint<TaskRunner>();

export type TaskMode = "inline" | "task" | "refused";

export interface TaskOffer {
  /** The result that tells the client of the task. */
  readonly handle: Result;
  /** Whether the handler will start again on a worker, and not go on in this process. */
  readonly isQueued: boolean;
  /** Resolves once any replica can answer for the task. A queued one can only be stopped from here. */
  start(work: TaskWork): Promise<Task | Ongoing>;
}

/** What a task's work starts from. */
export interface TaskWork {
  /** The params as middleware left them. */
  readonly params: JsonObject;
  /** The arguments as the first middleware saw them. */
  readonly beforeMiddleware: JsonObject | undefined;
  readonly memory: Memory;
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
