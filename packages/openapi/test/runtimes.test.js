import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { chosen, RUNTIMES, startServer } from "@tripod-mcp/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { documentOf, jsonBody, startApi, textOf } from "./api.js";

const VERSION = "2026-07-28";
const LIMIT = 100_000;
const api = await startApi();
const parameters = [{ name: "id", in: "path", schema: { type: "string" } }];
const document = documentOf({
  "/notes/{id}": { put: { operationId: "put", parameters, requestBody: jsonBody({ type: "object" }) } },
  "/notes": { get: { operationId: "get" } },
});

const send = (response, body, headers) =>
  response.writeHead(200, { "content-length": Buffer.byteLength(body), ...headers }).end(body);

describe.for(chosen(RUNTIMES))("on %s", (runtime) => {
  let server;
  beforeAll(async () => {
    const args = [JSON.stringify({ document, baseUrl: api.url, maxResponseBytes: LIMIT })];
    server = await startServer(runtime, new URL("serve-api-tools.js", import.meta.url), { args });
  });
  afterAll(() => server.stop());

  async function call(name, args, signal) {
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": VERSION,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const headers = {
      "content-type": "application/json",
      accept: "application/json",
      "mcp-protocol-version": VERSION,
      "mcp-method": "tools/call",
      "mcp-name": name,
    };
    const body = JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name, arguments: args, _meta },
    });
    return (await (await fetch(server.url, { method: "POST", headers, body, signal })).json()).result;
  }

  test("a call becomes a request, and its reply a result", async () => {
    api.answer = (response) => send(response, '{"city":"Łódź"}', { "content-type": "application/json", link: "</2>" });
    const result = await call("put", { id: "a b", body: { text: "é" } });
    expect([textOf(result), result.structuredContent]).toEqual(['{"city":"Łódź"}\nLink: </2>', { city: "Łódź" }]);
    const [{ method, url, headers, body }] = api.requests;
    expect([method, url, headers["x-api-key"], String(body)]).toEqual(["PUT", "/notes/a%20b", "key", '{"text":"é"}']);
  });

  test("a redirect is followed, and a compressed reply is read", async () => {
    api.answer = (response, { url }) =>
      url === "/notes"
        ? response.writeHead(302, { location: "/moved", "content-length": 0 }).end()
        : send(response, gzipSync("Done"), { "content-encoding": "gzip" });
    expect(textOf(await call("get"))).toBe("Done");
  });

  test("a short reply that unpacks to more than the limit is cut there, without waiting for its end", async () => {
    const body = gzipSync("a".repeat(10 * LIMIT));
    api.answer = (response) =>
      response
        .writeHead(200, { "content-encoding": "gzip", "content-length": body.length })
        .write(body.subarray(0, -8));
    const [note, { text }] = (await call("get")).content;
    expect([note.text, text.length]).toEqual([expect.stringContaining("over the limit"), LIMIT]);
  });

  test("a short reply that breaks off is not taken for a whole one", async () => {
    api.answer = (response) =>
      response.writeHead(200, { "content-length": 10 }).write("Half", () => response.socket.end());
    expect(textOf(await call("get"))).toMatch(/its reply is not whole: it broke off|connection to the API failed/);
  });

  test("a client that hangs up closes the request to the API", async () => {
    const hangUp = new AbortController();
    const closed = new Promise((resolve) => {
      api.answer = (response) => {
        resolve(once(response, "close"));
        hangUp.abort();
      };
    });
    await expect(call("get", {}, hangUp.signal)).rejects.toThrow("aborted");
    await closed;
  });
});
