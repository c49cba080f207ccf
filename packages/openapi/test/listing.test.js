// The model is told what the document says, in about the space that the document takes.
import { expect, test } from "vitest";
import { clientOf, documentOf, jsonBody, ref, startApi } from "./api.js";

const api = await startApi();
const string = { type: "string" };
const one = (operation, components) =>
  clientOf({
    document: documentOf({ "/x": { post: { operationId: "op", ...operation } } }, { components }),
    baseUrl: api.url,
  });
const fieldsOf = (prefix, count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `${prefix}${n}`,
      { ...string, description: `Field ${n} of ${prefix}, at length` },
    ]),
  );
const NAMES = [..."ABCDEFG"];

test("examples, real names and hints", async () => {
  const parameters = [
    { name: "filter[day]", in: "query", example: "2027-01-02", schema: { ...string, format: "date" } },
    {
      name: "q",
      in: "query",
      examples: { a: { value: "x AND y" }, b: { $ref: "#/components/examples/b" } },
      schema: string,
    },
  ];
  const schema = {
    properties: {
      q: { ...string, examples: ["z"] },
      n: {
        oneOf: [
          { const: 1, title: "Low" },
          { const: 2, title: "High" },
        ],
      },
    },
  };
  const requestBody = { content: { "application/json": { schema, example: '{ "n": 1 }' } } };
  const { tools } = await one({ parameters, requestBody }, { examples: { b: { value: "w" } } });
  expect((await tools())[0]).toMatchObject({
    description: 'POST /x\nExample of the body: {"n":1}',
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
    inputSchema: {
      properties: {
        filter_day: { description: 'The API calls it "filter[day]".\nFormat: date.\nExample: "2027-01-02"' },
        q: { description: 'Example: "x AND y", "w"' },
        body_q: { description: 'The API calls it "q", in the body.\nExample: "z"' },
        n: { type: "number", description: "1: Low\n2: High\nMust be 1 or 2." },
      },
    },
  });
});

test.each([
  [
    "refer to each other",
    (name) => ({
      properties: { ...fieldsOf(name, 15), ...Object.fromEntries(NAMES.map((each) => [each, ref(each)])) },
    }),
  ],
  ["extend one base", (name) => ({ allOf: [ref("Base"), { properties: fieldsOf(name, 1) }] })],
])("records that %s are each listed once, and checked everywhere", async (_, recordOf) => {
  const schemas = {
    ...Object.fromEntries(NAMES.map((name) => [name, recordOf(name)])),
    Base: { properties: fieldsOf("base", 60) },
  };
  const properties = { ...Object.fromEntries(NAMES.map((name) => [name, ref(name)])), again: ref("G") };
  const { tools, call, log } = await one({ requestBody: jsonBody({ properties }) }, { schemas });
  const listed = JSON.stringify(await tools());
  expect(listed.length).toBeLessThan(JSON.stringify(schemas).length * 1.7);
  for (const name of NAMES) expect(listed).toContain(`Field 0 of ${name}`);
  expect([(await call("op", { again: { G0: [] } })).isError, log]).toEqual([true, []]);
});

test("a later use of a long definition points to the first", async () => {
  const properties = { lines: { type: "array", items: { properties: { to: ref("Party") } } }, from: ref("Party") };
  const { tools } = await one(
    { requestBody: jsonBody({ properties }) },
    { schemas: { Party: { properties: fieldsOf("p", 40) } } },
  );
  const { lines, from } = (await tools())[0].inputSchema.properties;
  expect(Object.keys(from.properties)).toHaveLength(40);
  expect(lines.items.properties.to).toEqual({ type: "object", description: 'Has the same form as "from".' });
});

test("a list too large for a model is warned of once", async () => {
  const post = (operationId, count) => ({
    post: { operationId, requestBody: jsonBody({ properties: fieldsOf("f", count) }) },
  });
  const document = documentOf({ "/a": post("small", 1), "/b": post("huge", 3000) });
  const { tools, log } = await clientOf({ document, baseUrl: api.url });
  await tools();
  expect(log).toEqual([expect.stringMatching(/2 tools.*largest are huge \([\d,]+\), small.*tags, methods or filter/)]);
  const narrowed = await clientOf({ document, baseUrl: api.url, filter: ({ name }) => name === "small" });
  expect([(await narrowed.tools()).length, narrowed.log]).toEqual([1, []]);
});
