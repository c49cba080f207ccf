import { hookPoint } from "../util/hooks.ts";
import type { Call } from "./call.ts";

/** Observes the requests and tasks of a server, for tracing and metrics. */
export interface Tracer {
  /** Wraps the whole of a request. `call.onEnd` tells how it ended. */
  traceCall(call: Call, isKnownMethod: boolean, work: () => void): void;
  /** Gives the active span, in the fields of W3C Trace Context, for a task to take to its worker. */
  activeTrace(): Record<string, string>;
  /** Wraps a worker's stretch of a durable task. `work` resolves to the task's status. */
  traceTask(
    call: Call,
    taskId: string,
    parent: Record<string, string> | undefined,
    work: () => Promise<string>,
  ): Promise<string>;
}

/** A server has one tracer at most, and none until it starts. */
export const TRACER = hookPoint<Tracer>();
