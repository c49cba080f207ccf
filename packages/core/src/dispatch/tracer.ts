import { hookPoint } from "../util/hooks.ts";
import type { Call } from "./call.ts";

/** Observes the requests and tasks of a server, for tracing and metrics. */
export interface Tracer {
  /** Wraps the whole of a request. `call.onEnd` tells how it ended. */
  traceCall(call: Call, isKnownMethod: boolean, work: () => void): void;
  /** Gives the active span, in the fields of W3C Trace Context, for a task to take to its worker. */
  activeTrace(): Record<string, string>;
  /** Wraps the part of a durable task that one worker runs. `work` resolves to the task's status. */
  traceTask(
    call: Call,
    taskId: string,
    parent: Record<string, string> | undefined,
    work: () => Promise<string>,
  ): Promise<string>;
}

/** The dispatcher and task workers call the tracer. A server has one at most, which is added when it starts. */
export const TRACER = hookPoint<Tracer>();
