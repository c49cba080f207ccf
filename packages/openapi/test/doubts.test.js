// A document that contradicts itself is left for the API to judge.
import { expect, test } from "vitest";
import { clientOf, documentOf, ref, startApi, textOf } from "./api.js";

const api = await startApi();
const one = (operation, schemas) =>
  clientOf({ document: documentOf({ "/x": { post: operation } }, { components: { schemas } }), baseUrl: api.url });

test.each([
  { minimum: "few" },
  { minimum: "" },
  { maximum: true },
  { maxLength: [1] },
  { exclusiveMinimum: "x" },
  { prefixItems: {} },
  { propertyNames: [] },
  { additionalProperties: [] },
])("a keyword that means nothing is ignored: %j", async (keyword) => {
  const { call } = await one({ parameters: [{ name: "a", in: "query", schema: { type: "integer", ...keyword } }] });
  await call("post_x", { a: -1 });
  expect(api.requests).toMatchObject([{ url: "/x?a=-1" }]);
});

test("an example of a parameter is taken", async () => {
  const parameters = [
    { name: "a", in: "query", example: "A1", schema: { type: "string", pattern: "^[a-z]+$" } },
    { name: "n", in: "query", schema: { type: "integer", minimum: 0, exclusiveMinimum: true, default: 0 } },
  ];
  await (await one({ parameters })).call("post_x", { a: "A1", n: 0 });
  expect(api.requests).toMatchObject([{ url: "/x?a=A1&n=0" }]);
});

test.each(["body", "definition"])("an example of a %s loosens only the nested rules that it breaks", async (owner) => {
  const line = { code: "long", unit: "box", count: 1, note: "a" };
  const Line = {
    properties: {
      code: { type: "string", maxLength: 2 },
      unit: { type: "string", enum: ["kg"] },
      count: { type: "integer", maximum: 9 },
      price: { type: "number" },
    },
    required: ["code", "price"],
    additionalProperties: false,
    example: owner === "definition" ? line : undefined,
  };
  const schema = { properties: { lines: { type: "array", items: ref("Line") } } };
  const example = owner === "body" ? { lines: [line] } : undefined;
  const { call } = await one({ requestBody: { content: { "application/json": { schema, example } } } }, { Line });
  await call("post_x", { lines: [line] });
  expect(textOf(await call("post_x", { lines: [{ ...line, count: 10, unit: "bag" }] }))).toMatch(/unit.*count/s);
  expect(api.requests.map(({ body }) => JSON.parse(body))).toEqual([{ lines: [line] }]);
});

test("an example of an optional object is taken, and no example keeps a bound value out", async () => {
  const Own = { properties: { kind: { enum: ["own"] }, tenantId: { type: "string" } }, example: { kind: "mine" } };
  const schema = {
    properties: { a: { oneOf: [ref("Own"), { required: ["b"] }] }, c: { properties: { d: { enum: ["x"] } } } },
  };
  const requestBody = { content: { "application/json": { schema, example: { c: { d: "y" } } } } };
  const document = documentOf({ "/x": { post: { requestBody } } }, { components: { schemas: { Own } } });
  await (await clientOf({ document, baseUrl: api.url })).call("post_x", { c: { d: "y" } });
  const bound = await clientOf({ document, baseUrl: api.url, bind: { tenantId: () => "42" } });
  expect((await bound.call("post_x", { a: { kind: "mine" } })).isError).toBe(true);
  expect(api.requests.map(({ body }) => String(body))).toEqual(['{"c":{"d":"y"}}']);
});
