import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { describe, expect, vi } from "vitest";
import { call } from "../../support/calls.js";
import { expectRefusal, textOf } from "../../support/outcomes.js";
import { replyOn, suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";
import { CLEAN_EXIT, expectTurnedAway } from "../../support/shutdown.js";

const LISTED = "https://app.example.com";
const get = (path, headers) => ({ method: "GET", path, headers });
const echo = (subject) => call(MODERN, "echo", {}, { headers: { authorization: `Bearer ${subject}` } });
const originOf = (wire) => `http://127.0.0.1:${wire.server.port}`;

/** Sends half of an upload, and resolves once the app waits for the rest. */
async function beginUpload(wire) {
  const key = randomUUID();
  const request = { path: `/upload?key=${key}`, headers: { "content-length": 6 }, body: "abc" };
  const connection = (await wire.connect()).write(request);
  await wire.server.printed(`${key} has begun`);
  return connection;
}

describe("a Hono app as the fallback", () => {
  const wireCase = suiteWith("fallback.js", {
    serve: { allowedOrigins: [LISTED], allowedHosts: ["mcp.example.com"] },
    limits: { bodyBytes: 1024, callsPerSecond: 3 },
  });

  wireCase("gets every other path and method with its URL, and needs no token", async (wire) => {
    const paths = [
      "/",
      "/hooks/a%20b/?x=1&y=%2F",
      "/mcp/other",
      "/.well-known/openai-apps-challenge",
      "//other.example/a",
    ];
    for (const path of paths)
      expect((await wire.send(get(path, { host: "mcp.example.com" }))).json.url).toBe(`http://mcp.example.com${path}`);
    for (const method of ["POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
      expect((await wire.send({ method, path: "/a", headers: { authorization: "Basic b3du" } })).json).toEqual({
        method,
        url: `${originOf(wire)}/a`,
        authorization: "Basic b3du",
      });
  });

  wireCase("gets none of Tripod's own paths", async (wire) => {
    for (const path of ["/mcp", "/mcp/", "/a/../mcp?b", "/sse", "/mcp/com.example/own"])
      expectRefusal(await wire.send(get(path)), 401);
    expect(await wire.send(get("/health"))).toMatchObject({ status: 200, text: "" });
    expect((await wire.send(get("/.well-known/oauth-protected-resource/mcp"))).json).toHaveProperty("resource");
    expect(textOf(await wire.send(echo("ann")))).toBe("echo");
  });

  wireCase("has its Host checked, and does its own CORS", async (wire) => {
    expectRefusal(await wire.send(get("/a", { host: "other.example" })), 403, { naming: "allowedHosts" });
    for (const origin of [LISTED, "https://other.example", "null"]) {
      const { status, headers } = await wire.send(get("/a", { origin }));
      expect([status, headers["access-control-allow-origin"]]).toEqual([200, undefined]);
    }
    const asking = { origin: "https://shop.example", "access-control-request-method": "PUT" };
    expect(await wire.send({ method: "OPTIONS", path: "/api/cart", headers: asking })).toMatchObject({
      status: 204,
      headers: { "access-control-allow-origin": asking.origin, "access-control-allow-methods": "PUT" },
    });
  });

  wireCase("can redirect with several cookies", async (wire) => {
    const { status, headers } = await fetch(`${originOf(wire)}/callback`, { redirect: "manual" });
    expect([status, headers.get("location"), headers.getSetCookie()]).toEqual([
      302,
      "/welcome",
      ["session=a; Path=/; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "state=b; Path=/"],
    ]);
  });

  wireCase("answers HEAD with the head alone, and the connection goes on", async (wire) => {
    const connection = await wire.connect();
    const { status, headers } = await connection.write({ method: "HEAD", path: "/a" }).response();
    expect([status, headers["content-type"]]).toEqual([200, "application/json"]);
    if (wire.runtime === "node") expect(headers).not.toHaveProperty("content-length");
    expect((await connection.send(get("/a"))).json.method).toBe("GET");
  });

  wireCase("can read a form that is larger than bodyBytes", async (wire) => {
    const body = new FormData();
    body.set("note", "Déjeuner");
    body.set("receipt", new Blob([new Uint8Array(300_000)]), "lunch.pdf");
    const response = await fetch(`${originOf(wire)}/form`, { method: "POST", body });
    expect(await response.json()).toEqual({ note: "Déjeuner", name: "lunch.pdf", size: 300_000 });
  });

  wireCase("streams both ways", async (wire) => {
    const connection = await wire.connect();
    const request = { path: "/echo", headers: { "transfer-encoding": "chunked" }, body: "3\r\nabc\r\n" };
    const reply = await connection.write(request).response();
    connection.socket.write("3\r\ndef\r\n0\r\n\r\n");
    expect(await reply.whole()).toMatchObject({ text: "abcdef", isComplete: true });
  });

  wireCase("hears of a hang-up, before its response and during it", async (wire) => {
    const key = randomUUID();
    const connection = (await wire.connect()).write(get(`/wait?key=${key}`));
    await wire.server.printed(`${key} is waiting`);
    connection.close();
    await wire.server.printed(`${key} was aborted`);
    (await wire.open(get(`/feed?key=${key}`), { compared: false })).hangUp();
    await wire.server.printed(`${key} was cancelled`);
  });

  wireCase("gets the client's address, or a Worker's env, ctx and cf", async (wire) => {
    const { json } = await wire.send(get("/host", { "test-cf": '{"country":"NZ"}' }), { compared: false });
    if (wire.runtime !== "workerd") return expect(json).toEqual({ remoteAddress: "127.0.0.1" });
    expect(json).toEqual({ settings: expect.stringContaining(LISTED), redirect: "manual", cf: { country: "NZ" } });
    await wire.server.printed("waitUntil has run");
  });

  wireCase("can pass on a compressed response that it fetched", async (wire) => {
    const text = "compressible ".repeat(100);
    const upstream = createServer((_request, response) =>
      response.setHeader("content-encoding", "gzip").end(gzipSync(text)),
    );
    await once(upstream.listen(0, "127.0.0.1"), "listening");
    try {
      const response = await fetch(`${originOf(wire)}/proxy?url=http://127.0.0.1:${upstream.address().port}`);
      expect(await response.text()).toBe(text);
    } finally {
      upstream.close().closeAllConnections();
    }
  });

  for (const kind of ["Error", "ToolError"])
    wireCase(`that throws (${kind}) gives a 500 that only the log explains`, async (wire) => {
      expectRefusal(await wire.send(get(`/throw?as=${kind}`)), 500, { naming: /^Internal error \(reference \w+\)$/ });
      await wire.server.printed(`password of ${kind} is hunter2`);
    });

  wireCase("is not held to the rate of MCP calls", async (wire) => {
    const burst = await Promise.all(Array.from({ length: 20 }, () => wire.send(get("/a"))));
    expect(new Set(burst.map(({ status }) => status))).toEqual(new Set([200]));
  });
});

suiteWith("fallback.js", { limits: { openCalls: 10 } })("a busy fallback leaves room for MCP calls", async (wire) => {
  for (let count = 0; count < 9; count++) await beginUpload(wire);
  expectRefusal(await wire.send(get("/a")), 503, { naming: "openCalls" });
  expect(textOf(await wire.send(echo("ann")))).toBe("echo");
});

describe("at shutdown", () => {
  const suite = (settings) => suiteWith("fallback.js", { ...settings, limits: { drainMs: 600_000 } }, { fresh: true });
  const untilUnhealthy = (wire) =>
    vi.waitFor(async () => expect((await wire.send(get("/health"), { compared: false })).status).toBe(503), 20_000);

  suite()("a request to the fallback finishes, and new ones are turned away", async (wire) => {
    const connection = await beginUpload(wire);
    wire.server.child.kill("SIGTERM");
    await untilUnhealthy(wire);
    expectTurnedAway(await wire.send(get("/a")));
    connection.socket.write("def");
    expect(await replyOn(connection)).toMatchObject({ status: 200, text: "abcdef" });
    expect(await wire.server.exited).toEqual(CLEAN_EXIT);
  });

  suite({ mounted: true })("the healthPath of a mounted handler turns from 200 to 503", async (wire) => {
    expect(await wire.send(get("/health"))).toMatchObject({ status: 200, text: "" });
    wire.server.child.kill("SIGTERM");
    await untilUnhealthy(wire);
  });
});
