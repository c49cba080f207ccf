// What the API would accept is sent.
import { expect, test } from "vitest";
import { clientOf, documentOf, jsonBody, ref, startApi, textOf } from "./api.js";

const api = await startApi();
const string = { type: "string" };
const integer = { type: "integer" };
const one = (operation, schemas) =>
  clientOf({
    document: documentOf({ "/x": { post: { operationId: "op", ...operation } } }, { components: { schemas } }),
    baseUrl: api.url,
  });
const taking = (schema, schemas) => one({ requestBody: jsonBody({ properties: { v: schema } }) }, schemas);
async function sent({ call, log }, args) {
  expect([textOf(await call("op", args)), log]).toEqual(["HTTP 204 No Content", []]);
  return String(api.requests.at(-1).body);
}

test.each([
  ["a time with no zone", { ...string, format: "time" }, "14:30:00"],
  ["a date and time with no zone", { ...string, format: "date-time" }, "2027-01-02T09:00:00"],
  ["a relative address", { ...string, format: "uri" }, "/a b"],
  ["Python's \\w", { ...string, pattern: "^[\\w.@+-]+$" }, "José"],
  ["Java's classes", { ...string, pattern: "^[a-z&&[^x]]\\p{Alpha}$" }, "ab"],
  ["a pattern in slashes", { ...string, pattern: "/^a$/i" }, "A"],
  ["a pattern that refuses its example", { ...string, pattern: "^a$", example: "b" }, "c"],
  ["a decimal step", { type: "number", multipleOf: 0.01 }, 1234567.89],
  ["bounds as text", { ...integer, minimum: "1", exclusiveMaximum: true }, 2],
  ["bounds that cross", { ...integer, minimum: 5, maximum: 1 }, 3],
  ["a default out of bounds", { ...integer, minimum: 1, default: 0 }, 0],
  ["a list's enum", { type: "array", enum: ["a", "b"] }, ["a"]],
  ["quoted numbers in an enum", { ...integer, enum: ["1", "2"] }, 1],
  ["names in an enum of numbers", { ...integer, enum: ["Red"] }, 0],
  ["an enum that lacks its default", { ...string, enum: ["a"], default: "b" }, "b"],
  ["null in an enum", { ...string, enum: ["a", null] }, null],
  ["another language's type", { type: "DateTime" }, "x"],
  ["a closed object with no fields", { type: "object", additionalProperties: false }, { a: 1 }],
  ["a required field with a default", { required: ["a"], properties: { a: { default: 1 } } }, {}],
  ["a condition on a format", { not: { format: "email" } }, "a"],
  [
    "closed parts of allOf",
    { allOf: ["a", "b"].map((name) => ({ properties: { [name]: string }, additionalProperties: false })) },
    { a: "", b: "" },
  ],
  [
    "a field that a subtype changes",
    { allOf: [{ properties: { a: string } }, { properties: { a: integer } }] },
    { a: 1 },
  ],
])("%s", async (_, schema, v) => {
  expect(await sent(await taking(schema), { v })).toBe(JSON.stringify({ v }));
});

test.each([
  [{ ...string, pattern: "^\\w+$" }, "a b", /pattern/],
  [{ ...string, enum: ["a"] }, "b", /one of/],
  [{ ...integer, maximum: 5 }, 6, /5/],
  [integer, "six", /must be integer/],
  [{ properties: { a: string }, additionalProperties: false }, { b: 1 }, /not allowed/],
])("what is plain is still checked: %j", async (schema, v, message) => {
  expect(textOf(await (await taking(schema)).call("op", { v }))).toMatch(message);
  expect(api.requests).toEqual([]);
});

const subtype = (properties) => ({ allOf: [ref("Pet"), { properties, required: Object.keys(properties) }] });
const discriminator = { propertyName: "kind", mapping: { dog: ref("Dog").$ref } };
const PETS = {
  Pet: { type: "object", properties: { kind: string }, required: ["kind"], additionalProperties: false, discriminator },
  Cat: subtype({ lives: integer }),
  Dog: subtype({ friend: ref("Pet") }),
};
const CAT = { kind: "Cat", lives: 9 };

