import { createServer, serve } from "@tripod-mcp/node";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { AUTH, clientOf, ERAS, eventually, gateway, json, loggedClientOf, names } from "./support/index.js";
import { echo, listing, startScripted, tool } from "./support/scripted.js";

const contentsOf = ({ uri }) => ({ contents: [{ uri, text: `Text of ${uri}`, mimeType: null }] });

test("a faulty entry is mended, or else left out and logged", async () => {
  const { url } = await startScripted({
    "tools/list": listing(
      tool("empty", { inputSchema: {} }),
      tool("nulls", {
        description: null,
        annotations: { readOnlyHint: "yes" },
        inputSchema: { type: "object", required: null, properties: null },
      }),
      { name: "bare" },
      tool("scalar", { inputSchema: { type: "string" } }),
      tool(7),
      null,
      tool("empty", { description: "A second of this name" }),
    ),
    "tools/call": () => ({ structuredContent: { note: null }, isError: null, _meta: null }),
    "prompts/list": () => ({ prompts: [{ name: "ok", arguments: null }, { arguments: [] }] }),
    "resources/list": () => ({ resources: [{ uri: "a://1", size: -1 }, { name: "no uri" }], nextCursor: null }),
  });
  const errors = [];
  const { client, log } = loggedClientOf({ url }, { onError: (error) => errors.push(error.message) });
  expect(await client.list("tools")).toEqual([tool("empty"), tool("nulls", { annotations: {} }), tool("bare")]);
  expect(names(await client.list("prompts"))).toEqual(["ok"]);
  expect(await client.list("resources")).toEqual([{ uri: "a://1", name: "a://1" }]);
  expect((await client.call("bare")).output).toEqual({ note: null });
  expect(log()).toMatch(/lists 7 among its tools, which was left out.*an earlier one is listed as "empty"/s);
  expect(errors.join()).toContain('"scalar"');
});

test("no two tools get one name, and each calls its own", async () => {
  const given = ["查询", "删除", "a/b", "a_b", "a b", `${"long".repeat(40)}1`, `${"long".repeat(40)}2`];
  const { url } = await startScripted({
    "tools/list": listing(...given.map((name) => tool(name))),
    "tools/call": echo,
  });
  const client = clientOf(gateway({ url, prefix: "p_" }));
  const tools = await client.list("tools");
  expect(await Promise.all(tools.map(async ({ name }) => (await json(client, name)).name))).toEqual(given);
  expect([tools[0].title, tools[3].name]).toEqual(["查询", "p_a_b"]);
});

test("an item that is used in place of an upstream's is logged", async () => {
  const start = (methods) => startScripted({ "resources/read": contentsOf, ...methods });
  const wide = await start({
    "resources/templates/list": () => ({ resourceTemplates: [{ uriTemplate: "a://{id}" }] }),
  });
  const fixed = await start({
    "resources/list": () => ({ resources: [{ uri: "a://1" }] }),
    "tools/list": listing(tool("own")),
  });
  const { server, client, log } = loggedClientOf([{ url: wide.url }, { url: fixed.url }]);
  server.tool("own", {}, () => "Own");
  await Promise.all([client.read("a://1"), client.list("tools")]);
  expect(log()).toContain('"a://{id}" is used in place of a provider\'s "a://1"');
  expect(log()).toContain('"own" is used in place of a provider\'s "own"');
});

describe("pagination", () => {
  const pageOf = ({ cursor = "0" }) => ({
    resources: [{ uri: `a://${cursor}`, name: cursor }],
    nextCursor: cursor === "99" ? undefined : String(Number(cursor) + 1),
  });
  const failingAt = (page) => (params, response) =>
    params.cursor === page ? void response.writeHead(500).end() : pageOf(params);

  test("a hundred pages are listed, and a later read costs one request", async () => {
    const upstream = await startScripted({ "resources/list": pageOf, "resources/read": contentsOf });
    const client = clientOf(gateway({ url: upstream.url }));
    expect(await client.list("resources")).toHaveLength(100);
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 30_000);
    onTestFinished(() => clock.mockRestore());
    upstream.requests.length = 0;
    expect((await client.read("a://99")).text).toBe("Text of a://99");
    expect(upstream.requests.map(({ method }) => method)).toEqual(["resources/read"]);
  });

  test("a page that fails costs only what has never been seen", async () => {
    const upstream = await startScripted({ "resources/list": failingAt("3") });
    const { client, log } = loggedClientOf({ url: upstream.url });
    expect(names(await client.list("resources"))).toEqual(["0", "1", "2"]);
    expect(log()).toContain("gave only a part of its resources");
    for (const list of [pageOf, failingAt("3")]) {
      upstream.methods["resources/list"] = list;
      expect(await client.list("resources")).toHaveLength(100);
    }
  });

  test("a template is no way round the filter of a resource on a missing page", async () => {
    const { url } = await startScripted({
      "resources/list": failingAt("3"),
      "resources/templates/list": () => ({ resourceTemplates: [{ uriTemplate: "a://{id}" }] }),
      "resources/read": contentsOf,
    });
    const client = clientOf(gateway({ url, filter: ({ name }) => name !== "a://7" }));
    await expect(client.read("a://7")).rejects.toThrow(/not found/i);
    expect((await client.read("a://8")).text).toBe("Text of a://8");
  });

  test("cursors that go round in a circle end the list", async () => {
    const list = ({ cursor }) => ({
      tools: [tool(cursor === "b" ? "b" : "a")],
      nextCursor: cursor === "b" ? "a" : "b",
    });
    const { url } = await startScripted({ "tools/list": list });
    expect(names(await clientOf(gateway({ url })).list("tools"))).toEqual(["a", "b"]);
  });
});

