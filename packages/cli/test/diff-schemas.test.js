import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { diffSchemas } from "../dist/diff/schemas.js";

const gravest = (changes) =>
  ["breaking", "review", "safe"].find((each) => changes.some(({ severity }) => severity === each));
const object = (properties, more) => ({ type: "object", properties, ...more });
const json = (schema) => (schema instanceof z.ZodType ? z.toJSONSchema(schema, { io: "input" }) : schema);
const nested = (schema) => object({ rows: { type: "array", items: object({ x: json(schema) }) } });
const shape = (kind, more) => z.object({ kind: z.literal(kind), ...more });
const either = (...shapes) => z.discriminatedUnion("kind", shapes);

test.each([
  ["a larger maximum", z.number().max(5), z.number().max(9), "safe", "breaking"],
  ["an exclusive minimum", z.number().min(0), z.number().gt(0), "breaking", "safe"],
  ["the same bound on integers", z.int().min(1), z.int().gt(0), "safe", "safe"],
  ["number for integer", z.int(), z.number(), "safe", "breaking"],
  ["another type", z.string(), z.number(), "breaking", "breaking"],
  ["a new value", z.enum(["a", "b"]), z.enum(["a", "b", "c"]), "safe", "breaking"],
  ["any text for a list", z.enum(["a"]), z.string().max(3), "safe", "breaking"],
  ["null as well", z.string(), z.string().nullable(), "safe", "breaking"],
  ["a union written as types", z.string().nullable(), { type: ["null", "string"] }, "safe", "safe"],
  ["a first pattern", z.string(), z.string().regex(/^a/), "breaking", "safe"],
  ["another pattern", z.string().regex(/^a/), z.string().regex(/^[ab]/), "review", "review"],
  ["a description", z.string().describe("A"), z.string().describe("B"), "review", "review"],
  ["a default", z.int().default(1), z.int().default(2), "review", "review"],
  ["a new optional property", shape("a"), shape("a", { n: z.int().describe("N").optional() }), "safe", "safe"],
  ["a new required property", shape("a"), shape("a", { n: z.int() }), "breaking", "safe"],
  ["a removed optional property", shape("a", { n: z.int().optional() }), shape("a"), "breaking", "review"],
  ["a removed required property", shape("a", { n: z.int() }), shape("a"), "breaking", "breaking"],
  [
    "a new property of a closed object",
    z.strictObject({}),
    z.strictObject({ n: z.int().optional() }),
    "safe",
    "breaking",
  ],
  ["a closed object", z.object({}), z.strictObject({}), "review", "safe"],
  ["a record's values", z.record(z.string(), z.number()), z.record(z.string(), z.int()), "breaking", "safe"],
  ["a tuple's item", z.tuple([z.int(), z.int()]), z.tuple([z.int(), z.number()]), "safe", "breaking"],
  ["a new alternative", either(shape("a"), shape("b")), either(shape("c"), shape("b"), shape("a")), "safe", "breaking"],
  [
    "one alternative",
    either(shape("a"), shape("b")),
    either(shape("a"), shape("b", { n: z.int() })),
    "breaking",
    "safe",
  ],
  [
    "oneOf that may overlap",
    { oneOf: [{ type: "string" }] },
    { oneOf: [{ type: "string" }, { minLength: 2 }] },
    "review",
    "breaking",
  ],
  ["another negation", { not: { minimum: 1 } }, { not: { minimum: 2 } }, "review", "review"],
  ["a reference to elsewhere", { $ref: "a.json" }, { $ref: "b.json" }, "review", "review"],
])("%s, deep in a schema", (_name, before, after, asInput, asOutput) => {
  const judge = (side) => gravest(diffSchemas(nested(before), nested(after), side));
  expect([judge("input"), judge("output")]).toEqual([asInput, asOutput]);
});

test("a new property of a closed output says why it breaks", () => {
  const [before, after] = [{}, { total: z.int() }].map((fields) => z.toJSONSchema(z.object(fields)));
  expect(diffSchemas(before, after, "output")).toEqual([
    { severity: "breaking", path: "output.total", message: expect.stringMatching(/^added.*forbids other properties/) },
  ]);
});

test("a recursive schema is followed, whatever its definitions are called", () => {
  const tree = (name, maxLength) => {
    const self = { $ref: `#/$defs/${name}` };
    const node = object({ label: { type: "string", maxLength }, children: { type: "array", items: self } });
    return object({ root: self }, { $defs: { [name]: node } });
  };
  expect(gravest(diffSchemas(tree("A", 9), tree("B", 9), "input"))).toBe("safe");
  expect(diffSchemas(tree("A", 9), tree("B", 5), "input")).toContainEqual({
    severity: "breaking",
    path: "input.root.label",
    message: "maxLength was 9, and is now 5",
  });
});

