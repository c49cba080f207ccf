// During a rolling deploy, clients bring values such as these from an older release to a newer one,
// so a change that fails here needs a new format beside these, never a new sample.
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { memoryBackplane, testClient } from "../dist/index.js";
import { clientOfTool, makeServer } from "./support.js";

const SECRET = "a-secret-that-only-this-test-ever-uses";
const SEALED_AT = Date.parse("2026-01-01T00:00:00Z");
const STATE_1 = [
  "v1.Adke-8WTTan.1767226500000.hY90lKEaEHNbz7XfoRffcuAS6U-t0hVeVcg1sZpEt-K6D6HC82kcB4Hlsjk49GGysHZXqZ41Itz7xwpp-",
  "RiO-2TbgE0Zf9O2A2DMsgkIZLwi2o7B17y8GTHsofuf5mlG5AOT5vNUbffDF6mN_eoyXfcuZscj8L0NQs3qS6aL-NjxPo9RBGEF_1tTjHoxUdn",
  "1eydhI8HYkZdSBysXJcwbZSWMhez-hkVOCJO9mFfJ40TemKFJSoC3Z_V-H06ciPPYdSJbqzdYM8v2O9TbhAxcmXs7FdRobS2mvFXg9KV6qJhsN",
  "ZktBYgNdf1CLzZWgvhd7hAyqlViHD01arp714tY1_mTsIbKk_BTp_Cpo1CXhYKAao97kKobSNdTWacvRhIdoQ",
].join("");
const STATE_2 = [
  "v2.Adke-8WTTan.1767226500000.lgj80bQmPzOUKDUanyF6h7yztnZpRWf4F3cUW1JJM3GxhIVQKi8F0yDe9yQpYgd-OMCUuJajsRnYxUdCr",
  "5C5qXC-WJhA0TS92t-utexiiozoVEUt82fUEkNckN6bxXI-w_IJY6J2WjoPiq6j6XmE9w67lQlTwMn-ZsOJZIAiy-hgiR6PJCK90l_SZZrLsUl",
  "GXkAQt9GP2dI_Sko4NeFjKEruEjC0TU9K6JleSKkm9fSvcM4P4UZSsmO-0YifOcJSeGLwgo8kgU7E_ytB-xRphWsJwQNvLW0pQYa_Ekd3SuGw0",
  "FFRdwZ0B3zQunzwY95087LG0t6NhtXfjDapJ4HVrqIPHwiW-4Mk5XYCkbdtYh-FCno8JSG2nWbuaVxMxxi2kQ",
].join("");

describe.each([
  [1, STATE_1, "UjUf1opfd-0sipnUkOonNg", "hY90lKEaEHNbz7XfoRffcg"],
  [2, STATE_2, "EGQpMGm324uRhbOQX6ukDQ", "lgj80bQmPzOUKDUanyF6h7yztnZpRWf4F3cUWw"],
])("format %i of requestState", (format, state, callId, markKey) => {
  beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: SEALED_AT }));
  afterEach(() => void vi.useRealTimers());

  function resume({ secret = SECRET, subject = "ada", sum = 10, requestState = state, backplane } = {}) {
    const server = makeServer({ secret, backplane });
    server.tool("pay", { input: z.object({ to: z.string(), sum: z.number() }) }, async (_args, ctx) => {
      const quote = await ctx.once("quote", () => "second");
      const isConfirmed = await ctx.confirm("Pay?");
      const { content } = await ctx.elicit("memo", { message: "Memo?", schema: z.object({ memo: z.string() }) });
      return [ctx.callId, quote, isConfirmed, content.memo].join();
    });
    const inputResponses = { memo: { action: "accept", content: { memo: "rent" } } };
    const params = { name: "pay", arguments: { sum, to: "Łódź" }, requestState, inputResponses };
    return testClient(server, { auth: { subject } }).request("tools/call", params);
  }

  test.each([
    ["the same secret", SECRET],
    ["a rotated secret", ["a-newer-secret-that-has-taken-its-place", SECRET]],
  ])("gives back the call's id, its values and its answers under %s", async (_what, secret) => {
    expect((await resume({ secret })).content[0].text).toBe(`${callId},first,true,rent`);
  });

  test("is marked as used under the key that every release looks for", async () => {
    const backplane = memoryBackplane();
    await resume({ backplane });
    const connection = await backplane.connect({});
    const marks = await connection.list({ name: JSON.stringify(["unit", "used-states"]) });
    expect(marks.map(({ key }) => key)).toEqual([markKey]);
    await expect(resume({ backplane })).rejects.toThrow("it was used already");
  });

  test("opens until its expiry and no longer", async () => {
    vi.setSystemTime(SEALED_AT + 15 * 60_000 - 1);
    expect((await resume()).resultType).toBe("complete");
    vi.setSystemTime(SEALED_AT + 15 * 60_000);
    await expect(resume()).rejects.toThrow("it has expired");
  });

  test.each([
    ["another caller", { subject: "bo" }, "belongs to another caller"],
    ["other arguments", { sum: 1000 }, "belongs to another caller"],
    ["a later expiry", { requestState: state.replace(".17", ".27") }, "it was altered"],
    ["the other format", { requestState: state.replace(`v${format}`, `v${3 - format}`) }, "it was altered"],
    ["another secret", { secret: "x".repeat(32) }, "a key that this server lacks"],
  ])("does not open for %s", (_what, change, message) => expect(resume(change)).rejects.toThrow(message));
});