test("a link that is not listed can be read by the caller who got it, unless the filter hides it", async () => {
  const links = ["a://report", "a://hidden"].map((uri) => ({ type: "resource_link", uri, name: "link" }));
  const { url } = await startScripted({
    "tools/list": listing(tool("export")),
    "tools/call": () => ({ content: links }),
    "resources/read": contentsOf,
  });
  const server = gateway({ url, filter: ({ name }) => name !== "a://hidden" }, AUTH);
  const [ada, bob] = ["ada", "bob"].map((subject) => clientOf(server, { auth: { subject } }));
  await expect(ada.read("a://report")).rejects.toThrow(/not found/i);
  await ada.call("export");
  expect((await ada.read("a://report")).text).toBe("Text of a://report");
  await expect(ada.read("a://hidden")).rejects.toThrow(/not found/i);
  await expect(bob.read("a://report")).rejects.toThrow(/not found/i);
});

test.for(ERAS)("Apps reach a %s host that shows views, and no other", async (version) => {
  const extensions = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const tools = [
    tool("chart", { _meta: { ui: { resourceUri: "ui://chart" } } }),
    tool("zoom", { _meta: { ui: { visibility: ["app"] } } }),
  ];
  const upstream = await startScripted({ "tools/list": listing(...tools), "resources/read": contentsOf });
  const server = gateway({ url: upstream.url });
  const host = clientOf(server, { version, capabilities: { extensions } });
  expect(await host.list("tools")).toEqual(tools);
  expect((await host.read("ui://chart")).text).toBe("Text of ui://chart");
  await expect(host.read("ui://other")).rejects.toThrow(/not found/i);
  expect(await clientOf(server, { version }).list("tools")).toEqual([tool("chart")]);
  expect(upstream.requests.find(({ method }) => method === "initialize").params.capabilities).toMatchObject({
    extensions,
  });
});

test("a completion keeps its total", async () => {
  const completion = { values: ["a"], total: 500, hasMore: true };
  const { url } = await startScripted({
    "prompts/list": () => ({ prompts: [{ name: "p", arguments: [{ name: "x" }] }] }),
    "completion/complete": () => ({ completion }),
  });
  const params = { ref: { type: "ref/prompt", name: "p" }, argument: { name: "x", value: "" } };
  expect((await clientOf(gateway({ url })).request("completion/complete", params)).completion).toEqual(completion);
});

test.for(ERAS)("a %s subscriber hears of a URI below its own, unless the filter hides it", async (version) => {
  const upstream = await startScripted({
    "resources/list": () => ({ resources: [{ uri: "a://dir" }] }),
    "resources/subscribe": () => ({}),
  });
  const client = clientOf(gateway({ url: upstream.url, filter: ({ name }) => name !== "a://dir/hidden" }), { version });
  const work = async (changes) => {
    await eventually(() => expect([upstream.count("resources/subscribe"), upstream.streams.length]).toEqual([1, 1]));
    for (const uri of ["a://directory", "a://dir/hidden", "a://dir/file"])
      upstream.streams[0].write(
        `data: ${JSON.stringify({ method: "notifications/resources/updated", params: { uri } })}\n\n`,
      );
    await eventually(() => expect(changes).toContain("a://dir/file"));
  };
  expect(await client.listen(work, { uris: ["a://dir"] })).toEqual(["a://dir/file"]);
});