test("definitions that each use the next twice are compared once each, and too many alternatives are worth a look", () => {
  const doubling = (last) => {
    const next = (index) => ({ $ref: `#/$defs/${index + 1}` });
    const levels = Array.from({ length: 40 }, (_, index) => object({ a: next(index), b: next(index) }));
    return { ...next(-1), $defs: { ...[...levels, last] } };
  };
  expect(gravest(diffSchemas(doubling({ type: "number" }), doubling({ type: "integer" }), "input"))).toBe("breaking");
  const choices = (most) => ({
    allOf: Array.from({ length: 40 }, (_, index) => ({ anyOf: [{ minimum: index }, { maximum: most }] })),
  });
  expect(diffSchemas(choices(1), choices(2), "input")).toMatchObject([{ severity: "review" }]);
});

const KEYS = ["a", "b", "c"];
const SCALARS = [null, true, false, -1, 0, 0.5, 1, 1.5, 2, 3, 4, "", "a", "b", "ab", "ba", "abc"];
const scalar = fc.constantFrom(...SCALARS);
const count = fc.integer({ min: 0, max: 3 });
const key = fc.constantFrom(...KEYS);
const some = (fields) =>
  fc.record(fields, { requiredKeys: ["type"] }).chain((all) =>
    fc
      .subarray(
        Object.keys(all).filter((name) => name !== "type"),
        { maxLength: Math.min(2, Object.keys(all).length - 1) },
      )
      .map((names) => Object.fromEntries(["type", ...names].map((name) => [name, all[name]]))),
  );

const leaf = fc.oneof(
  some({
    type: fc.constantFrom("number", "integer"),
    minimum: count,
    maximum: count,
    exclusiveMinimum: count,
    exclusiveMaximum: count,
    multipleOf: fc.constantFrom(0.5, 1, 2),
  }),
  some({ type: fc.constant("string"), minLength: count, maxLength: count, pattern: fc.constantFrom("^a", "b$") }),
  fc.record({ type: fc.subarray(["null", "boolean", "string", "number", "array"], { minLength: 1 }) }),
  fc.record({ enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 3 }) }),
  fc.record({ const: fc.oneof(scalar, fc.constantFrom([], [1], { a: 1 })) }),
  fc.constantFrom({}, true, false),
);

function schemaOf(depth, isMember) {
  if (depth === 0) return isMember ? fc.oneof({ arbitrary: leaf, weight: 6 }, fc.constant({ $ref: "#" })) : leaf;
  const [part, member] = [schemaOf(depth - 1, false), schemaOf(depth - 1, true)];
  const parts = fc.array(part, { minLength: 1, maxLength: 3 });
  const others = some({
    type: fc.constant("object"),
    required: fc.subarray(KEYS),
    additionalProperties: member,
    patternProperties: fc.dictionary(fc.constantFrom("^a", "[bc]"), member),
    minProperties: count,
    maxProperties: count,
    propertyNames: fc.record({ enum: fc.subarray(KEYS, { minLength: 1 }) }),
    dependentRequired: fc.dictionary(key, fc.subarray(KEYS)),
  });
  const objects = fc.tuple(others, fc.dictionary(key, member)).map(([rest, properties]) => ({ ...rest, properties }));
  return fc.oneof(
    leaf,
    objects,
    objects,
    some({
      type: fc.constant("array"),
      items: member,
      prefixItems: fc.array(member, { minLength: 1, maxLength: 2 }),
      minItems: count,
      maxItems: count,
      uniqueItems: fc.boolean(),
      contains: leaf,
    }),
    fc.tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), parts).map(([keyword, list]) => ({ [keyword]: list })),
    fc.oneof(
      fc.record({ not: part }),
      fc
        .tuple(leaf, part, part)
        .map((all) => Object.fromEntries(["if", "then", "else"].map((name, index) => [name, all[index]]))),
    ),
  );
}

const mapParts = (schema, map) => {
  const mapValues = (record) => Object.fromEntries(Object.entries(record).map(([name, part]) => [name, map(part)]));
  return Object.fromEntries(
    Object.entries(schema).map(([keyword, held]) => {
      if (/^(p|patternP)roperties$/.test(keyword)) return [keyword, mapValues(held)];
      if (/^(...Of|prefixItems)$/.test(keyword)) return [keyword, held.map(map)];
      return [keyword, /^(items|additionalProperties|then|else)$/.test(keyword) ? map(held) : held];
    }),
  );
};

/** Replaces one part of a schema, merges another into it, joins it with another, or drops one of its keywords. */
function edited(schema, [place, how, other]) {
  const parts = [];
  const collect = (part) => typeof part === "object" && parts.push(part) && mapParts(part, collect);
  collect(schema);
  const target = parts[place % parts.length];
  const edit = (part) => {
    if (typeof part !== "object") return part;
    if (part !== target) return mapParts(part, edit);
    const fewer = Object.fromEntries(Object.entries(part).filter((_, index, all) => index !== place % all.length));
    const merged = { ...other, ...part, ...(other.type === part.type && other) };
    return [other, merged, merged, fewer, fewer, { anyOf: [other, part] }, { oneOf: [part, other] }][how];
  };
  return edit(schema);
}

