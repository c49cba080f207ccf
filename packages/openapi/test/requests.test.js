import fc from "fast-check";
import { expect, test } from "vitest";
import { clientOf, documentOf, startApi } from "./api.js";

const api = await startApi();
const baseUrl = `${api.url}/v1/`;
const one = (operation, path = "/x", options) =>
  clientOf({ document: documentOf({ [path]: { post: { operationId: "op", ...operation } } }), baseUrl, ...options });
const bodied = (type, schema, encoding) =>
  one({ requestBody: { required: true, content: { [type]: { schema, encoding } } } });
async function sent({ call }, args) {
  expect((await call("op", args)).content).toEqual([{ type: "text", text: "HTTP 204 No Content" }]);
  return api.requests.at(-1);
}
const formOf = ({ body, headers }) => new Response(body, { headers }).formData();
const string = { type: "string" };

test.each([
  ["path", "simple", false, "a%20b", "a,b%2C", "R,1,G,2"],
  ["path", "simple", true, "a%20b", "a,b%2C", "R=1,G=2"],
  ["path", "label", false, ".a%20b", ".a,b%2C", ".R,1,G,2"],
  ["path", "label", true, ".a%20b", ".a.b%2C", ".R=1.G=2"],
  ["path", "matrix", false, ";c=a%20b", ";c=a,b%2C", ";c=R,1,G,2"],
  ["path", "matrix", true, ";c=a%20b", ";c=a;c=b%2C", ";R=1;G=2"],
  ["query", "form", false, "c=a%20b", "c=a,b%2C", "c=R,1,G,2"],
  ["query", undefined, undefined, "c=a%20b", "c=a&c=b%2C", "R=1&G=2"],
  ["query", "spaceDelimited", false, "c=a%20b", "c=a%20b%2C", "c=R%201%20G%202"],
  ["query", "pipeDelimited", false, "c=a%20b", "c=a%7Cb%2C", "c=R%7C1%7CG%7C2"],
  ["query", "deepObject", true, "c=a%20b", "c%5B0%5D=a&c%5B1%5D=b%2C", "c%5BR%5D=1&c%5BG%5D=2"],
  ["header", "simple", false, "a b", "a,b,", "R,1,G,2"],
  ["header", "simple", true, "a b", "a,b,", "R=1,G=2"],
  ["cookie", "form", false, "c=a%20b", "c=a,b%2C", "c=R,1,G,2"],
  ["cookie", "form", true, "c=a%20b", "c=a; c=b%2C", "R=1; G=2"],
])("a %s parameter in style %s, explode %s", async (place, style, explode, ...expected) => {
  const client = await one(
    { parameters: [{ name: "c", in: place, style, explode, schema: {} }] },
    place === "path" ? "/x/{c}" : "/x",
  );
  const found = [];
  for (const c of ["a b", ["a", "b,"], { R: 1, G: 2 }]) {
    const { url, headers } = await sent(client, { c });
    found.push({ header: headers.c, cookie: headers.cookie }[place] ?? url.slice("/v1/x/".length));
  }
  expect(found).toEqual(expected);
});

test("content, allowReserved and long integers", async () => {
  const client = await one({
    parameters: [
      { name: "f", in: "query", content: { "application/json": { schema: { type: "object" } } } },
      { name: "r", in: "query", allowReserved: true, schema: string },
      { name: "id", in: "query", schema: { type: "integer", format: "int64" } },
    ],
  });
  const { url } = await sent(client, { f: { a: 1 }, r: "a/b&c#", id: "9007199254740993" });
  expect(url).toBe("/v1/x?f=%7B%22a%22%3A1%7D&r=a/b%26c%23&id=9007199254740993");
  expect((await client.call("op", { id: 2 ** 60 })).content[0].text).toMatch(/digits as a string/);
});

test("a JSON body: clashes, readOnly, writeOnly, nullable, defaults and recursion", async () => {
  const $ref = "#/components/schemas/Node";
  const properties = {
    id: string,
    made: { ...string, readOnly: true },
    secret: { ...string, writeOnly: true },
    state: { ...string, enum: ["on"], nullable: true, default: "on" },
    "sub[nodes]": { type: "array", items: { $ref } },
  };
  const operation = {
    operationId: "op",
    requestBody: { required: true, content: { "application/json": { schema: { allOf: [{ $ref }] } } } },
  };
  const schemas = { Node: { type: "object", properties, required: ["id", "made"] }, Unused: { description: "unused" } };
  const client = await clientOf({
    document: documentOf({ "/x/{id}": { patch: operation } }, { components: { schemas } }),
    baseUrl,
  });
  const [{ inputSchema }] = await client.tools();
  expect(Object.keys(inputSchema.properties)).toEqual(["id", "body_id", "secret", "state", "sub_nodes"]);
  expect(JSON.stringify(inputSchema)).not.toMatch(/unused|made/);
  const { url, body } = await sent(client, { id: "1", body_id: "2", sub_nodes: [{ id: "3", state: null }] });
  expect([url, JSON.parse(body)]).toEqual(["/v1/x/1", { id: "2", "sub[nodes]": [{ id: "3", state: null }] }]);
  const deep = await client.call("op", { id: "1", body_id: "2", sub_nodes: [{ id: "3", "sub[nodes]": [{}] }] });
  expect([deep.isError, client.log]).toEqual([true, []]);
});

test.each([
  ["application/merge-patch+json", { type: "array" }, [1], "[1]"],
  ["text/csv", string, "a,é", "a,é"],
  ["application/octet-stream", { ...string, format: "binary" }, { base64: "aGk=" }, "hi"],
])("a whole body of %s", async (type, schema, value, expected) => {
  const { headers, body } = await sent(await bodied(type, schema), { body: value });
  expect([headers["content-type"], String(body)]).toEqual([type, expected]);
});

