import { freePort, requirePrograms } from "@tripod-mcp/harness";
import { startRedisCluster } from "@tripod-mcp/harness/redis-groups";
import { NEEDS_REDIS } from "@tripod-mcp/harness/redis-server";
import { redisBackplane } from "@tripod-mcp/redis";
import { createClient } from "redis";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { CONTRACT } from "./support/contract-cases.js";
import { Party, record, tableOf, until } from "./support/party.js";
import { documentedRights } from "./support/rights.js";

describe.skipIf(!requirePrograms(NEEDS_REDIS))("on a Redis Cluster", () => {
  const party = new Party();
  const join = (options) => party.join(redisBackplane({ timeoutMs: 20_000, ...options }));
  const table = tableOf();
  const rights = documentedRights("`cluster`");
  let redis;

  async function userWith(name, grants) {
    for (const node of redis.nodes) await node.command("ACL", "SETUSER", name, "reset", "on", ">hunter2", ...grants);
    return redis.nodes.map(({ url }) => url.replace("//", `//${name}:hunter2@`));
  }

  async function pair(options) {
    const both = [await join(options), await join(options)];
    await Promise.all(both.map((each) => each.subscribe("news")));
    await both[0].put(table, record("key"));
    return both;
  }

  async function expectWhole([a, b]) {
    await until(() => [a, b].every(({ states }) => states.at(-1) === "recovered"));
    expect([await a.publish("news", "after"), await b.get(table, "key")]).toEqual([2, "key"]);
    await until(() => b.heard.length > 0);
  }

  beforeAll(async () => {
    redis = await startRedisCluster();
  });
  afterEach(() => party.leave());
  afterAll(() => redis?.stop());

  for (const [index, [name, run]] of Object.entries(CONTRACT).entries()) {
    test(`with the manual's rights, each through another node: ${name}`, async () => {
      const urls = await userWith("ada", rights);
      let turn = 0;
      await run({ join: () => join({ cluster: urls[turn++ % 3], prefix: `tripod:${index}:` }) });
    });
  }

  test.for(rights.filter((right) => /subscribe|publish|cluster/.test(right)))(
    "a lack of %s is named",
    async (missing) => {
      const cluster = await userWith(
        "bob",
        rights.filter((right) => right !== missing),
      );
      await expect(join({ cluster })).rejects.toThrow(missing.slice(1));
    },
  );

  test("nodes come as a list, as text or as clients, and one that is down is passed over", async () => {
    const [{ url }, down] = [redis.nodes[1], `redis://127.0.0.1:${await freePort()}`];
    await (await join(redis.options)).subscribe("news");
    for (const cluster of [`${down},${url}`, ` ${down}, ${url}\n`, [down, url], createClient({ url })])
      expect(await (await join({ cluster })).publish("news", "")).toBe(1);
  });

  test.for(["", "}"])("the prefix %j keeps to one slot", async (prefix) => {
    const [a] = await pair({ ...redis.options, prefix });
    expect(await a.publish("news", "")).toBe(2);
  });

  test("any one node given as url is refused, with the option to use", async () => {
    for (const { url } of redis.nodes) await expect(join({ url })).rejects.toThrow("Pass { cluster }");
  });

  test("connections follow their slot to another shard", async () => {
    const both = await pair(redis.options);
    const from = await redis.primary();
    const [to, slot] = [redis.nodes.find((node) => node !== from), `${redis.slot}`];
    await to.command("CLUSTER", "SETSLOT", slot, "IMPORTING", from.id);
    await from.command("CLUSTER", "SETSLOT", slot, "MIGRATING", to.id);
    const keys = await from.command("CLUSTER", "GETKEYSINSLOT", slot, "100");
    await from.command("MIGRATE", "127.0.0.1", `${to.port}`, "", "0", "20000", "KEYS", ...keys);
    await expect(both[0].get(table, "key")).rejects.toThrow(/ASK/);
    for (const node of new Set([to, from, ...redis.nodes]))
      await node.command("CLUSTER", "SETSLOT", slot, "NODE", to.id);
    await expectWhole(both);
  });

  test("connections follow a planned failover, though the one node that they were given is gone", async () => {
    const primary = await redis.primary();
    const replica = await redis.addReplicaOf(primary);
    const both = await pair({ cluster: primary.url, timeoutMs: 2000 });
    await redis.synced(replica, primary);
    await replica.command("CLUSTER", "FAILOVER");
    await until(async () => (await replica.command("ROLE"))[0] === "master");
    await primary.stop();
    await until(async () => (await both[0].publish("news", "").catch(() => 0)) === 2);
    await expectWhole(both);
  });
});
