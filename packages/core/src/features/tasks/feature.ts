import { TRACER } from "../../dispatch/tracer.ts";
import { TASK_RUNNER } from "../../runs/task.ts";
import type { Feature } from "../../server/kernel.ts";
import { Tasks } from "./tasks.ts";
import { tasksExtension } from "./tasks-extension.ts";

/** Runs tools in the background, for clients that have the tasks extension. */
export const tasks: Feature = (kernel) => {
  const { hooks, hosting, lifecycle, options, registry } = kernel;
  // The stored format has no extension id in the names of the tasks' tables and channels.
  const all = new Tasks(kernel.hostOf([]), {
    ...kernel,
    serverName: options.name,
    engine: options.tasks,
    tracers: hooks.at(TRACER),
  });
  kernel.extend(tasksExtension(all, () => registry.offered.has("tasks") && hosting.keeps({ durable: true })));
  hosting.hasTaskEngine = all.durable !== undefined;
  lifecycle.add({
    // A process that may be frozen queues durable tasks, and takes none.
    setOpen: (isOpen) => all.durable?.setWorking(isOpen && hosting.runsBetweenRequests),
    restart: () => all.stop().then(() => all.start()),
    drained: () => all.durable?.drained,
  });
  hooks.add(TASK_RUNNER, all);
};
