import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { memoryBackplane, ToolError, testClient, toFetchHandler, UnavailableError } from "../dist/index.js";
import { makeServer } from "./support.js";

const auth = { resource: "http://localhost/mcp", verify() {} };
const ADA = { auth: { subject: "ada", claims: { plan: "free" } } };
const ignore = () => {};
const never = () => new Promise(ignore);
const until = (condition) => vi.waitUntil(condition, { interval: 2, timeout: 30_000 });
const throwing = (error) => () => {
  throw error;
};

function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

function audited(options) {
  const entries = [];
  const server = makeServer({ auth, onCall: (entry) => entries.push(entry), ...options });
  return { server, entries, outcomes: () => entries.map(({ outcome }) => outcome) };
}

/** Keeps a server up between a test client's calls. */
async function keepUp(server) {
  const handler = toFetchHandler(server);
  onTestFinished(() => handler.close());
  await handler(new Request("http://localhost/mcp"));
  return handler;
}

describe.for(["2026-07-28", "2025-11-25"])("%s", (version) => {
  const input = z.object({ count: z.number() });

  test.for([
    ["a result", "ok", {}],
    ["a handler's ToolError", "error", { handler: throwing(new ToolError("No")) }],
    ["a handler's exception", "error", { handler: throwing(new Error("No")) }],
    ["a time limit", "error", { definition: { timeoutMs: 1 }, handler: never }],
    ["bad arguments", "invalid", { args: { count: "many" } }],
    ["an unknown tool", "invalid", { name: "other" }],
    ["a missing scope", "denied", { definition: { scopes: ["admin"] } }],
    [
      "a missing scope, asked for in a result",
      "denied",
      { definition: { scopes: ["admin"] }, options: { auth: { ...auth, toolChallenge: "result" } } },
    ],
    ["a hidden tool", "denied", { definition: { visible: () => false } }],
    ["a quota", "denied", { definition: { quota: { calls: 0, perMs: 1 } } }],
    ["a context that refuses", "denied", { context: throwing(new ToolError("No")) }],
    ["a context that fails", "error", { context: throwing(new Error("No")) }],
    ["a guard that throws", "denied", { use: throwing(new ToolError("No")), args: { count: "many" } }],
    ["a guard that returns an error", "denied", { use: () => ({ content: [], isError: true }) }],
    ["an around that refuses", "denied", { around: throwing(new ToolError("No")) }],
    ["an around that fails", "error", { around: throwing(new Error("No")) }],
    ["an around that cannot commit", "error", { around: (_ctx, run) => run().then(throwing(new ToolError("No"))) }],
    ["an around that takes too long", "error", { definition: { timeoutMs: 1 }, around: never }],
    ["a provider's outage", "error", { name: "other", list: throwing(new UnavailableError("Down")) }],
  ])("%s gives one entry: %s", async ([, outcome, given]) => {
    const { name = "run", args = { count: 1 }, handler = () => "", context, use, around, list } = given;
    const isCall = ({ method }) => method === "tools/call";
    const { server, entries } = audited({ ...given.options, context: (request) => isCall(request) && context?.() });
    server.tool("run", { input, ...given.definition }, handler);
    if (use) server.use((ctx, next) => (isCall(ctx) ? use() : next()));
    if (around) server.around(around);
    if (list) server.provide({ tools: { list } });
    await testClient(server, { ...ADA, version })
      .request("tools/call", { name, arguments: args })
      .catch(ignore);
    const message = outcome === "ok" ? undefined : expect.any(String);
    expect(entries).toMatchObject([{ method: "tools/call", name, args, outcome, message, ...ADA }]);
  });

  test("an entry has the repaired arguments, whatever the handler does to them, and the handler's callId", async () => {
    const { server, entries } = audited();
    const raw = { type: "object", properties: { count: { type: "number" } } };
    server.tool("run", { input: raw }, (args, ctx) => `${args.count++} ${ctx.callId}`);
    const { text } = await testClient(server, { ...ADA, version }).call("run", { count: "5" });
    expect([text, entries[0].args]).toEqual([`5 ${entries[0].callId}`, { count: 5 }]);
  });

  test("prompts and reads have entries, and lists have none", async () => {
    const { server, entries } = audited();
    server.prompt("hello", { input }, () => "");
    server.resource("notes://{id}", { name: "note" }, () => "");
    const client = testClient(server, { ...ADA, version });
    await client.list("prompts");
    await client.prompt("hello", { count: 1 });
    await client.prompt("hello", {}).catch(ignore);
    await client.read("notes://1");
    await client.read("other://1").catch(ignore);
    expect(entries.map(({ name, outcome }) => `${name} ${outcome}`)).toEqual([
      "hello ok",
      "hello invalid",
      "notes://1 ok",
      "other://1 invalid",
    ]);
  });

  test("a cancelled call has one entry, though its handler returns later", async () => {
    const { server, outcomes } = audited();
    const stop = new AbortController();
    server.tool("run", {}, (_args, { signal }) => {
      setTimeout(() => stop.abort());
      return new Promise((resolve) => signal.addEventListener("abort", () => resolve("late")));
    });
    const client = testClient(server, { ...ADA, version });
    await client.call("run", {}, { signal: stop.signal }).catch(ignore);
    await until(() => outcomes().length > 0);
    await client.close();
    expect(outcomes()).toEqual(["cancelled"]);
  });
});

