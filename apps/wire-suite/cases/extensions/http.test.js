import { randomUUID } from "node:crypto";
import { describe, expect, vi } from "vitest";
import { call } from "../../support/calls.js";
import { expectRefusal, textOf } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";
import { expectTurnedAway } from "../../support/shutdown.js";

const MIB = 1024 * 1024;
/** This is more than the buffers of both sockets can hold together. */
const PLENTY = 48 * MIB;
const ORIGIN = "https://app.example.com";
const UNCOMPARED = { compared: false };

const get = (path, headers) => ({ method: "GET", path: `/mcp/com.example/${path}`, headers });
const put = (path, body, headers) => ({ ...get(path, headers), method: "PUT", body });
const as = (token) => ({ authorization: `Bearer ${token}` });
const jsonOf = ({ text }) => JSON.parse(text);
const sumOf = (bytes) => bytes.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);

/** Sends the head of an upload and its first bytes, and resolves once the handler has read some. */
async function beginUpload(wire, headers, first) {
  const key = randomUUID();
  const connection = (await wire.connect(UNCOMPARED)).write(put(`public/measure?key=${key}`, undefined, headers));
  connection.socket.write(first);
  await wire.server.printed(`${key} has begun`);
  return { key, connection };
}

describe.each([
  ["served", false],
  ["mounted", true],
])("%s", (_name, mounted) => {
  const suite = (settings, options) => suiteWith("transfers.js", { mounted, ...settings }, options);

  describe("routing and access", () => {
    const wireCase = suite({ serve: { allowedOrigins: [ORIGIN] } });

    wireCase("the handler gets any method, with the URL and the headers", async (wire) => {
      for (const method of ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "PROPFIND"]) {
        const reply = await wire.send(
          { ...get("public/a%20b/c?x=1", { "x-note": ["one", "two"] }), method },
          UNCOMPARED,
        );
        expect(jsonOf(reply)).toEqual({
          method,
          pathname: "/mcp/com.example/public/a%20b/c",
          search: "?x=1",
          note: "one, two",
          path: "/a%20b/c",
          caller: "(anonymous)",
        });
      }
    });

    wireCase("an extension has its own path and those below it, and no other", async (wire) => {
      const pathOf = async (path) => jsonOf(await wire.send(get(path), UNCOMPARED)).path;
      expect(await pathOf("public")).toBe("/");
      expect(await pathOf("public/com.example/private")).toBe("/com.example/private");
      // A mounted handler takes any other path for the MCP path, which needs a token.
      for (const path of ["publicity", "public/../nobody"])
        expectRefusal(await wire.send(get(path)), mounted ? 401 : 404);
      expectRefusal(await wire.send(get("public/../private")), 401);
      expectRefusal(await wire.send(get("withdrawn")), 404);
      expect(textOf(await wire.send(call(MODERN, "echo", {}, { headers: as("ann") })))).toBe("echo");
    });

    wireCase("needsToken asks for a token, and gives the caller's context", async (wire) => {
      const refused = await wire.send(get("private"));
      expectRefusal(refused, 401);
      expect(refused.headers["www-authenticate"]).toMatch(/^Bearer/);
      const seen = jsonOf(await wire.send(get("private", as("ann")), UNCOMPARED));
      expect(seen).toMatchObject({
        subject: "ann",
        context: { team: "team of ann" },
        tenant: "team of ann",
        caller: "ann",
      });
      expect(jsonOf(await wire.send(get("public", as("ann")), UNCOMPARED))).not.toHaveProperty("subject");
    });

    wireCase("scopes and visible hold", async (wire) => {
      const refused = await wire.send(get("guarded", as("ann")));
      expectRefusal(refused, 403);
      expect(refused.headers["www-authenticate"]).toContain('scope="files"');
      expectRefusal(await wire.send(get("guarded", as("guest+files"))), 404);
      expect(jsonOf(await wire.send(get("guarded", as("ann+files")), UNCOMPARED)).subject).toBe("ann");
    });

    wireCase("the Host and the Origin are checked, and a listed origin may use any method", async (wire) => {
      expectRefusal(await wire.send(get("public", { host: "other.example" })), 403, { naming: "allowedHosts" });
      expectRefusal(await wire.send(get("public", { origin: "https://other.example" })), 403, {
        naming: "allowedOrigins",
      });
      const asking = { origin: ORIGIN, "access-control-request-method": "PUT" };
      expect(await wire.send({ ...get("private", asking), method: "OPTIONS" })).toMatchObject({
        status: 204,
        headers: { "access-control-allow-origin": ORIGIN, "access-control-allow-methods": "*" },
      });
      const { headers } = await wire.send(get("public/headers", { origin: ORIGIN }));
      expect(headers).toMatchObject({
        "access-control-expose-headers": "*",
        vary: expect.stringMatching(/^Range, Origin/),
      });
    });

    wireCase("the response keeps its status and headers, but for those of a connection", async (wire) => {
      const url = `http://127.0.0.1:${wire.server.port}/mcp/com.example/public`;
      expect((await fetch(`${url}/headers`, { method: "HEAD" })).headers.getSetCookie()).toEqual(["a=1", "b=2"]);
      const encoded = await wire.send(get("public/headers", { "accept-encoding": "gzip" }));
      expect(encoded).toMatchObject({ text: "not really gzip", headers: { "content-encoding": "gzip" } });
      expect(encoded.headers["transfer-encoding"] ?? "").not.toContain("gzip");
      const unchanged = await fetch(`${url}/unchanged`);
      expect([unchanged.status, unchanged.headers.get("etag")]).toEqual([304, '"7"']);
    });

    wireCase("an exception, or a value that is no Response, is a 500 that only the log explains", async (wire) => {
      const reply = await wire.send(get("public/throw"));
      expectRefusal(reply, 500, { naming: /^Internal error \(reference \w+\)$/ });
      await wire.server.printed(`${/reference (\w+)/.exec(reply.text)[1]}[^]*hunter2`);
      expectRefusal(await wire.send(get("public/nothing")), 500);
      await wire.server.printed("must return a Response");
    });
  });

  describe("bodies", () => {
    const wireCase = suite({ limits: { bodyBytes: 1024, memoryBytes: 2 * MIB } });

    wireCase("an upload can be larger than bodyBytes and memoryBytes", async (wire) => {
      const body = Buffer.alloc(6 * MIB, "every byte counts");
      const reply = await wire.send(put("public/measure", body), UNCOMPARED);
      expect(jsonOf(reply)).toEqual({ size: body.length, sum: sumOf(body) });
    });

    wireCase("a ranged download has its length, and HEAD gets the head alone", async (wire) => {
      const key = randomUUID();
      const request = get(`public/download?key=${key}&count=30&length=3000000`);
      const head = { status: 206, headers: { "content-length": "3000000", "content-range": "bytes 0-2999999/*" } };
      const connection = await wire.connect(UNCOMPARED);
      expect(await connection.send({ ...request, method: "HEAD" })).toMatchObject({ ...head, text: "" });
      await wire.server.printed(`${key} was cancelled after 0 bytes`);
      const { status, headers, text } = await connection.send(request);
      // Bun.serve sends every stream in chunks, whatever length it declares.
      const framing = wire.runtime === "bun" ? { "content-length": "3000000" } : {};
      expect({ status, headers: { ...framing, ...headers } }).toMatchObject(head);
      expect(text.length).toBe(3_000_000);
    });

    wireCase("the response can begin before the request has ended", async (wire) => {
      const connection = await wire.connect(UNCOMPARED);
      const headers = { "transfer-encoding": "chunked" };
      const reply = await connection.write(put("public/echo", "3\r\nabc\r\n", headers)).response();
      connection.socket.write("3\r\ndef\r\n0\r\n\r\n");
      expect(await reply.whole()).toMatchObject({ text: "abcdef", isComplete: true });
    });

    wireCase("a handler that does not read slows the client, which still gets the refusal", async (wire) => {
      const connection = await wire.connect(UNCOMPARED);
      const key = randomUUID();
      connection.write(put(`public/refuse?key=${key}`, undefined, { "content-length": PLENTY }));
      let sent = 0;
      const piece = Buffer.alloc(MIB);
      const send = (error) => {
        if (error || sent === PLENTY) return;
        sent += MIB;
        connection.socket.write(piece, send);
      };
      send();
      // The count is taken while the handler still waits, since the rest is dropped at full speed afterwards.
      await wire.server.printed(`${key} has waited`);
      expect(sent).toBeLessThan(PLENTY);
      expect(await (await connection.response()).whole()).toMatchObject({ status: 413, text: "Too large" });
    });

    wireCase("a body that fails, or belies its length, is cut short and reported", async (wire) => {
      const key = randomUUID();
      const url = `http://127.0.0.1:${wire.server.port}/mcp/com.example/public`;
      const read = (path) => fetch(`${url}/${path}`).then((response) => response.arrayBuffer());
      await expect(read(`break?key=${key}`)).rejects.toThrow();
      await wire.server.printed(`${key} lost its disk`);
      for (const length of [150_000, 250_000]) {
        await expect(read(`download?count=2&length=${length}`)).rejects.toThrow();
        await wire.server.printed(`the ${length} bytes of its Content-Length`);
      }
    });

    wireCase("an upload that is broken off fails, and never looks whole", async (wire) => {
      for (const [headers, first] of [
        [{ "content-length": 100 }, "abc"],
        [{ "transfer-encoding": "chunked" }, "3\r\nabc\r\n"],
      ]) {
        const { key, connection } = await beginUpload(wire, headers, first);
        connection.close();
        await wire.server.printed(`${key} failed, and its signals say true and true`);
      }
    });

    wireCase("a download whose client leaves is cancelled", async (wire) => {
      const key = randomUUID();
      (await wire.open(get(`public/download?key=${key}&count=10000`), UNCOMPARED)).hangUp();
      await wire.server.printed(`${key} was cancelled`);
    });
  });

  describe("limits", () => {
    const wireCase = suite({ limits: { bodyTimeoutMs: 500, sendTimeoutMs: 500, callsPerSecond: 5 } });

    wireCase("a download is read only as fast as its client reads, and cut off if that stops", async (wire) => {
      const key = randomUUID();
      await wire.open(get(`private/download?key=${key}&count=10000`, as(key)), UNCOMPARED);
      const [, pulled] = await wire.server.printed(`${key} was cancelled after (\\d+) bytes`);
      expect(Number(pulled)).toBeLessThan(PLENTY);
    });

    wireCase("an upload that stalls gets 408", async (wire) => {
      const { connection } = await beginUpload(wire, { "content-length": 100 }, "abc");
      expectRefusal(await (await connection.response()).whole(), 408, { naming: "bodyTimeoutMs" });
    });

    wireCase("requests with no token share one rate, which is not that of a signed-in caller", async (wire) => {
      const burst = await Promise.all(Array.from({ length: 30 }, () => wire.send(get("public"), UNCOMPARED)));
      expectRefusal(
        burst.find(({ status }) => status !== 200),
        429,
        { naming: "callsPerSecond" },
      );
      expect((await wire.send(get("private", as("ann")), UNCOMPARED)).status).toBe(200);
    });
  });

  describe("at shutdown", () => {
    const wireCase = suite({ limits: { drainMs: 1500 } }, { fresh: true });

    wireCase("a transfer has drainMs to finish, and new ones are turned away", async (wire) => {
      const finishing = await beginUpload(wire, { "content-length": 6 }, "abc");
      const stuck = await beginUpload(wire, { "content-length": 6 }, "abc");
      wire.server.child.kill("SIGTERM");
      await vi.waitFor(async () => expectTurnedAway(await wire.send(get("public"), UNCOMPARED)), 20_000);
      finishing.connection.socket.write("def");
      expect(jsonOf(await (await finishing.connection.response()).whole()).size).toBe(6);
      expectRefusal(await (await stuck.connection.response()).whole(), 500, { naming: "drainMs" });
      await wire.server.printed(`${stuck.key} failed`);
    });
  });
});
