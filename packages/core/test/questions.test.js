import { describe, expect, test } from "vitest";
import { z } from "zod";
import { clientOfTool, object } from "./support.js";

async function drawn(schema, version) {
  const ask = async (_args, ctx) => (await ctx.elicit("form", { message: "Fill this in", schema })).action;
  const client = clientOfTool({}, ask, { version, answers: { form: "cancel" } });
  await client.call("run");
  return client.questions[0].schema.properties;
}

describe("a form", () => {
  const Colour = z.enum(["red", "green"]).meta({ id: "Colour" });
  const colour = { type: "string", enum: ["red", "green"] };
  const titled = [{ const: "s", title: "Small" }];

  test.each([
    ["an e-mail address", z.email().describe("Yours"), { type: "string", format: "email", description: "Yours" }],
    ["a format that forms lack", z.uuid(), { type: "string" }],
    ["a range", z.int().min(1).max(5), { type: "integer", minimum: 1, maximum: 5 }],
    ["a nullable string", z.string().max(9).nullable().default(null), { type: "string", maxLength: 9 }],
    ["a named enum that is nullable", Colour.nullable(), colour],
    ["multiple choice", z.array(Colour).min(1), { type: "array", minItems: 1, items: colour }],
    ["a choice or free text", z.union([z.literal("auto"), z.string()]), { type: "string" }],
  ])("draws %s", async (_what, field, expected) =>
    expect(await drawn(z.object({ field }))).toEqual({ field: expected }),
  );

  test("has titled choices in the spelling of each revision", async () => {
    const schema = object({ size: { oneOf: titled, default: "s" } });
    expect((await drawn(schema)).size).toEqual({ type: "string", oneOf: titled, default: "s" });
    expect((await drawn(schema, "2025-06-18")).size).toEqual({ type: "string", enum: ["s"], enumNames: ["Small"] });
  });

  test("with multiple choice cannot be put to a 2025-06-18 client", async () => {
    await expect(drawn(z.object({ a: z.array(Colour) }), "2025-06-18")).rejects.toMatchObject({ code: -32021 });
  });

  test.each([
    ["a nested object", z.object({ a: z.object({}) }), 'the field "a" cannot be in a form'],
    ["a list of free text", z.object({ a: z.array(z.string()) }), 'the field "a" cannot be in a form'],
    ["a choice or a number", z.object({ a: z.union([Colour, z.number()]) }), 'the field "a" cannot be in a form'],
    ["a union", z.union([z.object({ a: Colour }), z.object({ b: Colour })]), "a form is one object of fields"],
  ])("cannot hold %s", (_what, schema, message) => expect(drawn(schema)).rejects.toThrow(message));
});

describe("sampling with tools", () => {
  const use = (id) => ({ type: "tool_use", id, name: "look", input: {} });
  const result = (toolUseId) => ({ type: "tool_result", toolUseId, content: [] });
  const sample = (...replies) => {
    const messages = [{ role: "assistant", content: [use("a"), use("b")] }, ...replies];
    const ask = async (_args, ctx) => (await ctx.sample("s", { messages, maxTokens: 1 })).content.text;
    return clientOfTool({}, ask, { answers: { sampling: "Seen" } }).call("run");
  };

  test("goes out when each use has its result", async () => {
    expect((await sample({ role: "user", content: [result("b"), result("a")] })).text).toBe("Seen");
  });

  test.each([
    ["no results", []],
    ["a result missing", [{ role: "user", content: [result("a")] }]],
    ["text among them", [{ role: "user", content: [result("a"), result("b"), { type: "text", text: "" }] }]],
    ["the wrong role", [{ role: "assistant", content: [result("a"), result("b")] }]],
  ])("is refused with %s", (_what, replies) => expect(sample(...replies)).rejects.toThrow("follow each tool_use"));
});
