import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { memoryBackplane } from "@tripod-mcp/core";
import { commandFor, launch, RUNTIMES, requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CONTRACT } from "./support/contract-cases.js";
import { OUTAGES } from "./support/outage-cases.js";
import { Party } from "./support/party.js";

describe("the memory backplane", () => {
  for (const [name, run] of Object.entries(CONTRACT)) test(name, () => run(new Party(memoryBackplane())));
});

describe.skipIf(!requirePrograms(NEEDS_REDIS)).each(RUNTIMES)("the Redis backplane on %s", (runtime) => {
  let redis;
  let program;
  const control = createServer(async (request, response) => {
    const [action, ...args] = await json(request);
    await redis[action](...args);
    response.end();
  });

  beforeAll(async () => {
    redis = await startRedis();
    await once(control.listen(0, "127.0.0.1"), "listening");
    const env = { REDIS_URL: redis.url, CONTROL_URL: `http://127.0.0.1:${control.address().port}` };
    program = launch(commandFor(runtime, new URL("support/run-cases.js", import.meta.url)), { env });
  });

  afterAll(async () => {
    control.close();
    await Promise.all([program?.stop(), redis?.stop()]);
  });

  for (const [index, name] of Object.keys({ ...CONTRACT, ...OUTAGES }).entries()) {
    test(name, async () => {
      const [, outcome] = await program.printed(new RegExp(`^case ${index} (.*)\n`, "m"));
      expect(JSON.parse(outcome)).toBe("passed");
    });
  }

  test("the process then ends by itself, with no unhandled error", async () => {
    expect(await program.exited).toEqual({ code: 0, signal: null });
    expect(program.stderr).toBe("");
  });
});
