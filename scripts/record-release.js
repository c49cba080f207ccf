// Records what a replica of the first release leaves on Redis and with its clients, for tests/replicas/upgrade.test.js.
// Usage: node scripts/record-release.js FOLDER, where FOLDER is a built checkout of that release.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { startServer } from "../tests/harness/index.js";
import { startRedis } from "../tests/harness/redis-server.js";
import { agreeToAll, eventually, Modern, Session } from "../tests/replicas/support/callers.js";
import { dumpOf } from "../tests/replicas/support/dump.js";

const FIXTURE = new URL("../tests/replicas/fixtures/first-release.json", import.meta.url);

const [release] = process.argv.slice(2);
assert(release, "Name the folder of a built checkout of the first release");

const redis = await startRedis();
const env = { REPLICA: JSON.stringify({ name: "old", url: redis.url, hasAuth: true }) };
const old = await startServer("node", resolve(release, "tests/replicas/support/replica.js"), { env });
const ada = new Modern();

const [session, ended] = [await Session.at(old), await Session.at(old)];
await ended.end(old);
await session.result(old, "logging/setLevel", { level: "error" });
await session.result(old, "resources/subscribe", { uri: "scenario://topics/followed" });
await session.tell(old, { id: "unheard", result: { action: "accept" } });
const stream = await session.breakStream(old);
await ada.call(old, "release", { id: stream.id });

const { requestState, inputRequests } = await ada.result(old, "tools/call", {
  name: "remove",
  arguments: { id: "7" },
});
const [completed, cancelled, working] = [await ada.startJob(old), await ada.startJob(old), await ada.startJob(old)];
const asking = await ada.result(old, "tools/call", { name: "asking-job" });
await ada.call(old, "release", { id: completed.id });
await ada.result(old, "tasks/cancel", { taskId: cancelled.taskId });
const tasks = {};
for (const [status, { taskId }] of Object.entries({ completed, cancelled, working, input_required: asking }))
  tasks[status] = await ada.taskIn(status, old, taskId);
const cancelledAt = Date.now();
await session.tell(old, { method: "notifications/cancelled", params: { requestId: "early" } });
for (const text of [`${stream.id} ran on old`, "cancellations"])
  await eventually(async () => assert(JSON.stringify(await dumpOf(redis)).includes(text), `Redis lacks ${text}`));
await old.stop();

const fixture = {
  recordedAt: Date.now(),
  cancelledAt,
  sessionId: session.id,
  endedSessionId: ended.id,
  stream,
  confirmation: { requestState, inputResponses: agreeToAll(inputRequests) },
  tasks,
  keys: await dumpOf(redis),
};
await redis.stop();
writeFileSync(FIXTURE, `${JSON.stringify(fixture, null, 2)}\n`);
