import { describe, expect, test, vi } from "vitest";
import { defineTool, testClient } from "../dist/index.js";
import { makeServer, object } from "./support.js";

const ID = "com.example/files";
const INPUT = object({ file: { type: "object" } });
const FALLBACK = object({ file: { type: "string" } });

function serverWith(adjustListing, options) {
  const server = makeServer({ cache: { ttlMs: 1000, cacheScope: "public" }, ...options });
  server.tool("upload", { input: INPUT, _meta: { takesFiles: true } }, () => "");
  server.tool("plain", {}, () => "");
  server.prompt("greet", {}, () => "");
  server.extend({ id: ID, adjustListing });
  return server;
}

const withFallback = (_listing, ctx, tool) =>
  tool.definition._meta?.takesFiles && !ctx.clientCapabilities.extensions?.[ID]
    ? { name: "renamed", inputSchema: FALLBACK, _meta: undefined }
    : undefined;

describe.each(["2026-07-28", "2025-11-25"])("adjustListing, in %s,", (version) => {
  test.each([undefined, 1])(
    "gives each caller its own listing, of provided tools too (pageSize %s)",
    async (pageSize) => {
      const server = serverWith(withFallback, { pageSize });
      const provided = defineTool("attach", { input: INPUT, _meta: { takesFiles: true } }, () => "");
      server.provide({ tools: { list: () => [provided] } });
      const listed = async (extensions) => {
        const tools = await testClient(server, { version, capabilities: { extensions } }).list("tools");
        return tools.map(({ name, inputSchema, _meta }) => [name, inputSchema.properties?.file?.type, _meta]);
      };
      const plain = ["plain", undefined, undefined];
      expect(await listed({})).toEqual([["upload", "string", undefined], plain, ["attach", "string", undefined]]);
      const meta = { takesFiles: true };
      expect(await listed({ [ID]: {} })).toEqual([["upload", "object", meta], plain, ["attach", "object", meta]]);
    },
  );
});

test("adjustListing makes the list of tools private, and no other", async () => {
  const client = testClient(serverWith(() => undefined));
  expect((await client.request("tools/list")).cacheScope).toBe("private");
  expect((await client.request("prompts/list")).cacheScope).toBe("public");
});

test("securitySchemes leave a list public, and extensions see them and each other's fields", async () => {
  const auth = { resource: "http://localhost/mcp", verify() {}, optional: true, toolChallenge: "result" };
  const server = serverWith(undefined, { auth });
  const client = testClient(server);
  expect((await client.request("tools/list")).cacheScope).toBe("public");
  server.extend({ id: "com.example/a", adjustListing: ({ securitySchemes }) => ({ title: securitySchemes[0].type }) });
  server.extend({ id: "com.example/b", adjustListing: ({ title }) => ({ title: `${title}!` }) });
  expect((await client.list("tools"))[0]).toMatchObject({
    title: "noauth!",
    securitySchemes: [{}, { type: "oauth2" }],
  });
});

test.each([
  ["changes the shared listing", (listing) => void Object.assign(listing.inputSchema, FALLBACK), /read only/],
  ["is async", () => Promise.reject(new Error("late")), /no promise/],
])("an adjustListing that %s fails the list", async (_name, adjustListing, message) => {
  const onError = vi.fn();
  await expect(testClient(serverWith(adjustListing, { onError })).list("tools")).rejects.toMatchObject({
    code: -32603,
  });
  expect(onError.mock.calls[0][0].message).toMatch(message);
});
