import { expect } from "vitest";
import { call, withHeaders } from "../../support/calls.js";
import { expectRefusal } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { initialize, MODERN } from "../../support/requests.js";
import { as, METADATA_PATH } from "../../support/tokens.js";

const origin = "https://app.example.test";
const wireCase = suiteWith("guarded.js", { serve: { allowedOrigins: [origin] } });
const listOf = (value) => value.toLowerCase().split(/, */);
const corsOf = ({ headers }) => Object.keys(headers).filter((name) => name.startsWith("access-control-"));
const preflight = (from, asked) => ({
  method: "OPTIONS",
  headers: { origin: from, "access-control-request-method": "POST", "access-control-request-headers": asked },
});

wireCase("rung 4: a preflight needs no token, and is allowed the MCP headers", async (wire) => {
  const asked = "authorization,content-type,last-event-id,mcp-method,mcp-name,mcp-param-region,mcp-protocol-version";
  const { status, headers } = await wire.send(preflight(origin, asked));
  expect([status, headers["access-control-allow-origin"]]).toEqual([204, origin]);
  expect(listOf(headers["access-control-allow-headers"])).toEqual(
    expect.arrayContaining([...listOf(asked), "mcp-session-id"]),
  );
  expect(listOf(headers["access-control-allow-methods"])).toEqual(["get", "post", "delete"]);
  expect(headers).not.toHaveProperty("access-control-allow-credentials");
});

wireCase("rung 4: CORS headers go to allowedOrigins alone", async (wire) => {
  for (const [from, status] of [
    [undefined, 204],
    ["http://localhost:5173", 204],
    ["https://other.test", 403],
    [[origin, origin], 403],
  ]) {
    const reply = await wire.send(preflight(from));
    expect([reply.status, corsOf(reply)]).toEqual([status, []]);
  }
});

const ECHO = call(MODERN, "echo", {}, { headers: as() });
for (const [name, status, sent] of [
  ["JSON", 200, ECHO],
  ["a stream", 200, withHeaders(ECHO, { accept: "text/event-stream" })],
  ["a session id", 200, initialize(undefined, {}, as())],
  ["the metadata", 200, { method: "GET", path: METADATA_PATH }],
  ["a 202", 202, { ...ECHO, body: { ...ECHO.body, id: undefined } }],
  ["an unserved version", 400, withHeaders(ECHO, { "mcp-protocol-version": "2099-01-01" })],
  ["a 401", 401, call(MODERN, "echo")],
  ["a 403", 403, call(MODERN, "scoped", {}, { headers: as() })],
  ["a 404", 404, { ...ECHO, path: "/other" }],
])
  wireCase(`a listed origin can read ${name}`, async (wire) => {
    const reply = await wire.send(withHeaders(sent, { origin }));
    expect([reply.status, reply.headers["access-control-allow-origin"]]).toEqual([status, origin]);
    expect(listOf(reply.headers.vary)).toContain("origin");
    expect(listOf(reply.headers["access-control-expose-headers"])).toEqual(
      expect.arrayContaining(["mcp-session-id", "www-authenticate", "retry-after"]),
    );
  });

wireCase("a good token does not excuse another origin", async (wire) => {
  expectRefusal(await wire.send(withHeaders(ECHO, { origin: "https://other.test" })), 403);
});
