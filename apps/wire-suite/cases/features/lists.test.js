import { describe, expect } from "vitest";
import { BOTH_ERAS, featureSuite } from "../../support/feature-suite.js";

const LISTS = {
  "tools/list": "tools",
  "prompts/list": "prompts",
  "resources/list": "resources",
  "resources/templates/list": "resourceTemplates",
};
const namesOf = (items) => items.map(({ name }) => name);
const numbered = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}${length - index}`);

async function pagesOf(client, method, from) {
  const pages = [await client.result(method, { cursor: from })];
  while (pages.at(-1).nextCursor !== undefined && pages.length < 100)
    pages.push(await client.result(method, { cursor: pages.at(-1).nextCursor }));
  return pages;
}

const allOf = async (client, method, from) =>
  (await pagesOf(client, method, from)).flatMap((page) => namesOf(page[LISTS[method]]));

describe("by default", () => {
  const rule = featureSuite({ auth: true });

  rule("300 tools come in one page, in the order of registration", BOTH_ERAS, async (client) => {
    const names = numbered("many", 300);
    await client.perform([["add", "tool", names]]);
    const { tools, nextCursor } = await client.result("tools/list");
    expect(namesOf(tools).slice(-300)).toEqual(names);
    expect(nextCursor).toBeUndefined();
    await client.perform([["remove", names]]);
  });

  rule("every list, and discovery, is private and stale at once", async (client) => {
    for (const method of [...Object.keys(LISTS), "server/discover"])
      expect(await client.result(method), method).toMatchObject({ ttlMs: 0, cacheScope: "private" });
  });

  rule("a cursor that the server never gave is -32602", BOTH_ERAS, async (client) => {
    for (const method of Object.keys(LISTS))
      for (const cursor of ["nonsense", 5, {}]) expect((await client.error(method, { cursor })).code).toBe(-32602);
  });

  for (const [kind, name, method, params] of [
    ["tool", "late", "tools/call", { name: "late" }],
    ["prompt", "late", "prompts/get", { name: "late" }],
    ["resource", "late://one", "resources/read", { uri: "late://one" }],
  ]) {
    rule(`a ${kind} can be added and removed while serving, and listeners are told`, BOTH_ERAS, async (client) => {
      const stream = await client.follow();
      await client.perform([["add", kind, [name]]]);
      expect((await stream.message()).method).toBe(`notifications/${kind}s/list_changed`);
      expect(await allOf(client, `${kind}s/list`)).toContain(name);
      expect(JSON.stringify(await client.result(method, params))).toContain(`"text":"${name}"`);

      await client.perform([["remove", [name]]]);
      expect((await stream.message()).method).toBe(`notifications/${kind}s/list_changed`);
      expect(await allOf(client, `${kind}s/list`)).not.toContain(name);
      expect((await client.error(method, params)).message).toContain(name);
    });
  }

  rule("what is added in one go makes one notification", BOTH_ERAS, async (client) => {
    const names = numbered("bulk", 20);
    const stream = await client.follow(["docs://readme"]);
    await client.perform([["add", "tool", names]]);
    await client.perform([["updated", "docs://readme"]]);
    expect((await stream.message()).method).toBe("notifications/tools/list_changed");
    expect((await stream.message()).method).toBe("notifications/resources/updated");
    await client.perform([["remove", names]]);
  });

  rule("a caller is not told of a change to what is hidden from it", async (alice) => {
    const [hers, his] = [await alice.follow(), await alice.but({ subject: "bob" }).follow()];
    await alice.perform([["add", "tool", ["hers"], "alice"]]);
    await alice.perform([["listChanged", "prompts"]]);
    expect((await hers.message()).method).toBe("notifications/tools/list_changed");
    expect((await his.message()).method).toBe("notifications/prompts/list_changed");
  });
});

describe("with pageSize and public cache hints", () => {
  const rule = featureSuite({ auth: true, pageSize: 2, cache: { ttlMs: 60_000, cacheScope: "public" } });

  /** Adds prompts behind the fixture's four, and reads up to the second of them. */
  async function pausedInPrompts(client, names) {
    await client.perform([["add", "prompt", names]]);
    const pages = await pagesOf(client, "prompts/list");
    return pages.find(({ prompts }) => prompts.at(-1).name === names[1]).nextCursor;
  }

  rule("cursors lead through every list, each item once, to a last page with none", BOTH_ERAS, async (client) => {
    const sizes = { tools: [2, 2, 2, 2, 1], prompts: [2, 2], resources: [2, 2, 2, 1], resourceTemplates: [2, 2] };
    for (const [method, field] of Object.entries(LISTS)) {
      const pages = (await pagesOf(client, method)).map((page) => namesOf(page[field]));
      expect(pages.map(({ length }) => length)).toEqual(sizes[field]);
      expect([...new Set(pages.flat())]).toEqual(pages.flat());
    }
  });

  rule("a null or empty cursor asks for the first page", ["2025-11-25"], async (client) => {
    const first = await client.result("tools/list");
    for (const cursor of [null, ""]) expect(await client.result("tools/list", { cursor })).toEqual(first);
  });

  rule("a cursor of another list is -32602", async (client) => {
    const { nextCursor: cursor } = await client.result("tools/list");
    expect((await client.error("prompts/list", { cursor })).code).toBe(-32602);
  });

  for (const [change, removed, restored] of [
    ["an item already seen is removed", ["a"], []],
    ["the items on both sides of the cursor are removed", ["b", "c"], []],
    ["the item before the cursor is registered anew", ["b"], ["b"]],
    ["the item after the cursor is registered anew", ["c"], ["c"]],
  ]) {
    rule(`paging skips nothing when ${change}`, async (client) => {
      const names = [..."abcdef"];
      const cursor = await pausedInPrompts(client, names);
      await client.perform([
        ["remove", removed],
        ["add", "prompt", restored],
      ]);
      const rest = await allOf(client, "prompts/list", cursor);
      await client.perform([["remove", names]]);
      expect(rest).toEqual(expect.arrayContaining([..."def"]));
    });
  }

  rule("the hints are on every page, until the list can differ by caller", async (client) => {
    const hints = async () =>
      new Set((await pagesOf(client, "tools/list")).map(({ ttlMs, cacheScope }) => `${ttlMs} ${cacheScope}`));
    expect(await hints()).toEqual(new Set(["60000 public"]));
    await client.perform([["add", "tool", ["his"], "bob"]]);
    expect(await hints()).toEqual(new Set(["60000 private"]));
    await client.perform([["remove", ["his"]]]);
    expect(await hints()).toEqual(new Set(["60000 public"]));
  });

  rule("what a template lists, and a resource that some cannot see, are never public", async (client) => {
    expect((await client.result("resources/list")).cacheScope).toBe("private");
    await client.perform([["add", "resource", ["hers://one"], "alice"]]);
    expect((await client.result("resources/read", { uri: "hers://one" })).cacheScope).toBe("private");
  });
});

describe("a server with one tool", () => {
  const rule = featureSuite({ bare: true }, { fresh: true });

  rule("capabilities and methods follow from what is registered", async (client) => {
    const capabilities = async () => (await client.result("server/discover")).capabilities;
    expect(await capabilities()).toEqual({ tools: { listChanged: true }, logging: {} });
    for (const method of ["prompts/list", "resources/list", "completion/complete"])
      expect((await client.error(method)).code).toBe(-32601);
    const listening = await client.follow(["docs://readme"]);
    expect(listening.messages[0].params.notifications).toEqual({ toolsListChanged: true });

    await client.perform([["add", "prompt", ["first"]]]);
    expect(await capabilities()).toMatchObject({ prompts: { listChanged: true }, completions: {} });
    await client.perform([["remove", ["first"]]]);
    expect((await client.result("prompts/list")).prompts).toEqual([]);
  });
});
