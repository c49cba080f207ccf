// The fixture is made by scripts/record-events-release.js, with a release that kept all tenants' events in one log.
import { readFileSync } from "node:fs";
import { requirePrograms } from "@tripod-mcp/harness";
import { memoryBackplane } from "@tripod-mcp/harness/adapter";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { redisBackplane } from "@tripod-mcp/redis";
import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { numbersOf, tenantOfSubject } from "./support/local.js";
import { NEEDS_OPENSSL } from "./support/receiver.js";
import { isEvent, useReceiver } from "./support/webhooks.js";

const { recordedAt, cursors, webhook, tables } = JSON.parse(
  readFileSync(new URL("fixtures/one-log.json", import.meta.url)),
);

async function onRedis() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  return redisBackplane({ url: redis.url });
}

describe.skipIf(!requirePrograms(NEEDS_OPENSSL))("what an earlier release stored", () => {
  const { receiver, startWith } = useReceiver();

  async function opensWhole(backplane) {
    vi.useFakeTimers({ toFake: ["Date"], now: recordedAt });
    onTestFinished(() => vi.useRealTimers());
    const route = receiver.route();
    const connection = await backplane.connect({ lost() {} });
    // The receiver has another port now.
    for (const { table, records } of tables)
      for (const record of records)
        await connection.put(table, { ...record, value: record.value.replace(webhook.url, route.url) });
    await connection.close();
    const { ask, tick, subscribe, stream, errors } = await startWith({
      backplane,
      secret: "s".repeat(32),
      tenant: tenantOfSubject,
    });
    await tick.emit({ n: 6 }, { tenant: "ada" });
    await tick.emit({ n: 7 }, { allTenants: true });
    await tick.emit({ n: 8 }, { tenant: undefined });

    // Event 3 named no tenant, which was that release's way to address them all.
    for (const [token, cursor, numbers] of [
      ["ada", cursors.start, [1, 3, 5, 6, 7]],
      ["ada", cursors.withinPage, [3, 5, 6, 7]],
      ["ada", cursors.end, [6, 7]],
      ["bob", cursors.start, [2, 3, 7]],
      ["nobody", cursors.start, [3, 4, 7, 8]],
    ]) {
      const polled = await ask("poll", { cursor }, { token });
      expect([numbersOf(polled.events), polled.truncated]).toEqual([numbers, false]);
      const { of } = await stream({ cursor }, { token });
      expect(numbersOf(await of("event", numbers.length))).toEqual(numbers);
    }

    const posts = await route.posts.first(4, isEvent);
    expect(posts.map(({ raw, headers }) => new Webhook(webhook.secret).verify(raw, headers).data.n)).toEqual([
      3, 5, 6, 7,
    ]);
    expect(posts.slice(0, 2).map(({ headers }) => headers["webhook-id"])).toEqual(webhook.owedIds);
    const refreshed = await subscribe(webhook, { secret: webhook.secret });
    expect(refreshed).toMatchObject({ id: webhook.id, truncated: false, deliveryStatus: { active: true } });
    expect([route.posts.items.length, errors]).toEqual([4, []]);
  }

  test("opens whole in memory", () => opensWhole(memoryBackplane()));
  test.skipIf(!requirePrograms(NEEDS_REDIS))("opens whole on Redis", async () => opensWhole(await onRedis()));
});
