import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { defineRelayedTool, memoryBackplane, ToolError, testClient } from "../dist/index.js";
import { makeServer, object } from "./support.js";

const text = (value) => ({ content: [{ type: "text", text: value }] });
const argumentsOf = (ctx) => ctx.params.arguments ?? {};

/** A server whose middleware refuses `force: true`. */
function guarded(options) {
  const server = makeServer(options);
  server.use((ctx, next) => {
    if (argumentsOf(ctx).force === true) throw new ToolError("Never by force");
    return next();
  });
  return server;
}

describe("a guard in middleware", () => {
  const boolean = z.object({ force: z.boolean().optional() });
  const coerced = z.object({ force: z.coerce.boolean() });
  const raw = object({ force: { type: "boolean" } });

  test.for([
    [boolean, { force: "true" }],
    [boolean, { force: " TRUE " }],
    [boolean, { Force: true }],
    [boolean, { FORCE: "true" }],
    [raw, { force: "true" }],
    [coerced, { force: "yes" }],
    [coerced, { force: "false" }],
    [coerced, { force: 1 }],
    [coerced, { force: [] }],
  ])("is not passed by a spelling, case %#", async ([input, sent]) => {
    const server = guarded();
    const handler = vi.fn(() => "ran");
    server.tool("drop", { input }, handler);
    await expect(testClient(server).call("drop", sent)).rejects.toThrow("Never by force");
    expect(handler).not.toHaveBeenCalled();
  });

  test("sees a prompt's text converted", async () => {
    const server = guarded();
    server.prompt("drop", { input: boolean }, () => "ran");
    await expect(testClient(server).prompt("drop", { force: true })).rejects.toThrow("Never by force");
    expect((await testClient(server).prompt("drop", { force: false })).text).toBe("ran");
  });

  test.for([
    [false, "Never by force"],
    [true, "Invalid arguments"],
  ])("holds for a tool that another server runs, with strictArguments %s", async ([strictArguments, message]) => {
    const server = guarded({ strictArguments });
    const tool = defineRelayedTool("drop", { inputSchema: raw }, (args) => text(JSON.stringify(args)));
    server.provide({ tools: { list: () => [tool] } });
    const client = testClient(server);
    await expect(client.call("drop", { force: "true" })).rejects.toThrow(message);
    await expect(client.call("drop", { Force: true })).rejects.toThrow(message);
    expect((await client.call("drop", { force: 7, other: "1" })).text).toBe('{"force":7,"other":"1"}');
  });

  test("sees what an outer middleware has set, repaired", async () => {
    const server = makeServer();
    const seen = [];
    server.use((ctx, next) => {
      argumentsOf(ctx).force = argumentsOf(ctx).legacyForce;
      return next();
    });
    server.use((ctx) => {
      seen.push(argumentsOf(ctx).force);
      return text("stopped");
    });
    server.tool("drop", { input: boolean }, () => "ran");
    await testClient(server).call("drop", { legacyForce: "true" });
    expect(seen).toEqual([true]);
  });
});

describe("an argument that middleware removes", () => {
  const input = z.object({ ownerId: z.string().optional(), note: z.string().optional() });
  const twice = { ownerId: "ada", owner_id: "bob" };
  const removals = [
    ["delete", (args) => delete args.ownerId],
    ["undefined", (args) => Object.assign(args, { ownerId: undefined })],
    ["null", (args) => Object.assign(args, { ownerId: null })],
  ];

  function changing(change) {
    const server = makeServer();
    server.use((ctx, next) => {
      change(argumentsOf(ctx));
      return next();
    });
    const echo = (args) => JSON.stringify(args);
    server.tool("plain", { input }, echo);
    server.tool("task", { input, task: true }, echo);
    server.prompt("prompt", { input }, echo);
    const inputSchema = object({ ownerId: { type: "string" } });
    const relayed = defineRelayedTool("relayed", { inputSchema }, (args) => text(echo(args)));
    server.provide({ tools: { list: () => [relayed] } });
    return testClient(server);
  }

  test.for(removals)("by %s does not come back under a second spelling", async ([, remove]) => {
    const client = changing(remove);
    const refusal = "owner_id: is not a field";
    for (const name of ["plain", "task", "relayed"])
      await expect(client.call(name, twice, { task: true })).rejects.toThrow(refusal);
    await expect(client.prompt("prompt", twice)).rejects.toThrow(refusal);
    expect((await client.call("plain", { owner_id: "bob" })).text).toBe("{}");
  });

  test("is the only case in which a second spelling is refused", async () => {
    const noting = changing((args) => Object.assign(args, { NOTE: "seen" }));
    expect(JSON.parse((await noting.call("plain", twice)).text)).toEqual({ ownerId: "ada", note: "seen" });
  });
});

