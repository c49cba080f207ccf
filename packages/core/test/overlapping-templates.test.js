import { describe, expect, test, vi } from "vitest";
import { createModule, defineResource, ToolError, testClient } from "../dist/index.js";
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

const AUTH = { resource: "https://files.test/mcp", verify: () => undefined };
const isAdmin = (ctx) => ctx.auth.subject === "root";
const callerOf = (server, subject, version) =>
  testClient(server, { version, auth: { subject, scopes: subject === "root" ? ["admin"] : [] } });
const textOrRefusal = (client, uri) =>
  client.read(uri).then(
    ({ text }) => text,
    () => "refused",
  );

/** Each of these adds an entry to a server or a module. */
const SOURCES = {
  registered: (target, ...definition) => target.resource(...definition),
  listed: (target, ...definition) => target.provide({ resources: { list: () => [defineResource(...definition)] } }),
};

const inModule = (server, access, setUp = () => {}) => {
  const module = createModule(access);
  server.include(module);
  setUp(module);
  return module;
};

/** Each of these gives the place for a restricted entry, and the entry's own access. */
const RESTRICTIONS = {
  hidden: (server) => [server, { visible: isAdmin }],
  scoped: (server) => [server, { scopes: ["admin"] }],
  "in a hidden module": (server) => [inModule(server, { visible: isAdmin })],
  "in a scoped module": (server) => [inModule(server, { scopes: ["admin"] })],
  "behind a module's use": (server) => [
    inModule(server, {}, (module) =>
      module.use((ctx, next) => (isAdmin(ctx) ? next() : Promise.reject(new ToolError("No")))),
    ),
  ],
};

const cases = Object.keys(RESTRICTIONS).flatMap((restriction) =>
  Object.keys(SOURCES).flatMap((source) =>
    ["file:///admin/{+p}", "file:///admin/k"].flatMap((key) =>
      ["before", "after"].map((order) => [key, source, restriction, order]),
    ),
  ),
);

describe.each(cases)("%s, %s, %s, added %s a wider template,", (key, source, restriction, order) => {
  const PATHS = ["admin/k", "public/k"];

  function setUp(wideSource) {
    const server = makeServer({ auth: AUTH });
    const wide = {
      name: "files",
      list: () => PATHS.map((path) => ({ uri: `file:///${path}`, name: "wide" })),
      complete: { path: () => PATHS },
    };
    const steps = [
      () => {
        const [target, access] = RESTRICTIONS[restriction](server);
        SOURCES[source](target, key, { name: "admin", ...access }, () => "narrow");
      },
      () => SOURCES[wideSource](server, "file:///{+path}", wide, () => "wide"),
    ];
    for (const step of order === "before" ? steps : steps.toReversed()) step();
    return server;
  }

  test.each(Object.keys(SOURCES))("keeps its URIs from one that is %s", async (wideSource) => {
    const server = setUp(wideSource);
    const [stranger, admin] = [callerOf(server, "ada"), callerOf(server, "root")];
    for (const path of ["admin/k", "%61dmin/k", "admin%2Fk", "./admin/k", "admin//k", "admin%5Ck", "admin/%2e/k"]) {
      expect([path, await textOrRefusal(stranger, `file:///${path}`)]).toEqual([path, "refused"]);
      expect([path, await textOrRefusal(admin, `file:///${path}`)]).toEqual([path, "narrow"]);
    }
    for (const path of ["Admin/K", "%41dmin/k", "admin/k/", "admin/k?v=1", "admin/k#top"]) {
      expect([path, await textOrRefusal(stranger, `file:///${path}`)]).toEqual([path, "refused"]);
      expect([path, await textOrRefusal(admin, `file:///${path}`)]).not.toEqual([path, "refused"]);
    }
    expect(await textOrRefusal(stranger, "file:///administrator/k")).toBe("wide");

    const listed = (await stranger.list("resources")).filter(({ name }) => name === "wide");
    expect(listed.map(({ uri }) => uri)).toEqual(["file:///public/k"]);
    expect(await stranger.complete("file:///{+path}", "path", "")).toEqual(["public/k"]);
    if (!restriction.endsWith("use")) expect(await admin.complete("file:///{+path}", "path", "")).toEqual(PATHS);

    const uris = ["file:///admin/k"];
    for (const version of ["2026-07-28", "2025-11-25"]) {
      const heard = (subject) =>
        callerOf(server, subject, version).listen(() => server.resourceUpdated(uris[0]), { uris });
      expect(await heard("ada").catch(() => [])).toEqual([]);
      expect(await heard("root")).toEqual(uris);
    }
  });
});