test("a retry that is denied has the id of its call", async () => {
  const { server, entries } = audited();
  server.tool("run", { scopes: ["pay"] }, async (_args, ctx) => `${await ctx.confirm("Sure?")}`);
  const payer = testClient(server, { auth: { subject: "ada", scopes: ["pay"] } });
  const { requestState } = await payer.request("tools/call", { name: "run" });
  await testClient(server, ADA).request("tools/call", { name: "run", requestState }).catch(ignore);
  expect(entries).toMatchObject([{ outcome: "input-required" }, { outcome: "denied", callId: entries[0].callId }]);
});

test("a call past the rate limit has no entry", async () => {
  const { server, outcomes } = audited({ limits: { callsPerSecond: 0.001 } });
  server.tool("run", {}, () => "");
  const send = () => testClient(server, ADA).request("tools/call", { name: "run" });
  await send();
  await expect(send()).rejects.toMatchObject({ status: 429 });
  expect(outcomes()).toEqual(["ok"]);
});

test("an extension says what is reported of the arguments, and if it fails nothing is", async () => {
  const errors = [];
  const { server, entries } = audited({ onError: (error) => errors.push(error) });
  const redactArguments = (args, tool) => ({ size: args.file.length, tool: tool?.name });
  server.extend({ id: "com.example/files", redactArguments });
  server.tool("run", { task: true, input: z.object({ file: z.string() }) }, ({ file }) => file);
  const client = testClient(server, ADA);
  expect((await client.call("run", { file: "bytes" }, { task: true })).text).toBe("bytes");
  await client.call("other", { file: "b" }).catch(ignore);
  await client.call("other", { secret: "b" }).catch(ignore);
  const known = { size: 5, tool: "run" };
  expect(entries.map(({ args }) => args)).toEqual([known, known, { size: 1 }, {}]);
  expect(errors).toHaveLength(1);
});

describe("the hook", () => {
  test.for([throwing(new ToolError("Down")), () => Promise.reject(new ToolError("Down"))])(
    "can fail, which changes no reply and goes to onError",
    async (onCall) => {
      const errors = [];
      const server = makeServer({ onCall, onError: (error) => errors.push(error.cause.message) });
      server.tool("run", {}, () => "done");
      expect((await testClient(server).call("run")).text).toBe("done");
      expect(errors).toEqual(["Down"]);
    },
  );

  test("is bounded: the heaviest caller's entries are dropped and counted, and shutdown waits for the others", async () => {
    const lines = [];
    const waiting = [];
    const onCall = (entry) => new Promise((resolve) => waiting.push([entry.auth.subject, resolve]));
    const log = (line) => line.kind === "dropped-entry" && lines.push(line.repeats ?? 1);
    const { server } = audited({ onCall, log, limits: { memoryBytes: 1_000_000 } });
    server.tool("run", {}, () => "done");
    const handler = await keepUp(server);
    const client = testClient(server, ADA);
    for (let count = 0; count < 100; count++) expect((await client.call("run")).text).toBe("done");
    const kept = waiting.length;
    await testClient(server, { auth: { subject: "bob" } }).call("run");
    expect([kept < 61, waiting.at(-1)[0]]).toEqual([true, "bob"]);
    const closing = handler.close();
    expect(await Promise.race([closing, delay(20, "open")])).toBe("open");
    for (const [, resolve] of waiting) resolve();
    await closing;
    expect(lines.reduce((sum, count) => sum + count)).toBe(100 - kept);
  });
});

