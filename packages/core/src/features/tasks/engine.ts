import type { Backplane } from "../../backplane/backplane.ts";

/**
 * Takes the durable tasks of a server to its workers. An engine is a queue of small jobs, and no more: a task's request,
 * state and checkpoints are on the backplane.
 */
export interface TaskEngine {
  /** The server's backplane, unless it is given another. */
  readonly backplane?: Backplane | undefined;
  /** A task fails when it has lost its worker this many times with no step saved between, the last time running alone. */
  readonly attempts: number;
  /** How long a silent worker keeps its tasks. Default: `limits.taskLeaseMs`. */
  readonly leaseMs?: number | undefined;
  /** Called when the server starts. It rejects at once if the service cannot be reached. */
  connect(host: TaskEngineHost): Promise<TaskQueue>;
}

/** What an engine gets of its server. */
export interface TaskEngineHost {
  /** Replicas with the same name share a queue. */
  readonly serverName: string;
  /** Writes a line to the server's log. Repeats of a `kind` are counted, so it must never hold a caller's text. */
  warn(kind: string, message: string): void;
}

/** One stretch of a task: from its start or an answer, to its end or the next question. */
export interface TaskJob {
  /** The id has only letters, digits, "_", "-" and ".". */
  readonly id: string;
  /** Whose share of the workers it uses. */
  readonly caller?: string | undefined;
}

export interface TaskQueue {
  /** Does nothing if a job with this id is waiting or running. */
  add(job: TaskJob): Promise<void>;
  /**
   * Starts to give jobs to `run`, which never rejects. A job must be given out again, to any process, if `run` resolves
   * to "later" or its process dies. Giving one out too often does no harm.
   */
  work(run: (jobId: string) => Promise<"done" | "later">): TaskWorker;
  close(): Promise<void>;
}

export interface TaskWorker {
  /** Takes no more jobs, and resolves when those in hand have ended. */
  stop(): Promise<void>;
}
