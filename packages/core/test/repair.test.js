import { type } from "arktype";
import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import * as z from "zod";
import { createModule, portableSchema, testClient } from "../dist/index.js";
import { makeServer, object, received, valibot } from "./support.js";

const got = async (field, a) => (await received(z.object({ a: field, n: z.int() }), { a, n: "1" })).a;
const byKind = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal(1), id: z.int(), tag: z.string().optional() }),
  z.object({ kind: z.literal(2), id: z.string(), tag: z.string().nullable() }),
]);
const strictKinds = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("a"), x: z.int() }),
  z.strictObject({ kind: z.literal("b"), y: z.int(), on: z.boolean(), text: z.string() }),
]);

test.each([
  ["5", "5", z.union([z.number(), z.string()])],
  ["[1]", "[1]", z.any()],
  ["null", null, z.number().nullable()],
  ["1.50", 1.5, z.number()],
  ["", undefined, z.iso.date().optional()],
  ["", undefined, z.iso.datetime().nullish()],
  ["", undefined, z.iso.datetime({ local: true }).optional()],
  ["", undefined, z.iso.time().optional()],
  [null, 10, z.int().default(10)],
  [["1", "1"], [1, "1"], z.tuple([z.int(), z.string()])],
  [{ x: "[true]" }, { x: [true] }, z.record(z.string(), z.array(z.boolean()))],
  [{ kind: "1", id: "7", tag: null }, { kind: 1, id: 7 }, byKind],
  [{ kind: "2", id: "7", tag: null }, { kind: 2, id: "7", tag: null }, byKind],
  [{ x: "1", y: "true" }, { x: 1, y: true }, z.object({ x: z.int() }).and(z.object({ y: z.boolean() }))],
  ["5", 5, z.union([z.uuid(), z.int()])],
  ['["2020-01-02"]', ["2020-01-02"], z.union([z.iso.date(), z.array(z.iso.date())])],
  ["5", 5, z.union([z.string().regex(/^[a-z]+$/), z.int()])],
  [" 5", "5", z.union([z.string().trim().regex(/^\d+$/), z.int()])],
  [{ kind: "a", x: "1", y: null, on: "" }, { kind: "a", x: 1 }, strictKinds],
  [
    { id: "1", v: "5", name: null },
    { id: 1, v: 5 },
    z.union([z.object({ name: z.string(), v: z.string() }), z.object({ id: z.int(), v: z.int() })]),
  ],
  ["2", 2, z.int().refine(async (n) => n > 1)],
])("%j is read as %j (%#)", async (sent, expected, field) => {
  expect(await got(field, sent)).toEqual(expected);
});

test.each([
  ["9007199254740993", z.number()],
  ["[9007199254740993]", z.array(z.number())],
  ["1e-999", z.number()],
  ["1", z.boolean()],
  ["x", z.int().meta({ $ref: "https://a.test/elsewhere" })],
  [5, z.string()],
  ["", z.email().optional()],
  [
    "",
    z
      .string()
      .regex(/^[\d-]{8,}$/)
      .optional(),
  ],
  ["", z.int()],
  [{ kind: "a", x: 1, text: "" }, strictKinds],
  [{ kind: "a", x: 1, y: 2 }, strictKinds],
  [{ id: null }, z.union([z.strictObject({ id: z.int() }), z.strictObject({})])],
  [[1, null], z.array(z.int().optional())],
  [{ x: null }, z.record(z.string(), z.int())],
])("%j is refused (%#)", (sent, field) => expect(got(field, sent)).rejects.toThrow(/: a\b/));

test.each([
  ["ArkType", type({ "a?": "string.date.iso" })],
  ["Valibot", valibot(v.object({ a: v.optional(v.pipe(v.string(), v.isoDateTime())) }))],
])("%s: a blank date is dropped", async (_library, input) => {
  expect(await received(input, { a: "" })).toEqual({});
});

test.each([
  [{}, false],
  [{ readOnlyHint: false }, false],
  [{ idempotentHint: true }, false],
  [{ readOnlyHint: true, destructiveHint: true }, false],
  [{ readOnlyHint: true }, true],
  [{ destructiveHint: false }, true],
])("with the annotations %j, whether a blank is dropped is %j", async (annotations, isDropped) => {
  const input = z.object({ where: z.array(z.object({ status: z.enum(["done"]).optional() })) });
  const got = received(input, { where: [{ status: "" }] }, { annotations });
  if (isDropped) expect(await got).toEqual({ where: [{}] });
  else await expect(got).rejects.toThrow("where.0.status: is blank. If you mean no value, leave the field out");
});

const when = (condition, yes, no) =>
  JSON.parse(JSON.stringify({ if: condition, yes, else: no }).replace('"yes":', '"then":'));
const integerN = object({ n: { type: "integer" } });
const byFlag = when(object({ on: { const: true } }, { required: ["on"] }), integerN, object({ n: { type: "string" } }));

test.each([
  [byFlag, { on: "true", n: "1" }, { on: true, n: 1 }],
  [byFlag, { on: "false", n: "1" }, { on: false, n: "1" }],
  [
    { allOf: [when({ required: ["on"] }, {}, when({ required: ["size"] }, integerN))] },
    { on: null, size: 1, n: "1" },
    { size: 1, n: 1 },
  ],
  [when(object({ size: { minimum: 5 } }), integerN), { size: "1", n: "1" }, { size: 1, n: "1" }],
  [{ dependentSchemas: { size: integerN } }, { size: 1, n: "1" }, { size: 1, n: 1 }],
  [{ dependentSchemas: { size: integerN } }, { on: "true", size: null, n: "1" }, { on: true, n: "1" }],
])("a condition is followed where its outcome is sure (%#)", async (condition, sent, expected) => {
  const input = object({ on: { type: "boolean" }, size: { type: "integer" } }, condition);
  expect(await received(input, sent)).toEqual(expected);
});

test("a key named __proto__ stays data", async () => {
  const input = object({}, { additionalProperties: { type: "object" } });
  const args = await received(input, JSON.parse('{"__proto__":"{\\"admin\\":true}"}'));
  expect([args.admin, Object.keys(args)]).toEqual([undefined, ["__proto__"]]);
});

test("a recursive union that nothing tells apart is repaired in one pass", async () => {
  const branch = (name) => z.object({ next: z.lazy(() => node).optional(), n: z.int(), [name]: z.int().optional() });
  const node = z.union([branch("a"), branch("b"), branch("c")]);
  const chain = (n) => Array.from({ length: 100 }).reduce((next) => ({ next, n }), { n });
  expect(await got(node, chain("1"))).toEqual(chain(1));
});

test("any JSON that a client turns into text is read back as it was", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.jsonValue({ stringUnit: "binary" })), async (value) => {
      const text = JSON.stringify(value);
      expect(JSON.stringify(await got(z.array(z.unknown()), text))).toBe(text);
    }),
    { seed: 13, numRuns: 100 },
  ));

test("a wrapped raw schema is enforced whole under a prefix too", async () => {
  const [server, module] = [makeServer(), createModule()];
  module.tool("run", { input: portableSchema(object({ a: { not: { const: 1 } } })) }, () => "ran");
  server.include(module, { prefix: "m_" });
  await expect(testClient(server).call("m_run", { a: 1 })).rejects.toThrow("must not match");
});
