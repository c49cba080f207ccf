import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { mock, started } from "./support.js";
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
