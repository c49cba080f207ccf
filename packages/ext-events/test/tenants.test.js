import { events } from "@tripod-mcp/ext-events";
import { requirePrograms } from "@tripod-mcp/harness";
import { createServer, memoryBackplane, ToolError } from "@tripod-mcp/harness/adapter";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { advance, DEFINITION, drain, NAME, numbersOf, start, tenantOfSubject as tenant } from "./support/local.js";
import { upTo } from "./support/log.js";
import { NEEDS_OPENSSL } from "./support/receiver.js";
import { isEvent, useReceiver } from "./support/webhooks.js";

const ALL = { allTenants: true };

/** A backplane that lists the operations which it is asked for. */
function counting(inner = memoryBackplane()) {
  const operations = [];
  async function connect(listener) {
    const connection = await inner.connect(listener);
    const counted =
      (name) =>
      (target, ...rest) => {
        operations.push(`${name} ${target.name ?? target}`);
        return connection[name](target, ...rest);
      };
    const names = ["get", "put", "list", "publish"];
    return { ...connection, isAlone: false, ...Object.fromEntries(names.map((name) => [name, counted(name)])) };
  }
  return { operations, connect };
}

/** An event type in a process that serves nothing. */
function inWorker(options) {
  const feed = events();
  createServer({ name: "local", version: "1.0.0", onError() {}, ...options }).extend(feed);
  return feed.define(NAME, DEFINITION);
}

