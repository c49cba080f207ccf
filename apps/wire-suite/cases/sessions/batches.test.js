import { expect } from "vitest";
import { featureSuite } from "../../support/feature-suite.js";
import { initialize, post } from "../../support/requests.js";
import { answer, cancellation, notification, running, valuesOf } from "../../support/steps.js";

const BATCHING = ["2025-03-26"];
const rule = featureSuite();

const call = (id, ...steps) => ({ jsonrpc: "2.0", id, method: "tools/call", params: running(steps) });
const INITIALIZED = notification("notifications/initialized");

function open({ wire, version, session }, batch) {
  return wire.open(post(batch, { "mcp-protocol-version": version, "mcp-session-id": session }));
}

rule("a batch runs its calls at once, and answers them in one array", BATCHING, async (client) => {
  const [go] = client.marks();
  const { json } = await client.post([call("a", ["reached", go], ["say", "a"]), INITIALIZED, call(0, ["mark", go])]);
  expect(json.map((response) => [response.id, valuesOf(response)])).toEqual([
    ["a", ["a"]],
    [0, [1]],
  ]);
});

rule("a batch of one is answered with an array", BATCHING, async (client) => {
  expect((await client.post([call(1)])).json).toMatchObject([{ id: 1, result: {} }]);
});

rule("a batch with no request is 202", BATCHING, async (client) => {
  expect(await client.post([INITIALIZED, answer({ id: "unasked" }, {})])).toMatchObject({ status: 202, text: "" });
});

rule("a bad entry gets its own error, and the others are served", BATCHING, async (client) => {
  const unknown = { jsonrpc: "2.0", id: 2, method: "nothing" };
  const { status, json } = await client.post([5, [call(1)], initialize(client.version).body, unknown, call(3)]);
  expect(status).toBe(200);
  expect(json.map(({ id, error }) => [id, error?.code])).toEqual([
    [null, -32600],
    [null, -32600],
    [0, -32600],
    [2, -32601],
    [3, undefined],
  ]);
});

rule("a batch that asks becomes a stream, and a batch can answer it", BATCHING, async (client) => {
  const reply = await open(client, [call(1, ["roots"]), call(2, ["roots"]), call(3)]);
  const questions = [];
  while (questions.length < 2) questions.push(...[await reply.message()].filter(({ method }) => method));
  expect((await client.post(questions.map((question) => answer(question, { roots: [] })))).status).toBe(202);
  const responses = (await reply.whole()).messages.flat().filter(({ result }) => result);
  expect(responses.map(({ id }) => id).sort()).toEqual([1, 2, 3]);
});

rule("one call of a batch can be cancelled, and the rest are answered", BATCHING, async (client) => {
  const reply = await open(client, [call(1, ["progress", 1], ["untilAborted"]), call(2)]);
  await client.post([cancellation(1)]);
  expect((await reply.whole()).messages.slice(1)).toMatchObject([{ id: 2, result: {} }]);
});

rule("no other revision has batches", ["2025-11-25", "2025-06-18", "2024-11-05"], async (client) => {
  const [ran] = client.marks();
  expect(await client.post([call(1, ["mark", ran])])).toMatchObject({ status: 400, json: { error: { code: -32600 } } });
  expect(await ran.count()).toBe(0);
});
