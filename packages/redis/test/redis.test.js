import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { inspect } from "node:util";
import { memoryBackplane } from "@tripod-mcp/core";
import { freePort, requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { redisBackplane } from "@tripod-mcp/redis";
import fc from "fast-check";
import { createClient, RESP_TYPES } from "redis";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { heldBy, Party, putAll, range, record, tableOf, until } from "./support/party.js";

const SHARE_PARTS = ["shares", "queues", "byRecords", "byBytes"];
const PARTS = ["values", "expiry", "order", ...SHARE_PARTS];

describe.skipIf(!requirePrograms(NEEDS_REDIS))("on a real Redis", () => {
  const party = new Party();
  const table = tableOf();
  const join = (options) => party.join(redisBackplane({ timeoutMs: 20_000, ...options }));
  const keys = async () => (await redis.command("KEYS", "*")).sort();
  let folder, redis, url;

  async function ownClient(options) {
    const client = await createClient({ url, ...options }).connect();
    onTestFinished(() => client.destroy());
    return client;
  }

  async function changeUntilTheEnd(change, undo) {
    await redis.command(...change);
    onTestFinished(() => redis.command(...undo));
  }

  beforeAll(async () => {
    folder = mkdtempSync(joinPath(tmpdir(), "tripod-redis-"));
    redis = await startRedis(["--unixsocket", joinPath(folder, "socket")]);
    url = redis.url;
  });
  afterEach(() => party.leave().then(() => redis.command("FLUSHALL")));
  afterAll(() => redis.stop().finally(() => rmSync(folder, { recursive: true })));

  test("databases and prefixes neither hear nor see each other", async () => {
    const places = [
      { url },
      { url: `${url}/1` },
      { url: `${url}/11` },
      { url, prefix: "" },
      { url, prefix: "tripod:t" },
    ];
    const connections = await Promise.all(places.map(join));
    for (const each of connections) await Promise.all(["table", "able", "1table"].map((name) => each.subscribe(name)));
    for (const [index, each] of connections.entries()) {
      for (const name of ["table", "able", "1table"]) {
        expect(await each.publish(name, `${index}`)).toBe(1);
        expect(await each.put(tableOf({ name }), record("key"), null)).toBe("stored");
      }
      await until(() => each.heard.length >= 3);
      expect(each.heard.map(([, message]) => message)).toEqual(Array(3).fill(`${index}`));
    }
  });

  test("a Unix socket, and database 0 by number, are the same place as the plain URL", async () => {
    await (await join({ url })).subscribe("news");
    for (const same of [`unix://${joinPath(folder, "socket")}`, `${url}/0`, `${url}/\n`])
      expect(await (await join({ url: same })).publish("news", "")).toBe(1);
  });

  test("somebody who watches with a pattern is not counted as a replica", async () => {
    await (await ownClient()).pSubscribe("*", () => {});
    expect(await (await join({ url })).publish("news", "")).toBe(0);
  });

  test("a user confined to the prefix is enough, and a wrong password is not repeated", async () => {
    const password = "p@ss/w:rd#1";
    const grants = ["on", `>${password}`, "~tripod:*", "&tripod:*", "+@all", "-@dangerous"];
    await changeUntilTheEnd(["ACL", "SETUSER", "ada", ...grants], ["ACL", "DELUSER", "ada"]);
    const as = (secret) => url.replace("//", `//ada:${encodeURIComponent(secret)}@`);
    const a = await join({ url: as(password) });
    await a.subscribe("news");
    expect([await a.publish("news", ""), await a.put(table, record("key"))]).toEqual([1, "stored"]);

    await expect(join({ url: as(password), prefix: "other:" })).rejects.toThrow(/NOPERM/);
    const error = await join({ url: as("hunter2") }).catch((thrown) => thrown);
    expect(error.message).toMatch(`127.0.0.1:${redis.port}: WRONGPASS`);
    expect(inspect(error)).not.toContain("hunter2");
  });

  test.for([2, 3])("the user's RESP%i client lends its settings, and is left as it was", async (RESP) => {
    const commandOptions = { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } };
    const client = await ownClient({ RESP, database: 2, keyPrefix: "app:", commandOptions });
    const state = () => [inspect(client.options, { depth: 5 }), client.eventNames(), client.isPubSubActive];
    const before = state();
    const [a, b] = [await join({ client }), await join({ url: `${url}/2`, prefix: "app:tripod:" })];
    await Promise.all([a.subscribe("news"), b.put(table, record("key"))]);
    expect([await b.publish("news", "hello"), await a.get(table, "key")]).toEqual([1, "key"]);
    await until(() => a.heard.length > 0);
    await a.close();
    expect(state()).toEqual(before);
    expect(await client.echo("open")).toEqual(Buffer.from("open"));
  });

  test("the user's client need not be connected, and is not made to", async () => {
    const client = createClient({ socket: { host: "127.0.0.1", port: redis.port } });
    expect(await (await join({ client })).put(table, record("key"))).toBe("stored");
    expect(client.isOpen).toBe(false);
  });

  test("a table's keys last as long as its last record, and leave with it", async () => {
    const a = await join({ url });
    await a.put(table, record("long", "", 900_000));
    await a.put(table, record("short", "", 60_000));
    expect(await keys()).toEqual(PARTS.map((part) => `tripod:{table}:${part}`).sort());
    const timesLeft = async () => Promise.all((await keys()).map((key) => redis.command("PTTL", key)));
    expect(Math.min(...(await timesLeft()))).toBeGreaterThan(800_000);
    await a.put(table, record("long", "", 0));
    for (const left of await timesLeft()) expect(left).toSatisfy((ms) => ms > 0 && ms <= 60_000);
    await a.put(table, record("short", "", 0));
    expect(await a.put(table, record("absent"), "value")).toBe("conflict");
    expect(await keys()).toEqual([]);
  });

  test.for(["evict", "refuse"])(
    "%s: a write takes as many commands among thousands of holders as among ten",
    async (whenFull) => {
      const a = await join({ url });
      const commandsToWriteIn = async (maxRecords) => {
        const full = tableOf({ name: `${maxRecords}`, maxRecords, whenFull });
        await putAll(
          a,
          full,
          range(maxRecords).map((key) => heldBy(key, key)),
        );
        await redis.command("CONFIG", "RESETSTAT");
        await a.put(full, record("one more"));
        return (await redis.command("INFO", "commandstats")).match(/^cmdstat_[hz]\w+:calls=\d+/gm).sort();
      };
      expect(await commandsToWriteIn(2000)).toEqual(await commandsToWriteIn(10));
    },
  );

  test.for(["values", "expiry", "order"])("a table that loses its %s to eviction starts empty", async (part) => {
    const a = await join({ url });
    const single = tableOf({ maxRecords: 1, whenFull: "refuse" });
    await a.put(single, record("old"));
    await redis.command("DEL", `tripod:{table}:${part}`);
    expect(await a.put(single, record("new"))).toBe("stored");
    expect(await a.list(single)).toMatchObject([{ key: "new" }]);
  });

  test.for(SHARE_PARTS)("a table that loses its %s to eviction keeps its records, and counts them", async (part) => {
    const a = await join({ url });
    const pair = tableOf({ maxBytes: 4 });
    await putAll(a, pair, [heldBy("ada", "a"), heldBy("bob", "b")]);
    await redis.command("DEL", `tripod:{table}:${part}`);
    expect(await a.put(pair, record("c"))).toBe("stored");
    expect(await a.list(pair)).toMatchObject([{ key: "b" }, { key: "c" }]);
  });

  /** A full table whose records have all expired, apart from the last. */
  async function expiredTable(connection) {
    const full = tableOf({ maxRecords: 3001, whenFull: "refuse" });
    await putAll(
      connection,
      full,
      [...range(3000), "kept"].map((key) => record(key)),
    );
    await redis.command("ZADD", "tripod:{table}:expiry", ...range(3000).flatMap((key) => ["1", key]));
    return full;
  }

  test("no one script removes all that has expired", async () => {
    const a = await join({ url });
    expect(await a.put(await expiredTable(a), record("new"))).toBe("stored");
    expect(await redis.command("ZCARD", "tripod:{table}:order")).toBeGreaterThan(2500);
  });

  test("a write that waits for room does not undo a later one", async () => {
    const a = await join({ url });
    const smaller = { ...(await expiredTable(a)), maxRecords: 3 };
    const outcomes = await putAll(a, smaller, [record("new"), record("new", "", 0), record("other")]);
    expect(outcomes).toEqual(["full", "stored", "stored"]);
    expect(await a.list(smaller)).toMatchObject([{ key: "kept" }, { key: "other" }]);
  });

  test("a Redis that is out of memory refuses writes, and is not taken for lost", async () => {
    const a = await join({ url });
    await a.put(table, record("key"));
    await changeUntilTheEnd(["CONFIG", "SET", "maxmemory", "1"], ["CONFIG", "SET", "maxmemory", "0"]);
    await expect(a.put(table, record("key", "new"))).rejects.toThrow(/OOM/);
    expect([await a.get(table, "key"), await a.put(table, record("key", "", 0))]).toEqual(["key", "stored"]);
    expect(a.states).toEqual([]);
  });

  test("a primary that is made a replica counts as lost until it takes writes again", async () => {
    const a = await join({ url });
    await redis.command("REPLICAOF", "127.0.0.1", `${await freePort()}`);
    try {
      await expect(a.put(table, record("key"))).rejects.toThrow(/READONLY/);
      await expect(join({ url })).rejects.toThrow(/READONLY/);
      expect(a.states).toEqual(["lost"]);
    } finally {
      await redis.command("REPLICAOF", "NO", "ONE");
    }
    await until(() => a.states.includes("recovered"));
    expect(await a.put(table, record("key"))).toBe("stored");
  });

  describe("an idle connection", () => {
    /** Joins on a clock that the test moves, and lets it fall idle. `pass` returns the commands that were sent meanwhile. */
    async function joinIdle() {
      vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
      onTestFinished(() => vi.useRealTimers());
      const [a, observer] = [await join({ url, timeoutMs: 2000 }), await ownClient()];
      const pass = async (ticks) => {
        await observer.configResetStat();
        for (let tick = 0; tick < ticks; tick++) {
          vi.advanceTimersByTime(2000);
          // Two round trips give the answers to that tick's checks time to arrive.
          await observer.echo("").then(() => observer.echo(""));
        }
        const counts = (await observer.info("commandstats")).matchAll(/cmdstat_(unlink|ping):calls=(\d+)/g);
        return Object.fromEntries(Array.from(counts, ([, name, calls]) => [name, Number(calls)]));
      };
      await a.subscribe("kept");
      expect(await pass(16)).toEqual({ unlink: 16, ping: 8 });
      return { a, pass };
    }

    async function whileDemoted(work) {
      await redis.command("REPLICAOF", "127.0.0.1", `${await freePort()}`);
      await work().finally(() => redis.command("REPLICAOF", "NO", "ONE"));
    }

    test("sends two commands in 32 seconds, and more once it is used", async () => {
      const { a, pass } = await joinIdle();
      expect(await pass(48)).toEqual({ unlink: 3, ping: 3 });
      await a.get(table, "key");
      expect(await pass(4)).toEqual({ unlink: 4, ping: 2 });
      expect(a.states).toEqual([]);
    });

    test("still notices that its primary was demoted", async () => {
      const { a, pass } = await joinIdle();
      await whileDemoted(() => pass(16).then(() => until(() => a.states.includes("lost"))));
      expect(a.errors[0].message).toContain("READONLY");
    });

    test("still notices that Redis has fallen silent", async () => {
      const { a } = await joinIdle();
      redis.freeze();
      vi.advanceTimersByTime(36_000);
      redis.thaw();
      await until(() => a.states.includes("lost"));
      expect(a.errors[0].message).toContain("no answer");
    });

    test("does not read from a primary that was demoted since the last check", async () => {
      const { a } = await joinIdle();
      vi.advanceTimersByTime(2000);
      await whileDemoted(() => expect(a.get(table, "key")).rejects.toThrow(/READONLY/));
    });
  });

  test("any run of writes leaves Redis and memory alike", async () => {
    const [real, model] = [await join({ url }), await party.join(memoryBackplane())];
    const value = fc.constantFrom("", "a", "bb", "é€", "cccccccc", "d".repeat(2100), "e".repeat(2500));
    const bounds = fc.record({
      maxRecords: fc.integer({ min: 1, max: 8 }),
      maxBytes: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 2000, max: 9000 })),
      whenFull: fc.constantFrom("evict", "refuse"),
    });
    const write = fc.tuple(
      fc.record({
        key: fc.constantFrom(..."stuvwxyz"),
        holder: fc.constantFrom(undefined, "", "ada", "bob"),
        value,
        ttlMs: fc.constantFrom(0, 600_000, 900_000),
      }),
      fc.oneof({ arbitrary: fc.constant(undefined), weight: 8 }, fc.constant(null), value),
    );
    let run = 0;
    const property = fc.asyncProperty(
      bounds,
      fc.array(write, { maxLength: 40, size: "max" }),
      async (limits, writes) => {
        const each = { name: `${run++}`, ...limits };
        const play = async (connection) => [
          await Promise.all(writes.map((args) => connection.put(each, ...args))),
          (await connection.list(each)).map((stored) => [stored.key, stored.value, stored.holder]),
          connection.evicted.splice(0),
        ];
        expect(await play(real)).toEqual(await play(model));
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
});
