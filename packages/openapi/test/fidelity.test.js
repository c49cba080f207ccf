// The API gets what the model said, or the model gets a refusal. The model is shown what the reply says.
import { expect, test } from "vitest";
import { clientOf, documentOf, jsonBody, startApi, textOf } from "./api.js";

const api = await startApi();
const string = { type: "string" };
const strings = { type: "array", items: string };
const one = (method, operation, options, rest) =>
  clientOf({
    document: documentOf({ "/x": { [method]: { operationId: "op", ...operation } } }, rest),
    baseUrl: api.url,
    ...options,
  });
const formBody = (type, properties, encoding) => ({ content: { [type]: { schema: { properties }, encoding } } });
const FORM = "application/x-www-form-urlencoded";

test.each([
  ["delete", { in: "query", explode: false }, []],
  ["post", { in: "query" }, []],
  ["delete", { in: "query", explode: false }, [""]],
  ["delete", { in: "header" }, []],
  ["delete", { in: "query", style: "deepObject" }, { state: "old", ids: [] }],
  ["patch", { in: "query", explode: false }, {}],
])("%s refuses an empty filter: %j %j", async (method, parameter, ids) => {
  const { call } = await one(method, { parameters: [{ name: "ids", ...parameter }] });
  expect(textOf(await call("op", { ids }))).toMatch(/^ids(\.ids)? is empty/);
  expect(api.requests).toEqual([]);
});

test("a read says that its empty filter had no effect, and a form cannot clear a list", async () => {
  const read = await one("get", { parameters: [{ name: "ids", in: "query", schema: strings }] });
  expect(textOf(await read.call("op", { ids: [] }))).toMatch(/204.*\nids is empty.*may have ignored it/);
  for (const type of [FORM, "multipart/form-data"]) {
    const { call } = await one("patch", { requestBody: formBody(type, { tags: strings }) });
    expect((await call("op", { tags: [] })).isError).toBe(true);
  }
  expect(api.requests).toHaveLength(1);
});

test("values that would run together are refused", async () => {
  const parameters = [
    { name: "where", in: "query", schema: { type: "object" } },
    { name: "limit", in: "query" },
    { name: "tags", in: "query", style: "spaceDelimited", explode: false },
  ];
  const { call } = await one("delete", { parameters }, { query: () => ({ tenant: "ours" }) });
  expect(textOf(await call("op", { where: { limit: 1 }, limit: 2 }))).toMatch(/both be sent as "limit"/);
  expect(textOf(await call("op", { tags: ["a b"] }))).toMatch(/separated by " "/);
  expect(textOf(await call("op", { where: { tenant: "x", a: 1 } }))).toMatch(/"tenant" is decided by the server/);
  expect(api.requests).toEqual([]);
});

test("an API key takes only the parameter in its own place", async () => {
  const parameters = ["query", "header"].map((place) => ({ name: "token", in: place, required: true, schema: string }));
  const components = { securitySchemes: { key: { type: "apiKey", in: "header", name: "Token" } } };
  const { call } = await one("delete", { parameters }, { headers: () => ({ token: "key" }) }, { components });
  await call("op", { token: "device" });
  expect(api.requests).toMatchObject([{ url: "/x?token=device", headers: { token: "key" } }]);
});

test.each([
  ["patch", "application/merge-patch+json"],
  ["patch", "application/json"],
  ["put", "application/json"],
])("a null is sent by %s as %s, even when another value is repaired", async (method, type) => {
  const properties = { nickname: string, age: { type: "integer" }, home: { properties: { zip: string } } };
  const { call } = await one(method, { requestBody: { content: { [type]: { schema: { properties } } } } });
  await call("op", { nickname: null, age: "7", home: { zip: null } });
  expect(String(api.requests[0].body)).toBe('{"nickname":null,"age":7,"home":{"zip":null}}');
});

test("a merge patch needs no field, and lists null", async () => {
  const schema = {
    required: ["name", "home"],
    properties: { name: string, home: { required: ["a"], properties: { a: string, b: string } } },
  };
  const requestBody = { required: true, content: { "application/merge-patch+json": { schema } } };
  const { call, tools } = await one("patch", { requestBody });
  expect((await tools())[0].inputSchema.properties.name).toEqual({ anyOf: [string, { type: "null" }] });
  await call("op", { home: { b: "x" } });
  expect(String(api.requests[0].body)).toBe('{"home":{"b":"x"}}');
});

test("an object in a form is JSON, unless it has a style", async () => {
  const properties = { id: string, address: { type: "object" } };
  const args = { id: "a", address: { id: "b" } };
  await (await one("post", { requestBody: formBody(FORM, properties) })).call("op", args);
  expect([...new URLSearchParams(String(api.requests[0].body))]).toEqual([
    ["id", "a"],
    ["address", '{"id":"b"}'],
  ]);
  const exploded = await one("post", { requestBody: formBody(FORM, properties, { address: { explode: true } }) });
  expect(textOf(await exploded.call("op", args))).toMatch(/both be sent as "id"/);
});