describe.for([
  ["a raw schema", object({ ids: { type: "array", items: { type: "integer" } } })],
  ["z.any()", z.object({ ids: z.any() })],
])("a handler that changes the arguments which it got through %s", ([, input]) => {
  async function callThrough(middleware, options) {
    const server = makeServer(options);
    server.use(middleware);
    server.tool("take", { input }, ({ ids }) => ids.splice(0).join());
    return (await testClient(server).call("take", { ids: [1, 2] })).text;
  }

  test("gets them whole when middleware tries again", async () => {
    const retry = (_ctx, next) => next().then(() => next());
    expect(await callThrough(retry)).toBe("1,2");
    expect(await callThrough((ctx, next) => (ctx.params.name === "take" ? retry(ctx, next) : next()))).toBe("1,2");
    expect(await callThrough(retry, { context: ({ params }) => params.arguments })).toBe("1,2");
  });

  test("does not change what middleware reads afterwards", async () => {
    expect(await callThrough((ctx, next) => next().then(() => text(argumentsOf(ctx).ids.join())))).toBe("1,2");
  });

  test.for([false, true])("does not change what an around reads afterwards (in a task: %s)", async (isTask) => {
    const server = makeServer();
    const seen = new Set();
    server.around((ctx, run) => run().finally(() => seen.add(argumentsOf(ctx).ids.join())));
    server.tool("take", { input, task: isTask }, ({ ids }) => ids.splice(0).join());
    await testClient(server).call("take", { ids: [1, 2] }, { task: isTask });
    expect([...seen]).toEqual(["1,2"]);
  });

  test("gets each change that middleware makes to the object which it holds", async () => {
    const addTwice = async (ctx, next) => {
      const { ids } = argumentsOf(ctx);
      ids.push(3);
      await next();
      ids.push(4);
      return next();
    };
    expect(await callThrough(addTwice)).toBe("1,2,3,4");
  });
});

