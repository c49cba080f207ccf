import { AUDITOR } from "../../dispatch/auditor.ts";
import { TRACER } from "../../dispatch/tracer.ts";
import { Tool } from "../../items/tool.ts";
import { ON_REGISTERED } from "../../registry/registry.ts";
import { DIVERT_TASK, TASK_RUNNER } from "../../runs/task.ts";
import type { Feature } from "../../server/kernel.ts";
import { connectable } from "../../server/options.ts";
import { inBackground, MAX_DELAY_MS, type Timer } from "../../util/timers.ts";
import type { TaskEngine } from "./engine.ts";
import { Tasks } from "./tasks.ts";
import { tasksExtension } from "./tasks-extension.ts";

export interface TasksOptions {
  /** Runs the tools with `task: { durable: true }`. Default: this process, which they then do not outlive. */
  tasks?: TaskEngine | undefined;
}

export const TASKS_FIELDS = { tasks: () => connectable("expected an engine such as bullmqTasks({ url })") };

/** Runs tools in the background, for clients that have the tasks extension. */
export const tasks: Feature<TasksOptions> = (kernel, { tasks: engine }) => {
  const { hooks, hosting, lifecycle, options } = kernel;
  // The stored format has no extension id in the names of the tasks' tables and channels.
  const all = new Tasks(kernel.hostOf([]), {
    ...kernel,
    serverName: options.name,
    backplane: kernel.channels.backplane,
    engine,
    auditor: hooks.at(AUDITOR)[0],
    diverters: hooks.at(DIVERT_TASK),
    tracers: hooks.at(TRACER),
  });
  // Any tool of a provider may be a task. The capability stays once it is offered, since clients go on using it.
  let isOffered = options.capabilities?.includes("tasks") ?? false;
  hooks.add(ON_REGISTERED, (kind, item) => {
    isOffered ||= item instanceof Tool ? item.task !== undefined : kind === "tools";
  });
  kernel.extend(tasksExtension(all, () => isOffered && all.canKeep(hosting, { durable: true })));
  lifecycle.add({
    // A process that may be frozen queues durable tasks, and takes none.
    setOpen: (isOpen) => all.durable?.setWorking(isOpen && hosting.runsBetweenRequests),
    restart: () => all.stop().then(() => all.start()),
    drained: () => all.durable?.drained,
  });
  const { lastEntries } = all;
  let sweeps: Timer | undefined;
  if (lastEntries)
    lifecycle.add({
      setOpen(isOpen) {
        clearInterval(sweeps);
        if (isOpen && hosting.runsBetweenRequests)
          sweeps = inBackground(
            setInterval(() => isOffered && all.sweep(), Math.min(lastEntries.sweepMs, MAX_DELAY_MS)),
          );
      },
    });
  hooks.add(TASK_RUNNER, all);
};
