import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { createServer, serve } from "../../node/dist/index.js";
import { audit } from "../dist/index.js";
import { mock, named, started } from "./support.js";
import { tripod } from "./tripod.js";

const SHOP = fileURLToPath(new URL("shop.js", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "tripod-snapshot-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

let first;
beforeAll(async () => {
  first = (await tripod(["snapshot", "--", process.execPath, SHOP])).stdout;
});

test("a snapshot has every page, app-only tools and views, and is the same over stdio and HTTP in any order", async () => {
  const { tools, views, events, prompts, resourceTemplates } = JSON.parse(first);
  expect(tools.map(({ name }) => name)).toEqual(["checkout", "refresh", "refund", "search"]);
  expect(views).toMatchObject([{ uri: "ui://shop/cart", sha256: expect.stringMatching(/^[\da-f]{64}$/) }]);
  expect([events.length, prompts.length, resourceTemplates.length]).toEqual([1, 1, 1]);
  const url = await started("node", SHOP, { ORDER: "reverse" });
  expect(await tripod(["snapshot", url, "--json"])).toMatchObject({ code: 0, stdout: first });
});

test("a diff sorts the changes of a release, and exits with 1 for those that break", async () => {
  const url = await started("node", SHOP, { RELEASE: "2" });
  const { code, stdout } = await tripod(["diff", saved("first.json", first), url, "--json"]);
  const lines = JSON.parse(stdout).changes.map((change) => Object.values(change).filter(Boolean).join(" | "));
  expect(lines).toMatchInlineSnapshot(`
    [
      "safe | server | shop | info.version | was "1.0.0", and is now "2.0.0"",
      "breaking | tool | checkout | _meta.ui.visibility | "model" was removed",
      "breaking | tool | refund | removed",
      "safe | tool | return | added",
      "review | tool | search | annotations.readOnlyHint | was true, and is now false",
      "breaking | tool | search | input.limit | maximum was 100, and is now 50",
      "safe | tool | search | input.sort | added",
      "breaking | prompt | pitch | input.tone | it was optional, and is now required",
      "review | view | ui://shop/cart | its HTML changed",
      "breaking | event | sold | output.total | minimum was -9007199254740991, and is now not set",
      "breaking | event | sold | output.total | maximum was 9007199254740991, and is now not set",
      "breaking | event | sold | output.total | the type was integer, and is now number",
    ]
  `);
  expect(code).toBe(1);
});

test("two files are compared, one of them from PowerShell, and a reworded description does not fail", async () => {
  const old = saved("utf16.json", Buffer.from(`\ufeff${first}`, "utf16le"));
  expect(await tripod(["diff", old, old])).toMatchObject({ code: 0, stdout: "No changes\n" });
  expect(await tripod(["diff", old, saved("reworded.json", first.replace("A sale", "One sale"))])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Worth a look\n  event sold, description: was "A sale", and is now "One sale"'),
  });
  const { code, stdout } = await tripod(["diff", saved("other.json", "{}"), old, "--json"]);
  expect([code, JSON.parse(stdout).error.message]).toEqual([2, expect.stringContaining("did not make it")]);
});

test("an older server's unknown members are kept, and a list that never ends gives no snapshot", async () => {
  const tool = { name: "a", inputSchema: { type: "object" }, securitySchemes: [{ type: "noauth" }] };
  let nextCursor;
  const url = await mock(async (request, response) => {
    const { id, method } = request.method === "POST" ? await json(request) : {};
    const result = {
      initialize: {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "a", version: "1" },
      },
      "tools/list": { tools: [tool], nextCursor },
    }[method];
    response.writeHead(result ? 200 : method?.startsWith("notifications") ? 202 : 400, {
      "content-type": "application/json",
    });
    response.end(result && JSON.stringify({ jsonrpc: "2.0", id, result }));
  });
  expect(JSON.parse((await tripod(["snapshot", url])).stdout).tools).toEqual([tool]);
  nextCursor = "again";
  expect(await tripod(["snapshot", url])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("never ends"),
  });
});