describe("a task's last entry", () => {
  /** An engine whose queue has no workers. */
  const idleEngine = {
    attempts: 1,
    connect: async () => ({ add: async () => {}, work: () => ({ stop: async () => {} }), close: async () => {} }),
  };

  const refuse = throwing(new ToolError("No"));

  async function replicas(task, options, write = ignore) {
    const backplane = memoryBackplane();
    const entries = [];
    const all = await Promise.all(
      [0, 1].map(async (index) => {
        const link = { isCut: false, sweeps: 0 };
        const connect = async (events) => {
          const connection = await backplane.connect(events);
          link.close = connection.close;
          const put = (...parts) => (link.isCut ? Promise.reject(new Error("Cut")) : connection.put(...parts));
          const list = (table) => {
            if (table.name.includes("task-entries")) link.sweeps++;
            return connection.list(table);
          };
          return Object.create(connection, { put: { value: put }, list: { value: list } });
        };
        const onCall = (entry) => entries.push({ ...entry, index }) && write(entries);
        const { server } = audited({ onCall, backplane: { connect }, tenant: () => "acme", ...options });
        server.tool("run", { task, input: z.object({ id: z.string() }) }, never);
        const client = testClient(server, ADA);
        const send = (method, params) => client.request(method, params, { task: true });
        return { link, send, client, handler: await keepUp(server) };
      }),
    );
    const { taskId } = await all[0].send("tools/call", { name: "run", arguments: { id: "7" } });
    const expectLast = async (last) => {
      await until(() => entries.length > 1);
      for (const { link } of all) link.isCut = false;
      for (const { send } of all) await send("tasks/cancel", { taskId }).catch(ignore);
      await Promise.all(all.flatMap(({ client, handler }) => [client.close(), handler.close()]));
      const shared = { callId: entries[0].callId, taskId, name: "run", args: { id: "7" }, tenant: "acme", ...ADA };
      expect(entries).toMatchObject([
        { ...shared, outcome: "task" },
        { ...shared, ...last },
      ]);
    };
    return { all, taskId, entries, expectLast };
  }

  test.for([
    ["running", true, {}],
    ["queued", { durable: true }, { tasks: idleEngine }],
  ])("comes once when two replicas cancel a %s task", async ([, task, options]) => {
    const { all, taskId, expectLast } = await replicas(task, options);
    await Promise.all(all.map(({ send }) => send("tasks/cancel", { taskId })));
    await expectLast({ outcome: "cancelled" });
  });

  test.for([
    ["an around refuses its work", "denied", true, { around: refuse }],
    ["middleware refuses its work", "denied", true, { use: (ctx, next) => (ctx.taskId ? refuse() : next()) }],
    ["its handler fails", "error", true, {}],
    ["its handler fails after ctx.startTask()", "error", { asksFirst: true }, {}],
  ])("says how it ended if %s", async ([, outcome, task, { around, use }]) => {
    const { server, entries } = audited();
    server.tool("run", { task }, (_args, ctx) => (task.asksFirst ? ctx.startTask().then(refuse) : refuse()));
    if (around) server.around(around);
    if (use) server.use(use);
    await keepUp(server);
    await testClient(server, ADA).call("run", {}, { task: true }).catch(ignore);
    await until(() => entries.length > 1);
    expect(entries).toMatchObject([{ outcome: "task" }, { outcome, message: "No" }]);
  });

  test("is written before shutdown ends, if shutdown stops the task", async () => {
    const outcomes = [];
    const onCall = ({ outcome }) => delay(10).then(() => outcomes.push(outcome));
    const { server } = audited({ onCall, limits: { drainMs: 0 } });
    server.tool("run", { task: true }, never);
    const client = testClient(server, ADA);
    await client.request("tools/call", { name: "run" }, { task: true });
    await client.close();
    expect(outcomes).toEqual(["task", "error"]);
  });

  test("comes though the backplane has lost everything meanwhile", async () => {
    let generation = 0;
    const connect = async (events) => {
      const { get, put, list, ...connection } = await memoryBackplane().connect(events);
      const renamed =
        (use) =>
        (table, ...rest) =>
          use({ ...table, name: `${generation}${table.name}` }, ...rest);
      return { ...connection, get: renamed(get), put: renamed(put), list: renamed(list) };
    };
    const { server, entries } = audited({ backplane: { connect } });
    server.tool("run", { task: true, input: z.object({ id: z.string() }) }, () => `${++generation}`);
    await keepUp(server);
    await testClient(server, ADA).call("run", { id: "7" }, { task: true });
    await until(() => entries.length > 1);
    expect(entries).toMatchObject([
      { outcome: "task" },
      { outcome: "ok", callId: entries[0].callId, args: { id: "7" } },
    ]);
  });

  /** Starts two replicas, one of whose hooks is stuck on a task's last entry. `link` is that one's. */
  async function withStuckHook() {
    const lines = [];
    const stuck = gate();
    const write = (entries) => entries.length === 2 && stuck.opened;
    const log = ({ message }) => lines.push(message);
    const { all, taskId, entries } = await replicas(true, { limits: { taskLeaseMs: 20 }, log }, write);
    onTestFinished(() => stuck.open());
    await all[0].send("tasks/cancel", { taskId });
    await until(() => entries.length > 1);
    return { link: all[entries[1].index].link, links: all.map(({ link }) => link), entries, lines };
  }

  test("is given again, and the log says so, if its replica is lost before the hook has finished", async () => {
    const { link, entries, lines } = await withStuckHook();
    link.isCut = true;
    await until(() => entries.length > 2);
    link.isCut = false;
    expect(entries[2]).toEqual({ ...entries[1], index: 1 - entries[1].index });
    expect(lines.join()).toContain("last entry is given to onCall again");
  });

  test("is not given again while a slow hook has it", async () => {
    const { links, entries } = await withStuckHook();
    const sweeps = () => links[0].sweeps + links[1].sweeps;
    const before = sweeps();
    await until(() => sweeps() > before + 7);
    expect(entries).toHaveLength(2);
  });

  test("waits for a sweep, and is not dropped, while the hook is too far behind", async () => {
    const stuck = gate();
    const outcomes = [];
    const onCall = ({ outcome }) => outcomes.push(outcome) && stuck.opened;
    const { server } = audited({ onCall, log: "silent", limits: { memoryBytes: 1_000_000, taskLeaseMs: 20 } });
    server.tool("run", { task: true }, never);
    await keepUp(server);
    const client = testClient(server, ADA);
    const { taskId } = await client.request("tools/call", { name: "run" }, { task: true });
    for (let count = 0; count < 70; count++) await client.request("tools/call", { name: "other" }).catch(ignore);
    await client.request("tasks/cancel", { taskId }, { task: true });
    expect(outcomes).not.toContain("cancelled");
    stuck.open();
    await until(() => outcomes.includes("cancelled"));
  });

  test("comes when it runs out of time", async () => {
    const { expectLast } = await replicas({ ttlMs: 50 });
    await expectLast({ outcome: "error", message: expect.stringContaining("did not finish within") });
  });

  test("comes when it expires in the queue, with nobody asking for it", async () => {
    const { expectLast } = await replicas(
      { durable: true, ttlMs: 20 },
      { tasks: idleEngine, limits: { taskLeaseMs: 30 } },
    );
    await expectLast({ outcome: "error" });
  });

  test("comes from another replica when its own is lost, with nobody asking for it", async () => {
    const { all, expectLast } = await replicas(true, { limits: { taskLeaseMs: 60 } });
    all[0].link.isCut = true;
    await all[0].link.close();
    await expectLast({ outcome: "error", index: 1, message: expect.stringContaining("stopped before it finished") });
  });
});
