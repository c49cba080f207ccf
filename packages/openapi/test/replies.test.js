import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { apiKeyVerifier } from "@tripod-mcp/core";
import { expect, test } from "vitest";
import { clientOf, documentOf, startApi } from "./api.js";

const [api, other] = [await startApi(), await startApi()];
const KEY = "sk-0123456789abcdef";
const responses = { 200: { content: { "application/json": { schema: { type: "object", required: ["never"] } } } } };
const document = documentOf({ "/x": { get: { responses }, post: {} } });
const options = { document, baseUrl: api.url, headers: () => ({ "x-api-key": KEY }), maxResponseBytes: 1000 };
const { call } = await clientOf(options);
function answered(status, headers, body, name = "get_x") {
  api.answer = (response) => response.writeHead(status, headers).end(body);
  return call(name);
}
const json = { "content-type": "application/json" };

test.each([
  ['{"a":1}', { a: 1 }],
  ["[1]", { result: [1] }],
  ['{"id":9007199254740993,"s":"9007199254740993"}', { id: "9007199254740993", s: "9007199254740993" }],
  ["<html>", undefined],
])("a success that strays from the document is one: %s", async (text, structured) => {
  const { content, structuredContent, isError } = await answered(200, json, text);
  expect([content, structuredContent, isError]).toEqual([[{ type: "text", text }], structured, undefined]);
});

test("images, bytes, other charsets and links", async () => {
  const bytes = Buffer.from([0xe9, 0xff]);
  const first = async (type) => (await answered(200, { "content-type": type }, bytes)).content[0];
  expect(await first("image/png")).toEqual({ type: "image", mimeType: "image/png", data: "6f8=" });
  expect((await first("application/pdf")).resource).toMatchObject({ mimeType: "application/pdf", blob: "6f8=" });
  expect((await first("text/plain; charset=iso-8859-1")).text).toBe("éÿ");
  expect((await answered(200, { link: "</x?page=2>" }, "a")).content[1].text).toBe("Link: </x?page=2>");
});

test("a failure tells the model what the API said, less the key", async () => {
  expect(await answered(429, { "retry-after": "3" }, `Slow down, ${KEY}`)).toMatchObject({
    isError: true,
    content: [{ text: "HTTP 429 Too Many Requests\nRetry-After: 3\nSlow down, [hidden]" }],
  });
});

test("a reply is cut at its limit, after decompression", async () => {
  const { content, isError } = await answered(200, { "content-encoding": "gzip" }, gzipSync("a".repeat(1e6)));
  expect([content[0].text, content[1].text.length, isError]).toEqual([
    expect.stringMatching(/succeeded.*1000 bytes/),
    1000,
    undefined,
  ]);
});

test("a write that is not answered in time may have happened", async () => {
  api.answer = () => {};
  const hasty = await clientOf({ ...options, timeoutMs: 50 });
  expect(await hasty.call("post_x")).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/50 ms.*may have taken effect/) }],
  });
});

test("cancelling aborts the request", async () => {
  const controller = new AbortController();
  let closed;
  api.answer = (response) => {
    closed = once(response, "close");
    controller.abort();
  };
  await expect(call("get_x", {}, { signal: controller.signal })).rejects.toThrow();
  await closed;
});

test("credentials follow a redirect only within their origin", async () => {
  api.answer = (response, { url }) =>
    response.writeHead(302, { location: url.startsWith("/x") ? "/y" : `${other.url}/z?key=k` }).end();
  await (await clientOf({ ...options, query: () => ({ key: "k" }) })).call("get_x");
  const seen = [...api.requests, ...other.requests].map(({ url, headers }) => [url, headers["x-api-key"]]);
  expect(seen).toEqual([
    ["/x?key=k", KEY],
    ["/y", KEY],
    ["/z", undefined],
  ]);
});

test("a write is not sent elsewhere, and a loop of redirects ends", async () => {
  expect((await answered(307, { location: other.url }, "", "post_x")).isError).toBe(true);
  expect((await answered(303, { location: "/made" }, "", "post_x")).content[0].text).toBe(
    "HTTP 303 See Other\nLocation: /made",
  );
  expect((await answered(302, { location: "/x" })).isError).toBe(true);
  expect([api.requests.length, other.requests.length]).toEqual([8, 0]);
});

test("the caller's token is not passed on, and scopes hold", async () => {
  const token = "0123456789abcdef0123456789abcdef";
  const resource = "http://localhost/mcp";
  const auth = { resource, verify: apiKeyVerifier({ key: token, subject: "ann" }) };
  const guarded = await clientOf({ ...options, customize: { post_x: { scopes: ["write"] } } }, { auth }, { token });
  await guarded.call("get_x");
  expect(JSON.stringify(api.requests)).not.toContain(token);
  await expect(guarded.call("post_x")).rejects.toMatchObject({ status: 403 });
  const passing = await clientOf(
    { ...options, headers: (ctx) => ({ authorization: ctx.header("authorization") }) },
    { auth },
    { token },
  );
  await expect(passing.call("get_x")).rejects.toThrow(/own token/);
  expect(api.requests).toHaveLength(1);
});

test("a confirmed call is sent once, and a declined one never", async () => {
  const { client } = await clientOf({ ...options, customize: ({ method }) => ({ confirm: method === "POST" }) });
  await client.call("post_x", {}, { answers: { confirm: false } }).catch(() => {});
  expect(api.requests).toHaveLength(0);
  await client.call("post_x", {}, { answers: { confirm: true } });
  expect(api.requests).toHaveLength(1);
});

test("a long reply is warned of, and a customization can give it a budget", async () => {
  api.answer = (response) => response.end("a".repeat(200_000));
  const roomy = { ...options, maxResponseBytes: undefined, customize: { post_x: { resultChars: 500 } } };
  const { call, log } = await clientOf(roomy);
  expect(JSON.stringify((await call("post_x")).content).length).toBeLessThan(1000);
  await call("get_x");
  expect(log.filter((line) => line.includes('"get_x"'))).toEqual([expect.stringContaining("resultChars")]);
});