test.each([
  ["x://{dir}/{name}", "x://admin/{+path}", "x://admin/k", "x://public/k"],
  ["x://{+path}", "x://{name}", "x://k", "x://public/k"],
  ["x://{+path}", "x://admin/{+path}", "x:///admin/k", "x:///public/k"],
  ["x://{id}", "x://{id:3}", "x://abc", "x://abcd"],
  ["x://{id}{?rev}", "x://secret", "x://secret?rev=1", "x://open?rev=1"],
  ["x://doc{?id}", "x://doc?id=secret", "x://doc?junk=1&id=secret&id=open", "x://doc?junk=1&id=open"],
  ["x://doc{?rev,id}", "x://doc?id=secret", "x://doc?id=secret&rev=1", "x://doc?id=open&rev=1"],
  ["x://doc{?a,b}", "x://doc?a=1&b=2", "x://doc?b=2&a=1", "x://doc?b=3&a=1"],
  ["x://{name}", "x://admin/{+path}", "x://admin%2Fk", "x://admin"],
  ["x://{name}", "x://caf%C3%A9", "x://cafe%CC%81", "x://cafe"],
  ["https://{host}/{+path}", "https://a.test/{+path}", "https://A.test:443/k", "https://a.test:444/k"],
  ["file://{+path}", "file:///admin/{+path}", "file://localhost/admin/k", "file://localhost/public/k"],
])("%s beside a hidden %s refuses %s, and serves %s", async (wide, narrow, refused, served) => {
  const server = makeServer();
  server.resource(wide, { name: "wide" }, () => "wide");
  server.resource(narrow, { name: "narrow", visible: () => false }, () => "narrow");
  expect(await textOrRefusal(testClient(server), refused)).toBe("refused");
  expect(await textOrRefusal(testClient(server), served)).toBe("wide");
});

test.each([
  ["x://{+path}", "x://public/{+path}", "x://public/k"],
  ["x://{+path}", "x://public/k", "x://public/k"],
  ["x://{id}", "x://{id}?view=summary", "x://1?view=summary"],
  ["x://{id}", "x://{id}/", "x://1/"],
])("a restricted %s leaves %s open", async (restricted, open, uri) => {
  for (const access of [{ visible: isAdmin }, { scopes: ["admin"] }]) {
    const server = makeServer({ auth: AUTH });
    server.resource(restricted, { name: "restricted", ...access }, () => "restricted");
    server.resource(open, { name: "open" }, () => "open");
    expect(await textOrRefusal(callerOf(server, "ada"), uri)).toBe("open");
  }
});

test("an open entry inside a hidden one, inside an open one, serves its own URIs", async () => {
  const server = makeServer();
  server.resource("x://{+p}", { name: "all" }, () => "all");
  server.resource("x://admin/help/{+p}", { name: "help" }, () => "help");
  const admin = server.resource("x://admin/{+p}", { name: "admin", visible: () => false }, () => "admin");
  const read = (uri) => textOrRefusal(testClient(server), uri);
  expect([await read("x://admin/help/k"), await read("x://admin/k")]).toEqual(["help", "refused"]);
  admin.remove();
  expect([await read("x://admin/help/k"), await read("x://admin/k")]).toEqual(["all", "all"]);
});

test("a provider's get is asked for each spelling", async () => {
  const server = makeServer();
  const secret = defineResource("x://admin/k", { name: "secret", visible: () => false }, () => "secret");
  server.resource("x://{+p}", { name: "all" }, () => "all");
  server.provide({ resources: { list: () => [], get: (uri) => (uri === secret.name ? secret : undefined) } });
  const read = (path) => textOrRefusal(testClient(server), `x://${path}`);
  expect(await Promise.all(["admin/k", "%41dmin/./k", "public/k"].map(read))).toEqual(["refused", "refused", "all"]);
});

test("a provider in a hidden module guards what it gave others, and never gets the caller's ctx", async () => {
  const server = makeServer({ auth: AUTH });
  const list = vi.fn((_ctx) => [defineResource("x://admin/{+p}", { name: "admin" }, () => "admin")]);
  server.resource("x://{+p}", { name: "all" }, () => "all");
  inModule(server, { visible: isAdmin }).provide({ resources: { list: (ctx) => list(ctx.auth.subject) } });
  expect(await textOrRefusal(callerOf(server, "root"), "x://admin/k")).toBe("admin");
  expect(await textOrRefusal(callerOf(server, "ada"), "x://admin/k")).toBe("refused");
  expect(list.mock.calls).toEqual([["root"]]);
});

test.each(Object.keys(SOURCES))("tenants' look-alike templates, %s, serve each its own", async (source) => {
  const server = makeServer({ tenant: (ctx) => ctx.header("x-tenant") });
  for (const tenant of ["acme", "globex", "initech"]) {
    const module = inModule(server, { visible: (ctx) => ctx.tenant === tenant });
    if (tenant !== "initech") SOURCES[source](module, `x://inbox/{${tenant}}`, { name: "in" }, () => `${tenant} inbox`);
    if (tenant === "acme") SOURCES[source](module, "x://readme", { name: "readme" }, () => "acme readme");
    SOURCES[source](module, `x://{+${tenant}}`, { name: "all" }, () => `${tenant} all`);
  }
  const read = (tenant, uri) => textOrRefusal(testClient(server, { headers: { "x-tenant": tenant } }), uri);
  expect(await read("acme", "x://readme")).toBe("acme readme");
  expect(await read("globex", "x://readme")).toBe("globex all");
  expect(await read("globex", "x://inbox/1")).toBe("globex inbox");
  expect(await read("initech", "x://inbox/1")).toBe("initech all");
  expect(await read("nobody", "x://inbox/1")).toBe("refused");
});