/** Makes the schema that takes an object only if it has no undeclared key. */
function declaredOnly(schema) {
  if (typeof schema !== "object") return schema;
  const { oneOf, ...closed } = mapParts(schema, declaredOnly);
  if (oneOf) closed.allOf = [...(closed.allOf ?? []), { anyOf: oneOf }];
  const { additionalProperties = true } = schema;
  const isOpen = additionalProperties === true || JSON.stringify(additionalProperties) === "{}";
  if (schema.type !== "object" || !isOpen) return closed;
  const required = Object.fromEntries((schema.required ?? []).map((name) => [name, true]));
  return { ...closed, properties: { ...required, ...closed.properties }, additionalProperties: false };
}

const containersOf = (member) =>
  fc.oneof(fc.array(member, { maxLength: 3 }), fc.dictionary(key, member, { noNullPrototype: true }));
const VALUES = [
  ...SCALARS,
  ...fc.sample(containersOf(fc.oneof(scalar, scalar, containersOf(scalar))), { seed: 30, numRuns: 1500 }),
];

test("a new input that is not flagged takes every value that the old one took, undeclared keys aside", () => {
  const ajv = new Ajv({ strict: false, validateSchema: false, code: { optimize: false } });
  const edits = fc.array(fc.tuple(fc.nat(50), fc.nat(6), schemaOf(1, false)), { minLength: 1, maxLength: 2 });
  const seen = { safe: 0, review: 0, breaking: 0, values: 0 };
  const property = fc.property(schemaOf(2, false), edits, (drawn, changes) => {
    const old = JSON.parse(JSON.stringify(drawn));
    const now = changes.reduce(edited, old);
    if (JSON.stringify(old) === JSON.stringify(now)) return;
    // Beside `prefixItems`, Ajv lets an empty list satisfy `contains`.
    if (["prefixItems", "contains"].every((keyword) => JSON.stringify([old, now]).includes(keyword))) return;
    // An output must narrow, so the same pair in reverse makes the same promise.
    const verdicts = [gravest(diffSchemas(old, now, "input")), gravest(diffSchemas(now, old, "output"))];
    seen[verdicts[0]]++;
    if (!verdicts.includes("safe")) return;
    const [tookIt, isDeclared, takesIt] = [old, declaredOnly(old), now].map((schema) => ajv.compile(schema));
    const taken = VALUES.filter((value) => tookIt(value) && isDeclared(value));
    seen.values += taken.length;
    expect(
      taken.find((value) => !takesIt(value)),
      JSON.stringify({ old, now }),
    ).toBeUndefined();
  });
  fc.assert(property, { seed: 30, numRuns: 1000, endOnFailure: true });
  expect(Math.min(seen.safe, seen.breaking)).toBeGreaterThan(100);
  expect(seen.values).toBeGreaterThan(10_000);
});

const small = fc.constantFrom({}, false, { type: "string" }, { type: "number" }, { type: "integer" });
const optionally = (type, fields) => fc.record({ type, ...fields }, { requiredKeys: ["type"] });

test.each([
  [
    "numbers",
    fc
      .tuple(
        fc.constantFrom("number", "integer"),
        fc.constantFrom("minimum", "exclusiveMinimum", "multipleOf"),
        fc.constantFrom(0.5, 1),
      )
      .map(([type, keyword, value]) => ({ type, [keyword]: value })),
  ],
  [
    "objects",
    optionally(fc.constant("object"), {
      properties: fc.dictionary(key, small, { maxKeys: 1 }),
      additionalProperties: small,
      required: fc.subarray(["a"]),
    }),
  ],
  ["arrays", optionally(fc.constant("array"), { prefixItems: fc.tuple(small), items: small, maxItems: count })],
])("the same holds for every pair of some small schemas of %s, which often differ in one detail", (_name, family) => {
  const ajv = new Ajv({ strict: false, validateSchema: false });
  const schemas = JSON.parse(JSON.stringify(fc.sample(family, { seed: 30, numRuns: 40 })));
  const takenBy = (schema) => {
    const validate = ajv.compile(schema);
    return VALUES.filter((value) => validate(value));
  };
  const all = schemas.map((schema) => ({
    schema,
    declared: takenBy(declaredOnly(schema)),
    taken: new Set(takenBy(schema)),
  }));
  const pairs = all.flatMap((old) => all.filter((now) => now !== old).map((now) => [old, now]));
  const safe = pairs.filter(([old, now]) => gravest(diffSchemas(old.schema, now.schema, "input")) === "safe");
  const wrong = safe.filter(([old, now]) => !old.declared.every((value) => now.taken.has(value)));
  expect(wrong.map((pair) => pair.map(({ schema }) => schema))).toEqual([]);
  expect(safe.length).toBeGreaterThan(100);
});
