import { once } from "node:events";
import { createServer } from "node:http";
import { HANDSHAKE } from "@tripod-mcp/client-tests/connect";
import { useTarget } from "@tripod-mcp/client-tests/targets";
import { findProgram, RUNTIMES, requirePrograms } from "@tripod-mcp/harness";
import { chromium } from "playwright-core";
import { beforeAll, describe, expect, test } from "vitest";
import { bearer, toolCall } from "./requests.js";
import { API_KEY } from "./servers/whoami.js";

const SERVER = new URL("servers/cors.js", import.meta.url);
const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
// Two names that are not loopback's lead to the pages, and no other name leads anywhere.
const HOST_RULES = "MAP allowed.test 127.0.0.1, MAP other.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
const KEY = bearer(API_KEY);
const VISIT = toolCall("visit", { region: "eu" }, { ...KEY, "mcp-param-region": "eu" });

const post = (message, headers) => ({
  method: "POST",
  headers: { "content-type": "application/json", ...KEY, ...headers },
  body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }),
});

/** Runs in the page, and gives what its scripts can see. An event stream is read up to its first chunk. */
async function fetchInPage([url, request]) {
  try {
    const response = await fetch(url, request);
    const seen = { status: response.status, headers: Object.fromEntries(response.headers) };
    if (request.method !== "GET") return { ...seen, text: await response.text() };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const { value } = await reader.read();
    await reader.cancel();
    return { ...seen, text: value };
  } catch (error) {
    return { blocked: error.name };
  }
}

describe.skipIf(!requirePrograms({ "apt install chromium": BROWSERS }))("a page in Chromium", () => {
  const env = {};
  const pages = {};

  beforeAll(async () => {
    const site = createServer((_request, response) =>
      response.setHeader("content-type", "text/html").end("<!doctype html><title>App</title>"),
    ).listen(0, "127.0.0.1");
    await once(site, "listening");
    const originOf = (host) => `http://${host}:${site.address().port}`;
    env.ALLOWED_ORIGIN = originOf("allowed.test");

    const args = [`--host-resolver-rules=${HOST_RULES}`, "--no-proxy-server"];
    const browser = await chromium.launch({ executablePath: findProgram(...BROWSERS), args });
    const context = await browser.newContext();
    for (const host of ["allowed.test", "other.test", "127.0.0.1"]) {
      pages[host] = await context.newPage();
      await pages[host].goto(originOf(host));
    }
    return async () => {
      await browser.close();
      site.close();
    };
  });

  describe.each(RUNTIMES)("%s", (runtime) => {
    const target = useTarget(runtime, "http", SERVER, env);
    const send = (request, { from = "allowed.test", path = "/mcp" } = {}) =>
      pages[from].evaluate(fetchInPage, [new URL(path, target.url).href, request]);
    const visit = async () => Number(JSON.parse((await send(VISIT)).text).result.content[0].text);

    test("of an allowed origin calls a tool, with every MCP header", async () => {
      const first = await visit();
      expect(await visit()).toBe(first + 1);
    });

    test("of an allowed origin reads Mcp-Session-Id, and uses the session to its end", async () => {
      const params = { protocolVersion: HANDSHAKE, capabilities: {}, clientInfo: { name: "page", version: "1" } };
      const opened = await send(post({ method: "initialize", params }));
      const headers = { ...KEY, "mcp-session-id": opened.headers["mcp-session-id"], "mcp-protocol-version": HANDSHAKE };
      expect(headers["mcp-session-id"]).toMatch(/^[!-~]+$/);

      const counting = { name: "count", arguments: { to: 1 }, _meta: { progressToken: 1 } };
      const streamed = await send(post({ method: "tools/call", params: counting }, headers));
      expect(streamed.text).toMatch(/notifications\/progress.*Counted to 1/s);

      const [, firstId] = streamed.text.match(/^id: ?(.+)$/m);
      const resuming = { ...headers, accept: "text/event-stream", "last-event-id": firstId };
      expect(await send({ method: "GET", headers: resuming })).toMatchObject({
        status: 200,
        text: expect.stringContaining("data:"),
      });

      expect((await send({ method: "DELETE", headers })).status).toBeOneOf([200, 204]);
      expect((await send(post({ method: "ping" }, headers))).status).toBe(404);
    });

    test("of an allowed origin reads WWW-Authenticate, and the metadata that it names", async () => {
      const { status, headers } = await send(toolCall("visit"));
      expect(status).toBe(401);
      const [, address] = headers["www-authenticate"].match(/resource_metadata="(.+?)"/);
      const { text } = await send(
        { headers: { "mcp-protocol-version": HANDSHAKE } },
        { path: new URL(address).pathname },
      );
      expect(JSON.parse(text).resource).toBe("https://mcp.example.com/mcp");
    });

    test.each(["other.test", "127.0.0.1"])("of %s can neither call a tool nor read a refusal", async (from) => {
      const before = await visit();
      expect(await send(VISIT, { from })).toEqual({ blocked: "TypeError" });
      // A plain POST needs no preflight.
      expect(await send({ method: "POST", body: VISIT.body }, { from })).toEqual({ blocked: "TypeError" });
      expect(await visit()).toBe(before + 1);
    });
  });
});
