import fc from "fast-check";
import { PROTOCOL_VERSIONS } from "../../src/index.ts";
import { Meta } from "../../src/protocol/envelope.ts";

export const [MODERN, ...HANDSHAKE_VERSIONS] = PROTOCOL_VERSIONS;

/** Checks a property with a fixed seed. The last argument is the predicate. */
export function holds(...parts) {
  fc.assert(fc.property(...parts), { seed: 20260728, numRuns: 500 });
}

/** Mostly what a client would send, since wholly random input never gets past the first rung. */
export const mostly = (usual, odd) => fc.oneof({ weight: 5, arbitrary: usual }, { weight: 1, arbitrary: odd });
const among = (values, odd) => mostly(fc.constantFrom(...values), odd);

export const json = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom({ toString: 1, valueOf: 1 }, JSON.parse('{ "__proto__": null }'), 2 ** 53, "\ud800"),
);
export const versions = fc.subarray([...PROTOCOL_VERSIONS], { minLength: 1 });
export const id = fc.oneof(fc.string(), fc.maxSafeInteger(), fc.constantFrom(0, ""));
export const method = among(["initialize", "ping", "tools/list", "tools/call", "notifications/cancelled"], fc.string());

const version = mostly(fc.constantFrom(MODERN, MODERN, MODERN, ...HANDSHAKE_VERSIONS), json);
const envelope = fc.record(
  {
    [Meta.protocolVersion]: version,
    [Meta.clientCapabilities]: among([{}], json),
    [Meta.clientInfo]: among([{ name: "a", version: "1" }], json),
    [Meta.logLevel]: among(["info"], json),
  },
  { requiredKeys: [Meta.protocolVersion, Meta.clientCapabilities] },
);
export const params = mostly(
  fc.record(
    { _meta: mostly(envelope, json), name: among(["run"], json), protocolVersion: version, capabilities: json },
    { requiredKeys: [] },
  ),
  json,
);
const single = fc.record(
  { jsonrpc: among(["2.0"], json), method: mostly(method, json), id: mostly(id, json), params, result: json },
  { requiredKeys: ["jsonrpc"] },
);
export const body = mostly(single, fc.oneof(json, fc.array(fc.oneof(single, json), { maxLength: 4 })));

const headerText = fc.string({ unit: "binary-ascii" });
export const headers = fc.record(
  {
    "mcp-protocol-version": among([MODERN, MODERN, ...PROTOCOL_VERSIONS, `${MODERN}, ${MODERN}`], headerText),
    "mcp-session-id": among(
      HANDSHAKE_VERSIONS.map((each) => `1.${each}.01.${"a".repeat(22)}`),
      headerText,
    ),
    "mcp-method": method,
    "mcp-name": among(["run", "=?base64?cnVu?=", "=?base64?/w==?=", "=?base64?="], headerText),
    "content-type": among(["application/json"], headerText),
    accept: among(["*/*", "application/json", "text/event-stream;q=0"], headerText),
    host: among(["localhost", "[::1]:1"], headerText),
    origin: among(["http://localhost", "null"], headerText),
  },
  { requiredKeys: [] },
);
