import { requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ACCEPT, cancellation } from "../../apps/wire-suite/support/steps.js";
import { STOCK } from "./fixtures/shop.js";
import { confirmation, connect, endOf, functionHost, HANDSHAKE, textOf, tool } from "./support.js";

describe.skipIf(!requirePrograms(NEEDS_REDIS))(
  "on Redis, with a process for each request that is frozen after its reply",
  () => {
    let redis;
    beforeAll(async () => {
      redis = await startRedis();
    });
    afterAll(() => redis.stop());
    const start = (settings, options) => functionHost({ url: redis.url, ...settings }, options);

    test("a confirmation needs no secret, and counts once", async () => {
      const client = await connect(await start());
      const yes = await confirmation(client);
      expect(textOf(await client.result(...yes))).toBe("paid");
      expect((await client.error(...yes)).message).toContain("used already");
    });

    test("a change that the handler did not await reaches a listener", async () => {
      const client = await connect(await start());
      const stream = await client.follow([STOCK]);
      await client.result(...tool("restock"));
      expect(await stream.message()).toMatchObject({ params: { uri: STOCK } });
    });

    test("a session is asked, resumes a finished stream, and cancels a call", async () => {
      const client = await connect(await start(), HANDSHAKE);
      expect(textOf((await client.converse(...tool("pay"), () => ACCEPT)).result)).toBe("paid");

      const sent = await client.open(...tool("work"));
      const { id } = await sent.event();
      await sent.whole();
      expect((await (await client.get(id)).whole()).messages).toEqual(sent.messages);

      const slow = await client.open(...tool("work", { ms: 600_000 }), { id: "slow" });
      await client.post(cancellation("slow"));
      expect((await slow.whole()).json.method).toBe("notifications/progress");
    });

    test("a thawed process knows what others did to a session while it was frozen", async () => {
      const client = await connect(await start({}, { reuses: true }), HANDSHAKE);
      const elsewhere = client.but({ wire: (await connect(await start())).wire });
      expect((await client.send(...tool("chatter"))).messages).toHaveLength(2);
      await elsewhere.result("logging/setLevel", { level: "error" });
      expect((await client.send(...tool("chatter"))).messages).toHaveLength(1);
      const stream = await client.get();
      await elsewhere.delete();
      await stream.whole();
      expect((await client.send(...tool("chatter"))).status).toBe(404);
    });

    test("a task runs inline, or in the background if there is a waitUntil", async () => {
      expect(textOf(await (await connect(await start())).result(...tool("task")))).toBe("é");
      const client = await connect(await start({ waits: true }));
      const task = await client.result(...tool("task", { ms: 200 }));
      expect(textOf((await endOf(client, task)).result)).toBe("é");
    });

    test("the address option gives remoteAddress", async () => {
      const client = await connect(await start());
      const { json } = await client.send(...tool("where"), { headers: { "x-real-ip": "192.0.2.7" } });
      expect(JSON.parse(textOf(json.result)).remoteAddress).toBe("192.0.2.7");
    });
  },
);
