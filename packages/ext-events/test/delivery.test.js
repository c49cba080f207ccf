import { events } from "@tripod-mcp/ext-events";
import { createServer, memoryBackplane, ToolError } from "@tripod-mcp/harness/adapter";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { advance, DEFINITION, drain, NAME, numbersOf, start } from "./support/local.js";
import { upTo } from "./support/log.js";

const SUBSCRIPTION = { "io.modelcontextprotocol/subscriptionId": 7 };

describe("definitions", () => {
  test.for([
    [{ payload: undefined }, "payload: expected a schema"],
    [{ payload: z.string() }, "payload: it must describe an object"],
    [{ input: z.object({ at: z.date() }) }, "input: it cannot be listed"],
    [{ delivery: ["webhook"] }, "events({ webhooks: true })"],
    [{ filter: () => true }, '"filter"'],
    [{ scopes: ["read"] }, "auth"],
    [{ input: z.object({ room: z.string() }) }, "match: () => true"],
  ])("a mistake fails at start-up: %#", ([fields, message]) => {
    const feed = events();
    createServer({ name: "a", version: "1" }).extend(feed);
    expect(() => feed.define(NAME, { ...DEFINITION, ...fields })).toThrow(message);
  });

  test("the list has what the caller can see, and webhooks are off", async () => {
    const { feed, ask } = await start();
    feed.define("secret", { ...DEFINITION, visible: ({ auth }) => auth.subject === "root" });
    const { events: listed, resultType } = await ask("list");
    expect(resultType).toBe("complete");
    expect(listed).toMatchObject([
      { name: NAME, delivery: ["poll", "push"], inputSchema: { type: "object" }, payloadSchema: { required: ["n"] } },
    ]);
    expect(await ask("poll", { name: "secret" })).toEqual(await ask("poll", { name: "none" }));
    expect(await ask("poll", { name: "none" })).toMatchObject({ code: -32023, data: { kind: "event" } });
    const delivery = { mode: "webhook", url: "https://localhost/", secret: `whsec_${"A".repeat(32)}` };
    expect(await ask("subscribe", { delivery })).toMatchObject({ code: -32026, data: { value: "webhook" } });
  });

  test("a listener hears of a new type", async () => {
    const { feed, stream } = await start();
    const listening = await stream({ notifications: { eventsListChanged: true } }, {}, "subscriptions/listen");
    expect(await listening.of("acknowledged")).toMatchObject([{ notifications: { eventsListChanged: true } }]);
    feed.define("tock", DEFINITION);
    expect(await listening.of("list_changed")).toEqual([{ _meta: SUBSCRIPTION }]);
  });

  test("requests are held to the input, the scopes, authorize and the mirrored headers", async () => {
    const input = z.object({ room: z.string().meta({ "x-mcp-header": "Room" }) });
    const { ask } = await start({
      definition: { input, match: () => true, scopes: ["read"], authorize: async ({ room }) => room === "hall" },
    });
    const poll = (room, header = room, token = "ada,read") =>
      ask("poll", { arguments: { room } }, { token, headers: { "mcp-param-room": header } });
    expect(await poll("hall")).toMatchObject({ events: [] });
    expect(await poll("vault")).toMatchObject({ code: -32024 });
    expect(await poll(1)).toMatchObject({ code: -32602 });
    expect(await poll("hall", "vault")).toMatchObject({ code: -32020, status: 400 });
    expect(await poll("hall", "hall", "ada")).toMatchObject({ status: 403 });
    expect(await ask("poll", {}, { headers: { "mcp-name": "other" } })).toMatchObject({ code: -32020 });
  });

  test.for([
    ["removed", undefined, { code: -32023, data: { kind: "event" } }],
    ["retyped", { payload: z.object({ n: z.string() }) }, { code: -32026, data: { feature: "payloadSchema" } }],
    [
      "tightened",
      { input: z.object({ a: z.int() }), match: () => true },
      { code: -32026, data: { feature: "inputSchema" } },
    ],
  ])("a stream ends when its type is %s", async ([, change, error]) => {
    const { feed, tick, stream } = await start();
    const { of, messages } = await stream();
    await of("active");
    tick.remove();
    if (change) feed.define(NAME, { ...DEFINITION, ...change });
    expect(await of("terminated")).toMatchObject([{ error, _meta: SUBSCRIPTION }]);
    expect(await messages.find(({ id }) => id)).toMatchObject({
      result: { resultType: "complete", _meta: SUBSCRIPTION },
    });
  });

  test("the history is held to the payload of today", async () => {
    const { feed, tick, ask, emitAll } = await start();
    const { cursor } = await ask("poll");
    await emitAll([1, -2, 3], "since withdrawn");
    tick.remove();
    feed.define(NAME, { ...DEFINITION, payload: z.object({ n: z.int().positive() }) });
    const result = await ask("poll", { cursor });
    expect(result.events.map(({ data }) => data)).toEqual([{ n: 1 }, { n: 3 }]);
    expect(result.truncated).toBe(true);
  });

  test("a stream goes on when its type gains a field", async () => {
    const { feed, tick, stream } = await start();
    const { of } = await stream();
    await of("active");
    tick.remove();
    const wider = feed.define(NAME, {
      ...DEFINITION,
      payload: DEFINITION.payload.extend({ extra: z.int().optional() }),
    });
    await wider.emit({ n: 1, extra: 2 });
    expect(await of("event")).toMatchObject([{ data: { n: 1, extra: 2 } }]);
  });
});

