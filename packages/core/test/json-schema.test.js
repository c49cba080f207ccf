import { describe, expect, test } from "vitest";
import { compileInput } from "../src/schema/compile.ts";
import { delivered, object, received } from "./support.js";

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
    await expect(received(object({ "a/b~c%": number }), { "a/b~c%": "" })).rejects.toThrow("run: a/b~c%: ");
  });

  test("a key with a lone surrogate is the caller's fault", async () => {
    const schema = object({}, { additionalProperties: number });
    await expect(received(schema, { "\ud800": 1 })).rejects.toThrow(
      "Invalid arguments for run: A key is not well-formed",
    );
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
    const counted = (target) =>
      typeof target === "object"
        ? new Proxy(target, { get: (_target, key) => ++reads && counted(target[key]) })
        : target;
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
