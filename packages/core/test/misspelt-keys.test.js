import { repairerOf } from "@tripod-mcp/schema";
import { type } from "arktype";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { testClient } from "../dist/index.js";
import { makeServer, object, received, valibot } from "./support.js";

const flag = z.boolean().optional();
const options = z.object({ dryRun: flag });
const rawOptions = object({ dryRun: { type: "boolean" } });

describe.each([
  ["Zod", z.object({ dryRun: flag, steps: z.array(options.nullable()).optional() })],
  ["ArkType", type({ "dryRun?": "boolean", "steps?": type({ "dryRun?": "boolean" }).or("null").array() })],
  [
    "Valibot",
    valibot(
      v.object({
        dryRun: v.optional(v.boolean()),
        steps: v.optional(v.array(v.nullable(v.object({ dryRun: v.optional(v.boolean()) })))),
      }),
    ),
  ],
  ["raw", object({ dryRun: { type: "boolean" }, steps: { type: "array", items: { $ref: "#" } } })],
])("%s", (_library, input) => {
  test.each([
    [{ dry_run: true }, { dryRun: true }],
    [{ "DRY-RUN": "true" }, { dryRun: true }],
    [{ dryRun: null, dry_run: true }, { dryRun: true }],
    [{ Steps: [{}, { dry_run: true }] }, { steps: [{}, { dryRun: true }] }],
    [{ Steps: '[{"dry_run":"true"}]' }, { steps: [{ dryRun: true }] }],
  ])("%j is renamed", async (sent, expected) => expect(await received(input, sent)).toEqual(expected));

  test("other stray keys pass, as does a second spelling of a field that was sent", async () => {
    const sent = { dryRun: false, dry_run: true, reason: "x" };
    expect((await received(input, sent, { strictArguments: true })).dryRun).toBe(false);
  });

  test("strictArguments refuses it by name", () =>
    expect(received(input, { steps: [{ dry_run: true }] }, { strictArguments: true })).rejects.toThrow(
      'steps.0.dry_run: is not a field. Did you mean "dryRun"?',
    ));

  test.each([[{ dry_run: true, "dry-run": false }], [{ steps: '[{"dry_run":true,"dry-run":false}]' }]])(
    "two keys for one field are refused: %j",
    (sent) => expect(received(input, sent)).rejects.toThrow(/dry_run: is not a field.*dry-run: is not a field/),
  );
});

const kinds = z.discriminatedUnion("itemKind", [
  z.object({ itemKind: z.literal("a"), dryRun: flag }),
  z.object({ itemKind: z.literal("b"), dry_run: flag }),
]);
const ids = z.union([z.object({ id: z.int(), dryRun: flag }), z.object({ id: z.string(), dry_run: flag })]);

test.each([
  ["a discriminator", kinds, { item_kind: "a", dry_run: true }, { itemKind: "a", dryRun: true }],
  ["the branch that spells it so", kinds, { itemKind: "b", dry_run: true }, { itemKind: "b", dry_run: true }],
  ["branches that differ by a type", ids, { id: 1, dry_run: true }, { id: 1, dryRun: true }],
  ["the other such branch", ids, { id: "1", dry_run: true }, { id: "1", dry_run: true }],
  ["a key that selects a branch", z.union([z.object({ id: z.int() }), z.object({})]), { ID: 1 }, { id: 1 }],
  ["a loose object", options.loose(), { dry_run: true, more: 1 }, { dryRun: true, more: 1 }],
  ["a strict object", options.strict(), { dry_run: true }, { dryRun: true }],
  ["an intersection", options.and(z.object({ n: z.int() })), { dry_run: true, N: 1 }, { dryRun: true, n: 1 }],
  ["a tuple", z.tuple([z.int(), options]), [1, { dry_run: true }], [1, { dryRun: true }]],
  ["a record's values", z.record(z.string(), options), { dry_run: { dry_run: true } }, { dry_run: { dryRun: true } }],
  ["a typed catch-all", z.object({ PATH: z.string().optional() }).catchall(z.string()), { path: "" }, { path: "" }],
  ["free-form data", z.object({ dryRun: flag, data: z.any() }), { data: { dry_run: 1 } }, { data: { dry_run: 1 } }],
  ["metadata with a dead $ref", options.meta({ $ref: "https://a.test/x" }), { dry_run: true }, { dryRun: true }],
  ["__proto__", z.object({ proto: flag }), JSON.parse('{"__proto__":true}'), { proto: true }],
])("keys follow %s", async (_what, field, sent, expected) => {
  expect(await received(z.object({ a: field }), { a: sent })).toEqual({ a: expected });
});

test("a field that only a condition declares is found", async () => {
  const input = object({}, { if: object({ n: { minimum: 5 } }), else: object({ Options: rawOptions }) });
  expect(await received(input, { n: 1, options: { dry_run: true } })).toEqual({ n: 1, Options: { dryRun: true } });
});

test("a key that could stand for two fields is refused", () =>
  expect(received(z.object({ id: flag, _id: flag }), { ID: true })).rejects.toThrow(
    'ID: is not a field. Did you mean "id" or "_id"?',
  ));

test("renaming a key leaves the values of a valid call alone", async () => {
  const input = z.object({ dryRun: flag, n: z.preprocess((sent) => String(sent).length, z.int()) });
  expect(await received(input, { dry_run: true, n: "1.00" })).toEqual({ dryRun: true, n: 4 });
});

test("a prompt's arguments are renamed too", async () => {
  const server = makeServer();
  server.prompt("p", { input: options }, (args) => JSON.stringify(args));
  expect((await testClient(server).prompt("p", { dry_run: "true" })).messages[0].content.text).toBe('{"dryRun":true}');
});

test("a schema that another server lists is used as far as it can be read, and nothing given is changed", () => {
  const schema = object(
    {
      dryRun: { type: "boolean", required: true },
      name: { type: ["string", "integer"], pattern: "(?P<python>x)" },
      other: { $ref: "https://a.test/x", type: "any", properties: 5, anyOf: {} },
    },
    { $schema: "http://json-schema.org/draft-04/schema#" },
  );
  const args = { dry_run: "true", name: "5", other: { a: "1" } };
  const before = structuredClone([schema, args]);
  const { value, refusals } = repairerOf(schema).all(args, { maxDepth: 8, dropsBlanks: false });
  expect([value, refusals]).toEqual([{ dryRun: true, name: "5", other: { a: "1" } }, []]);
  expect([schema, args]).toEqual(before);
});
