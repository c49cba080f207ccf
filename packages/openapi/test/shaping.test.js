import { apiKeyVerifier } from "@tripod-mcp/core";
import { expect, test } from "vitest";
import { openapi } from "../dist/index.js";
import { clientOf, documentOf, jsonBody, ref, startApi, textOf } from "./api.js";

const api = await startApi();
const string = { type: "string" };
const Line = { properties: { id: string, tenant_id: { type: "integer" } }, required: ["tenant_id"] };
const Order = {
  properties: { id: string, tenantId: string, lines: { type: "array", items: ref("Line") }, extra: { type: "object" } },
  required: ["tenantId"],
  example: { id: "1", tenantId: "acme" },
};
const document = documentOf(
  {
    "/t/{tenantId}/orders": { post: { operationId: "create", requestBody: jsonBody(ref("Order")) } },
    "/orders": {
      get: {
        operationId: "list",
        parameters: [
          ...["query", "header", "cookie"].map((place) => ({ name: "tenantId", in: place, schema: string })),
          { name: "where", in: "query", schema: { type: "object" } },
          { name: "id", in: "query", schema: string },
        ],
      },
      put: { operationId: "replace", requestBody: jsonBody({ type: "array", items: ref("Line") }) },
      delete: { operationId: "clear", requestBody: jsonBody(ref("Line"), false) },
      patch: {
        operationId: "patch",
        requestBody: { content: { "application/json-patch+json": { schema: { type: "array" } } } },
      },
    },
  },
  { components: { schemas: { Order, Line } } },
);
const options = { document, baseUrl: api.url };
const token = "0123456789abcdef0123456789abcdef";
const auth = { resource: "http://localhost/mcp", verify: apiKeyVerifier({ key: token, subject: "42" }) };
const bind = { tenantId: (ctx) => ctx.tenant };
const tenanted = (more) =>
  clientOf({ ...options, bind, ...more }, { auth, tenant: ({ auth }) => auth.subject }, { token });

