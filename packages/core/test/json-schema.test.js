import { execFileSync } from "node:child_process";
import { compileInput, compileOutput } from "@tripod-mcp/schema";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { clientOfTool, delivered, object, received } from "./support.js";

const number = { type: "number" };
const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });
const viaRef = (schema) => object({ a: { $ref: "#/$defs/a" } }, { $defs: { a: schema } });
const unique = { type: "array", uniqueItems: true };
const UNIQUE_FIELDS = [
  ["in place", object({ a: unique })],
  ["behind a $ref", viaRef(unique)],
  ["that is nullable", object({ a: nullable(unique) })],
];

describe("defaults", () => {
  const inner = object({ b: { default: 1 } });
  test.each([
    ["behind a $ref", viaRef({ default: 1 }), {}, { a: 1 }],
    ["in a nullable object", object({ a: nullable(inner) }), { a: {} }, { a: { b: 1 } }],
    ["in items", object({ a: { items: inner } }), { a: [{}, { b: null }] }, { a: [{ b: 1 }, { b: null }] }],
    ["inside a default", object({ a: { ...inner, default: {} } }), {}, { a: { b: 1 } }],
    ["to an end in a recursive default", object({ a: { $ref: "#", default: {} } }), {}, { a: { a: {} } }],
    ["at the end of a chain", { $ref: "#/$defs/x", $defs: { x: { $ref: "#/$defs/y" }, y: inner } }, {}, { b: 1 }],
  ])("are filled %s", async (_where, schema, sent, filled) => expect(await received(schema, sent)).toEqual(filled));

  test("are not shared between calls", async () => {
    const { validate } = compileInput(object({ tags: { default: [] } }));
    (await validate({})).value.tags.push("mine");
    expect(await validate({})).toEqual({ value: { tags: [] } });
  });
});

describe("stripping", () => {
  const kind = (name, rest) => object({ meta: object({ kind: { const: name } }), ...rest });
  const [a, b] = [object({ a: number }), object({ b: number })];
  const meta = { kind: "x" };
  test.each([
    ["allOf", { allOf: [a, b] }, { a: 1, b: 2, c: 3 }, { a: 1, b: 2 }],
    ["a nested discriminator", { oneOf: [kind("x"), kind("y", { b: number })] }, { meta, b: 2 }, { meta }],
    ["patternProperties", object({}, { patternProperties: { "^x-": {} } }), { "x-a": 1, b: 2 }, { "x-a": 1 }],
    ["a closed object", { ...a, additionalProperties: false }, { a: 1, b: 2 }, { a: 1 }],
    ["an object with no fields", object({}), { a: 1 }, {}],
    ["a tuple", { prefixItems: [a], items: b }, Array(2).fill({ a: 1, b: 2 }), [{ a: 1 }, { b: 2 }]],
    ["else", { ...a, if: { required: ["z"] }, else: b }, { a: 1, b: 2, c: 3 }, { a: 1, b: 2 }],
    ["toJSON", object({ at: { type: "string" } }), { at: new Date(0) }, { at: "1970-01-01T00:00:00.000Z" }],
  ])("follows %s", async (_what, schema, returned, sent) => expect(await delivered(schema, returned)).toEqual(sent));
});