describe("bind, omit and customize", () => {
  const withArguments = (name, ...keys) =>
    tool(name, {
      inputSchema: { type: "object", properties: Object.fromEntries(keys.map((key) => [key, { type: "string" }])) },
    });
  const tenant = (ctx) => ctx.header("x-tenant");
  const acme = { headers: { "x-tenant": "acme" }, answers: { confirm: false } };

  test("a bound argument is not listed, cannot be replaced, and must have a value", async () => {
    const upstream = await startScripted({
      "tools/list": listing(withArguments("find", "tenantId", "debug", "q")),
      "tools/call": echo,
      "prompts/list": () => ({ prompts: [{ name: "p", arguments: [{ name: "tenantId", required: true }] }] }),
      "prompts/get": (params) => ({ messages: [{ role: "user", content: echo(params).content[0] }] }),
      "resources/templates/list": () => ({
        resourceTemplates: [{ uriTemplate: "a://{+path}" }, { uriTemplate: "a://{tenantId}/plan" }],
      }),
      "resources/list": () => ({ resources: [{ uri: "a://initech/plan" }] }),
      "resources/subscribe": () => ({}),
      "resources/read": contentsOf,
    });
    const server = gateway({ url: upstream.url, bind: { tenantId: tenant }, omit: ["debug"] });
    const client = clientOf(server, acme);
    expect(await client.list("tools")).toEqual([withArguments("find", "q")]);
    expect(JSON.parse((await client.call("find", { q: "x" })).text).args).toEqual({ q: "x", tenantId: "acme" });
    for (const args of [{ tenantId: "globex" }, { debug: "1" }])
      await expect(client.call("find", args)).rejects.toThrow("decided by the server");
    await expect(clientOf(server).call("find")).rejects.toThrow("no value");
    expect(upstream.count("tools/call")).toBe(1);
    expect(JSON.parse((await client.prompt("p")).text).args).toEqual({ tenantId: "acme" });
    expect((await client.read("a://acme/plan")).text).toBe("Text of a://acme/plan");
    const uris = ["a://globex/plan", "a://initech/plan"];
    for (const uri of uris) await expect(client.read(uri)).rejects.toThrow(/not found/i);
    await client.listen(() => {}, { uris: [...uris, "a://acme/plan"] });
    const subscribed = upstream.requests.filter(({ method }) => method === "resources/subscribe");
    expect(subscribed.map(({ params }) => params.uri)).toEqual(["a://acme/plan"]);
  });

  test("a bound argument is mirrored in its header", async () => {
    const behind = createServer({ name: "behind", version: "1.0.0", log: "silent" });
    const input = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } };
    behind.tool("where", { input }, ({ region }) => region);
    const running = await serve(behind, { port: 0, signals: false });
    onTestFinished(() => running.close());
    expect((await clientOf(gateway({ url: running.url, bind: { region: () => "Zürich" } })).call("where")).text).toBe(
      "Zürich",
    );
  });

  test("customize renames, guards and trims, and what matches nothing is logged", async () => {
    const upstream = await startScripted({
      "tools/list": listing(
        tool("find", { outputSchema: { type: "object" } }),
        tool("drop"),
        tool("admin"),
        tool("unbound"),
      ),
      "tools/call": echo,
    });
    const customize = {
      find: { name: "search", description: "Searches", result: (reply) => reply.name },
      drop: { confirm: true },
      admin: { scopes: ["admin"] },
      unbound: { bind: { tenantId: tenant } },
      gone: {},
    };
    const options = { url: upstream.url, prefix: "p_", customize, omit: ["misspelt"] };
    const { client, log } = loggedClientOf(options, AUTH, { ...acme, auth: { subject: "ada" } });
    expect(await client.list("tools")).toEqual([
      tool("p_search", { description: "Searches" }),
      tool("p_drop"),
      tool("p_admin"),
    ]);
    expect((await client.call("p_search")).text).toBe("find");
    await expect(client.call("p_drop")).rejects.toThrow("did not confirm");
    await expect(client.call("p_admin")).rejects.toMatchObject({ status: 403 });
    expect(upstream.count("tools/call")).toBe(1);
    expect(log()).toMatch(/"unbound".*no argument "tenantId".*no tool "gone".*argument "misspelt"/s);
  });
});

test("a bound variable in a URI's query must be there, and have no other value or spelling", async () => {
  const { url, count } = await startScripted({
    "resources/list": () => ({ resources: [] }),
    "resources/templates/list": () => ({
      resourceTemplates: [{ name: "search", uriTemplate: "docs://search{?tenantId,q}" }],
    }),
    "resources/read": contentsOf,
  });
  const client = clientOf(gateway({ url, bind: { tenantId: () => "a b" } }));
  const own = "?tenantId=a%20b";
  const others = ["tenantId=b", "tenant%49d=b", "TenantID=b", "tenantId%5B%5D=b", "q=1;tenantId=b"];
  for (const query of ["", "?q=1", "?tenantId=b", ...others.map((other) => `${own}&${other}`)])
    await expect(client.read(`docs://search${query}`), query).rejects.toThrow("Resource not found");
  expect(count("resources/read")).toBe(0);
  expect((await client.read(`docs://search${own}&q=1`)).text).toBe(`Text of docs://search${own}&q=1`);
});