test("states that share a salt are each used once", async () => {
  const client = clientOfTool({}, async (_args, ctx) => `${await ctx.confirm("Sure?")}`, {
    capabilities: { elicitation: {} },
  });
  const inputResponses = { confirm: { action: "accept" } };
  const answer = ({ requestState }) => client.request("tools/call", { name: "run", requestState, inputResponses });
  const ask = () => client.request("tools/call", { name: "run" });
  const states = [await ask(), await ask()];
  const saltOf = ({ requestState }) => Buffer.from(requestState.split(".")[3], "base64url").subarray(0, 16);
  expect(saltOf(states[0])).toEqual(saltOf(states[1]));
  for (const state of states) expect((await answer(state)).content[0].text).toBe("true");
  for (const state of states) await expect(answer(state)).rejects.toThrow("it was used already");
});

describe("format 1 of session ids", () => {
  const KINDS = ["form", "url", "sampling", "sampling.tools", "sampling.context", "roots"];
  const describeClient = (_args, ctx) => [ctx.protocolVersion, ...KINDS.filter((kind) => ctx.canAsk(kind))].join(" ");

  test.each([
    ["1.2025-11-25.00", "2025-11-25"],
    ["1.2025-11-25.01", "2025-11-25 form"],
    ["1.2025-11-25.02", "2025-11-25 url"],
    ["1.2025-11-25.0c", "2025-11-25 sampling sampling.tools"],
    ["1.2025-11-25.14", "2025-11-25 sampling sampling.context"],
    ["1.2025-11-25.3f", `2025-11-25 ${KINDS.join(" ")}`],
    ["1.2025-06-18.21", "2025-06-18 form roots"],
    ["1.2024-11-05.20", "2024-11-05 roots"],
  ])("%s is a client of %s", async (head, description) => {
    const client = clientOfTool({}, describeClient, { version: "2025-11-25" });
    const headers = { "mcp-session-id": `${head}.q1w2e3r4t5y6u7i8o9p0_A`, "mcp-protocol-version": undefined };
    expect((await client.call("run", {}, { headers })).text).toBe(description);
  });
});

describe("what a session id says of its client", () => {
  const RANDOM = "q1w2e3r4t5y6u7i8o9p0_A";
  const describeClient = (_args, { clientInfo, clientCapabilities }) =>
    JSON.stringify([clientInfo, clientCapabilities]);
  const read = async (id) => {
    const client = clientOfTool({}, describeClient, { version: "2025-11-25" });
    const headers = { "mcp-session-id": id, "mcp-protocol-version": undefined };
    return JSON.parse((await client.call("run", {}, { headers })).text);
  };

  test("format 1 has no info and no extensions", async () => {
    expect(await read(`1.2025-11-25.20.${RANDOM}`)).toEqual([null, { roots: {} }]);
  });

  test("format 2 has both", async () => {
    const details =
      "W3sibmFtZSI6ImjDtHRlIiwidmVyc2lvbiI6IjEuMCJ9LHsiY29tLmV4YW1wbGUvdWkiOnsidHlwZXMiOlsidGV4dC9odG1sIl19fV0";
    expect(await read(`2.2025-11-25.21.${RANDOM}.${details}`)).toEqual([
      { name: "hôte", version: "1.0" },
      { elicitation: { form: {} }, roots: {}, extensions: { "com.example/ui": { types: ["text/html"] } } },
    ]);
  });

  test.each(["A", "bm90IEpTT04", "bnVsbA", "WzEsMl0"])(
    "format 2 with the damaged details %s has neither",
    async (details) => {
      expect(await read(`2.2025-11-25.20.${RANDOM}.${details}`)).toEqual([null, { roots: {} }]);
    },
  );
});
