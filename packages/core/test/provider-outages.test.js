import { describe, expect, test, vi } from "vitest";
import { createModule, definePrompt, defineResource, defineTool, testClient, UnavailableError } from "../dist/index.js";
import { makeServer } from "./support.js";

const DEFINE = {
  tools: (name, text) => defineTool(name, {}, () => text),
  prompts: (name, text) => definePrompt(name, {}, () => text),
  resources: (name, text) => defineResource(`db://${name}/{id}`, { name }, () => text),
};
const USE = {
  tools: (client, name) => client.call(name),
  prompts: (client, name) => client.prompt(name),
  resources: (client, name) => client.read(`db://${name}/A1`),
};

/** Staging comes first and can go down. Production has `delete` and `report`. */
function setUp(kind, { namesOf = () => ["delete"], prefix, source } = {}) {
  const lines = [];
  const server = makeServer({ tenant: (ctx) => ctx.header("x-tenant"), log: ({ message }) => lines.push(message) });
  const staging = { isDown: false };
  const unlessDown = (give) => {
    if (staging.isDown) throw new UnavailableError("Staging is down");
    return give();
  };
  const list = (ctx) => unlessDown(() => namesOf(ctx).map((name) => DEFINE[kind](name, "staging")));
  const module = createModule();
  module.provide({ [kind]: { list, ...source?.(unlessDown) } });
  server.include(module, { prefix });
  server.provide({ [kind]: { list: () => ["delete", "report"].map((name) => DEFINE[kind](name, "production")) } });
  const clientOf = (tenant, headers) => testClient(server, { headers: { "x-tenant": tenant, ...headers } });
  const outcome = (name, ...caller) =>
    USE[kind](clientOf(...caller), name).then(
      ({ text }) => text,
      ({ message }) => message,
    );
  return { server, staging, lines, clientOf, outcome };
}

describe.each(Object.keys(DEFINE))("while a provider of %s is down,", (kind) => {
  const listed = kind === "resources" ? "templates" : kind;

  test("what it last listed is not served by the next, and the rest is", async () => {
    const { staging, outcome, clientOf, lines } = setUp(kind);
    await clientOf("acme").list(listed);
    expect(lines.filter((line) => /"(db:..)?delete.* is given by two providers/.test(line))).toHaveLength(1);
    staging.isDown = true;
    expect(await outcome("delete", "acme")).toMatch(/Staging is down/);
    expect(await outcome("report", "acme")).toBe("production");
    expect((await clientOf("acme").list(listed)).map(({ name }) => name)).toEqual(["report"]);
    staging.isDown = false;
    expect(await outcome("delete", "acme")).toBe("staging");
  });

  test("each caller's own last list counts", async () => {
    const has = new Set(["acme", "globex"]);
    const { staging, outcome } = setUp(kind, { namesOf: ({ tenant }) => (has.has(tenant) ? ["delete"] : []) });
    for (const tenant of has) expect(await outcome("delete", tenant)).toBe("staging");
    has.delete("globex");
    expect(await outcome("delete", "globex")).toBe("production");
    staging.isDown = true;
    expect(await outcome("delete", "acme")).toMatch(/Staging is down/);
    expect(await outcome("delete", "globex")).toBe("production");
  });

  test("one anonymous caller's list does not erase another's", async () => {
    const { staging, outcome } = setUp(kind, { namesOf: (ctx) => (ctx.header("x-beta") ? ["delete"] : []) });
    expect(await outcome("delete", undefined, { "x-beta": "1" })).toBe("staging");
    expect(await outcome("delete")).toBe("production");
    staging.isDown = true;
    expect(await outcome("delete", undefined, { "x-beta": "1" })).toMatch(/Staging is down/);
  });

  test("what only its get has found is not served by the next", async () => {
    const get = (name) => (name.includes("delete") ? DEFINE[kind]("delete", "staging") : undefined);
    const source = (unlessDown) => ({ get: (name) => unlessDown(() => get(name)) });
    const { staging, outcome, clientOf } = setUp(kind, { namesOf: () => [], source });
    expect(await outcome("delete", "acme")).toBe("staging");
    await clientOf("acme").list(listed);
    staging.isDown = true;
    expect(await outcome("delete", "acme")).toMatch(/Staging is down/);
    expect(await outcome("report", "acme")).toBe("production");
  });

  test("a list that was dropped to bound memory holds back everything", async () => {
    const { staging, outcome } = setUp(kind, { namesOf: ({ tenant }) => (tenant === "acme" ? ["delete"] : []) });
    expect(await outcome("delete", "acme")).toBe("staging");
    for (const letter of "abc") expect(await outcome("report", letter.repeat(3_000_000))).toBe("production");
    staging.isDown = true;
    expect(await outcome("delete", "acme")).toMatch(/Staging is down/);
    expect(await outcome("report", "acme")).toMatch(/Staging is down/);
  });
});

describe("a provider that has never listed", () => {
  test.each(["tools", "prompts"])("holds back later providers' %s, and suggests a prefix", async (kind) => {
    const { staging, outcome, lines } = setUp(kind);
    staging.isDown = true;
    expect(await outcome("report")).toMatch(/"report" is held back.*Staging is down.*prefix/);
    expect(lines.join()).toContain('"report" is held back');
    expect(await outcome("unknown")).toMatch(/Staging is down$/);
  });

  test("holds back no name outside its prefix, no registered tool and no resource", async () => {
    for (const [kind, options] of [["tools", { prefix: "staging_" }], ["resources"]]) {
      const { staging, outcome } = setUp(kind, options);
      staging.isDown = true;
      expect(await outcome("report")).toBe("production");
    }
    const { server, staging, outcome } = setUp("tools");
    staging.isDown = true;
    server.tool("own", {}, () => "own");
    expect(await outcome("own")).toBe("own");
  });
});

test("a restricted URI of a provider that is down is not served by a wider template", async () => {
  const server = makeServer();
  const list = vi.fn(() => [defineResource("db://admin/{id}", { name: "admin", visible: () => false }, () => "")]);
  server.resource("db://{+path}", { name: "all" }, () => "all");
  server.provide({ resources: { list } });
  const client = testClient(server);
  await client.list("templates");
  list.mockRejectedValue(new UnavailableError("It is down"));
  await expect(client.read("db://admin/1")).rejects.toThrow("It is down");
  expect((await client.read("db://public/1")).text).toBe("all");
});

test("a provider whose start failed is not asked, until a later start succeeds", async () => {
  const onError = vi.fn();
  const server = makeServer({ onError });
  const client = testClient(server);
  const list = vi.fn(() => [DEFINE.tools("late", "")]);
  const start = vi.fn().mockRejectedValueOnce(new Error("No database"));
  const names = async () => (await testClient(server).list("tools")).map(({ name }) => name);
  server.tool("own", {}, () => "");
  await client.listen(async () => {
    server.provide({ tools: { list }, start });
    expect(await names()).toEqual(["own"]);
    await expect(client.call("late")).rejects.toThrow("Unknown tool");
  });
  expect(list).not.toHaveBeenCalled();
  expect(onError).toHaveBeenCalledTimes(1);
  expect(await names()).toEqual(["own", "late"]);
});