describe("arguments", () => {
  test("a key is named as it was sent", async () => {
    await expect(received(object({ "a/b~c%": number }), { "a/b~c%": "x" })).rejects.toThrow("run: a/b~c%: ");
  });

  test("a key with a lone surrogate is a key like any other", async () => {
    const schema = object({}, { additionalProperties: number });
    expect(await received(schema, { "\ud800": 1 })).toEqual({ "\ud800": 1 });
    await expect(received(schema, { "\ud800": "" })).rejects.toThrow("must be number");
  });

  test("what every object inherits is not an argument", async () => {
    expect(await received(object({ constructor: number }), {})).toEqual({});
    await expect(received(object({}, { required: ["toString"] }), {})).rejects.toThrow("toString");
  });

  test("draft-07 is read as draft-07", async () => {
    const schema = object({ a: { items: [number] } }, { $schema: "http://json-schema.org/draft-07/schema#" });
    expect(await received(schema, { a: [1, "x"] })).toEqual({ a: [1, "x"] });
    await expect(received(schema, { a: ["x"] })).rejects.toThrow("a.0: ");
  });

  test.each(UNIQUE_FIELDS)("uniqueItems %s holds whatever the order of keys", async (_where, schema) => {
    expect(await received(schema, { a: [1, "1"] })).toEqual({ a: [1, "1"] });
    const twins = JSON.parse('[{ "x": 1, "y": 2 }, { "y": 2, "x": 1 }]');
    await expect(received(schema, { a: twins })).rejects.toThrow("a: Items must be unique");
  });

  test("uniqueItems that is only a condition stays one", async () => {
    const schema = object({ a: { anyOf: [unique, { maxItems: 2 }] }, b: { not: unique } });
    expect(await received(schema, { a: [1, 1], b: [1, 1] })).toEqual({ a: [1, 1], b: [1, 1] });
    await expect(received(schema, { a: [1, 1, 1] })).rejects.toThrow("a: ");
  });
});

describe("the work of validating, counted in reads of the value", () => {
  async function readsOf(schema, value) {
    let reads = 0;
    const views = new Map();
    const counted = (target) => {
      if (typeof target !== "object") return target;
      if (!views.has(target))
        views.set(target, new Proxy(target, { get: (_of, key) => ++reads && counted(target[key]) }));
      return views.get(target);
    };
    expect(await compileInput(schema).validate(counted(value))).not.toHaveProperty("issues");
    return reads;
  }

  async function expectLinear(schema, valueOfSize, size) {
    const [single, double] = [await readsOf(schema, valueOfSize(size)), await readsOf(schema, valueOfSize(2 * size))];
    expect(double / single).toBeLessThan(2.5);
  }

  test.each(UNIQUE_FIELDS)("is linear for uniqueItems %s", (_where, schema) =>
    expectLinear(schema, (length) => ({ a: Array.from({ length }, (_item, id) => ({ id })) }), 200),
  );

  test("is linear in the depth of a recursive union whose discriminator comes last", () => {
    const branch = (op) => object({ of: { $ref: "#" }, op: { const: op } });
    const nested = (depth) => (depth === 0 ? { op: "or" } : { of: nested(depth - 1), op: "or" });
    return expectLinear({ anyOf: [branch("not"), branch("or")] }, nested, 6);
  });

  test("a URL that would make a pattern backtrack is judged as a URI", async () => {
    const schema = object({ a: { type: "string", format: "url" } });
    const a = `http://${"a".repeat(24)}!`;
    expect(await received(schema, { a })).toEqual({ a });
    await expect(received(schema, { a: "two words" })).rejects.toThrow("a: ");
  });
});

