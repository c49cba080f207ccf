// scripts/record-release.js makes the fixture.
import { readFileSync } from "node:fs";
import { requirePrograms } from "@tripod-mcp/harness";
import { serve } from "@tripod-mcp/harness/adapter";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { redisBackplane } from "@tripod-mcp/redis";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Modern, Session, textOf } from "./support/callers.js";
import { restore } from "./support/dump.js";
import { createReplicaServer } from "./support/replica-server.js";

const left = JSON.parse(readFileSync(new URL("fixtures/first-release.json", import.meta.url), "utf8"));
const TABLES = [
  "answers",
  "cancellations",
  "ended-sessions",
  "keys",
  "log-levels",
  "streams",
  "subscriptions",
  "task-leases",
  "tasks",
];

const resource = "https://replicas.example/mcp";
const verify = (subject) => ({ subject, scopes: [], audience: resource, expiresAt: Infinity });
const realNow = Date.now;
const sinceRecording = () => realNow() - left.recordedAt;
const sessionOf = (id) => Object.assign(new Session(), { id });
const [ada, eve, session] = [new Modern(), new Modern("eve"), sessionOf(left.sessionId)];

describe.skipIf(!requirePrograms(NEEDS_REDIS))("what a replica of the first release left", () => {
  const errors = [];
  let redis, replica;

  beforeAll(async () => {
    redis = await startRedis();
    await restore(redis, left.keys, sinceRecording());
    // Sealed state and cancellations carry times of their own, so the replica's clock goes back to the recording.
    vi.spyOn(Date, "now").mockReturnValue(left.cancelledAt);
    const backplane = redisBackplane({ url: redis.url, timeoutMs: 20_000 });
    const options = { backplane, auth: { resource, verify }, onError: (error) => errors.push(error) };
    replica = await serve(createReplicaServer("new", options), { port: 0, signals: false });
  });
  afterAll(async () => {
    await replica?.close();
    vi.restoreAllMocks();
    await redis?.stop();
  });

  test.for(TABLES)("every record of %s is there, before and after a write", async (kind) => {
    const name = JSON.stringify(["scenarios", kind]);
    const { bytes: _bytes, writes: _writes, ...records } = left.keys[`tripod:{${name}}:values`].entries;
    // A copy, so that the replica's tables stay as they were left.
    const parts = Object.entries(left.keys).filter(([key]) => key.includes(name));
    await restore(redis, Object.fromEntries(parts.map(([key, part]) => [`copy-${key}`, part])), sinceRecording());
    const events = { message() {}, lost() {}, recovered() {} };
    const connection = await redisBackplane({ url: redis.url, prefix: "copy-tripod:", timeoutMs: 20_000 }).connect(
      events,
    );
    onTestFinished(() => connection.close());
    const table = { name, maxRecords: 100, maxBytes: 2 ** 20, whenFull: kind === "tasks" ? "refuse" : "evict" };
    const listed = async () =>
      Object.fromEntries((await connection.list(table)).map(({ key, value }) => [`:${key}`, value]));
    expect(await listed()).toEqual(records);
    await connection.put(table, { key: "new", value: "new", ttlMs: 60_000, holder: "ada" });
    expect(await listed()).toEqual({ ...records, ":new": "new" });
  });

  test("those are all its tables", () => {
    expect([...new Set(Object.keys(left.keys).map((key) => key.split('"')[3]))].sort()).toEqual(TABLES);
  });

  test("an early cancellation still stops its call", async () => {
    const reply = await session.begin(replica, "hold", { id: "early" }, "early");
    expect((await reply.whole()).messages).toEqual([]);
  });

  test("a session goes on with its log level and its subscriptions, and an ended one stays ended", async () => {
    expect(await session.levelsLogged(replica)).toEqual(["error"]);
    const feed = await session.get(replica);
    await ada.call(replica, "touch", { id: "followed" });
    expect((await feed.message()).params.uri).toBe("scenario://topics/followed");
    expect((await sessionOf(left.endedSessionId).ask(replica, "ping")).status).toBe(404);
  });

  test("the session's id still says that its client can be asked", async () => {
    const stream = await session.begin(replica, "remove", { id: "8" });
    await session.agree(replica, await stream.message());
    expect(textOf((await stream.whole()).json)).toBe("Removed 8");
  });

  test("a broken stream resumes, for its own subject alone", async () => {
    const { id, lastEventId } = left.stream;
    const { messages } = await (await session.get(replica, lastEventId)).whole();
    expect(messages.map((message) => message.params?.progress ?? textOf(message))).toEqual([2, 3, `${id} ran on old`]);
    expect((await session.heldBy("eve").get(replica, lastEventId)).status).toBe(400);
  });

  test("sealed state opens with the stored key, for its own subject alone", async () => {
    expect(await eve.call(replica, "remove", { id: "7" }, left.confirmation)).toMatchObject({
      error: { code: -32602 },
    });
    expect(await ada.call(replica, "remove", { id: "7" }, left.confirmation)).toBe("Removed 7");
  });

  test.for(Object.keys(left.tasks))("a task that was %s reads as it did, to its own subject alone", async (status) => {
    const { _meta, ...task } = left.tasks[status];
    // The lease of the old replica is renewed here, as it would be during a rollout.
    const leases = 'tripod:{["scenarios","task-leases"]}';
    const held = Object.entries(left.keys).filter(([key]) => key.startsWith(leases));
    await restore(redis, Object.fromEntries(held), sinceRecording());
    expect(await ada.result(replica, "tasks/get", { taskId: task.taskId })).toMatchObject(task);
    expect((await eve.ask(replica, "tasks/get", { taskId: task.taskId })).json.error.code).toBe(-32602);
  });

  test("the new replica has reported no error", () => {
    expect(errors).toEqual([]);
  });
});
