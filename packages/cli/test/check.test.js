import { execSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { audit } from "../dist/index.js";
import { findings, mock, named, started } from "./support.js";
import { SERVER, tripod } from "./tripod.js";

const rival = (name) => new URL(`../../../apps/bench/dist/subjects/${name}.js`, import.meta.url);

test("tmcp's refusal of a modern notification is a warning, since the specification allows it", async () => {
  const checks = await audit(await started("node", rival("tmcp")));
  expect(named(checks, "modern/notification")).toMatchObject({
    status: "warn",
    detail: expect.stringContaining("Got: 400"),
  });
});

test("the official SDK's -32602 for an unserved version is a failure, which the curl line shows again", async () => {
  const { code, stdout } = await tripod(["check", await started("node", rival("official")), "--json"]);
  const { status, detail } = named(JSON.parse(stdout).checks, "modern/unsupported-version-no-envelope");
  expect({ code, status }).toEqual({ code: 1, status: "fail" });
  expect(detail).toMatch(/2099-01-01.*\nGot: 400 .*-32602/);
  expect(execSync(/^Sent: (.*)/m.exec(detail)[1], { stdio: "pipe" }).toString()).toContain("-32602");
});

test("with a token, it finds only the name that clients refuse, and never prints the token", async () => {
  const KEY = "k".repeat(40);
  const url = await started("node", SERVER, { KEY });
  expect(await tripod(["check", url])).toMatchObject({ code: 3, stderr: expect.stringContaining("--token") });
  const { code, stdout } = await tripod(["check", url, "--token", KEY]);
  expect(code).toBe(0);
  expect(stdout.match(/^(warn|fail) .*/gm)).toEqual(["warn  tools/tool-name"]);
  for (const words of ["pass  http/challenge", "book.table at /name", "Bearer $TRIPOD_TOKEN"])
    expect(stdout).toContain(words);
  expect(stdout).not.toContain(KEY);
});

test.each([
  ["node", "2026-07-28"],
  ["node", "2025-03-26"],
  ["workerd", undefined],
])("it clears Tripod on %s, with versions %s", async (runtime, VERSION) => {
  const file = new URL("../../../apps/wire-suite/servers/plain.js", import.meta.url);
  const SETTINGS = JSON.stringify({ server: { versions: VERSION && [VERSION] } });
  const checks = await audit(await started(runtime, file, { SETTINGS }));
  expect(findings(checks)).toEqual([]);
  expect(checks.filter(({ status }) => status === "pass").length).toBeGreaterThan(12);
});

test("a server that agrees to everything and pages for ever gets at most 60 requests, and no call", async () => {
  const requests = [];
  const url = await mock(async (request, response) => {
    requests.push(`${request.method} ${await text(request)}`);
    const result = {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {}, prompts: {} },
      tools: [],
      nextCursor: "a",
    };
    response.writeHead(200, { "content-type": "text/event-stream", "mcp-session-id": "one" });
    response.write(`data: ${JSON.stringify({ jsonrpc: "2.0", id: 1, result })}\n\n`);
    if (request.method === "DELETE") response.end();
  });
  const checks = await audit(url);
  expect(requests.length).toBeLessThanOrEqual(60);
  expect(requests.join()).not.toContain("tools/call");
  expect(requests.at(-1)).toBe("DELETE ");
  for (const name of ["http/origin", "modern/id-zero", "modern/notification-reply", "modern/name-mismatch"])
    expect(named(checks, name).status, name).toBe("fail");
  expect(named(checks, "tools/later-pages").status).toBe("skip");
});

test("a redirect is named, and not followed", async () => {
  const paths = new Set();
  const url = await mock((request, response) => {
    paths.add(request.url);
    response.writeHead(307, { location: "/elsewhere" }).end();
  });
  await expect(audit(url)).rejects.toThrow("307 to /elsewhere");
  expect([...paths]).toEqual(["/mcp"]);
});
