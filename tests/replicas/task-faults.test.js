import { bullmqTasks } from "@tripod-mcp/bullmq";
import { redisBackplane } from "@tripod-mcp/redis";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { eventually, Modern, textOf } from "./support/callers.js";
import { describeReplicas, gate } from "./support/local-replicas.js";

const ada = new Modern();
const IGNORED = { message() {}, lost() {}, recovered() {} };

describeReplicas("tasks when Redis fails them", (site) => {
  const tableOf = (name) => ({
    name: JSON.stringify([site.name, name]),
    maxRecords: 100,
    maxBytes: 1e6,
    whenFull: "refuse",
  });
  const shared = () => ({ backplane: redisBackplane({ url: site.redis.url, timeoutMs: 20_000 }) });

  /** Ten tasks on one replica, each held until its gate opens, and another replica to ask. */
  async function startTen(durable, taskLeaseMs) {
    const [gates, runs] = [Array.from({ length: 10 }, gate), []];
    const define = (server) =>
      server.tool("job", { task: { durable }, input: z.object({ n: z.int() }) }, ({ n }, ctx) =>
        ctx.once("work", async () => {
          runs.push(ctx);
          return gates[n].then(() => `result ${n}`);
        }),
      );
    const start = (concurrency) => {
      const tasks = durable ? bullmqTasks({ url: site.redis.url, concurrency, lockMs: 300 }) : undefined;
      return site.start({ ...shared(), tasks, limits: { taskLeaseMs } }, define);
    };
    const [owner, other] = await Promise.all([start(100), start(0)]);
    const handles = await Promise.all(
      gates.map((_, n) => ada.result(owner, "tools/call", { name: "job", arguments: { n } })),
    );
    await eventually(() => expect(runs).toHaveLength(10));
    const statuses = () =>
      Promise.all(handles.map(async ({ taskId }) => (await ada.result(other, "tasks/get", { taskId })).status));
    const expectAllToComplete = async () => {
      for (const each of gates) each.open();
      for (const [n, { taskId }] of handles.entries())
        expect(textOf(await ada.taskIn("completed", other, taskId))).toBe(`result ${n}`);
      expect(runs.map(({ signal }) => signal.aborted)).toEqual(Array(10).fill(false));
    };
    return { gates, runs, statuses, expectAllToComplete };
  }

  test.for([false, true])(
    "none fails while Redis refuses writes for longer than a lease (durable: %s)",
    async (durable) => {
      const { gates, statuses, expectAllToComplete } = await startTen(durable, 300);
      const leases = await shared().backplane.connect(IGNORED);
      const allow = () => site.redis.command("CONFIG", "SET", "maxmemory", "0");
      onTestFinished(() => leases.close().then(allow));
      await site.redis.command("CONFIG", "SET", "maxmemory", "1");
      for (const each of gates.slice(5)) each.open();
      await eventually(async () => expect(await leases.list(tableOf("task-leases"))).toEqual([]));
      expect(await statuses()).toEqual(Array(10).fill("working"));
      await allow();
      expect(await statuses()).not.toContain("failed");
      await expectAllToComplete();
    },
  );

  test.for([
    ["a client asks", 15_000, ({ statuses }) => statuses()],
    ["they report progress", 300, ({ runs }) => runs.map((ctx) => ctx.progress(1))],
    ["nothing happens", 300, () => {}],
  ])("after FLUSHALL they are stored again, and that is logged, when %s", async ([, leaseMs, act]) => {
    const ten = await startTen(false, leaseMs);
    await site.redis.command("FLUSHALL");
    await act(ten);
    await eventually(() => expect(site.logged()).toContain("lost the record of a running task"));
    expect(await ten.statuses()).toEqual(Array(10).fill("working"));
    await ten.expectAllToComplete();
  });

  test("a result of 33 MiB reaches a listener elsewhere, and drops no connection", async () => {
    const [go, length] = [gate(), 33 * 1024 * 1024];
    const define = (server) => server.tool("job", { task: true }, () => go.then(() => "x".repeat(length)));
    const [owner, other] = await Promise.all([site.start(shared(), define), site.start(shared(), define)]);
    const { taskId } = await ada.result(owner, "tools/call", { name: "job" });
    const listener = await ada.listen(other, { taskIds: [taskId] });
    expect((await listener.message()).params.status).toBe("working");
    go.open();
    expect(textOf((await listener.message()).params).length).toBe(length);
    expect(site.logged()).toMatch(/^%s\n\[tripod] The tool "job" returned \d+ characters[^\n]*$/);
  });

  test("the records that the first release left are whole", async () => {
    const now = Date.now();
    const left = (taskId, state) =>
      `{"v":1,"data":{"taskId":"${taskId}","subject":"ada","scopes":["read"],"owner":"gone","createdAt":${now},"updatedAt":${now},"changes":1,"ttlMs":3600000,"pollIntervalMs":1000,"state":${JSON.stringify(state)},"responses":{}}}`;
    const states = {
      completed: { status: "completed", result: { content: [{ type: "text", text: "€" }], resultType: "complete" } },
      failed: { status: "failed", statusMessage: "No", error: { code: -32603, message: "No" } },
      cancelled: { status: "cancelled", statusMessage: "The client cancelled the task" },
      working: { status: "working" },
    };
    const idOf = (status) => status.padEnd(22, "0");
    const connection = await shared().backplane.connect(IGNORED);
    onTestFinished(() => connection.close());
    for (const [status, state] of Object.entries(states))
      await connection.put(tableOf("tasks"), { key: idOf(status), value: left(idOf(status), state), ttlMs: 60_000 });

    const options = { tasks: bullmqTasks({ url: site.redis.url }), limits: { taskLeaseMs: 300 } };
    const replica = await site.start(options, (server) => server.tool("job", { task: { durable: true } }, () => ""));
    for (const status of ["completed", "failed", "cancelled"]) {
      const time = new Date(now).toISOString();
      const task = await ada.result(replica, "tasks/get", { taskId: idOf(status) });
      expect(task).toMatchObject({ ...states[status], createdAt: time, lastUpdatedAt: time, ttlMs: 3_600_000 });
    }
    expect((await ada.taskIn("failed", replica, idOf("working"))).error.message).toMatch(/replica .* stopped/);
  });
});
