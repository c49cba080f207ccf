import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createModule, createServer, defineTool, testClient } from "@tripod-mcp/core";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { apps, VIEW_MIME_TYPE } from "../dist/index.js";

const ID = "io.modelcontextprotocol/ui";
const URI = "ui://shop/chart";
const html = "<!doctype html><title>Chart</title>";
const SETTINGS = {
  csp: { connectDomains: ["wss://*.example.com:8443"] },
  permissions: { camera: {} },
  prefersBorder: false,
};
const declaring = (...mimeTypes) => ({ extensions: { [ID]: { mimeTypes } } });
const metaOf = async (client) =>
  Object.fromEntries((await client.list("tools")).map(({ name, _meta }) => [name, _meta]));

function shop(options, serverOptions) {
  const server = createServer({ name: "shop", version: "1", ...serverOptions });
  const ui = apps(options);
  const chart = ui.view(URI, { html, ...SETTINGS });
  server.extend(ui);
  const module = createModule();
  module.tool("show", chart.link({ output: z.object({ total: z.int() }), _meta: { own: 1 } }), () => ({ total: 3 }));
  module.tool("more", ui.appOnly({}), () => "more");
  server.include(module, { prefix: "m_" });
  const raw = defineTool("raw", { _meta: { ui: { resourceUri: URI }, "ui/resourceUri": URI } }, () => "raw");
  server.provide({ tools: { list: () => [raw] } });
  return { server, ui };
}

describe.for(["2026-07-28", "2025-11-25", "2025-06-18"])("under %s", (version) => {
  const { server } = shop({}, { pageSize: 1 });

  test("a host that shows views is listed the links and the app-only tools", async () => {
    expect(await metaOf(testClient(server, { version, capabilities: declaring(VIEW_MIME_TYPE) }))).toEqual({
      m_show: { own: 1, ui: { resourceUri: URI } },
      m_more: { ui: { visibility: ["app"] } },
      raw: { ui: { resourceUri: URI }, "ui/resourceUri": URI },
    });
  });

  test.for([{}, declaring("text/uri-list")])(
    "a host with %j gets plain tools, and can read views",
    async (capabilities) => {
      const client = testClient(server, { version, capabilities });
      expect(await metaOf(client)).toStrictEqual({ m_show: { own: 1 }, raw: undefined });
      expect((await client.call("m_show")).text).toBe('{"total":3}');
      expect((await client.call("m_more")).text).toBe("more");
      const described = { uri: URI, mimeType: VIEW_MIME_TYPE, _meta: { ui: SETTINGS } };
      expect(await client.list("resources")).toEqual([{ ...described, name: "shop/chart" }]);
      expect((await client.read(URI)).contents).toEqual([{ ...described, text: html }]);
    },
  );
});

test("the capability is declared, and no shared cache keeps a list of tools", async () => {
  const server = createServer({ name: "s", version: "1", cache: { ttlMs: 1000, cacheScope: "public" } });
  server.extend(apps());
  server.tool("plain", {}, () => "");
  const client = testClient(server);
  expect((await client.request("server/discover")).capabilities.extensions).toEqual({ [ID]: {} });
  expect(await client.request("tools/list")).toMatchObject({ ttlMs: 1000, cacheScope: "private" });
});

test("until the server has the extension, its tools are hidden and onError says why", async () => {
  const errors = new Set();
  const server = createServer({ name: "s", version: "1", onError: ({ message }) => errors.add(message) });
  const ui = apps();
  server.tool("show", ui.view(URI, { html }).link({}), () => "");
  server.tool("more", ui.appOnly({}), () => "");
  const client = testClient(server, { capabilities: declaring(VIEW_MIME_TYPE) });
  expect(await metaOf(client)).toEqual({});
  expect([...errors]).toEqual([expect.stringContaining("Call server.extend(ui)")]);
  server.extend(ui);
  expect(Object.keys(await metaOf(client)).sort()).toEqual(["more", "show"]);
});

