import { readFileSync } from "node:fs";
import { bullmqTasks } from "@tripod-mcp/bullmq";
import { expect, test } from "vitest";
import * as z from "zod";
import { agreeToAll, eventually, Modern, textOf } from "./support/callers.js";
import { restore } from "./support/dump.js";
import { describeReplicas } from "./support/local-replicas.js";

const recorded = readFileSync(new URL("fixtures/durable-tasks.json", import.meta.url), "utf8");
const ada = new Modern();

describeReplicas("the durable tasks that a released worker left", (site) => {
  test("finish with their saved steps, under middleware that reads a header which they lack", async () => {
    // Every time in the recording, which is a number of 13 digits, moves on as if it had just been made.
    const laterMs = Date.now() - JSON.parse(recorded).recordedAt;
    const { tasks, keys } = JSON.parse(recorded.replace(/\b\d{13}\b/g, (time) => Number(time) + laterMs));
    const keysOf = (queue) => Object.keys(keys).filter((key) => key.endsWith(`{effects}:${queue}`));
    expect(["active", "delayed", "prioritized"].flatMap(keysOf)).toHaveLength(3);
    await restore(site.redis, keys, 0);

    const steps = [];
    const options = { name: "effects", tenant: ({ auth }) => auth.subject };
    const replica = await site.start(
      { ...options, tasks: bullmqTasks({ url: site.redis.url, lockMs: 600 }) },
      (server) => {
        server.use((ctx, next) => (ctx.header("mcp-method") ? next() : Promise.reject(new Error("No header"))));
        const input = z.object({ steps: z.int().default(1), asks: z.boolean().default(false) });
        server.tool("steps", { input, task: { durable: true } }, async (args, ctx) => {
          const values = {};
          for (let step = 1; step <= args.steps; step++)
            values[`0.${step}`] = await ctx.once(`0.${step}`, () => steps.push(ctx.taskId) && "new");
          return args.asks && !(await ctx.confirm("Keep it?")) ? "Declined" : JSON.stringify(values);
        });
      },
    );

    const { inputRequests } = await ada.taskIn("input_required", replica, tasks.asking);
    await ada.result(replica, "tasks/update", { taskId: tasks.asking, inputResponses: agreeToAll(inputRequests) });
    const workers = {};
    for (const [name, taskId] of Object.entries(tasks))
      workers[name] = Object.values(JSON.parse(textOf(await ada.taskIn("completed", replica, taskId)))).join();
    expect(workers).toEqual({
      completed: "old",
      asking: "old",
      crashed: "old,new,new",
      moved: "old,new,new",
      queued: "new,new",
    });
    expect(steps).toHaveLength(6);
    const journals = `tripod:{${JSON.stringify(["effects", "task-journals"])}}:order`;
    expect(keys).toHaveProperty([journals]);
    await eventually(async () => expect(await site.redis.command("ZCARD", journals)).toBe(0));
  });
});
