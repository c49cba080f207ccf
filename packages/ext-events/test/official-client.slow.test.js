import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { commandFor, RUNTIMES, requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { upTo } from "./support/log.js";
import { connect, KEY, MODES, SERVER, startTracker, transportTo } from "./support/official.js";
import { NEEDS_OPENSSL, RESOLVED, startReceiver } from "./support/receiver.js";

describe.skipIf(!requirePrograms(NEEDS_OPENSSL))("the official client", () => {
  let receiver;
  beforeAll(async () => {
    receiver = await startReceiver();
  });
  afterAll(() => receiver.stop());

  describe.for(RUNTIMES)("on %s", (runtime) => {
    let tracker;
    beforeAll(async () => {
      tracker = await startTracker(runtime, receiver);
    });
    afterAll(() => tracker.stop());

    test.for(MODES)("gets its own events by %s, stripped and in order, and resumes", async (mode) => {
      const route = receiver.route();
      const client = await connect(
        transportTo(() => tracker),
        route,
      );
      const { subscription, heard, gaps, numbers } = await client.follow(mode, mode);
      await client.open("another", [99]);
      await client.open(mode, upTo(5));
      expect(await numbers(5)).toEqual(upTo(5));
      expect(heard.items[0]).toMatchObject({ name: "issue.opened", eventId: expect.any(String) });
      expect(heard.items[0].data).toEqual({ project: mode, number: 0 });
      await subscription.cancel();

      await client.open(mode, [5, 6]);
      const resumed = await client.follow(mode, mode, subscription.cursor);
      expect(await resumed.numbers(2)).toEqual([5, 6]);
      expect([...gaps, ...resumed.gaps]).toEqual([]);
    });

    test("is called at the address that was checked, under its own name", async () => {
      const route = receiver.route();
      await (
        await connect(
          transportTo(() => tracker),
          route,
        )
      ).follow("webhook", "address");
      const { host } = new URL(route.url);
      expect(route.posts.items).toMatchObject([{ address: RESOLVED, servername: "localhost", headers: { host } }]);
    });

    test("is not called if its certificate has another name", async () => {
      const route = receiver.route();
      const client = await connect(
        transportTo(() => tracker),
        { url: route.url.replace("localhost", RESOLVED) },
      );
      await expect(client.follow("webhook", "tls")).rejects.toMatchObject({
        code: -32027,
        data: { reason: "tls_error" },
      });
      expect(route.posts.items).toEqual([]);
    });
  });

  test("gets pushed events over stdio", async () => {
    const client = await connect(new StdioClientTransport({ ...commandFor("node", SERVER), env: { KEY, STDIO: "1" } }));
    const { numbers } = await client.follow("push", "stdio");
    await client.open("stdio", upTo(3));
    expect(await numbers(3)).toEqual(upTo(3));
  });

  describe.skipIf(!requirePrograms(NEEDS_REDIS))("with replicas on Redis", () => {
    let redis;
    beforeAll(async () => {
      redis = await startRedis();
    });
    afterAll(() => redis.stop());

    async function replica(runtime) {
      const started = await startTracker(runtime, receiver, { REDIS_URL: redis.url });
      onTestFinished(() => started.stop());
      return started;
    }

    test("misses nothing in any mode when its replica is killed midway", async () => {
      const [first, second] = await Promise.all([replica("node"), replica("bun")]);
      let serving = first;
      const route = receiver.route();
      const client = await connect(
        transportTo(() => serving),
        route,
      );
      const emitters = await Promise.all([first, second].map((each) => connect(transportTo(() => each))));
      const followers = await Promise.all(MODES.map((mode) => client.follow(mode, "killed")));

      await Promise.all([emitters[0].open("killed", upTo(20)), emitters[1].open("killed", upTo(40, 20))]);
      const [order, ...others] = await Promise.all(followers.map(({ numbers }) => numbers(40)));
      expect(order.toSorted((a, b) => a - b)).toEqual(upTo(40));
      expect(others).toEqual([order, order]);
      expect(route.posts.items.filter(({ body }) => body.eventId)).toHaveLength(40);

      const emitting = emitters[1].open("killed", upTo(100, 40));
      await followers[1].numbers(45);
      await first.stop();
      serving = second;
      await emitting;
      for (const { numbers, gaps } of followers) {
        expect(await numbers(100)).toEqual([...order, ...upTo(100, 40)]);
        expect(gaps).toEqual([]);
      }
      // One that was under way may be sent again, under the same id.
      const sent = route.posts.items.filter(({ body }) => body.eventId);
      expect(new Set(sent.map(({ headers }) => headers["webhook-id"])).size).toBe(100);
      expect(second.stderr).toBe("");
    });

    test("goes on after Redis has dropped its connections, and the replica still shuts down", async () => {
      const serving = await replica("node");
      const client = await connect(
        transportTo(() => serving),
        receiver.route(),
      );
      const followers = await Promise.all(MODES.map((mode) => client.follow(mode, "outage")));
      await redis.command("CLIENT", "KILL", "TYPE", "normal");
      await serving.printed(/closed|lost|Error/i);
      await vi.waitFor(() => client.open("outage", [1]), 10_000);
      for (const { numbers } of followers) expect(await numbers(1)).toEqual([1]);
      expect(await serving.stop("SIGTERM")).toEqual({ code: 0, signal: null });
    });

    test("gets a failing webhook after every replica has restarted, and is told when Redis lost the history", async () => {
      await redis.command("FLUSHALL");
      let serving = await replica("node");
      const route = receiver.route();
      const client = await connect(
        transportTo(() => serving),
        route,
      );
      const hook = await client.follow("webhook", "restart");
      const accept = route.answer;
      route.answer = () => 503;
      await client.open("restart", [1]);
      await route.posts.first(2, ({ body }) => body.eventId);
      await serving.stop();
      route.answer = accept;
      serving = await replica("deno");
      expect(await hook.numbers(1)).toEqual([1]);

      const push = await client.follow("push", "restart");
      await redis.command("FLUSHALL");
      await client.open("restart", [2]);
      expect(await push.numbers(1)).toEqual([2]);
      expect(push.gaps).toHaveLength(1);
    });
  });
});