test("showsViews speaks for a host that does not declare itself", async () => {
  const { server } = shop({ showsViews: (ctx) => ctx.header("x-host") === "quiet" });
  expect(await metaOf(testClient(server, { headers: { "x-host": "quiet" } }))).toHaveProperty("m_more");
});

test("a view can be made for each read, and hides its tools where it is hidden", async () => {
  const { server, ui } = shop();
  const view = ui.view("ui://own", {
    html: (ctx) => html + ctx.method,
    visible: (ctx) => ctx.header("x-staff") === "1",
  });
  server.tool("own", view.link({ visible: () => true }), () => "");
  const [staff, other] = ["1", "0"].map((value) => testClient(server, { headers: { "x-staff": value } }));
  expect((await staff.read(view.uri)).text).toBe(`${html}resources/read`);
  expect(await metaOf(staff)).toHaveProperty("own");
  expect(await metaOf(other)).not.toHaveProperty("own");
  await expect(other.read(view.uri)).rejects.toMatchObject({ code: -32602 });
});

test("a view's file is served as it is now, and as it last was while it is missing", async () => {
  const folder = mkdtempSync(join(tmpdir(), "view-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "view.html");
  writeFileSync(file, html);
  const errors = [];
  const { server, ui } = shop({}, { onError: ({ message }) => errors.push(message) });
  ui.view("ui://file", { file });
  const read = async () => (await testClient(server).read("ui://file")).text;
  expect(await read()).toBe(html);
  writeFileSync(file, `${html}new`);
  expect(await read()).toBe(`${html}new`);
  rmSync(file);
  expect(await read()).toBe(`${html}new`);
  writeFileSync(file, "<p>Half");
  await expect(read()).rejects.toThrow();
  expect(errors).toEqual([expect.stringContaining("<!doctype html>")]);
  writeFileSync(file, `${html}newer`);
  expect(await read()).toBe(`${html}newer`);
});

test.for([
  `\uFEFF<!-- Built -->\r\n<!DOCTYPE HTML>`,
  `${html}<script>const tag = '<link rel="stylesheet" href="a.css">'</script><!-- <script src="a.js"></script> -->`,
  `${html}<base href="https://cdn.example.com/"><script src="a.js"></script>`,
  `${html}<link rel="icon" href="/icon.svg"><script src="https://cdn.example.com/a.js"></script>`,
])("a document that a host can show is taken (%#)", async (text) => {
  const { server, ui } = shop();
  ui.view("ui://other", { html: text });
  expect((await testClient(server).read("ui://other")).text).toBe(text);
});

test.for([
  ["https://example.com", { html }, "starts with ui://"],
  [URI, { html }, "already registered"],
  ["ui://a", {}, "either html or file"],
  ["ui://a", { file: "no-such-file.html" }, "Build it first"],
  ["ui://a", { html: "<p>Hello</p>" }, "Start it with <!doctype html>"],
  ["ui://a", { html: `${html}<script type="module" src="/assets/a.js"></script>` }, "loads /assets/a.js"],
  ["ui://a", { html: `${html}<link rel=stylesheet href=a.css>` }, "loads a.css"],
  ["ui://a", { html, csp: { connectDomains: ["https://a.example; script-src *"] } }, "expected an origin"],
  ["ui://a", { html, csp: { connect: [] } }, 'Unrecognized key: "connect"'],
  ["ui://a", { html, border: true }, 'Unrecognized key: "border"'],
  ["ui://a", { html, availableDisplayModes: ["inline"], preferredDisplayMode: "pip" }, "must be one of"],
])("a mistake in a view fails at start-up (%#)", ([uri, definition, message]) => {
  expect(() => shop().ui.view(uri, definition)).toThrow(message);
});

test("a linked tool is typed by its definition and its view", () => {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", import.meta.dirname], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
