// Records the durable tasks that a released worker leaves on Redis, for tests/replicas/durable-upgrade.test.js.
// Usage: node scripts/record-durable-tasks.js FOLDER, where FOLDER is a built checkout of that release.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { eventually } from "../tests/replicas/support/callers.js";
import { dumpOf } from "../tests/replicas/support/dump.js";
import { Effects } from "../tests/replicas/support/effects.js";

const FIXTURE = new URL("../tests/replicas/fixtures/durable-tasks.json", import.meta.url);

const [release] = process.argv.slice(2);
assert(release, "Name the folder of a built checkout of the release");

const site = await Effects.start({ checkout: resolve(release), limits: { drainMs: 0 } });
const inSecondStep = async () => {
  const task = await site.begin({ steps: 3, holds: 2 });
  await eventually(() => assert(site.lines({ taskId: task.taskId, kind: "begin", key: "0.2" }).length > 0));
  return task;
};

// Each worker has room for one task, so that the killed one does not take up the task that will move.
const killed = await site.startWorker("old", { concurrency: 1, lockMs: 2000 });
const [completed, asking] = [await site.begin({}), await site.begin({ asks: true })];
await Promise.all([completed.outcome(), asking.outcome()]);
const crashed = await inSecondStep();
const stopped = await site.startWorker("old", { concurrency: 1 });
const moved = await inSecondStep();
await stopped.stop("SIGTERM");
await killed.stop("SIGKILL");
const queued = await site.begin({ steps: 2 });

const tasks = Object.entries({ completed, asking, crashed, moved, queued }).map(([name, { taskId }]) => [name, taskId]);
const fixture = { recordedAt: Date.now(), tasks: Object.fromEntries(tasks), keys: await dumpOf(site.redis) };
await site.stop();
writeFileSync(FIXTURE, `${JSON.stringify(fixture, null, 2)}\n`);