describe("middleware and validation", () => {
  test.for(["context", "adjustArguments"])(
    "what it changes in arguments that %s has kept is validated",
    async (hook) => {
      let kept;
      const keep = (args) => {
        kept = args;
      };
      const server = makeServer({ context: (request) => hook === "context" && keep(request.params.arguments) });
      if (hook === "adjustArguments") server.extend({ id: "com.example/keep", adjustArguments: keep });
      server.use((_ctx, next) => {
        kept.count = kept.count === 1 ? "many" : "7";
        return next();
      });
      server.tool("add", { input: object({ count: { type: "integer" } }) }, (args) => JSON.stringify(args));
      await expect(testClient(server).call("add", { count: 1 })).rejects.toThrow("Invalid arguments");
      expect((await testClient(server).call("add", { count: 2 })).text).toBe('{"count":7}');
    },
  );

  test("a guard sees what a schema has done, in place, to a value from an outer middleware", async () => {
    const server = makeServer();
    server.use((ctx, next) => {
      argumentsOf(ctx).force = "yes";
      return next();
    });
    server.use((ctx) => text(JSON.stringify(argumentsOf(ctx))));
    const readYes = (args) => Object.assign(args, args.force === "yes" && { force: true });
    server.tool("drop", { input: z.preprocess(readYes, z.object({ force: z.boolean().optional() })) }, () => "ran");
    expect((await testClient(server).call("drop", {})).text).toBe('{"force":true}');
  });

  const serve = (input, change) => {
    const server = makeServer();
    const seen = [];
    server.use(async (ctx, next) => {
      seen.push(structuredClone(argumentsOf(ctx)));
      change?.(argumentsOf(ctx));
      const result = await next();
      seen.push(result.isError === true);
    });
    server.tool("run", { input }, (args) => JSON.stringify(args));
    return { client: testClient(server), seen };
  };
  const input = z.object({ count: z.int(), tenant: z.string() });

  test("an invalid call is seen, repaired as far as it can be", async () => {
    const { client, seen } = serve(input);
    await expect(client.call("run", { count: "5" })).rejects.toThrow("tenant");
    expect(seen).toEqual([{ count: 5 }, true]);
  });

  test("middleware can supply what a call lacks", async () => {
    const { client } = serve(input, (args) => Object.assign(args, { tenant: "a" }));
    expect((await client.call("run", { count: "5" })).text).toBe('{"count":5,"tenant":"a"}');
  });

  test("a call that it makes valid is refused if the schema then coerces a value that it saw otherwise", async () => {
    const schema = z.object({ tenant: z.string(), rows: z.array(z.object({ force: z.coerce.boolean() })) });
    const { client } = serve(schema, (args) => Object.assign(args, { tenant: "a" }));
    await expect(client.call("run", { rows: [{ force: "yes" }] })).rejects.toThrow(/rows.+force: must have the type/);
    expect((await client.call("run", { rows: [{ force: "true" }] })).text).toBe(
      '{"tenant":"a","rows":[{"force":true}]}',
    );
  });

  test("what it changes is validated", async () => {
    const { client } = serve(input, (args) => Object.assign(args, { count: 1.5 }));
    await expect(client.call("run", { count: 5, tenant: "a" })).rejects.toThrow("count");
  });

  test("arguments that it leaves alone are validated once, and a transform is not shown or made twice", async () => {
    const toCents = vi.fn((dollars) => dollars * 100);
    const { client, seen } = serve(z.object({ amount: z.number().transform(toCents) }));
    expect((await client.call("run", { amount: 5 })).text).toBe('{"amount":500}');
    expect([seen[0], toCents.mock.calls.length]).toEqual([{ amount: 5 }, 1]);
  });

  test("a coerced value that is then transformed is not transformed twice", async () => {
    const amount = z.coerce.number().transform((dollars) => dollars * 100);
    const { client, seen } = serve(z.object({ amount, note: z.string() }), (args) =>
      Object.assign(args, { note: "b" }),
    );
    expect((await client.call("run", { amount: "5", note: "a" })).text).toBe('{"amount":500,"note":"b"}');
    expect(seen[0]).toEqual({ amount: 5, note: "a" });
  });
});

