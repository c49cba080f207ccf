import { expect } from "vitest";
import { suiteWith } from "../../support/plain-suite.js";

const SIGNED_IN = { authorization: "Bearer ann", "content-type": "application/json" };
/** Each is a status, a path and headers. Nobody reads these bodies, or not past the deadline. */
const UNREAD = [
  [200, "/health"],
  [405, "/.well-known/oauth-protected-resource"],
  [401, "/mcp"],
  [408, "/mcp", SIGNED_IN],
  [200, "/mcp/com.example/own", SIGNED_IN],
  [200, "/a"],
  [403, "/a", { host: "other.example" }],
  [expect.toBeOneOf([200, 417]), "/a", { expect: "something" }],
];
/** The fallback reads these, for as long as they keep coming. */
const READ = [
  [408, "/upload"],
  [200, "/echo"],
];

const wireCase = suiteWith("fallback.js", {
  serve: { idleTimeoutMs: 1000 },
  limits: { bodyTimeoutMs: 500, keepAliveMs: 500 },
});

async function expectClosed(wire, [status, path, headers], trickles) {
  const connection = await wire.connect({ compared: false });
  connection.write({ path, headers: { "content-length": 10_000, ...headers }, body: "abc" });
  const timer = setInterval(() => trickles && connection.socket.write("d"), 100);
  connection.socket.once("close", () => clearInterval(timer));
  expect([path, (await connection.response()).status]).toEqual([path, status]);
  // Deno.serve gives no way to close a connection.
  if (wire.runtime !== "deno") await connection.closed();
}

wireCase("on every route, a body that stalls or trickles on unread is answered, and its socket closed", (wire) =>
  Promise.all([
    ...[...UNREAD, ...READ].map((request) => expectClosed(wire, request, false)),
    ...UNREAD.map((request) => expectClosed(wire, request, true)),
  ]),
);