test.each([
  ["post", { properties: { a: string } }, "{}"],
  ["put", { type: "object" }, "{}"],
  ["post", { properties: { a: string }, required: ["a"] }, ""],
  ["post", strings, ""],
  ["delete", { properties: { a: string } }, ""],
])("%s with no fields given, for %j", async (method, schema, expected) => {
  await (await one(method, { requestBody: jsonBody(schema, false) })).call("op");
  const [{ body, headers }] = api.requests;
  expect([String(body), headers["content-type"]]).toEqual([expected, expected ? "application/json" : undefined]);
});

test("OpenAPI 3.2's methods and query strings", async () => {
  const parameters = [
    { name: "q", in: "querystring", content: { "application/json": { schema: { type: "object" } } } },
  ];
  const pathItem = {
    query: { operationId: "find", requestBody: jsonBody({ properties: { a: string } }) },
    additionalOperations: { PURGE: { operationId: "purge", parameters } },
  };
  const options = { document: documentOf({ "/x": pathItem }, { openapi: "3.2.0" }), baseUrl: api.url };
  const { call, tools } = await clientOf({ ...options, methods: ["query", "purge"] });
  expect((await tools()).map(({ annotations }) => annotations.readOnlyHint)).toEqual([true, false]);
  await call("find", { a: "b" });
  await call("purge", { q: { a: 1 } });
  expect(api.requests.map(({ method, url, body }) => `${method} ${url} ${body}`)).toEqual([
    'QUERY /x {"a":"b"}',
    "PURGE /x?%7B%22a%22%3A1%7D ",
  ]);
});

test.each([
  [302, "/login", {}, true],
  [302, "/things/1", {}, true],
  [303, "/users/sign_in", {}, true],
  [302, "/things/1", { 302: {} }, undefined],
  [303, "/things/1", {}, undefined],
])("a POST that is answered by %i to %s, declaring %j", async (status, location, responses, isError) => {
  api.answer = (response) => response.writeHead(status, { location }).end();
  const result = await (await one("post", { responses })).call("op");
  expect([result.isError, textOf(result).includes("may have taken effect")]).toEqual([isError, Boolean(isError)]);
});

test("a read that ends at a login page has failed", async () => {
  api.answer = (response, { url }) =>
    url === "/x"
      ? response.writeHead(302, { location: "/login" }).end()
      : response.writeHead(200, { "content-type": "text/html" }).end("<form>");
  const result = await (await one("get", {})).call("op");
  expect([result.isError, textOf(result)]).toEqual([true, expect.stringContaining("web page /login")]);
});

test("declared headers and those of paging are shown, and no credential", async () => {
  const shown = { ETag: '"1"', "X-Job": "7", "x-next-token": "abc" };
  const secret = { "Set-Cookie": "sid=1", "X-Auth-Token": "t", "X-Session": "s" };
  const headers = Object.fromEntries(Object.keys({ ...shown, ...secret }).map((name) => [name, {}]));
  api.answer = (response) =>
    response.writeHead(200, { ...shown, ...secret, "x-total-count": "90", "x-powered-by": "y" }).end("[]");
  const { content } = await (await one("get", { responses: { 200: { headers } } })).call("op");
  expect(content[1].text).toBe('ETag: "1"\nX-Job: 7\nx-next-token: abc\nx-total-count: 90');
});

test.each([200, 422])("the JSON of a %i loses its indentation, and nothing else", async (status) => {
  const body = '{\n  "a b": [\n\t1.10,  12345678901234567890\r\n ],\n  "c": " \\" x  y "\n}\n';
  api.answer = (response) => response.writeHead(status, { "content-type": "application/json" }).end(body);
  const text = textOf(await (await one("get", {})).call("op"));
  expect(text.split("\n").at(-1)).toBe('{"a b":[1.10,12345678901234567890],"c":" \\" x  y "}');
});

test.each(["query", "header", "cookie"])(
  "an argument that the server's own %s replaces is not lost in silence",
  async (place) => {
    const supplied = { query: () => ({ a: "ours" }), headers: () => ({ a: "ours", cookie: "a=ours" }) };
    const answer = async (method, required, args) => {
      const parameters = [{ name: "a", in: place, required, schema: { ...string, default: "x" } }];
      return textOf(await (await one(method, { parameters }, supplied)).call("op", args));
    };
    expect(await answer("delete", false, { a: "theirs" })).toMatch(/"a" is decided by the server, so leave it out/);
    expect(api.requests).toEqual([]);
    expect(await answer("get", false, { a: "theirs" })).toMatch(/"a" is decided by the server, so it was not sent/);
    expect(await answer("delete", true, {})).not.toMatch(/decided/);
    expect(JSON.stringify(api.requests)).not.toContain("theirs");
  },
);

test("a null that is taken for a value left out is named in the result", async () => {
  const properties = { a: string, b: { ...string, nullable: true }, home: { properties: { zip: string } } };
  const parameters = [{ name: "q", in: "query", schema: { ...string, nullable: true } }];
  const { call } = await one("post", { parameters, requestBody: jsonBody({ properties }) });
  const result = await call("op", { q: null, a: null, b: null, home: { zip: null } });
  expect(JSON.parse(api.requests[0].body)).toEqual({ b: null, home: {} });
  expect(textOf(result)).toMatch(/null.*not sent: q, zip, a$/);
});
