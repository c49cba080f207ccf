import { expect } from "vitest";
import { call, NEWEST_HANDSHAKE, withHeaders } from "../../support/calls.js";
import { suiteWith } from "../../support/plain-suite.js";
import { envelope, MODERN } from "../../support/requests.js";
import { as } from "../../support/tokens.js";

const wireCase = suiteWith("guarded.js", { limits: { bodyBytes: 2000, jsonDepth: 10 } });
const SOUND = call(MODERN, "scoped", { id: "1" }, { headers: { ...as({ scopes: ["write"] }), "mcp-param-id": "1" } });

const header = (name, value) => (sent) => withHeaders(sent, { [name]: value });
const members = (change) => (sent) => ({ ...sent, body: { ...sent.body, ...change } });
const trailing = (text) => (sent) => ({
  ...sent,
  body: (typeof sent.body === "string" ? sent.body : JSON.stringify(sent.body)) + text,
});
const repeatVersion = (sent) => header("mcp-protocol-version", [sent.headers["mcp-protocol-version"], MODERN])(sent);
const inBatch = (sent) => ({ ...sent, body: [sent.body] });
const unknownMethod = (sent) => members({ method: "tools/cal" })(header("mcp-method", "tools/cal")(sent));
const handshakeHeader = header("mcp-protocol-version", NEWEST_HANDSHAKE);
const lostSession = (sent) =>
  withHeaders(sent, {
    "mcp-session-id": "nonsense",
    "mcp-protocol-version": sent.headers["mcp-protocol-version"].replace(MODERN, NEWEST_HANDSHAKE),
  });

/** From the first rung to the last: its name, how to fail it, and its status, code and telltale words. */
const RUNGS = [
  ["1", (sent) => ({ ...sent, path: "/other" }), 404, -32600, "path"],
  ["2", header("origin", "https://other.test"), 403, -32600, "allowedOrigins"],
  ["3", header("host", "other.test"), 403, -32600, "allowedHosts"],
  ["4", (sent) => ({ ...sent, method: "OPTIONS" }), 204],
  ["5", header("authorization", undefined), 401, -32600, "Bearer"],
  ["6", (sent) => ({ ...sent, method: "PUT" }), 405, -32600, "POST"],
  ["7", header("content-type", "text/plain"), 415, -32600, "Content-Type"],
  ["8", trailing(" ".repeat(2000)), 413, -32600, "bodyBytes"],
  ["9", trailing("}"), 400, -32700, "JSON"],
  ["10", members({ jsonrpc: "1.0" }), 400, -32600, "jsonrpc"],
  ["11", repeatVersion, 400, -32020, "repeated"],
  ["12", header("mcp-protocol-version", "2099-01-01"), 400, -32022, "2099-01-01"],
  ["12, sessions", lostSession, 404, -32600, "Session"],
  ["13", inBatch, 400, -32600, "batch"],
  ["14", members({ id: undefined }), 202],
  ["15", header("accept", "text/html"), 406, -32600, "Accept"],
  ["16", handshakeHeader, 400, -32020, "envelope"],
  ["17", members({ params: { ...SOUND.body.params, _meta: envelope(null) } }), 400, -32602, "clientCapabilities"],
  ["18", header("mcp-method", "ping"), 400, -32020, "Mcp-Method"],
  ["19", unknownMethod, 404, -32601, "tools/cal"],
  ["20", header("authorization", as().authorization), 403, -32600, "scope"],
  ["21", header("mcp-param-id", "2"), 400, -32020, "Mcp-Param-Id"],
].map(([name, fail, status, code, words]) => ({ name, fail, status, code, words }));

function expectAnswerOf({ status, code, words }, { json, ...reply }) {
  expect({ status: reply.status, code: json?.error?.code, message: json?.error?.message }).toEqual({
    status,
    code,
    message: words && expect.stringContaining(words),
  });
}

wireCase("the request that the faults are put in is sound", async (wire) => {
  expect((await wire.send(SOUND)).json.result.content).toEqual([{ type: "text", text: "scoped" }]);
});

for (const [index, later] of RUNGS.slice(1).entries()) {
  const earlier = RUNGS[index];
  wireCase(`rung ${earlier.name} answers before rung ${later.name}`, async (wire) => {
    expectAnswerOf(later, await wire.send(later.fail(SOUND)));
    expectAnswerOf(earlier, await wire.send(earlier.fail(later.fail(SOUND))));
  });
}

wireCase("rung 12 answers before rung 13", async (wire) => {
  const unserved = RUNGS.find(({ name }) => name === "12");
  expectAnswerOf(unserved, await wire.send(unserved.fail(inBatch(SOUND))));
});