describe.skipIf(!requirePrograms(NEEDS_OPENSSL))("each way to get an event", () => {
  const { receiver, startWith } = useReceiver();

  /** Each subscribes, and resolves to the refusal, or to a function that waits for so many events and gives their data. */
  const WAYS = {
    async poll({ ask }, token, cursor) {
      const first = await ask("poll", { cursor }, { token });
      return first.code ? first : async () => (await ask("poll", { cursor: cursor ?? first.cursor }, { token })).events;
    },
    async push({ ask, stream }, token, cursor) {
      const { isStream, of } = await stream({ cursor }, { token });
      if (!isStream) return ask("stream", { cursor }, { token });
      await of("active");
      return (count) => of("event", count);
    },
    async webhook({ subscribe }, token, cursor) {
      const route = receiver.route();
      const result = await subscribe(route, { cursor }, { token });
      return result.code ? result : async (count) => (await route.posts.first(count, isEvent)).map(({ body }) => body);
    },
  };

  describe.for(Object.entries(WAYS))("%s", ([, follow]) => {
    test.for(["live", "replayed"])("gives a tenant only what is addressed to it, %s", async (when) => {
      const backplane = memoryBackplane();
      const lines = [];
      const local = await startWith({ backplane, tenant, log: ({ message }) => lines.push(message) });
      const expected = { ada: [1, 5, 6, 8], bob: [2, 5, 8], nobody: [3, 4, 5, 7, 8] };
      const begin = async (token) => {
        if (when === "live") return follow(local, token);
        const { cursor } = await local.ask("poll", {}, { token });
        return async (count) => (await follow(local, token, cursor))(count);
      };
      const readers = await Promise.all(Object.keys(expected).map(begin));

      const [worker, unaware] = [inWorker({ backplane, tenant }), inWorker({ backplane })];
      for (const emitter of [local.tick, worker]) {
        for (const options of [undefined, {}, { allTenants: false }])
          await expect(emitter.emit({ n: -1 }, options)).rejects.toThrow("{ allTenants: true }");
        await expect(emitter.emit({ n: -1 }, { tenant: undefined, ...ALL })).rejects.toThrow("not both");
      }
      await local.tick.emit({ n: 1 }, { tenant: "ada" });
      await worker.emit({ n: 2 }, { tenant: "bob" });
      await local.tick.emit({ n: 3 }, { tenant: undefined });
      await unaware.emit({ n: 4 });
      await unaware.emit({ n: 5 }, ALL);
      await unaware.emit({ n: 6 }, { tenant: "ada" });
      await unaware.emit({ n: 7 }, { tenant: undefined });
      await local.tick.emit({ n: 8 }, ALL);

      for (const [index, numbers] of Object.values(expected).entries())
        expect(numbersOf(await readers[index](numbers.length))).toEqual(numbers);
      expect(lines.join()).toContain("names no tenant");
    });

    test("is held to scopes, visible, authorize, middleware, match and transform", async () => {
      const local = await startWith({
        log: "silent",
        definition: {
          scopes: ["read"],
          visible: ({ auth }) => auth.subject !== "stranger",
          authorize: (_args, { auth }) => auth.subject !== "outsider",
          match: (_args, { n }) => n > 0,
          transform: (_args, data) => ({ ...data, text: "***" }),
        },
      });
      local.server.use((ctx, next) =>
        ctx.auth.subject === "banned" ? Promise.reject(new ToolError("Banned")) : next(),
      );
      const { cursor } = await local.ask("poll", {}, { token: "ada,read" });
      await local.emitAll([0, 1], "secret");
      expect(await follow(local, "ada", cursor)).toMatchObject({ status: 403 });
      expect(await follow(local, "stranger,read", cursor)).toMatchObject({ code: -32023 });
      expect(await follow(local, "outsider,read", cursor)).toMatchObject({ code: -32024 });
      expect(await follow(local, "banned,read", cursor)).toMatchObject({ message: "Banned" });
      expect(await (await follow(local, "ada,read", cursor))(1)).toMatchObject([{ data: { n: 1, text: "***" } }]);
    });
  });

  test.for(["visible", "scopes", "tenant"])("ends when its caller no longer passes %s", async (check) => {
    let isChanged = false;
    const local = await startWith({
      tenant: () => (isChanged && check === "tenant" ? "other" : "acme"),
      definition: { visible: () => !(isChanged && check === "visible") },
    });
    const [{ of, messages }, route] = [await local.stream(), receiver.route()];
    await Promise.all([of("active"), local.subscribe(route)]);
    isChanged = true;
    advance(performance, 5000);
    if (check === "scopes") local.tick.remove();
    const tick = check === "scopes" ? local.feed.define(NAME, { ...DEFINITION, scopes: ["admin"] }) : local.tick;
    await tick.emit({ n: 1 }, ALL);
    expect(await of("terminated")).toMatchObject([{ error: { code: -32024 } }]);
    await route.posts.find(({ body }) => body.type === "terminated");
    expect([messages.items.filter(({ params }) => params?.eventId), route.posts.items.filter(isEvent)]).toEqual([
      [],
      [],
    ]);
  });

  test("is not woken for another tenant's event", async () => {
    // A follower that wakes with a stale access check runs `authorize` again.
    const woken = [];
    const authorize = (_args, ctx) => woken.push(ctx.tenant);
    const local = await startWith({ tenant, definition: { authorize } });
    const readers = [];
    for (const token of ["bob", "ada"])
      for (const way of ["push", "webhook"]) readers.push(await WAYS[way](local, token));
    for (const name of ["bob", "ada"]) await local.tick.emit({ n: 1 }, { tenant: name });
    await Promise.all(readers.map((read) => read(1)));
    advance(performance, 4000);
    woken.length = 0;
    await local.tick.emit({ n: 2 }, { tenant: "ada" });
    await Promise.all(readers.slice(2).map((read) => read(2)));
    expect(woken).toEqual(["ada", "ada"]);
  });

  test("leaves an idle replica with nothing to ask the backplane but a rare scan", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"] });
    onTestFinished(() => vi.useRealTimers());
    const backplane = counting();
    const local = await startWith({ backplane, tenant });
    const read = await WAYS.push(local, "ada");
    await local.tick.emit({ n: 1 }, { tenant: "ada" });
    await read(1);
    await vi.advanceTimersByTimeAsync(60_000);
    backplane.operations.length = 0;
    await vi.advanceTimersByTimeAsync(200_000);
    expect(backplane.operations).toEqual([]);
    vi.useRealTimers();
  });
});

