import { requirePrograms } from "@tripod-mcp/harness";
import { startRedis } from "@tripod-mcp/harness/redis-server";
import { redisBackplane } from "@tripod-mcp/redis";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, gateway, HANDSHAKE, json, program } from "./support/index.js";

const SHOP = program("shop.js", "stdio", HANDSHAKE);
const hasRedis = requirePrograms({ "apt install redis-server": ["redis-server", "valkey-server"] });

/** One round of a 2026-07-28 call, which answers the round before it. */
function round(client, id, last, answer) {
  const inputResponses = last && { [Object.keys(last.inputRequests)[0]]: { action: "accept", content: answer } };
  const params = { name: "order", arguments: { id }, requestState: last?.requestState, inputResponses };
  return client.request("tools/call", params);
}

test.skipIf(!hasRedis)("an answer that reaches another replica goes to the call that waits for it", async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const [first, second] = [1, 2].map(() => clientOf(gateway(SHOP, { backplane: redisBackplane({ url: redis.url }) })));
  const size = await round(first, "a");
  const confirmation = await round(second, "a", size, { size: "L" });
  expect((await round(second, "a", confirmation, {})).content).toEqual([{ type: "text", text: "a in L" }]);
  expect(second.progress).toEqual([{ progress: 1, total: 1, message: "Charging a" }]);
  await expect(round(first, "a", confirmation, {})).rejects.toThrow("used already");
  expect(await json(first, "counts")).toEqual({ "reserved a": 1, "charged a": 1 });

  const orphan = await round(first, "b");
  await first.close();
  expect((await round(second, "b", orphan, { size: "S" })).content[0].text).toContain("no longer waits");
  expect(await json(second, "counts")).toEqual({});
});

test.for([
  ["at its time limit", { answerTimeoutMs: 100 }],
  ["before those who wait for their turn fail", { timeoutMs: 3000 }],
])("a question that is never answered is given up %s", async ([, options]) => {
  const client = clientOf(gateway({ ...SHOP, ...options }));
  const unanswered = await round(client, "a");
  expect(await json(client, "counts")).toEqual({ "reserved a": 1 });
  const late = await round(client, "a", unanswered, { size: "L" });
  expect(late).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("no longer waits") }] });
  expect(await json(client, "counts")).toEqual({ "reserved a": 1 });
});

test("a handshake caller who leaves while being asked frees the upstream at once", async () => {
  const server = gateway({ ...SHOP, timeoutMs: 600_000 });
  const leaving = new AbortController();
  const form = () => new Promise(() => leaving.abort());
  const client = clientOf(server, { version: HANDSHAKE, answers: { form } });
  await expect(client.call("order", { id: "a" }, { signal: leaving.signal })).rejects.toThrow();
  expect(await json(client, "counts")).toEqual({ "reserved a": 1 });
});

test("the effect happens once under an around that retries", async () => {
  const server = gateway(SHOP);
  server.around((_ctx, run) => run().then(() => run()));
  const client = clientOf(server, { answers: { form: { size: "M" }, confirm: true } });
  expect((await client.call("order", { id: "a" })).text).toBe("a in M");
  expect(await json(client, "counts")).toEqual({ "reserved a": 1, "charged a": 1 });
});

test("the question of a cancelled call never reaches the next caller", async () => {
  const server = gateway(program("careless.js"));
  const next = clientOf(server, { answers: { confirm: true } });
  await next.list("tools");
  const cancelling = new AbortController();
  const options = { signal: cancelling.signal, onProgress: () => cancelling.abort() };
  await expect(clientOf(server).call("slow", {}, options)).rejects.toThrow();
  await expect(next.call("next")).rejects.toThrow("may belong to a cancelled call");
  expect(next.questions).toEqual([]);
  expect((await next.call("next")).text).toBe("Summary");
});
