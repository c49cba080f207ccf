import { optionsShape, shapes } from "../../items/shapes.ts";
import { checkUsage } from "../../protocol/check.ts";
import { attach, type SignalSource } from "../../server/attach.ts";
import { kernelOf, type Server } from "../../server/server.ts";
import type { TasksOptions } from "./feature.ts";

export interface ServeTasksOptions {
  /** Whether SIGTERM and SIGINT close the worker and end the process. Default: true. */
  signals?: boolean | undefined;
}

/** A process that runs durable tasks, and serves no client. */
export interface RunningWorker {
  /** Takes no more tasks, lets those in hand end or move elsewhere, and disconnects. */
  close(): Promise<void>;
}

/** The `serveTasks` of every task engine. */
export async function serveTasksOn<C>(
  process: SignalSource,
  server: Server<C>,
  options: ServeTasksOptions = {},
): Promise<RunningWorker> {
  const kernel = kernelOf(server);
  const { signals = true } = checkUsage(optionsShape({ signals: shapes.flag }), options, "serveTasks");
  if ((kernel.options as TasksOptions).tasks === undefined)
    throw new TypeError("serveTasks: give createServer an engine, such as tasks: bullmqTasks({ url })");
  return { close: await attach(kernel, { signals: signals ? process : undefined }) };
}
