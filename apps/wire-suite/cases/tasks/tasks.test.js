import { describe, expect } from "vitest";
import { Client } from "../../support/client.js";
import { BOTH_ERAS } from "../../support/feature-suite.js";
import {
  ACCEPT,
  cancellation,
  LOG_LEVEL,
  running,
  SUBSCRIPTION_ID,
  SURE,
  valuesOf,
  WITH_TASKS,
} from "../../support/steps.js";
import { Task, taskSuite } from "../../support/task.js";

const TASK_METHODS = ["tasks/get", "tasks/update", "tasks/cancel"];
const NEEDS_TASKS = { code: -32021, data: { requiredCapabilities: { extensions: WITH_TASKS.extensions } } };

const withoutTasks = (client) => client.but({ capabilities: { elicitation: {} } });

describe("tasks", () => {
  const rule = taskSuite({ auth: true });

  describe("starting", () => {
    rule("the extension is declared to modern clients", async (client) => {
      expect((await client.result("server/discover")).capabilities.extensions).toEqual(WITH_TASKS.extensions);
    });

    rule("a task starts at once, outlives its request, and keeps its result", async (client) => {
      const [go] = client.marks();
      const task = await Task.start(client, [["reached", go], ["aborted"], ["subject"]]);
      const time = expect.stringMatching(/^\d{4}-.*Z$/);
      const working = {
        status: "working",
        createdAt: time,
        lastUpdatedAt: time,
        ttlMs: 3_600_000,
        pollIntervalMs: 1000,
      };
      expect(task.handle).toMatchObject({ ...working, resultType: "task", taskId: expect.stringMatching(/^.{22,}$/) });
      expect(await task.get()).toMatchObject({ ...working, resultType: "complete", taskId: task.id });
      await go.set();
      const completed = await task.becomes("completed");
      expect(valuesOf(completed)).toEqual([false, "alice"]);
      expect(await task.get()).toEqual(completed);
    });

    rule("a client without the extension gets the same handler inline", BOTH_ERAS, async (able) => {
      // A handshake client cannot have the extension, whatever it declares.
      const client = able.isModern ? withoutTasks(able) : able;
      for (const tool of ["task", "asking_task"]) {
        const talk = await client.converse(
          "tools/call",
          running([SURE, ["startTask"], ["say", 1]], tool),
          () => ACCEPT,
        );
        expect(valuesOf(talk)).toEqual([true, 1]);
      }
    });

    rule("a tool that requires a task refuses such a client with -32021", BOTH_ERAS, async (client) => {
      const [ran] = client.marks();
      const error = await withoutTasks(client).error("tools/call", running([["mark", ran]], "required_task"));
      expect(error).toMatchObject(NEEDS_TASKS);
      expect(await ran.count()).toBe(0);
    });

    rule("a tool without task, and a call with invalid arguments, are answered inline", async (client) => {
      expect(await client.perform([["say", 1]])).toEqual([1]);
      expect(await client.result("tools/call", { name: "task" })).toMatchObject({
        resultType: "complete",
        isError: true,
      });
    });

    rule("a tool that asks first does so in rounds, and becomes a task at startTask", async (client) => {
      const [work] = client.marks();
      const steps = [["once", "work", ["mark", work]], SURE, ["startTask"], ["roots"]];
      const talk = await client.converse("tools/call", running(steps, "asking_task"), () => ACCEPT);
      expect(talk).toMatchObject({ asked: [{ params: { message: "Sure?" } }], result: { resultType: "task" } });
      const task = new Task(client, talk.result);
      expect(Object.keys((await task.becomes("input_required")).inputRequests)).toEqual(["roots"]);
      await task.update({ roots: { roots: [] } });
      expect(valuesOf(await task.becomes("completed"))).toEqual([1, true, []]);
    });

    rule("a tool that asks first and returns before startTask makes no task", async (client) => {
      expect(await client.perform([["say", 1]], "asking_task")).toEqual([1]);
    });
  });

  describe("ending", () => {
    rule("a ToolError is a completed result", async (client) => {
      const { result } = await (await Task.start(client, [["toolError", "No invoice"]])).becomes("completed");
      expect(result).toMatchObject({ isError: true, content: [{ text: "No invoice" }] });
    });

    rule("an unexpected exception fails the task, with a reference in its place", async (client) => {
      const failed = await (await Task.start(client, [["throw", "db password"]])).becomes("failed");
      expect(failed).toMatchObject({ error: { code: -32603 }, statusMessage: expect.stringContaining("reference") });
      expect(JSON.stringify(failed)).not.toContain("password");
      await client.wire.server.printed(/db password/);
    });

    rule("a ProtocolError fails the task with exactly that error", async (client) => {
      const { error } = await (await Task.start(client, [["protocolError", 7, "No", { why: 1 }]])).becomes("failed");
      expect(error).toEqual({ code: 7, message: "No", data: { why: 1 } });
    });

    rule("tasks/cancel aborts the handler, and its late result is dropped", async (client) => {
      const [done] = client.marks();
      const task = await Task.start(client, [["untilAborted"], ["mark", done]]);
      expect(Object.keys(await task.send("tasks/cancel")).sort()).toEqual(["_meta", "resultType"]);
      await done.reached();
      const cancelled = await task.get();
      expect(cancelled.status).toBe("cancelled");
      expect(cancelled).not.toHaveProperty("result");
    });

    rule("cancelling or updating a finished task changes nothing", async (client) => {
      const task = await Task.start(client, []);
      const completed = await task.becomes("completed");
      await task.send("tasks/cancel");
      await task.update({ confirm: ACCEPT });
      expect(await task.get()).toEqual(completed);
    });

    rule("notifications/cancelled does not cancel a task", async (client) => {
      const [go] = client.marks();
      const { json } = await client.send("tools/call", running([["reached", go], ["aborted"]], "task"));
      await client.post(cancellation(json.id));
      await go.set();
      expect(valuesOf(await new Task(client, json.result).becomes("completed"))).toEqual([false]);
    });
  });

  describe("questions", () => {
    rule("a key is never used twice, so an answer sent again answers nothing", async (client) => {
      const task = await Task.start(client, [SURE, SURE]);
      const [first] = Object.keys((await task.becomes("input_required")).inputRequests);
      await task.update({ [first]: ACCEPT });
      const [second] = Object.keys((await task.becomes("input_required")).inputRequests);
      expect(second).not.toBe(first);
      await task.update({ [first]: ACCEPT, never: "asked" });
      await task.update({ [second]: { action: "decline" } });
      expect(valuesOf(await task.becomes("completed"))).toEqual([true, false]);
    });

    rule("answers can come one at a time, and the first to a question stands", async (client) => {
      const task = await Task.start(client, [["together", SURE, ["roots"]]]);
      await task.becomes("input_required");
      await task.update({ confirm: { action: "decline" } });
      const { status, inputRequests } = await task.get();
      expect([status, Object.keys(inputRequests)]).toEqual(["input_required", ["roots"]]);
      await task.update({ confirm: ACCEPT, roots: { roots: [] } });
      expect(valuesOf(await task.becomes("completed"))).toEqual([[false, []]]);
    });

    rule("a malformed answer is refused, and an invalid one is asked for under a new key", async (client) => {
      const task = await Task.start(client, [["form", "who"]]);
      await task.becomes("input_required");
      const refused = await client.error("tasks/update", { taskId: task.id, inputResponses: { who: { action: 1 } } });
      expect(refused.code).toBe(-32602);
      await task.update({ who: { action: "accept", content: { name: "A" } } });
      const [[key, { params }]] = Object.entries((await task.becomes("input_required")).inputRequests);
      expect(key).not.toBe("who");
      expect(params.message).toContain("not valid");
    });

    rule("a task that is cancelled while it asks does not go on", async (client) => {
      const [past] = client.marks();
      const task = await Task.start(client, [
        ["attempt", SURE],
        ["mark", past],
      ]);
      await task.becomes("input_required");
      await task.send("tasks/cancel");
      await task.update({ confirm: ACCEPT });
      expect(await task.becomes("cancelled")).not.toHaveProperty("inputRequests");
      expect(await past.count()).toBe(0);
    });

    rule("a question that the client cannot be asked fails the task with -32021", async (client) => {
      const task = await Task.start(client.but({ capabilities: { extensions: WITH_TASKS.extensions } }), [SURE]);
      expect((await task.becomes("failed")).error.code).toBe(-32021);
    });
  });

  describe("notifications", () => {
    rule("a listener gets each state whole, with progress as the status message", async (client) => {
      const [halfway, go] = client.marks();
      const steps = [
        ["reached", halfway],
        ["log", "error", "x"],
        ["progress", 1, 2, "Halfway"],
        ["reached", go],
      ];
      const handle = await client.result("tools/call", { ...running(steps, "task"), _meta: { [LOG_LEVEL]: "debug" } });
      const task = new Task(client, handle);
      const stream = await task.listen("watch");
      expect((await stream.message()).params.notifications).toEqual({ taskIds: [task.id] });
      for (const [status, statusMessage, next] of [
        ["working", undefined, halfway],
        ["working", "Halfway", go],
        ["completed"],
      ]) {
        const { method, params } = await stream.message();
        const { resultType: _, ...state } = await task.get();
        expect([method, params.status, params.statusMessage]).toEqual(["notifications/tasks", status, statusMessage]);
        expect(params).toEqual({ ...state, _meta: { [SUBSCRIPTION_ID]: "watch" } });
        await next?.set();
      }
    });
  });

  describe("access", () => {
    rule("a task does not exist for another caller, as an unknown one does not", async (client) => {
      const task = await Task.start(client, [SURE]);
      await task.becomes("input_required");
      const bob = client.but({ subject: "bob" });
      for (const method of TASK_METHODS) {
        const refusal = async (taskId) =>
          JSON.stringify(await bob.error(method, { taskId, inputResponses: { confirm: ACCEPT } })).replace(taskId, "");
        expect(await refusal(task.id)).toBe(await refusal("unknown"));
        expect(await refusal("unknown")).toContain("-32602");
      }
      expect((await (await new Task(bob, task.handle).listen()).message()).params.notifications).toEqual({});
      expect((await task.get()).status).toBe("input_required");
    });

    rule("the methods and the notifications need the extension on each request", async (client) => {
      const { id: taskId } = await Task.start(client, []);
      for (const method of TASK_METHODS)
        expect(await withoutTasks(client).error(method, { taskId })).toMatchObject(NEEDS_TASKS);
      const notifications = { taskIds: [taskId] };
      expect(await withoutTasks(client).error("subscriptions/listen", { notifications })).toMatchObject(NEEDS_TASKS);
    });

    rule("a handshake client has none of the methods", async ({ wire }) => {
      const client = await Client.connect(wire, "2025-11-25");
      for (const method of TASK_METHODS) expect((await client.error(method, { taskId: "a" })).code).toBe(-32601);
    });
  });
});
