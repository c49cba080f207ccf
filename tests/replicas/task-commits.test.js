import { bullmqTasks } from "@tripod-mcp/bullmq";
import { redisBackplane } from "@tripod-mcp/redis";
import { describe, expect, test } from "vitest";
import { eventually, Modern, textOf } from "./support/callers.js";
import { describeReplicas, gate } from "./support/local-replicas.js";

const ada = new Modern();

describeReplicas("a task that is stopped while an around commits", (site) => {
  describe.each([false, true])("durable: %s", (durable) => {
    /** Starts a task whose first commit waits until `outcome` opens, and fails if it is given an error. */
    async function begin(handler, { ttlMs, drainMs = 0 } = {}) {
      const [committing, outcome, writes] = [gate(), gate(), []];
      const define = (server) => {
        server.around(async (_ctx, run) => {
          const tx = [];
          await run({ tx });
          committing.open();
          const error = await outcome;
          if (error) throw error;
          writes.push(...tx);
        });
        server.tool("job", { task: { durable, ttlMs } }, (_args, ctx) => handler(ctx));
      };
      const start = (concurrency) => {
        const { url } = site.redis;
        const shared = durable ? { tasks: bullmqTasks({ url, concurrency }) } : { backplane: redisBackplane({ url }) };
        return site.start({ ...shared, limits: { drainMs }, onError() {} }, define);
      };
      const [owner, other] = await Promise.all([start(10), start(0)]);
      const { taskId, createdAt } = await ada.result(owner, "tools/call", { name: "job" });
      const status = async () => (await ada.result(other, "tasks/get", { taskId })).status;
      const cancel = (replica = other) => ada.result(replica, "tasks/cancel", { taskId });
      const ending = (wanted) => ada.taskIn(wanted, other, taskId);
      const aged = (ms) => eventually(() => expect(Date.now() - Date.parse(createdAt)).toBeGreaterThan(ms));
      return { taskId, owner, other, committing, outcome, writes, status, cancel, ending, aged };
    }
    const write = (ctx, row = "row") => String(ctx.locals.tx.push(row));

    test.for(["owner", "other"])("completes, though it is cancelled on the %s replica", async (where) => {
      const task = await begin(write);
      await task.committing;
      await task.cancel(task[where]);
      expect(await task.status()).toBe("working");
      task.outcome.open();
      expect([textOf(await task.ending("completed")), task.writes]).toEqual(["1", ["row"]]);
    });

    test("completes, though the commit takes it past twice its ttlMs", async () => {
      const task = await begin(write, { ttlMs: 600 });
      await task.committing;
      await task.aged(1300);
      expect(await task.status()).toBe("working");
      task.outcome.open();
      expect([textOf(await task.ending("completed")), task.writes]).toEqual(["1", ["row"]]);
    });

    test("completes, though drainMs is up", async () => {
      const task = await begin(write);
      await task.committing;
      const closing = task.owner.close();
      const serves = () =>
        ada.ask(task.owner, "tools/list").then(
          ({ status }) => status === 200,
          () => false,
        );
      await eventually(async () => expect(await serves()).toBe(false));
      expect(await task.status()).toBe("working");
      task.outcome.open();
      await closing;
      expect([textOf(await task.ending("completed")), task.writes]).toEqual(["1", ["row"]]);
    });

    test("does not complete if the commit fails", async () => {
      const task = await begin(write);
      await task.committing;
      await task.cancel();
      task.outcome.open(new Error("Serialization failure"));
      await eventually(async () => expect(await task.status()).toMatch(/cancelled|failed/));
      expect(task.writes).toEqual([]);
    });

    test("is cancelled only once the step that was committing has, and commits no other", async () => {
      const task = await begin(async (ctx) => {
        for (const key of ["a", "b"]) await ctx.once(key, (ctx) => write(ctx, key));
      });
      await task.committing;
      await task.cancel();
      expect(await task.status()).toBe("working");
      task.outcome.open();
      await task.ending("cancelled");
      await task.owner.close();
      expect(task.writes).toEqual(["a"]);
    });

    test("rolls back if it was cancelled first, though its replica has not heard", async () => {
      const [running, go, unwound] = [gate(), gate(), gate()];
      const task = await begin(async (ctx) => {
        ctx.defer(unwound.open);
        running.open();
        return go.then(() => write(ctx));
      });
      task.outcome.open();
      await running;
      await site.redis.command("ACL", "SETUSER", "default", "-publish");
      await ada.ask(task.other, "tasks/cancel", { taskId: task.taskId });
      await site.redis.command("ACL", "SETUSER", "default", "+publish");
      expect(await task.status()).toBe("cancelled");
      go.open();
      await unwound;
      expect(task.writes).toEqual([]);
    });
  });
});