test("a bound value goes wherever its name is, and is never listed", async () => {
  const { call, tools } = await tenanted();
  expect(JSON.stringify(await tools())).not.toMatch(/tenant_?id"/i);
  await call("create", { id: "1", lines: [{ id: "2" }] });
  await call("list");
  await call("replace", { body: [{}] });
  await call("clear");
  expect(api.requests.map(({ url, body }) => `${url} ${body}`)).toEqual([
    '/t/42/orders {"id":"1","lines":[{"id":"2","tenant_id":42}],"tenantId":"42"}',
    "/orders?tenantId=42 ",
    '/orders [{"tenant_id":42}]',
    '/orders {"tenant_id":42}',
  ]);
  expect(api.requests[1].headers).toMatchObject({ tenantid: "42", cookie: "tenantId=42" });
});

test.each([
  ["create", { tenantId: "7" }],
  ["create", { TenantID: "7" }],
  ["create", { body_tenantId: "7" }],
  ["create", { lines: [{ tenant_id: 7 }] }],
  ["create", { lines: '[{"TENANTID":7}]' }],
  ["create", { extra: { a: { "tenant-id": "7" } } }],
  ["list", { where: { "tenantId[]": "7" } }],
  ["list", { where: { tenant_id__in: "7" } }],
  ["patch", { body: [{ op: "replace", path: "/tenantId", value: "7" }] }],
  ["patch", { body: [{ op: "replace", Path: "/tenantId", value: "7" }] }],
  ["list", { where: { "tenantId\u0000a": "7" } }],
])("%s cannot be given a bound name: %j", async (name, args) => {
  expect((await (await tenanted()).call(name, args)).isError).toBe(true);
  expect(api.requests).toEqual([]);
});

test("a filter that holds the only place of a bound value is always sent", async () => {
  const filter = { properties: { tenantId: string, state: string } };
  const paths = {
    "/a": {
      get: { parameters: [{ name: "filter", in: "query", style: "deepObject", schema: filter }] },
      post: { requestBody: jsonBody({ properties: { filter: { anyOf: [filter, { type: "null" }] } } }, false) },
    },
    "/{tenantId}": { post: { requestBody: jsonBody({ properties: { filter } }) } },
  };
  const { call } = await tenanted({ document: documentOf(paths) });
  await call("get_a");
  await call("post_a", { filter: null });
  await call("post_tenantId");
  expect(api.requests.map(({ url, body }) => `${decodeURI(url)} ${body}`)).toEqual([
    "/a?filter[tenantId]=42 ",
    '/a {"filter":{"tenantId":"42"}}',
    "/42 {}",
  ]);
});

test("a bound field goes only into the branch of a union that has it", async () => {
  const branch = (kind, more) => ({ properties: { kind: { const: kind }, ...more }, additionalProperties: false });
  const items = { oneOf: [branch("own", { tenantId: string }), branch("public")] };
  const paths = { "/a": { post: { requestBody: jsonBody({ type: "array", items }) } } };
  await (await tenanted({ document: documentOf(paths) })).call("post_a", {
    body: [{ kind: "public" }, { kind: "own" }],
  });
  expect(JSON.parse(api.requests[0].body)).toEqual([{ kind: "public" }, { kind: "own", tenantId: "42" }]);
});

test("a call with no value for a bound name fails, before any question", async () => {
  const { call } = await clientOf({ ...options, bind, customize: { list: { confirm: true } } });
  expect(textOf(await call("list"))).toMatch(/no value of "tenantId"/);
  expect(api.requests).toEqual([]);
});

test("a tool's own names, one place, and a nested id", async () => {
  const customize = { create: { bind: { id: async () => "mine" }, omit: ["extra"] } };
  const { call, tools } = await tenanted({ omit: ["query:id"], customize });
  const names = Object.fromEntries(
    (await tools()).map((tool) => [tool.name, Object.keys(tool.inputSchema.properties)]),
  );
  expect(names).toMatchObject({ create: ["lines"], list: ["where"], clear: ["id"] });
  await call("create", { lines: [{ id: "2" }] });
  expect(JSON.parse(api.requests[0].body)).toEqual({ id: "mine", tenantId: "42", lines: [{ id: "2", tenant_id: 42 }] });
});

test("omit hides a field of the body, and may name one of an operation that was not chosen", async () => {
  const { call } = await clientOf({ ...options, methods: ["put"], omit: ["tenantId", "where"] });
  expect((await call("replace", { body: [{ tenant_id: 7 }] })).isError).toBe(true);
  await call("replace", { body: [{ id: "1" }] });
  expect(api.requests.map(({ body }) => String(body))).toEqual(['[{"id":"1"}]']);
});

test("an operation whose text body holds a bound name is left out", async () => {
  const requestBody = { content: { "application/xml": { schema: ref("Order") } } };
  const paths = { ...document.paths, "/xml": { post: { requestBody } } };
  const { tools, log } = await tenanted({ document: { ...document, paths } });
  expect([(await tools()).length, log]).toEqual([
    5,
    [expect.stringMatching(/POST \/xml.*"tenantId" cannot be hidden/), expect.stringMatching(/nested field/)],
  ]);
});

test.each([
  [{ omit: ["tenantId"] }, /part of the path.*bind/],
  [{ omit: ["tenant"] }, /"tenant", which is no parameter/],
  [{ bind: { tenant: () => 1 } }, /"tenant", which is no parameter/],
  [{ bind: { tenantId: "acme" } }, /expected a function/],
  [{ customize: { replace: { bind: { where: () => 1 } } } }, /"where" of replace/],
  [{ customize: { list: { result: "id" } } }, /customize for list.*result/],
  [{ methods: ["gte"] }, /"gte"/],
])("a mistake fails start-up: %j", async (more, message) => {
  await expect(openapi({ ...options, ...more })).rejects.toThrow(message);
});

test("result trims a success, and lets nothing else of its body through", async () => {
  const result = (rows, ctx) => rows.map(({ id }) => `${ctx.tenant}/${id}`);
  const { call } = await tenanted({ customize: { list: { name: "find", result } }, maxResponseBytes: 100 });
  const answered = (status, body) => {
    api.answer = (response) => response.writeHead(status, { link: "<next>" }).end(body);
    return call("find");
  };
  expect(await answered(200, '[{"id":1,"iban":"DE1"}]')).toMatchObject({
    content: [{ text: '["42/1"]' }, { text: "Link: <next>" }],
    structuredContent: { result: ["42/1"] },
  });
  expect(textOf(await answered(200, `[{"iban":"DE1"${" ".repeat(100)}}]`))).not.toContain("DE1");
  expect(textOf(await answered(404, "No such order"))).toContain("No such order");
});

test("a declared parameter that spells a bound name is not the model's", async () => {
  const query = ["filter[tenantId]", "where.tenant_id", "tenant_id__in", "owner__tenant_id", "tenant_idea"];
  const parameters = [...query.map((name) => ({ name, in: "query" })), { name: "X-Tenant-Id", in: "header" }];
  const { call, tools } = await tenanted({ document: documentOf({ "/a": { get: { parameters } } }) });
  expect(Object.keys((await tools())[0].inputSchema.properties)).toEqual(["tenant_idea"]);
  await call("get_a");
  expect(decodeURI(api.requests[0].url)).toBe("/a?filter[tenantId]=42&where.tenant_id=42");
  expect(api.requests[0].headers["x-tenant-id"]).toBe("42");
});

test("a nested field is hidden with a warning, unless the name starts with a slash", async () => {
  const requestBody = jsonBody({ properties: { userId: string, to: { properties: { userId: string } } } });
  const shaped = (name) =>
    clientOf({ ...options, document: documentOf({ "/a": { post: { requestBody } } }), bind: { [name]: () => "me" } });
  const everywhere = await shaped("userId");
  await everywhere.tools();
  expect(everywhere.log).toEqual([expect.stringMatching(/"userId" .* post_a.*"\/userId"/)]);
  const meant = await shaped("**/userId");
  expect([(await meant.call("post_a", { to: { userId: "bob" } })).isError, meant.log]).toEqual([true, []]);
  const outermost = await shaped("/userId");
  await outermost.call("post_a", { to: { userId: "bob" } });
  expect([JSON.parse(api.requests[0].body), outermost.log]).toEqual([{ userId: "me", to: { userId: "bob" } }, []]);
  expect((await outermost.call("post_a", { userId: "bob" })).isError).toBe(true);
});

test.each([
  ["is empty", { bind: { tenantId: () => "" } }],
  ["would be replaced by query", { query: () => ({ tenantId: "7" }) }],
  ["would be replaced by headers", { headers: () => ({ tenantid: "7" }) }],
])("a call fails if its bound value %s", async (_, more) => {
  expect(await (await tenanted(more)).call("list").then(textOf, String)).toMatch(/no value of|is bound/);
  expect(api.requests).toEqual([]);
});

test.each([
  ["query", false, "1,tenantId,7"],
  ["header", true, "1,tenantId=7"],
])("a member of an object in the %s cannot add another", async (place, explode, state) => {
  const parameters = [{ name: "f", in: place, explode, schema: { properties: { tenantId: string, state: string } } }];
  const { call } = await tenanted({ document: documentOf({ "/a": { get: { parameters } } }) });
  expect(textOf(await call("get_a", { f: { state } }))).toMatch(/separated by ","/);
});