describe("schemas as people write them", () => {
  const DRAFT_7 = { $schema: "http://json-schema.org/draft-07/schema#" };
  const field = (a, rest) => object({ a }, rest);
  const odd = "\"'`\\\n*/";

  test.each([
    ["an example with ids", field({ ...number, example: { id: 1, category: { id: 1, $id: "x" } } }), 1, "x"],
    ["an exclusive flag", field({ ...number, minimum: 0, exclusiveMinimum: true }), 0.5, 0],
    ["a flag that is off", field({ ...number, maximum: 0, exclusiveMaximum: false }), 0, 1],
    ["nullable", field({ ...number, nullable: true }), null, "x"],
    ["a nullable reference", field({ $ref: "#/$defs/n", nullable: true }, { $defs: { n: number } }), null, "x"],
    ["a bundled $id", field({ $ref: "n" }, { $id: "https://a.test/s", $defs: { n: { $id: "n", ...number } } }), 1, "x"],
    ["a draft-07 anchor", field({ $ref: "#n" }, { ...DRAFT_7, definitions: { n: { $id: "#n", ...number } } }), 1, "x"],
    ["a needless escape", field({ pattern: "^\\d{3}\\-\\d{4}$" }), "555-0100", "5550100"],
    ["a dash beside a class", field({ pattern: "^[\\w-.]+$" }), "a-b.c", "a b"],
    ["an escape in a key", field({ patternProperties: { "^x\\-": number } }), { "x-a": 1 }, { "x-a": "" }],
    ["a name that looks like code", field(object({ [odd]: { const: odd } })), { [odd]: odd }, { [odd]: 1 }],
    ["a long enum", field({ enum: Array.from({ length: 50_000 }, (_each, index) => index) }), 49_999, -1],
    ["a format", field({ format: "date" }), "2026-02-28", "2026-02-30"],
    ["an unknown format", field({ type: "string", format: "colour" }), "red", 1],
  ])("%s", async (_what, schema, good, bad) => {
    expect(await received(schema, { a: good })).toEqual({ a: good });
    await expect(received(schema, { a: bad })).rejects.toThrow("Invalid arguments for run: a");
  });

  test("a $ref at the root and what stands beside it both hold, and are both listed", async () => {
    const base = object({ amount: { ...number, maximum: 100 } }, { required: ["amount"] });
    const input = { $ref: "#/$defs/base", properties: { note: {} }, required: ["note"], $defs: { base } };
    expect(await received(input, { amount: 1, note: "" })).toEqual({ amount: 1, note: "" });
    await expect(received(input, { amount: 1e9, note: "" })).rejects.toThrow("amount: must be <= 100");
    await expect(received(input, { amount: 1 })).rejects.toThrow("note");
    const [{ inputSchema }] = await clientOfTool({ input }, () => "").list("tools");
    expect(inputSchema).toMatchObject({ properties: { ...base.properties, note: {} }, required: ["amount", "note"] });
  });

  test.each([
    ["a closed object", object({}, { additionalProperties: false }), { b: 1 }, "b: is not allowed"],
    ["unevaluated keys", { allOf: [field({})], unevaluatedProperties: false }, { a: 1, b: 1 }, "b: is not allowed"],
    ["an enum", field({ enum: ["x", "y"] }), { a: 1 }, 'a: must be one of ["x","y"]'],
    ["the branch that was meant", field(nullable(field(number))), { a: { a: "x" } }, "a.a: must be number"],
    ["two matches", field({ oneOf: [number, {}] }), { a: 1 }, "a: must match only one"],
  ])("a fault is named for %s", (_what, schema, sent, message) =>
    expect(received(schema, sent)).rejects.toThrow(message),
  );

  test("they work where eval is forbidden", () => {
    const script = `
      const { received } = await import(${JSON.stringify(new URL("support.js", import.meta.url))});
      const schema = { type: "object", properties: { a: { $ref: "#" }, b: { type: "number", default: 1 } } };
      const fault = await received(schema, { a: { b: [] } }).catch((error) => error.message);
      console.log(JSON.stringify([await received(schema, { a: {} }), fault]));`;
    const flags = ["--disallow-code-generation-from-strings", "--input-type=module", "--eval"];
    const printed = JSON.parse(execFileSync(process.execPath, [...flags, script]));
    expect(printed).toEqual([{ a: { b: 1 }, b: 1 }, expect.stringContaining("a.b: must be number")]);
  });
});

describe.each([
  ["input", compileInput],
  ["output", compileOutput],
])("an %s schema", (_side, compile) => {
  test("is compiled once", () => {
    const schema = z.object({});
    expect(compile(schema)).toBe(compile(schema));
    expect(compile(object({ a: number }))).toBe(compile(object({ a: number })));
  });

  test("is forgotten once megabytes of others have come", () => {
    const first = compile(object({ a: number }));
    for (const letter of "abc") compile(object({}, { description: letter.repeat(1_000_000) }));
    expect(compile(object({ a: number }))).not.toBe(first);
  });

  test("that is changed later stays as it was", async () => {
    const schema = object({ changed: { type: "number" } });
    const { json, validate } = compile(schema);
    schema.properties.changed.type = "string";
    expect(json).toEqual(object({ changed: number }));
    expect(await validate({ changed: 1 })).toEqual({ value: { changed: 1 } });
    expect(await compile(schema).validate({ changed: 1 })).toHaveProperty("issues");
  });
});