describe("emit", () => {
  test("keeps the upstream's id and time, and refuses a bad event without losing its neighbours", async () => {
    const { tick, ask } = await start();
    const { cursor } = await ask("poll");
    const outcomes = await Promise.allSettled([
      tick.emit({ n: 1, password: "x" }, { id: "evt_1", timestamp: "2026-01-01T01:00:00+01:00" }),
      tick.emit({ n: "two" }),
      tick.emit({ n: 3, text: "é".repeat(130_000) }),
      tick.emit({ n: 4 }),
    ]);
    expect(outcomes.map(({ reason }) => reason?.name)).toEqual([undefined, "TypeError", "RangeError", undefined]);
    const result = await ask("poll", { cursor });
    expect(numbersOf(result.events)).toEqual([1, 4]);
    expect(result.events[0]).toEqual({
      eventId: "evt_1",
      name: NAME,
      timestamp: "2026-01-01T00:00:00.000Z",
      data: { n: 1 },
    });
  });

  test("for an undefined tenant reaches only callers who have none", async () => {
    const { tick, ask } = await start({ tenant: ({ auth }) => (auth.subject === "ada" ? "acme" : undefined) });
    const cursorFor = async (token) => (await ask("poll", {}, { token })).cursor;
    const cursors = { ada: await cursorFor("ada"), bob: await cursorFor("bob") };
    await tick.emit({ n: 1 }, { tenant: undefined });
    await tick.emit({ n: 2 }, { allTenants: true });
    const numbersFor = async (token) => numbersOf((await ask("poll", { cursor: cursors[token] }, { token })).events);
    expect([await numbersFor("ada"), await numbersFor("bob")]).toEqual([[2], [1, 2]]);
  });

  test("reaches one tenant, and is matched and transformed for each caller", async () => {
    const { tick, ask, errors } = await start({
      tenant: ({ auth }) => auth.subject,
      definition: {
        input: z.object({ redact: z.boolean().default(false) }),
        match: (_args, { n }) => (n === 3 ? Promise.resolve(false) : true),
        transform: ({ redact }, data) => Object.assign(data, redact && { text: "***", leak: true }),
      },
    });
    const { cursor } = await ask("poll");
    await tick.emit({ n: 1, text: "a" }, { tenant: "ada" });
    await tick.emit({ n: 2, text: "b" }, { allTenants: true });
    await tick.emit({ n: 3 }, { allTenants: true });
    const dataOf = async (...args) => (await ask("poll", ...args)).events.map(({ data }) => data);
    expect(await dataOf({ cursor, arguments: { redact: true } }, { token: "bob" })).toEqual([{ n: 2, text: "***" }]);
    expect(await dataOf({ cursor })).toEqual([
      { n: 1, text: "a" },
      { n: 2, text: "b" },
    ]);
    expect(errors[0]).toContain("match must not be async");
  });

  test("works in a process that serves nothing, and all replicas see one order", async () => {
    const backplane = memoryBackplane();
    const replicas = [await start({ backplane }), await start({ backplane })];
    const feed = events();
    const worker = feed.define(NAME, DEFINITION);
    createServer({ name: "local", version: "1.0.0", backplane }).extend(feed);
    const { cursor } = await replicas[0].ask("poll");
    const streams = await Promise.all(replicas.map(({ stream }) => stream({ cursor })));
    const emitters = [worker, ...replicas.map(({ tick }) => tick)];
    await Promise.all(
      emitters.map(async (emitter, index) => {
        for (const n of upTo(100)) await emitter.emit({ n: 100 * index + n });
      }),
    );
    const order = await drain(replicas[1].ask, cursor);
    expect(order.toSorted((a, b) => Math.floor(a / 100) - Math.floor(b / 100))).toEqual(upTo(300));
    for (const { of } of streams) expect(numbersOf(await of("event", 300))).toEqual(order);
  });

  test("is not lost when its replica fails just after the write", async () => {
    const shared = memoryBackplane();
    const dying = {
      async connect(listener) {
        const connection = await shared.connect(listener);
        const put = (table, ...rest) =>
          /pages/.test(table.name) ? Promise.reject(new Error("gone")) : connection.put(table, ...rest);
        return { ...connection, put };
      },
    };
    const [healthy, failing] = [await start({ backplane: shared }), await start({ backplane: dying })];
    const { of } = await healthy.stream();
    const [{ cursor }] = await of("active");
    await failing.tick.emit({ n: 1 });
    expect(numbersOf(await of("event"))).toEqual([1]);
    await healthy.tick.emit({ n: 2 });
    expect(await drain((await start({ backplane: shared })).ask, cursor)).toEqual([1, 2]);
  });
});

