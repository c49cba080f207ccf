import { expect, test } from "vitest";
import { z } from "zod";
import { clientOfTool, makeServer } from "./support.js";

const causeOf = (handler, version) =>
  clientOfTool({}, handler, { version, answers: { confirm: false } })
    .call("run")
    .then(
      ({ text }) => `It answered ${text}`,
      (error) => error.cause.message,
    );

test.each(["2026-07-28", "2025-11-25"])("a question that is not awaited fails the call, under %s", async (version) => {
  const forgetful = (_args, ctx) => (ctx.confirm("Void?") ? "voided" : "kept");
  for (const handler of [forgetful, async (...args) => forgetful(...args)]) {
    expect(await causeOf(handler, version)).toMatch(/returned before its question was answered. Await/);
  }
});

test.each([
  ["ctx.elicit takes a key", (_args, ctx) => ctx.elicit({ message: "Name?", schema: z.object({}) })],
  ["ctx.progress takes a number first", (_args, ctx) => ctx.progress({ progress: 1, total: 2 })],
])("%s", async (advice, handler) => {
  expect(await causeOf(handler)).toContain(advice);
});

test("a tool with an output can return an error result, even if every field is optional", async () => {
  const failure = { content: [{ type: "text", text: "No such invoice" }], isError: true };
  const client = clientOfTool({ output: z.object({ total: z.number().optional() }) }, () => failure);
  await expect(client.call("run")).rejects.toThrow("No such invoice");
});

test("an output that declares isError keeps it as data", async () => {
  const value = { content: ["a"], isError: true };
  const output = z.object({ content: z.array(z.string()), isError: z.boolean() });
  expect((await clientOfTool({ output }, () => value).call("run")).output).toEqual(value);
});

test("an unknown option is answered with those that exist", () => {
  expect(() => makeServer().tool("run", { inputSchema: {} }, () => "")).toThrow(/"inputSchema". Use .*\binput,/);
});