test("a parent with a discriminator takes the fields of its subtypes", async () => {
  const client = await one({ requestBody: jsonBody(ref("Pet")) }, PETS);
  expect((await client.tools())[0].inputSchema.properties).toMatchObject({
    kind: { description: 'Subtypes: "Cat", "dog".' },
    lives: { type: "integer", description: 'Only with kind "Cat".' },
  });
  for (const pet of [CAT, { kind: "dog", friend: CAT }]) expect(JSON.parse(await sent(client, pet))).toEqual(pet);
});

test.each([
  ["its children", ["Cat", "Dog", "Fish"]],
  ["itself and its children", ["Pet", "Cat", "Dog", "Fish"]],
])("a parent that is oneOf %s", async (_, names) => {
  const schemas = { ...PETS, Pet: { ...PETS.Pet, oneOf: names.map(ref) }, Fish: { allOf: [ref("Pet")] } };
  const client = await taking(ref("Pet"), schemas);
  const v = { kind: "dog", friend: CAT };
  expect(JSON.parse(await sent(client, { v }))).toEqual({ v });
  expect(JSON.stringify(await client.tools())).toContain(String.raw`kind \"dog\"`);
  expect((await client.call("op", { v: { kind: "Cat", lives: "many" } })).isError).toBe(true);
});

const LONG = "9223372036854775806";
test.each([
  [ref("Id"), LONG, LONG],
  [integer, `-${LONG}`, `-${LONG}`],
  [{ anyOf: [ref("Id"), { type: "null" }] }, LONG, LONG],
  [
    { type: "array", items: { properties: { id: ref("Id"), code: string } } },
    [{ id: LONG, code: LONG }],
    `[{"id":${LONG},"code":"${LONG}"}]`,
  ],
  [{ additionalProperties: ref("Id") }, { a: LONG }, `{"a":${LONG}}`],
  [{ anyOf: [integer, string] }, LONG, `"${LONG}"`],
  [{ type: "number", format: "double" }, 1e18, "1000000000000000000"],
])("a long integer in %j", async (schema, v, expected) => {
  const client = await taking(schema, { Id: { ...integer, minimum: 0, maximum: 2 ** 63 } });
  expect(await sent(client, { v })).toBe(`{"v":${expected}}`);
});

test("a read-only field can be sent back, and is not listed", async () => {
  const client = await one({
    requestBody: jsonBody({ properties: { id: { ...integer, readOnly: true }, a: string } }),
  });
  expect(Object.keys((await client.tools())[0].inputSchema.properties)).toEqual(["a"]);
  expect(JSON.parse(await sent(client, { id: 922, a: "b" }))).toEqual({ id: 922, a: "b" });
});

test("a field that only the body's example has is sent", async () => {
  const media = { schema: { properties: { a: string } }, example: { a: "x", b: true } };
  const client = await one({ requestBody: { content: { "application/json": media } } });
  expect(await sent(client, { b: false })).toBe('{"b":false}');
  expect((await client.call("op", { c: false })).isError).toBe(true);
});

const binary = { ...string, format: "binary" };
test.each([
  [{ anyOf: [binary, { type: "null" }] }, { text: "hi" }],
  [{ allOf: [ref("File")], nullable: true }, { text: "hi" }],
  [
    { anyOf: [{ type: "array", items: { ...string, contentMediaType: "image/png" } }, { type: "null" }] },
    [{ text: "hi" }],
  ],
])("a file as %j", async (file, value) => {
  const media = { schema: { properties: { file }, required: ["file"] } };
  const content = { "application/json": media, "multipart/form-data": media };
  await sent(await one({ requestBody: { content } }, { File: binary }), { file: value });
  const [{ body, headers }] = api.requests;
  expect(await (await new Response(body, { headers }).formData()).get("file").text()).toBe("hi");
});

test("a required value that the document gives is filled in", async () => {
  const required = (name, place, schema) => ({ name, in: place, required: true, schema });
  const client = await one({
    parameters: [
      required("api-version", "query", { ...string, enum: ["2027"], default: "2027" }),
      required("X-Mode", "header", { ...string, default: "fast" }),
      { name: "limit", in: "query", schema: { ...integer, default: 5 } },
    ],
    requestBody: jsonBody({ properties: { type: { const: "order" } }, required: ["type"] }),
  });
  expect((await client.tools())[0].inputSchema.required).toBeUndefined();
  expect(await sent(client, {})).toBe('{"type":"order"}');
  expect(api.requests).toMatchObject([{ url: "/x?api-version=2027", headers: { "x-mode": "fast" } }]);
});
