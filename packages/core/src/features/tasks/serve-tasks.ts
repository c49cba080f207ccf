import { optionsShape, shapes } from "../../items/shapes.ts";
import { checkUsage } from "../../schema/check.ts";
import { kernelOf, type Server } from "../../server/server.ts";
import { closeOnSignals, type SignalSource } from "../../server/signals.ts";
import { ignoreStrayAborts, type RejectionSource } from "../../server/stray-aborts.ts";
import { lazy } from "../../util/lazy.ts";
import { ignore } from "../../util/maybe-promise.ts";

export interface ServeTasksOptions {
  /** Whether SIGTERM and SIGINT close the worker and end the process. Default: true. */
  signals?: boolean | undefined;
}

/** A process that runs durable tasks, and serves no client. */
export interface RunningWorker {
  /** Takes no more tasks, lets those in hand end or move elsewhere, and disconnects. */
  close(): Promise<void>;
}

const serveTasksShape = optionsShape({ signals: shapes.flag });

/** The `serveTasks` of every task engine. */
export async function serveTasksOn<C>(
  process: SignalSource & RejectionSource,
  server: Server<C>,
  options: ServeTasksOptions = {},
): Promise<RunningWorker> {
  const parts = kernelOf(server);
  const { signals = true } = checkUsage(serveTasksShape, options, "serveTasks");
  if (parts.options.tasks === undefined)
    throw new TypeError("serveTasks: give createServer an engine, such as tasks: bullmqTasks({ url })");
  await parts.lifecycle.attach();
  const forgetAborts = ignoreStrayAborts(process);
  const close = lazy((): Promise<void> => parts.lifecycle.detach().finally(forgetAborts).finally(forgetSignals));
  const forgetSignals = signals ? closeOnSignals(process, close) : ignore;
  return { close };
}
