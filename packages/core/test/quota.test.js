import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { createModule, memoryBackplane, ToolError, testClient, toFetchHandler } from "../dist/index.js";
import { makeServer } from "./support.js";

const perMs = 60_000;
const ONE = { calls: 1, perMs };
const auth = { resource: "http://localhost/mcp", verify() {} };
const USED_UP = /quota of \d+ in 60 seconds is used up/;

/** A server whose tool "run" has this quota. `call` gives the text of a result or of an error. */
function withQuota(quota, options, definition) {
  const server = makeServer({ auth, ...options });
  server.tool("run", { quota, input: z.object({ key: z.string().optional() }), ...definition }, () => "ran");
  const call = (args, { subject = "ada", name = "run", task } = {}) =>
    testClient(server, { auth: { subject } })
      .call(name, args, { task })
      .then(
        ({ text }) => text,
        ({ message }) => message,
      );
  return { server, call };
}

const keyed = (ctx) => ctx.params.arguments?.key;

test("the model is told when to try again, and then it can", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.UTC(2030, 0, 1) });
  onTestFinished(() => vi.useRealTimers());
  const { call } = withQuota(ONE);
  expect(await call()).toBe("ran");
  vi.setSystemTime(Date.now() + 59_000);
  expect(await call()).toContain("Try again in 1 seconds, at 2030-01-01T00:01:00.000Z");
  vi.setSystemTime(Date.now() + 1000);
  expect([await call(), await call()]).toEqual(["ran", expect.stringMatching(USED_UP)]);
});

test("bad arguments, a guard and an extension's refusal use nothing up", async () => {
  const { server, call } = withQuota(ONE);
  server.use((ctx, next) => (keyed(ctx) === "guard" ? Promise.reject(new ToolError("Guarded")) : next()));
  server.extend({ id: "com.example/a", beforeRun: ({ key }) => key && Promise.reject(new ToolError("Refused")) });
  expect(await call({ key: [] })).toContain("Invalid arguments");
  expect([await call({ key: "guard" }), await call({ key: "other" })]).toEqual(["Guarded", "Refused"]);
  expect([await call(), await call()]).toEqual(["ran", expect.stringMatching(USED_UP)]);
});

test("a call that an around refuses uses nothing up, and one whose commit fails does", async () => {
  const { server, call } = withQuota(ONE);
  server.around(async ({ args }, run) => {
    if (args.key !== "refuse") await run();
    throw new ToolError(`Cannot ${args.key}`);
  });
  expect([await call({ key: "refuse" }), await call({ key: "commit" })]).toEqual(["Cannot refuse", "Cannot commit"]);
  expect(await call()).toMatch(USED_UP);
});

test("a task that finds no room uses nothing up", async () => {
  const { call } = withQuota({ calls: 2, perMs }, { limits: { tasks: 1 } }, { task: true });
  expect(await call({}, { task: true })).toBe("ran");
  expect(await call({}, { task: true })).toContain("no room");
  expect([await call(), await call()]).toEqual(["ran", expect.stringMatching(USED_UP)]);
});

test("middleware that runs the handler twice counts once", async () => {
  const { server, call } = withQuota(ONE);
  server.use((ctx, next) => (ctx.method === "tools/call" ? next().then(() => next()) : next()));
  expect([await call(), await call()]).toEqual(["ran", expect.stringMatching(USED_UP)]);
});