test("a form", async () => {
  const client = await bodied(
    "application/x-www-form-urlencoded",
    { properties: { a: {}, m: {}, j: {} } },
    { m: { style: "deepObject" }, j: { contentType: "application/json" } },
  );
  const form = await formOf(await sent(client, { a: ["1&", "+"], m: { k: [{ n: 1 }] }, j: [1] }));
  expect([...form].join(" ")).toBe("a,1& a,+ m[k][0][n],1 j,[1]");
});

test("a multipart body", async () => {
  const files = { type: "array", items: { ...string, format: "binary" } };
  const client = await bodied("multipart/form-data", { properties: { files, note: string, meta: { type: "object" } } });
  const request = await sent(client, {
    files: [{ base64: "AP8=", filename: 'a"\r\nX: y', mimeType: "image/png" }, { text: "t" }],
    note: "a\nb",
    meta: { k: 1 },
  });
  const form = await formOf(request);
  const [first, second] = form.getAll("files");
  expect([first.type, ...new Uint8Array(await first.arrayBuffer()), await second.text()]).toEqual([
    "image/png",
    0,
    255,
    "t",
  ]);
  expect([form.get("note"), form.get("meta")]).toEqual(["a\nb", '{"k":1}']);
  expect(String(request.body)).not.toContain("\r\nX: y");
});

test("Swagger 2.0: its host, collection formats, bodies and files", async () => {
  const list = (name) => ({ name, in: "query", type: "array", items: string, collectionFormat: name });
  const swagger = (...parameters) =>
    clientOf({
      document: {
        swagger: "2.0",
        host: new URL(api.url).host,
        schemes: ["http"],
        basePath: "/v2",
        paths: { "/x": { post: { operationId: "op", parameters } } },
        definitions: { Pet: { properties: { name: string } } },
      },
    });
  const formats = ["csv", "ssv", "tsv", "pipes", "multi"];
  const lists = await swagger(...formats.map(list), { name: "pet", in: "body", schema: { $ref: "#/definitions/Pet" } });
  const { url, body } = await sent(lists, {
    ...Object.fromEntries(formats.map((name) => [name, ["a", "b"]])),
    name: "Rex",
  });
  expect([url, String(body)]).toEqual([
    "/v2/x?csv=a,b&ssv=a%20b&tsv=a%09b&pipes=a%7Cb&multi=a&multi=b",
    '{"name":"Rex"}',
  ]);
  const field = { name: "n", in: "formData", type: "integer" };
  expect(String((await sent(await swagger(field), { n: 1 })).body)).toBe("n=1");
  const form = await formOf(
    await sent(await swagger(field, { name: "f", in: "formData", type: "file" }), { n: 1, f: { text: "hi" } }),
  );
  expect([form.get("n"), await form.get("f").text()]).toEqual(["1", "hi"]);
});

test("a path argument arrives as one segment, or is refused", async () => {
  const { call } = await one({}, "/x/{id}/y");
  const text = fc
    .array(fc.constantFrom(".", "..", "/", "\\", "%2e", "?", "#", "@", "é", "\n", "a"), { maxLength: 4 })
    .map((parts) => parts.join(""));
  const property = fc.asyncProperty(text, async (id) => {
    api.requests = [];
    const { isError = false } = await call("op", { id });
    expect(isError).toBe(id === "" || id.split(/[/\\]/).some((step) => step === "." || step === ".."));
    expect(api.requests.map(({ url }) => url)).toEqual(isError ? [] : [`/v1/x/${encodeURIComponent(id)}/y`]);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test("no argument adds a header or replaces a credential", async () => {
  const parameters = [
    ...["Authorization", "Host", "X-Tenant", "X-Note"].map((name) => ({ name, in: "header" })),
    { name: "q", in: "query" },
    { name: "c", in: "cookie" },
  ];
  const client = await one({ parameters }, "/x", {
    omit: ["x-tenant"],
    headers: () => ({ "x-tenant": "t", cookie: "sid=1" }),
    query: async () => ({ key: "k" }),
  });
  expect(Object.keys((await client.tools())[0].inputSchema.properties)).toEqual(["X-Note", "q", "c"]);
  const { content } = await client.call("op", { q: { key: "mine", a: 1 }, c: { sid: 2, b: "; sid=3" } });
  expect(content[0].text).toMatch(/^HTTP 204 No Content\n"key" .* not sent\n"sid" .* not sent$/);
  const [{ url, headers }] = api.requests;
  expect([url, headers.cookie, headers["x-tenant"]]).toEqual(["/v1/x?a=1&key=k", "sid=1; b=%3B%20sid%3D3", "t"]);
  expect((await client.call("op", { "X-Note": "a\r\nX-Admin: 1" })).content[0].text).toMatch(/one line of ASCII/);
  expect(api.requests).toHaveLength(1);
});

test("an empty filter does not widen a delete", async () => {
  const document = documentOf({
    "/x": { delete: { parameters: [{ name: "ids", in: "query", schema: { type: "array" } }] } },
  });
  const { isError } = await (await clientOf({ document, baseUrl })).call("delete_x", { ids: [] });
  expect([isError, api.requests]).toEqual([true, []]);
});

test("a merge patch is preferred to a JSON Patch", async () => {
  const media = { schema: { type: "object" } };
  const client = await one({
    requestBody: { content: { "application/json-patch+json": media, "application/merge-patch+json": media } },
  });
  expect((await sent(client, { body: { a: 1 } })).headers["content-type"]).toBe("application/merge-patch+json");
});
