import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PROTOCOL_VERSIONS } from "../../src/index.ts";
import { classify } from "../../src/jsonrpc/classify.ts";
import { parseMessage } from "../../src/jsonrpc/parse.ts";
import { Meta } from "../../src/protocol/envelope.ts";
import { ServedRevisions } from "../../src/protocol/revisions.ts";
import { readSession } from "../../src/protocol/session.ts";
import { checkLine } from "../../src/transports/duplex/ladder.ts";
import { AddressRules } from "../../src/transports/http/address-rules.ts";
import { checkAddress, checkMessage, checkMethod, checkSessionRequest } from "../../src/transports/http/ladder.ts";
import { STATUSES } from "../../src/transports/http/statuses.ts";
import { Shares } from "../../src/util/shares.ts";
import { body, headers, holds, id, json, MODERN, method, params, versions } from "./arbitraries.js";

const BATCH_ENTRIES = 3;
const requestOf = (values) => ({ header: (name) => values[name] });
const rulesOf = (served) => ({
  served: new ServedRevisions(served),
  batchEntries: BATCH_ENTRIES,
  nameParamOf: (method) => ({ "tools/call": "name", "resources/read": "uri" })[method],
  hasEnded: () => false,
});
const overHttp = (value, values, served) => checkMessage(classify(value), requestOf(values), rulesOf(served));

function overStdio(value, values, list) {
  const served = new ServedRevisions(list);
  return checkLine(classify(value), readSession(values["mcp-session-id"] ?? "", served), served, BATCH_ENTRIES);
}

/** Names a verdict, and checks that a rejection can be sent. */
function nameOf(verdict) {
  if (verdict?.kind !== "rejection") return verdict?.kind ?? "nothing";
  expect(STATUSES[verdict.reason]).toBeGreaterThanOrEqual(400);
  expect(verdict.message).toMatch(/\w/);
  return verdict.code;
}

/** Every verdict that comes of any input. Comparing the whole set shows that the input reached each rung. */
function verdictsOf(ladder) {
  const seen = new Set();
  holds(fc.array(fc.tuple(body, headers, versions), { maxLength: 8 }), (cases) => {
    for (const input of cases) seen.add(nameOf(ladder(...input)));
  });
  return seen;
}

const notification = fc.record(
  { jsonrpc: fc.constant("2.0"), method, params },
  { requiredKeys: ["jsonrpc", "method"] },
);
const request = fc.tuple(notification, id).map(([message, id]) => ({ ...message, id }));
const anyVersion = fc.oneof(fc.constantFrom(...PROTOCOL_VERSIONS, "2099-01-01"), fc.stringMatching(/^[!-+\--~]*$/));
const unserved = fc.tuple(anyVersion, versions).filter(([version, served]) => !served.includes(version));

describe("the classifier", () => {
  test("names a shape for any JSON value", () => {
    expect(verdictsOf(classify)).toEqual(new Set(["request", "notification", "response", "batch", "invalid"]));
  });

  test("never takes a message that has an id, whatever it holds, for a notification", () => {
    holds(notification, fc.oneof(id, json), (message, id) => {
      const isValid = typeof id === "string" || Number.isSafeInteger(id);
      expect(classify({ ...message, id })).toMatchObject(
        isValid ? { kind: "request", id } : { kind: "invalid", id: null },
      );
    });
  });

  test("gets a message or a problem from any bytes", () => {
    const cut = fc.tuple(body, fc.nat(200)).map(([value, end]) => Buffer.from(JSON.stringify(value)).subarray(0, end));
    holds(fc.oneof(fc.uint8Array(), cut), (bytes) => {
      const { problem, message } = parseMessage(bytes, 4, new Shares(1_000_000));
      expect(problem ?? message.kind).toBeTypeOf("string");
    });
  });
});

describe("the HTTP ladder", () => {
  test("gives a verdict for any body and headers", () => {
    expect(verdictsOf(overHttp)).toEqual(new Set(["serve", "acknowledge", -32600, -32602, -32020, -32022]));
  });

  test("gives a verdict on the checks that need no body", () => {
    const site = new AddressRules({ allowedHosts: ["example.com"] }, { path: "/mcp", hostname: "127.0.0.1" });
    const ladder = (_value, values, served) =>
      checkAddress(requestOf(values), true, site) ??
      checkMethod(values["content-type"] ? "POST" : "GET", requestOf(values), new ServedRevisions(served)) ??
      checkSessionRequest(requestOf(values), rulesOf(served));
    expect(verdictsOf(ladder)).toEqual(new Set(["client", -32600, -32022]));
  });

  test("acknowledges every notification under a served version, or none", () => {
    holds(notification, headers, versions, fc.nat(), (message, values, served, pick) => {
      const version = [...served, undefined][pick % (served.length + 1)];
      // A handshake session that is unknown gets its 404 first.
      const session = version === MODERN ? values["mcp-session-id"] : undefined;
      const sent = { ...values, "mcp-protocol-version": version, "mcp-session-id": session };
      expect(overHttp(message, sent, served).kind).toBe("acknowledge");
    });
  });

  test("never serves a notification", () => {
    holds(notification, headers, versions, (...input) => overHttp(...input).kind !== "serve");
  });

  test("gives -32022 for an unserved version, whatever else is wrong", () => {
    const message = fc.oneof(
      notification,
      request.filter((each) => each.method !== "initialize"),
    );
    holds(message, headers, unserved, (value, values, [requested, supported]) => {
      const verdict = overHttp(value, { ...values, "mcp-protocol-version": requested }, supported.toReversed());
      expect(verdict).toMatchObject({ code: -32022, data: { requested, supported } });
    });
  });
});

describe("the stdio ladder", () => {
  test("gives a verdict for any line and session", () => {
    expect(verdictsOf(overStdio)).toEqual(new Set(["client", "nothing", -32600, -32602, -32022]));
  });

  test("neither serves nor refuses a notification", () => {
    holds(notification, headers, versions, (...input) => overStdio(...input) === undefined);
  });

  test("gives -32022 for an unserved version, whatever else is wrong", () => {
    holds(request, headers, unserved, (value, values, [requested, supported]) => {
      const sent = { ...value, params: { _meta: { [Meta.protocolVersion]: requested } } };
      expect(overStdio(sent, values, supported)).toMatchObject({ code: -32022, data: { requested, supported } });
    });
  });
});