describe("the history", () => {
  test("keeps a quiet tenant's events through a flood, and gives them in one short poll", async () => {
    const setup = { backplane: memoryBackplane(), tenant, options: { historyBytes: 200_000 } };
    const backplane = counting(setup.backplane);
    const [{ tick }, { ask }] = [await start(setup), await start({ ...setup, backplane })];
    const poll = (token, params) => ask("poll", params, { token });
    const [quiet, noisy] = [await poll("quiet"), await poll("noisy")];
    await tick.emit({ n: 1 }, { tenant: "quiet" });
    await Promise.all(upTo(3000).map((n) => tick.emit({ n }, { tenant: "noisy" })));
    await tick.emit({ n: 2 }, { tenant: "quiet" });

    backplane.operations.length = 0;
    const result = await poll("quiet", { cursor: quiet.cursor });
    expect(result).toMatchObject({
      events: [{ data: { n: 1 } }, { data: { n: 2 } }],
      truncated: false,
      hasMore: false,
    });
    // The poll fetches two heads and two pages.
    expect(backplane.operations).toHaveLength(4);
    expect((await poll("noisy", { cursor: noisy.cursor })).truncated).toBe(true);
  });

  test("stores one tenant's event while another's write hangs", async () => {
    const memory = memoryBackplane();
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const connect = async (listener) => {
      const connection = await memory.connect(listener);
      const put = async (table, record, expected) => {
        if (record.value.includes("noisy")) await released;
        return connection.put(table, record, expected);
      };
      return { ...connection, put };
    };
    const { tick } = await start({ backplane: { connect }, tenant });
    const noisy = tick.emit({ n: 1 }, { tenant: "noisy" }).then(() => "noisy");
    const quiet = tick.emit({ n: 2 }, { tenant: "quiet" }).then(() => "quiet");
    expect(await Promise.race([noisy, quiet])).toBe("quiet");
    release();
    await noisy;
  });

  test("tells of the gap when a burst exceeds its tenant's share, and goes on", async () => {
    const lines = [];
    const log = ({ message }) => lines.push(message);
    const setup = { backplane: memoryBackplane(), tenant, options: { historyBytes: 3000 }, log };
    const [{ tick }, { ask }] = [await start(setup), await start(setup)];
    const { cursor } = await ask("poll");
    await tick.emit({ n: 1, text: "x".repeat(1000) }, { tenant: "bob" });
    await tick.emit({ n: 2, text: "x".repeat(2000) }, { tenant: "ada" });
    await tick.emit({ n: 3 }, { tenant: "ada" });
    expect(await ask("poll", { cursor })).toMatchObject({ events: [{ data: { n: 3 } }], truncated: true });
    expect(lines.join()).toContain("historyBytes");
  });

  test("keeps the order of calls that are not awaited, among a tenant's events and those for all", async () => {
    const { tick, ask, stream } = await start({ tenant });
    const { cursor } = await ask("poll");
    const { of } = await stream();
    await of("active");
    let seed = 1;
    const random = (count) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % count;
    };
    // Some runs are longer than a batch, so that each log in turn has more while the other waits.
    const runOf = () => Array(random(10) === 0 ? 320 : 1 + random(3)).fill(["ada", "bob", undefined][random(3)]);
    const tenants = upTo(80).flatMap(runOf);
    await Promise.all(tenants.map((name, n) => tick.emit({ n }, name ? { tenant: name } : ALL)));
    const expected = upTo(tenants.length).filter((n) => tenants[n] !== "bob");
    expect(await drain(ask, cursor, { maxEvents: 70 })).toEqual(expected);
    const pushed = await of("event", expected.length);
    expect(numbersOf(pushed)).toEqual(expected);
    const index = random(pushed.length);
    expect(await drain(ask, pushed[index].cursor)).toEqual(expected.slice(index + 1));
  });

  test("gives nothing of a tenant's to another who has its cursor, or a name like a log's", async () => {
    const { tick, ask } = await start({ tenant });
    const { cursor } = await ask("poll", {}, { token: "nobody" });
    for (const name of [undefined, "ada"]) await tick.emit({ n: 1 }, { tenant: name });
    for (const token of ["bob", "null", "shared", '"ada"'])
      expect((await ask("poll", { cursor }, { token })).events).toEqual([]);
  });
});
