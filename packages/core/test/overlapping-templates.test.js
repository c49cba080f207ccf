import { describe, expect, test } from "vitest";
import { testClient } from "../dist/index.js";
import { makeServer } from "./support.js";

function clientWith(scopes, version) {
  const server = makeServer({ auth: { resource: "https://files.test/mcp", verify: () => undefined } });
  server.resource("file:///admin/{+p}", { name: "admin", scopes: ["admin"] }, ({ p }) => `admin/${p}`);
  server.resource("file:///{+path}", { name: "files" }, ({ path }) => path);
  return testClient(server, { version, auth: { subject: "ada", scopes } });
}

describe.each(["2026-07-28", "2025-11-25"])("a scoped template ahead of an open one (%s)", (version) => {
  const SPELLINGS = ["admin/k", "%61dmin/k", "admin%2Fk", "admin%2fk", "./admin/k", "%2E/admin/k"];

  test.each(SPELLINGS)("guards file:///%s", async (path) => {
    const uri = `file:///${path}`;
    const stranger = clientWith([], version);
    await expect(stranger.read(uri)).rejects.toMatchObject({ status: 403 });
    await expect(stranger.listen(() => {}, { uris: [uri] })).rejects.toMatchObject({ status: 403 });
    expect((await clientWith(["admin"], version).read(uri)).text).toMatch(/admin\/k$/);
  });

  test.each([
    ["%70ublic/k", "public/k"],
    ["administrator/k", "administrator/k"],
    ["%2561dmin/k", "%61dmin/k"],
  ])("leaves file:///%s open", async (path, decoded) => {
    expect((await clientWith([], version).read(`file:///${path}`)).text).toBe(decoded);
  });
});
