import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect } from "vitest";
import { running, SURE, valuesOf } from "../../support/steps.js";
import { Task, taskSuite } from "../../support/task.js";

describe("with room for one task", () => {
  const rule = taskSuite({ limits: { tasks: 1 } });

  rule("one more is refused, until the first has run out of time and then expired", async (client) => {
    const [aborted, ran] = client.marks();
    const task = await Task.start(client, [["markOnAbort", aborted], ["untilAborted"]], "brief_task");
    const stream = await task.listen();
    expect(task.handle).toMatchObject({ ttlMs: 2500, pollIntervalMs: 50 });
    const { status, headers, json } = await client.send("tools/call", running([["mark", ran]], "task"));
    expect([status, json.error.message]).toEqual([503, expect.stringContaining("limits.tasks")]);
    expect(headers).toHaveProperty("retry-after");
    expect(await ran.count()).toBe(0);

    while ((await stream.message()).params.status !== "failed");
    const { createdAt, ttlMs, error } = stream.messages.at(-1).params;
    expect(error.message).toContain("ttlMs");
    await aborted.reached();
    await sleep(Date.parse(createdAt) + ttlMs + 50 - Date.now());
    // The record's time counts from when the backplane took it, which on a busy machine is later.
    const read = async () => (await client.send("tasks/get", { taskId: task.id })).json.error?.message;
    await expect.poll(read, { timeout: 2000 }).toContain("expired");
    expect((await Task.start(client, [])).handle.resultType).toBe("task");
  });
});

describe("at shutdown", () => {
  const statesOn = async (stream) =>
    (await stream.whole()).messages.filter(({ method }) => method === "notifications/tasks");

  taskSuite({}, { fresh: true })(
    "a task can still be answered and finish, and its listener hears the result",
    async (client) => {
      const task = await Task.start(client, [SURE]);
      await task.becomes("input_required");
      const stream = await task.listen();
      client.wire.server.child.kill("SIGTERM");
      await expect.poll(async () => (await client.send("prompts/list")).status, { timeout: 20_000 }).toBe(503);
      await task.update({ confirm: { action: "accept" } });
      expect(valuesOf((await statesOn(stream)).at(-1).params)).toEqual([true]);
    },
  );

  taskSuite({ limits: { drainMs: 50 } }, { fresh: true })(
    "a task that outlasts limits.drainMs fails, and its listener is told why",
    async (client) => {
      const stream = await (await Task.start(client, [["untilAborted"]])).listen();
      client.wire.server.child.kill("SIGTERM");
      expect((await statesOn(stream)).at(-1).params).toMatchObject({
        status: "failed",
        statusMessage: expect.stringContaining("limits.drainMs"),
      });
    },
  );
});
