import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { openapi } from "../dist/index.js";
import { clientOf, documentOf, jsonBody, ref, startApi } from "./api.js";

const api = await startApi();
const baseUrl = api.url;
const namesOf = async (options) => (await (await clientOf({ baseUrl, ...options })).tools()).map(({ name }) => name);
const YAML =
  "openapi: 3.1.0\nservers: [{ url: /v3 }]\nx-op: &op { operationId: ping }\npaths:\n  /x:\n    get: { <<: *op }\n";
const pets = documentOf({
  "/pets": { get: { operationId: "pets/list", summary: "List", tags: ["pets"] }, post: { tags: ["pets"] } },
  "/users/{id}": { delete: { operationId: "dropUser" } },
});

test("text, files and URLs, as people save them", async () => {
  const folder = mkdtempSync(join(tmpdir(), "openapi-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "my api.txt");
  const json = JSON.stringify(documentOf({ "/x": { get: { operationId: "ping" } } }));
  for (const text of [YAML, json, `\uFEFF${json}`, `\uFEFF${YAML.replaceAll("\n", "\r\n")}`]) {
    writeFileSync(file, text);
    for (const document of [text, file, pathToFileURL(file)]) expect(await namesOf({ document })).toEqual(["ping"]);
  }
  api.answer = (response) => response.end(YAML);
  await (await clientOf({ document: `${api.url}/spec` })).call("ping");
  expect(api.requests.map(({ url }) => url)).toEqual(["/spec", "/v3/x"]);
});

test("a document from the web cannot send credentials to another origin", async () => {
  const document = `${api.url}/spec`;
  const headers = () => ({ authorization: "Bearer key" });
  api.answer = (response) => response.end(YAML);
  expect(await namesOf({ document, headers, baseUrl: undefined })).toEqual(["ping"]);

  api.answer = (response) => response.end(YAML.replace("/v3", '"https://elsewhere.example"'));
  await expect(openapi({ document, headers })).rejects.toThrow(/elsewhere\.example.*set baseUrl/);
  await expect(openapi({ document, query: () => ({ key: "key" }) })).rejects.toThrow(/set baseUrl/);
  expect(await namesOf({ document, headers, baseUrl })).toEqual(["ping"]);
  expect(await namesOf({ document, baseUrl: undefined })).toEqual(["ping"]);
});

test("names are portable, unique, and the same in any order", async () => {
  const entries = ["same", "same", `${"a".repeat(70)}1`, `${"a".repeat(70)}2`, "créer.un", "日本"].map(
    (operationId, index) => [`/p${index}`, { get: { operationId } }],
  );
  const { tools, log } = await clientOf({ baseUrl, document: documentOf(Object.fromEntries(entries)) });
  const names = (await tools()).map(({ name }) => name);
  expect([new Set(names).size, log]).toEqual([6, []]);
  expect(names).toEqual(expect.arrayContaining(["creer_un", "get_p5"]));
  expect(names).toEqual(
    expect.arrayContaining(await namesOf({ document: documentOf(Object.fromEntries(entries.reverse())) })),
  );
});

test("choosing and customizing", async () => {
  expect(await namesOf({ document: pets, tags: ["pets"], methods: ["post"] })).toEqual(["post_pets"]);
  expect(await namesOf({ document: pets, filter: ({ path }) => path.startsWith("/users") })).toEqual(["dropUser"]);
  const { tools } = await clientOf({
    baseUrl,
    document: pets,
    customize: { "pets/list": { name: "find", description: "Find" } },
  });
  expect(Object.fromEntries((await tools()).map((tool) => [tool.name, tool]))).toMatchObject({
    find: { title: "List", description: "Find", annotations: { readOnlyHint: true } },
    dropUser: { annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true } },
  });
});

test.each([
  [{ customize: { dropUsr: { confirm: true } } }, /"dropUsr"/],
  [{ customize: { dropUser: { scope: ["a"] } } }, /scope/],
  [{ customize: () => ({ name: "same" }) }, /same/],
  [{ tags: ["pet"] }, /The document has: pets/],
  [{ baseUrl: undefined }, /Set baseUrl/],
  [{ header: {} }, /"header"/],
  [{ document: {} }, /neither swagger/],
  [{ document: "a: [\n" }, /cannot be read/],
])("a mistake fails start-up: %j", async (options, message) => {
  await expect(openapi({ document: pets, baseUrl, ...options })).rejects.toThrow(message);
});

const taking = (schema) => ({ get: { parameters: [{ name: "q", in: "query", schema }] } });

test("a broken operation costs one line, and a $ref is fetched only when allowed", async () => {
  api.answer = (response) => response.end("type: integer");
  const paths = { "/good": taking({}), "/far": taking({ $ref: `${api.url}/q.yaml` }) };
  const broken = {
    "/lost": taking({ $ref: "#/nowhere" }),
    "/odd": { get: { parameters: [{ name: "q", in: "air" }] } },
  };
  const { tools, log } = await clientOf({ baseUrl, document: documentOf({ ...paths, ...broken }) });
  expect([(await tools()).length, api.requests.length]).toEqual([1, 0]);
  expect(log).toEqual(
    [/GET \/far.*externalRefs/, /GET \/lost.*nowhere/, /GET \/odd.*"in"/].map((line) => expect.stringMatching(line)),
  );
  const allowed = await clientOf({
    baseUrl,
    document: documentOf({ ...paths, "/gone": taking({ $ref: "gone.yaml" }) }),
    externalRefs: true,
  });
  expect(allowed.log).toEqual([expect.stringMatching(/GET \/gone.*gone\.yaml/)]);
  await expect(openapi({ document: "gone.yaml", externalRefs: true })).rejects.toThrow(/ENOENT/);
  expect((await allowed.tools()).find(({ name }) => name === "get_far").inputSchema.properties.q.type).toBe("integer");
});

test("an object whose references are already followed", async () => {
  const node = { type: "object", properties: {} };
  node.properties.next = node;
  const { call } = await clientOf({ baseUrl, document: documentOf({ "/x": taking(node) }) });
  expect((await call("get_x", { q: { next: { next: {} } } })).isError).toBeUndefined();
  expect((await call("get_x", { q: { next: { next: 1 } } })).isError).toBe(true);
});

test("a definition that cannot be enforced costs, at start-up, each operation that reaches it and no other", async () => {
  const objectOf = (properties) => ({ type: "object", properties });
  const schemas = {
    Ping: { anyOf: [{ allOf: [ref("Pong")], minLength: 1 }] },
    Pong: { anyOf: [{ allOf: [ref("Ping")], maxLength: 3 }] },
    Game: objectOf({ rally: ref("Ping"), score: { type: "integer" } }),
  };
  const post = (operationId) => ({ post: { operationId, requestBody: jsonBody(objectOf({ game: ref("Game") })) } });
  const paths = { "/a": post("hides"), "/b": post("reaches"), "/c": post("reachesToo") };
  const document = documentOf(paths, { components: { schemas } });
  const { tools, call, log } = await clientOf({ document, baseUrl, customize: { hides: { omit: ["**/rally"] } } });
  expect(log).toEqual(
    ["b", "c"].map((path) => expect.stringMatching(`POST /${path} was left out: .*leads back to itself`)),
  );
  expect((await tools()).map(({ name }) => name)).toEqual(["hides"]);
  expect((await call("hides", { game: { score: 1 } })).isError).toBeUndefined();
  expect((await call("hides", { game: { score: "none" } })).isError).toBe(true);
});