describe.for([
  ["a task", { pollIntervalMs: 5 }],
  ["a task that asks first", { pollIntervalMs: 5, asksFirst: true }],
])("middleware around %s", ([, task]) => {
  const serve = (middleware, handler = ({ amount }) => `${amount} for secret`) => {
    const server = makeServer();
    server.use((ctx, next) => (ctx.method === "tools/call" ? middleware(ctx, next) : next()));
    server.tool("pay", { input: z.object({ amount: z.number() }), task }, async (args, ctx) => {
      await ctx.startTask();
      return handler(args, ctx);
    });
    const client = testClient(server, { answers: { confirm: true }, headers: { "x-role": "guest" } });
    return { client, pay: () => client.call("pay", { amount: "5" }, { task: true }) };
  };

  test("redacts the result, by a header, and can tell its two runs apart", async () => {
    const taskIds = [];
    const { client, pay } = serve(async (ctx, next) => {
      taskIds.push(ctx.taskId);
      const result = await next();
      if (result.content && ctx.header("x-role") === "guest")
        return text(result.content[0].text.replace("secret", "…"));
    });
    expect((await pay()).text).toBe("5 for …");
    expect(taskIds).toEqual([undefined, client.taskUpdates[0].taskId]);
  });

  test("sees the same arguments twice, and changes them once, whatever the task asks", async () => {
    const seen = [];
    const double = (ctx, next) => {
      seen.push(argumentsOf(ctx).amount);
      argumentsOf(ctx).amount *= 2;
      return next();
    };
    const { pay } = serve(double, async ({ amount }, ctx) => `${await ctx.confirm("Pay?")} ${amount}`);
    expect([(await pay()).text, seen]).toEqual(["true 10", [5, 5]]);
  });

  test.for([
    ["refuses the handle", (_ctx, next) => next().then(() => Promise.reject(new ToolError("No")))],
    ["refuses the work", (ctx, next) => (ctx.taskId ? Promise.reject(new ToolError("No")) : next())],
  ])("keeps the work from being done if it %s", async ([, middleware]) => {
    const handler = vi.fn(() => "paid");
    await expect(serve(middleware, handler).pay()).rejects.toThrow("No");
    expect(handler).not.toHaveBeenCalled();
  });

  test("ends when the task is cancelled, though the handler never does", async () => {
    const [onStarted, onEnded] = [vi.fn(), vi.fn()];
    const { client } = serve(
      (ctx, next) => next().finally(() => ctx.taskId && onEnded(ctx.signal.aborted)),
      () => new Promise(onStarted),
    );
    const { taskId } = await client.request("tools/call", { name: "pay", arguments: { amount: 1 } }, { task: true });
    await vi.waitFor(() => expect(onStarted).toHaveBeenCalled());
    await client.request("tasks/cancel", { taskId }, { task: true });
    await vi.waitFor(() => expect(onEnded).toHaveBeenCalledWith(true));
  });
});

test("a task fails, and the author is told why, if a cache gives its handle as its result", async () => {
  const onError = vi.fn();
  const server = makeServer({ onError });
  let cached;
  server.use(async (ctx, next) => {
    if (ctx.method !== "tools/call") return next();
    cached ??= await next();
    return cached;
  });
  server.tool("report", { task: true }, () => "Done");
  await expect(testClient(server).call("report", {}, { task: true })).rejects.toMatchObject({ code: -32603 });
  expect(onError.mock.calls[0][0].message).toContain("ctx.taskId");
});

describe("a task's result", () => {
  const finished = async (server) => {
    const client = testClient(server);
    await client.call("report", {}, { task: true });
    return () => client.request("tasks/get", { taskId: client.taskUpdates[0].taskId }, { task: true });
  };
  const task = { pollIntervalMs: 5 };

  test("cannot be read while its tool is hidden from the caller", async () => {
    let isVisible = true;
    const server = makeServer();
    const tool = server.tool("report", { task, visible: () => isVisible }, () => "figures");
    const read = await finished(server);
    isVisible = false;
    await expect(read()).rejects.toThrow("Task not found");
    isVisible = true;
    expect(await read()).toMatchObject({ result: text("figures") });
    tool.remove();
    await expect(read()).rejects.toThrow("Task not found");
  });

  test("outlasts a tool that everybody could see", async () => {
    const server = makeServer();
    const tool = server.tool("report", { task }, () => "figures");
    const read = await finished(server);
    tool.remove();
    expect(await read()).toMatchObject({ result: text("figures") });
  });
});

test.for([false, true])("a returned isError rolls its around back, and is sent as it is (task: %s)", async (task) => {
  const server = makeServer();
  const endings = [];
  server.around((_ctx, run) =>
    run().then(
      () => void endings.push("commit"),
      (error) => void endings.push(error instanceof ToolError && error.message),
    ),
  );
  const failure = { ...text("No stock"), isError: true, _meta: { "com.example/sku": 7 } };
  const results = [];
  server.use(async (ctx, next) => {
    const result = await next();
    if (ctx.method === "tools/call") results.push(result);
  });
  server.tool("order", { task: { pollIntervalMs: 5 } }, () => failure);
  await expect(testClient(server).call("order", {}, { task })).rejects.toThrow("No stock");
  expect([endings, results.at(-1)]).toEqual([["No stock"], failure]);
});