describe("cursors", () => {
  test("start from now, and page by maxEvents", async () => {
    const { ask, emitAll } = await start();
    await emitAll([-1]);
    const now = await ask("poll", { cursor: null, maxAgeMs: 1e6 });
    expect(now).toMatchObject({ events: [], truncated: false, hasMore: false, nextPollMs: 5000 });
    await emitAll(upTo(250));
    expect(await ask("poll", { cursor: now.cursor, maxEvents: 2 })).toMatchObject({
      events: { length: 2 },
      hasMore: true,
    });
    expect(await drain(ask, now.cursor, { maxEvents: 70 })).toEqual(upTo(250));
  });

  test("past the history, or unknown, say truncated", async () => {
    const { ask, emitAll, stream } = await start({ options: { historyBytes: 5000 } });
    const { cursor } = await ask("poll");
    for (const n of upTo(20)) await emitAll([n], "x".repeat(1000));
    const result = await ask("poll", { cursor });
    expect(result.truncated).toBe(true);
    expect(numbersOf(result.events)).toEqual(upTo(20, 16));
    const { of } = await stream({ cursor });
    const [active] = await of("active");
    expect(active.truncated).toBe(true);
    expect(await ask("poll", { cursor: active.cursor })).toMatchObject({ events: result.events, truncated: false });
    expect(await ask("poll", { cursor: "nonsense" })).toMatchObject({
      events: [],
      truncated: true,
      cursor: result.cursor,
    });
  });

  test.for([
    [{ maxAgeMs: 60_000 }, {}],
    [{}, { historyMs: 60_000 }],
  ])("replay no more than %j %j", async ([params, options]) => {
    const { ask, emitAll } = await start({ options });
    const { cursor } = await ask("poll");
    await emitAll([1]);
    expect(await ask("poll", { cursor, ...params })).toMatchObject({ events: { length: 1 }, truncated: false });
    advance(Date, 100_000);
    await emitAll([2]);
    expect(await ask("poll", { cursor, ...params })).toMatchObject({ events: [{ data: { n: 2 } }], truncated: true });
  });
});

