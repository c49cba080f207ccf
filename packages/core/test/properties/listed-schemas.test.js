import { KEYWORDS } from "@tripod-mcp/schema";
import { type } from "arktype";
import fc from "fast-check";
import { Compile } from "typebox/schema";
import * as v from "valibot";
import { expect, test } from "vitest";
import * as z from "zod";
import { portableSchema, testClient, toolFindings } from "../../dist/index.js";
import { makeServer, object, valibot } from "../support.js";

async function listed(input) {
  const server = makeServer();
  server.tool("run", { input }, () => "");
  return (await testClient(server).request("tools/list")).tools[0];
}

const leaf = (schema, ...values) => fc.constant({ schema, values: fc.constantFrom(...values) });
const tree = z.object({
  n: z.int(),
  get kids() {
    return z.array(tree).optional();
  },
});

/** A Zod schema, with values that mostly fit it. */
const { field } = fc.letrec((tie) => {
  const pair = fc.tuple(tie("field"), tie("field"));
  const of = (make) => pair.map(([a, b]) => make(a, b));
  return {
    field: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        leaf(z.string().regex(/^ab$/i), "ab", "AB"),
        leaf(z.string().min(2).max(3), "ab", "🚀🚀", "🚀"),
        leaf(z.hostname(), "a.example"),
        leaf(z.url(), "https://a.example/b c"),
        leaf(z.int().gt(0.5).lt(3), 1, 2),
        leaf(z.number().positive().multipleOf(0.01), 0.07, 1),
        leaf(z.literal([1, "a", "", null, true]), 1, "a", "", null, true),
        leaf(z.enum(["a", "b"]), "a", "b"),
        leaf(z.any(), 1, [], {}),
        leaf(tree, { n: 1, kids: [{ n: 2, kids: [] }] }),
      ),
      of((a) => ({ schema: a.schema.nullable(), values: fc.option(a.values) })),
      of((a) => ({ schema: z.array(a.schema), values: fc.array(a.values, { maxLength: 2 }) })),
      of((a) => ({ schema: z.record(z.enum(["k"]), a.schema), values: fc.record({ k: a.values }) })),
      of((a, b) => ({ schema: z.tuple([a.schema, b.schema]), values: fc.tuple(a.values, b.values) })),
      of((a, b) => ({ schema: z.tuple([a.schema], b.schema), values: fc.tuple(a.values, b.values, b.values) })),
      of((a, b) => ({ schema: z.union([a.schema, b.schema]), values: fc.oneof(a.values, b.values) })),
      of((a, b) => ({ schema: z.xor([a.schema, b.schema]), values: fc.oneof(a.values, b.values) })),
      of((a, b) => ({
        schema: z.strictObject({ a: a.schema }).and(z.strictObject({ b: b.schema })),
        values: fc.record({ a: a.values, b: b.values }),
      })),
    ),
  };
});

test("a converted schema is listed with nothing that clients refuse, and takes whatever the server takes", async () => {
  let accepted = 0;
  const property = fc.asyncProperty(field, field, fc.nat(), async (a, b, seed) => {
    const input = z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("a"), shared: a.schema, own: b.schema }),
      z.object({ kind: z.literal("b"), shared: b.schema }),
    ]);
    const tool = await listed(input);
    expect(toolFindings(tool)).toEqual([]);
    const values = fc.oneof(
      fc.record({ kind: fc.constant("a"), shared: a.values, own: b.values }),
      fc.record({ kind: fc.constant("b"), shared: b.values }),
    );
    const validator = Compile(tool.inputSchema);
    for (const value of fc.sample(values, { seed, numRuns: 10 }).filter((each) => input.safeParse(each).success)) {
      accepted++;
      expect(validator.Check(value), JSON.stringify(value)).toBe(true);
    }
  });
  await fc.assert(property, { seed: 13, numRuns: 150 });
  expect(accepted).toBeGreaterThan(700);
});

