import { createServer, testClient, toFetchHandler } from "@tripod-mcp/core";
import { requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { redisBackplane } from "@tripod-mcp/redis";
import { expect, onTestFinished, test } from "vitest";

test.skipIf(!requirePrograms(NEEDS_REDIS))(
  "of 150 calls over two replicas, a quota of 100 lets exactly 100 run, and none runs once Redis has gone",
  async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    let runs = 0;
    const clients = await Promise.all(
      [0, 1].map(async () => {
        const backplane = redisBackplane({ url: redis.url, timeoutMs: 20_000 });
        const server = createServer({ name: "quota", version: "1.0.0", backplane, log: "silent" });
        for (const name of ["scan", "other"])
          server.tool(name, { quota: { calls: 100, perMs: 600_000 } }, () => `${++runs}`);
        const handler = toFetchHandler(server);
        onTestFinished(() => handler.close());
        await handler(new Request("http://localhost/mcp"));
        return testClient(server);
      }),
    );
    const calls = Array.from({ length: 150 }, (_, index) => clients[index % 2].request("tools/call", { name: "scan" }));
    const refused = (await Promise.all(calls)).filter(({ isError }) => isError);
    expect([runs, refused.length]).toEqual([100, 50]);

    await redis.stop();
    await expect(clients[0].request("tools/call", { name: "other" })).rejects.toMatchObject({ status: 503 });
    expect(runs).toBe(100);
  },
);
