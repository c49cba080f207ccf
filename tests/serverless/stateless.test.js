import { createServer, memoryBackplane, toFetchHandler } from "@tripod-mcp/core";
import { startWorker, TEST_CONFIG } from "@tripod-mcp/harness/workerd";
import { describe, expect, onTestFinished, test } from "vitest";
import { STOCK } from "./fixtures/shop.js";
import { confirmation, connect, functionHost, HANDSHAKE, SECRET, textOf, tool } from "./support.js";

const limits = { keepAliveMs: 100 };

async function plainWorker({ secret }) {
  const config = { compatibility_date: TEST_CONFIG.compatibility_date };
  const env = { ALONE: "1", SECRET: secret, LIMITS: JSON.stringify(limits) };
  const worker = await startWorker(new URL("fixtures/worker.js", import.meta.url), config, { env });
  onTestFinished(() => worker.stop());
  return worker;
}

test("a Worker's default budget of memory fits its isolate", async () => {
  const client = await connect(await plainWorker({}));
  const { message } = await client.error(...tool("work", { padding: Array(2_000_000).fill({}) }));
  expect(message).toContain(`${64 * 2 ** 20} bytes (limits.memoryBytes)`);
});

describe.for([
  ["a plain Worker", plainWorker, "toDurableObject"],
  ["a function with no backplane", (settings) => functionHost({ limits, ...settings }, { reuses: true }), "backplane"],
])("%s", ([, start, remedy]) => {
  test("advertises nothing that needs state, and refuses it with the remedy", async () => {
    const host = await start({});
    const [modern, older] = [await connect(host), await connect(host, HANDSHAKE)];
    const { capabilities } = await modern.result("server/discover");
    expect(capabilities).toEqual({ tools: {}, resources: {}, logging: {} });
    expect(older.initialized.json.result.capabilities).toEqual({ tools: {}, resources: {} });

    const errors = [
      await modern.error("subscriptions/listen", { notifications: { toolsListChanged: true } }),
      await older.error("resources/subscribe", { uri: STOCK }),
      await older.error("logging/setLevel", { level: "error" }),
      await older.error(...tool("pay")),
    ];
    for (const reply of [await (await older.get()).whole(), await older.delete()]) {
      expect(reply.status).toBe(405);
      errors.push(reply.json.error);
    }
    errors.push((await modern.wire.send({ method: "GET", path: "/sse" })).json.error);
    for (const { message } of errors) expect(message).toContain(remedy);
    expect(JSON.parse(textOf(await older.result(...tool("where")))).canAsk).toBe(false);
    expect((await modern.error(...tool("pay"))).message).toContain("the secret option");
  });

  test("runs tasks inline, keeps every request's stream alive, and offers no resumption", async () => {
    const host = await start({});
    const modern = await connect(host);
    for (const name of ["task", "required_task"]) expect(textOf(await modern.result(...tool(name)))).toBe("é");
    for (const client of [modern, await connect(host, HANDSHAKE)]) {
      const reply = await client.send(...tool("work", { ms: 400 }));
      expect(reply.text).toContain(": keep-alive");
      expect(reply.lastEventId).toBeUndefined();
      expect(reply.messages.map(({ method }) => method)).toEqual(["notifications/progress", undefined]);
    }
  });

  test("with a secret, a confirmation that one instance asked for is taken by another", async () => {
    const [first, second] = await Promise.all([0, 1].map(async () => connect(await start({ secret: SECRET }))));
    expect(textOf(await second.result(...(await confirmation(first))))).toBe("paid");
  });
});

test("a mistake in the options of a serverless handler throws at once", () => {
  const server = createServer({ name: "a", version: "1", backplane: memoryBackplane() });
  expect(() => toFetchHandler(server, { serverless: false, waitUntil() {} })).toThrow("needs serverless: true");
  onTestFinished(toFetchHandler(server).close);
  expect(() => toFetchHandler(server, { serverless: true })).toThrow("already served");
});