describe("push", () => {
  test("is confirmed first, and its heartbeat moves the cursor past what does not match", async () => {
    const { stream, emitAll, ask } = await start({ definition: { match: () => false } });
    const { of, messages } = await stream({ heartbeatMs: 1 });
    await of("active");
    await emitAll([1]);
    const { cursor } = await ask("poll");
    expect(messages.items[0].params).toMatchObject({ truncated: false, heartbeatMs: 1000, _meta: SUBSCRIPTION });
    const beat = await messages.find(({ params }) => params.cursor === cursor);
    expect(beat.method).toBe("notifications/events/heartbeat");
  });

  test("ends when access is lost, and waits while it cannot be judged", async () => {
    let lookUp = () => ({ isMember: true });
    const { stream, emitAll } = await start({
      context: () => lookUp(),
      definition: { authorize: (_args, ctx) => ctx.context.isMember },
    });
    const { of } = await stream();
    await of("active");
    lookUp = () => Promise.reject(new Error("The database is down"));
    advance(performance, 5000);
    await emitAll([1]);
    expect(JSON.stringify(await of("error"))).not.toContain("database");
    lookUp = () => ({ isMember: true });
    await of("event");
    lookUp = () => ({ isMember: false });
    vi.restoreAllMocks();
    advance(performance, 10_000);
    await emitAll([2]);
    expect(await of("terminated")).toMatchObject([{ error: { code: -32024 } }]);
    expect(numbersOf(await of("event"))).toEqual([1]);
  });

  test("to a client that does not read holds up nobody, and loses nothing", async () => {
    const { open, stream, emitAll } = await start({ limits: { queuedBytes: 100_000 } });
    const [slow, quick] = [await open(), await stream()];
    await emitAll(upTo(120), "x".repeat(100_000));
    expect(numbersOf(await quick.of("event", 120))).toEqual(upTo(120));
    slow.read();
    expect(numbersOf(await slow.of("event", 120))).toEqual(upTo(120));
  });

  test("is exempt from openCalls, and has a fair share of memory", async () => {
    const { open } = await start({ limits: { openCalls: 3, memoryBytes: 200_000 } });
    const statuses = [];
    for (const _ of upTo(25)) statuses.push((await open()).status);
    expect(statuses.indexOf(503)).toBeGreaterThan(10);
    expect((await open({}, { token: "bob" })).status).toBe(200);
  });
});

describe("a source", () => {
  function upstream(rows) {
    return ({ cursor, limit }) => {
      const from = cursor === null ? rows.length : Math.max(Number(cursor), rows.oldest ?? 0);
      const found = rows.slice(from, from + limit);
      const end = from + found.length;
      const events = found.map(({ timestamp, ...data }, index) => ({ id: `row-${from + index}`, timestamp, data }));
      return {
        events,
        cursor: `${end}`,
        hasMore: end < rows.length,
        truncated: cursor !== null && from > Number(cursor),
      };
    };
  }

  test("is polled in pages of any size, stripped, with its gaps told", async () => {
    const rows = [{ n: -1 }];
    const { ask, errors } = await start({ definition: { source: upstream(rows) } });
    const { cursor } = await ask("poll");
    rows.push(...upTo(130).map((n) => ({ n, password: "x" })));
    expect(await drain(ask, cursor, { maxEvents: 30 })).toEqual(upTo(130));
    Object.assign(rows, { oldest: 130 });
    const late = await ask("poll", { cursor });
    expect(late).toMatchObject({ truncated: true, events: [{ eventId: "row-130" }] });
    expect(late.events[0].data).toEqual({ n: 129 });

    rows.push({ n: 1, timestamp: new Date(0) }, { n: "bad" }, { n: 3 });
    const recent = await ask("poll", { cursor: late.cursor, maxAgeMs: 60_000 });
    expect(recent).toMatchObject({ truncated: true, events: [{ data: { n: 3 } }] });
    expect(errors).toEqual([expect.stringContaining("does not fit its payload")]);
  });

  test("is pushed when woken, through a failure, and each event's cursor resumes after it", async () => {
    const rows = [];
    let failure;
    const source = (request) => (failure ? Promise.reject(failure) : upstream(rows)(request));
    const { stream, tick, ask } = await start({ definition: { source, pollMs: 1e6 } });
    const { of } = await stream();
    await of("active");
    failure = new Error("The upstream is down");
    rows.push({ n: 0 }, { n: 1 }, { n: 2 });
    await tick.wake();
    expect(await of("error")).toMatchObject([{ error: { code: -32603 } }]);
    failure = undefined;
    const [first] = await of("event", 3);
    expect(await drain(ask, first.cursor)).toEqual([1, 2]);
    failure = new ToolError("The mailbox was closed");
    await tick.wake();
    expect(await of("terminated")).toMatchObject([{ error: { message: "The mailbox was closed" } }]);
  });
});