describe("a failure that may have taken effect says so, and invites no retry", () => {
  test("at a time limit", async () => {
    const server = makeServer();
    server.tool("slow", { timeoutMs: 1 }, () => new Promise(() => {}));
    await expect(testClient(server).call("slow")).rejects.toThrow(/its timeoutMs.*may have taken effect/);
  });

  test.for(["a handler", "a task's handler", "middleware after the handler"])("in an outage, in %s", async (place) => {
    const inner = memoryBackplane();
    const connect = async (events) => {
      const connection = await inner.connect(events);
      const get = (table, key) => (key === "down" ? Promise.reject(new Error("Gone")) : connection.get(table, key));
      return { ...connection, get };
    };
    const server = makeServer({ backplane: { connect } });
    let table;
    server.extend({
      id: "com.example/notes",
      setup(host) {
        table = host.table("notes", { maxRecords: 1, contents: "notes" });
      },
    });
    if (place.startsWith("middleware")) server.use((_ctx, next) => next().then(() => table.get("down")));
    server.tool("note", { task: { pollIntervalMs: 5 } }, () =>
      place.startsWith("middleware") ? "" : table.get("down"),
    );
    const error = await testClient(server)
      .call("note", {}, { task: place.includes("task") })
      .catch((each) => each);
    expect(error.message).toMatch(/backplane is unavailable.*may have taken effect/);
    expect(error.message).not.toMatch(/try again/i);
  });
});

describe("an extension's hooks", () => {
  const serve = (definition) => {
    const server = makeServer();
    const seen = [];
    server.extend({
      id: "com.example/tickets",
      adjustArguments: ({ seat, ...rest }) => ({ ...rest, seat: seat?.name ?? seat }),
      async beforeRun(args, { remembered, remember, canEndRound, endRound, item }) {
        if (remembered === undefined && canEndRound) {
          remember(`${item.name} ticket`);
          await endRound({ resultType: "ticket_required" });
        }
        return { ...args, ticket: remembered ?? "none" };
      },
    });
    server.use((ctx, next) => {
      if (ctx.method === "tools/call") seen.push(argumentsOf(ctx).seat);
      return next();
    });
    const handler = vi.fn(async ({ seat, ticket }, ctx) => `${seat}, ${ticket}, ${await ctx.confirm("Board?")}`);
    server.tool("board", { input: z.object({ seat: z.string() }), ...definition }, handler);
    return { server, seen, handler };
  };
  const params = { name: "board", arguments: { seat: { name: "4A" } } };

  test("adjust the arguments, and end a round with a result type of their own, which can be retried once", async () => {
    const { server, seen, handler } = serve();
    const client = testClient(server);
    const first = await client.request("tools/call", params);
    expect([first.resultType, seen, handler.mock.calls]).toEqual(["ticket_required", ["4A"], []]);
    const retry = { ...params, requestState: first.requestState };
    const { requestState } = await client.request("tools/call", retry);
    await expect(client.request("tools/call", retry)).rejects.toThrow("used already");
    const inputResponses = { confirm: { action: "accept" } };
    expect(await client.request("tools/call", { ...params, requestState, inputResponses })).toMatchObject(
      text("4A, board ticket, true"),
    );
  });

  test("end their round before a task starts, and are remembered inside it", async () => {
    const { server, handler } = serve({ task: true });
    const client = testClient(server);
    const { requestState, resultType } = await client.request("tools/call", params, { task: true });
    const second = await client.request("tools/call", { ...params, requestState }, { task: true });
    expect([resultType, second.resultType]).toEqual(["ticket_required", "task"]);
    await vi.waitFor(() => expect(handler.mock.calls[0][0]).toEqual({ seat: "4A", ticket: "board ticket" }));
    await client.close();
  });

  test("run for a handshake client too, whose round they cannot end", async () => {
    const client = testClient(serve().server, { version: "2025-11-25", answers: { confirm: true } });
    expect((await client.call("board", params.arguments)).text).toBe("4A, none, true");
  });

  test("do not run for a call with invalid arguments", async () => {
    const result = await testClient(serve().server).request("tools/call", { name: "board", arguments: {} });
    expect(result).toMatchObject({ isError: true, resultType: "complete" });
  });
});