test.for([
  ["runs", undefined, ["ran"], USED_UP],
  ["is refused", new ToolError("Bad upload"), ["Bad upload"], /^targets$/],
  // The state of a request that fails can be sent again, so the call keeps its count.
  ["fails, and is sent again", new Error("Down"), ["failed", "ran"], USED_UP],
])("a call is counted before an extension answers it, and then it %s", async ([, error, texts, afterwards]) => {
  const { server } = withQuota(ONE);
  const errors = [error];
  server.extend({
    id: "com.example/uploads",
    async beforeRun(_args, ctx) {
      if (ctx.remembered && errors[0]) throw errors.pop();
      if (ctx.remembered) return;
      ctx.remember(true);
      await ctx.endRound({ resultType: "targets" });
    },
  });
  const client = testClient(server, { auth: { subject: "ada" } });
  const send = (requestState) => client.request("tools/call", { name: "run", requestState });
  const textOf = (result) => result.content?.[0].text ?? result.resultType;
  const { requestState } = await send();
  expect(textOf(await send())).toMatch(USED_UP);
  for (const text of texts) expect(await send(requestState).then(textOf, () => "failed")).toBe(text);
  expect(textOf(await send())).toMatch(afterwards);
});

test("a module's items share its quota, which no other module does, and a refusal by one quota uses up no other", async () => {
  const { server, call } = withQuota(undefined);
  const [outer, inner, other] = [{ calls: 2, perMs }, ONE, ONE].map((quota) => createModule({ quota }));
  server.include(outer);
  server.include(other);
  outer.include(inner);
  for (const [name, module] of Object.entries({ a: inner, b: inner, c: outer, d: other }))
    module.tool(name, {}, () => name);
  const texts = [];
  for (const name of "abbccd") texts.push((await call({}, { name })).replace(/.*used up.*/, "-"));
  expect(texts.join("")).toBe("a--c-d");
});

test("quotas with one name share a count, and calls can depend on the caller", async () => {
  const quota = { name: "reports", perMs, calls: ({ auth }) => (auth.subject === "ada" ? 1 : Infinity) };
  const { server, call } = withQuota(quota);
  server.tool("other", { quota }, () => "ran");
  expect([await call(), await call({}, { name: "other" })]).toEqual(["ran", expect.stringMatching(USED_UP)]);
  expect([await call({}, { subject: "bob" }), await call({}, { subject: "bob" })]).toEqual(["ran", "ran"]);
});

test("callers with no key share one count, which no key can reach, and long keys stay apart", async () => {
  const { call } = withQuota({ ...ONE, key: keyed });
  expect([await call(), await call({}, { subject: "bob" })]).toEqual(["ran", expect.stringMatching(USED_UP)]);
  const long = "k".repeat(5000);
  for (const key of ["null", "undefined", `${long}1`, `${long}2`]) expect(await call({ key })).toBe("ran");
  expect(await call({ key: `${long}2` })).toMatch(USED_UP);
});

test("one caller's keys neither crowd out nor reset another's", async () => {
  const { call } = withQuota({ ...ONE, key: keyed }, { limits: { quotaKeys: 20 } });
  expect(await call({ key: "first" }, { subject: "bob" })).toBe("ran");
  const flood = await Promise.all(Array.from({ length: 30 }, (_, key) => call({ key: `${key}` })));
  expect(flood.at(-1)).toContain("limits.quotaKeys");
  expect(await call({ key: "second" }, { subject: "bob" })).toBe("ran");
  expect(await call({ key: "first" }, { subject: "bob" })).toMatch(USED_UP);
});

test("a call whose count cannot be written does not run", async () => {
  const connect = async (events) => ({
    ...(await memoryBackplane().connect(events)),
    put: async (table) => (table.name.includes("quotas") ? Promise.reject(new Error("Down")) : "stored"),
  });
  expect(await withQuota(ONE, { backplane: { connect } }).call()).toContain("The backplane is unavailable");

  const { server, call } = withQuota(ONE);
  const handler = toFetchHandler(server, { serverless: true });
  onTestFinished(() => handler.close());
  expect(await call()).toContain("A quota needs state");
});

test("mistakes say what to do", async () => {
  expect(() => withQuota({ calls: 1 })).toThrow("perMs");
  expect(() => createModule({ quota: { calls: -1, perMs } })).toThrow("calls");
  expect(await withQuota({ ...ONE, key: async () => "a" }).call()).toContain("quota.key must return a string");
  expect(await withQuota({ perMs, calls: () => undefined }).call()).toContain("quota.calls must return a number");
});