/** Serves these revisions as the official SDK does, whose `server/discover` names only the modern one. */
function serving(versions, listTools = () => ({ tools: [] })) {
  const [modern, older] = [versions.filter((each) => each > "2026"), versions.filter((each) => each < "2026")];
  const capabilities = { tools: {} };
  return mock(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = Object(await json(request).catch(() => {}));
    if (id === undefined) return response.writeHead(202).end();
    const protocolVersion = older.includes(params?.protocolVersion) ? params.protocolVersion : older.at(-1);
    const result = {
      "server/discover": () => modern.length > 0 && { supportedVersions: modern, capabilities },
      initialize: () => protocolVersion && { protocolVersion, capabilities, serverInfo: { name: "a", version: "1" } },
      "tools/list": () => listTools(params?.cursor, request),
    }[method]?.();
    if (typeof result === "string") return response.writeHead(500).end(result);
    const outcome = result
      ? { result: { resultType: "complete", ttlMs: 0, cacheScope: "private", ...result } }
      : { error: { code: -32601, message: "Not served" } };
    response.writeHead(result ? 200 : 400, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
  });
}

const toolNamed = (name, properties = {}) => ({ name, inputSchema: { type: "object", properties } });

test.each([[["2025-03-26", "2025-06-18"]], [["2025-06-18", "2025-11-25", "2026-07-28"]], [["2026-07-28"]]])(
  "a snapshot has each revision that is served, though the server does not list them: %j",
  async (versions) => {
    const { stdout } = await tripod(["snapshot", await serving(versions)]);
    expect(JSON.parse(stdout).protocolVersions).toEqual(versions);
  },
);

test.each([
  ["leads to a page", "2026-07-28", (cursor) => (cursor === "" ? { tools: [toolNamed("b")] } : undefined), ["a", "b"]],
  ["ends an older server's list", "2025-06-18", () => undefined, ["a"]],
])("an empty cursor %s", async (_name, version, laterPage, names) => {
  const url = await serving([version], (cursor) => laterPage(cursor) ?? { tools: [toolNamed("a")], nextCursor: "" });
  expect(JSON.parse((await tripod(["snapshot", url])).stdout).tools.map(({ name }) => name)).toEqual(names);
  expect(named(await audit(url), "tools/schemas").detail).toContain(`(${names.length} read)`);
});

test("a snapshot is ASCII, so that no shell's code page can spoil it", async () => {
  const tools = [{ ...toolNamed("a"), description: "Café \u202e 😀" }];
  const { stdout } = await tripod(["snapshot", await serving(["2026-07-28"], () => ({ tools }))]);
  expect(stdout).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(stdout).tools).toEqual(tools);
});

test("credentials that a server repeats in an error are not printed", async () => {
  const url = await serving(["2026-07-28"], (_, { headers }) => `Bad ${headers.authorization} ${headers["x-key"]}`);
  const { stdout, stderr } = await tripod(["snapshot", url, "--json", "--token", "secret-1", "-H", "X-Key: secret-2"]);
  expect(stderr).toContain("Bad Bearer … …");
  expect(stdout + stderr).not.toContain("secret");
});

test("the client's warning about a tool has its control characters spelled out", async () => {
  const tools = [toolNamed("a\u001b[2J", { b: { type: "string", "x-mcp-header": "no spaces" } })];
  const { stderr } = await tripod(["list", await serving(["2026-07-28"], () => ({ tools }))]);
  expect(stderr).toContain("a\\u001b[2J");
});

test("a new field of a Zod output is safe, and the official client takes it by the schema that it kept", async () => {
  const listed = async (fields) => {
    const server = createServer({ name: "a", version: "1" });
    server.tool("a", { output: z.object({ rows: z.array(z.object(fields)) }) }, () => ({ rows: [] }));
    const running = await serve(server, { port: 0 });
    onTestFinished(() => running.close());
    return (await tripod(["snapshot", running.url])).stdout;
  };
  const [old, now] = await Promise.all([listed({ id: z.int() }), listed({ id: z.int(), total: z.int() })]);
  expect(await tripod(["diff", saved("old.json", old), saved("now.json", now)])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Safe\n  tool a, output.rows[].total: added"),
  });
  const validate = new AjvJsonSchemaValidator().getValidator(JSON.parse(old).tools[0].outputSchema);
  expect([{ id: 1, total: 2 }, { total: 2 }].map((row) => validate({ rows: [row] }).valid)).toEqual([true, false]);
});