test.each([
  ["Zod", z.object({ a: z.string().regex(/^ab$/i), b: z.string().regex(/^cd$/) })],
  ["ArkType", type({ a: /^ab$/i, b: /^cd$/ })],
  ["Valibot", valibot(v.object({ a: v.pipe(v.string(), v.regex(/^ab$/i)), b: v.pipe(v.string(), v.regex(/^cd$/)) }))],
])("%s: a pattern is not listed without its flags", async (_library, input) => {
  const { a, b } = (await listed(input)).inputSchema.properties;
  expect([a.pattern, b.pattern]).toEqual([undefined, "^cd$"]);
});

test("no metadata that registering takes can fail the list", async () => {
  const value = fc.constantFrom(5, "x", "#/%", "#", "array", null, true, [], [5], [null], {}, { a: 5 }, { a: null });
  const metadata = fc.dictionary(fc.constantFrom(...Object.keys(KEYWORDS)), value, { maxKeys: 6 });
  let registered = 0;
  const property = fc.asyncProperty(metadata, async (meta) => {
    const schema = z.object({ a: z.string().meta({ ...meta }), b: z.union([z.object({}).meta({ ...meta }), z.int()]) });
    const server = makeServer();
    try {
      server.tool("run", { input: schema, output: schema }, () => ({}));
    } catch {
      return;
    }
    registered++;
    const [tool] = (await testClient(server).request("tools/list")).tools;
    expect(Object.keys(tool.inputSchema.properties)).toEqual(["a", "b"]);
  });
  await fc.assert(property, { seed: 13, numRuns: 200 });
  expect(registered).toBeGreaterThan(100);
});

const plain = z.object({ a: z.int() });
const paged = z.object({ "page[size]": z.int() });
test.each([
  ["an object", paged],
  ["a union", z.union([z.object({ a: z.int() }), paged])],
  ["a union in a union", z.union([z.object({ a: z.int() }), z.union([z.object({ a: z.string() }), paged])])],
  ["an intersection", z.intersection(z.object({ a: z.int() }), paged)],
  ["an intersection of unions", z.intersection(z.union([plain, paged]), z.union([plain, z.object({})]))],
  ["a union of unions", z.union([z.union([plain, paged]), z.union([plain, z.object({})])])],
  ["a union of records", z.union([z.record(z.enum(["a"]), z.int()), z.record(z.enum(["page[size]"]), z.int())])],
  ["a schema with an id", paged.meta({ id: "Paged" })],
  ["a record with fixed keys", z.record(z.enum(["page[size]"]), z.int())],
  ["a raw schema", object({ "page[size]": { type: "integer" } })],
])("registering warns of an argument's name in %s", (_name, input) => {
  const entries = [];
  makeServer({ log: (entry) => entries.push(entry) }).tool("run", { input }, () => "");
  expect(entries.map(({ message }) => message)).toEqual([
    expect.stringContaining("/inputSchema/properties/page[size]"),
  ]);
});

test("references that multiply are written out only so far", () => {
  const $defs = { d0: { type: "string" } };
  for (let n = 1; n <= 30; n++)
    $defs[`d${n}`] = object({ a: { $ref: `#/$defs/d${n - 1}` }, b: { $ref: `#/$defs/d${n - 1}` } });
  const schema = portableSchema(object({ top: { $ref: "#/$defs/d30" } }, { $defs }));
  expect(schema.properties.top.properties.b.properties.b.type).toBe("object");
  expect(JSON.stringify(schema).length).toBeLessThan(100_000);
});

test("a union that holds itself is outlined by its types", async () => {
  const node = z.union([z.object({ left: z.lazy(() => node) }), z.object({ value: z.string() })]);
  const { anyOf } = (await listed(z.object({ tree: node }))).inputSchema.properties.tree;
  expect(anyOf[0].properties.left).toEqual({
    type: "object",
    description: 'Has the same form as the enclosing "tree".',
  });
});

test("a field that takes anything is listed with every type, unless another part gives it one", async () => {
  const { properties } = (await listed(z.object({ a: z.unknown().describe("Any") }))).inputSchema;
  expect(properties.a.description).toBe("Any");
  expect(
    properties.a.anyOf
      .map((branch) => branch.type)
      .sort()
      .join(),
  ).toBe("array,boolean,null,number,object,string");
  const parts = [object({ a: { type: "string" } }), object({ a: { description: "Text" } })];
  expect(portableSchema({ allOf: parts }).properties.a).toEqual({ type: "string", description: "Text" });
});
