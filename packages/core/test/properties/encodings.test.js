import fc from "fast-check";
import { expect, test } from "vitest";
import { declares, REQUIRED_CAPABILITIES } from "../../src/protocol/capabilities.ts";
import { checkMirror, encodeHeaderValue } from "../../src/protocol/mirrored-headers.ts";
import { revisionOf, ServedRevisions } from "../../src/protocol/revisions.ts";
import { openSession, readSession } from "../../src/protocol/session.ts";
import { LineReader } from "../../src/transports/duplex/line-reader.ts";
import { HANDSHAKE_VERSIONS, holds, json, mostly } from "./arbitraries.js";

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom("=?base64?", "?=", "YQ==", "a", " ", "\t", "\n", "\ufeff"), maxLength: 4 }),
);

test("a header value survives HTTP, and matches its own text alone", () => {
  holds(text, text, (value, other) => {
    const header = new Headers({ name: encodeHeaderValue(value) }).get("name");
    expect(checkMirror("Name", header, value)).toBeUndefined();
    if (other !== value) expect(checkMirror("Name", header, other).code).toBe(-32020);
  });
});

test("any text may be sent as Base64, and integers and booleans as their text", () => {
  holds(fc.oneof(text, fc.maxSafeInteger(), fc.boolean()), (value) => {
    expect(checkMirror("Name", `=?base64?${Buffer.from(`${value}`).toString("base64")}?=`, value)).toBeUndefined();
    expect(checkMirror("Name", encodeHeaderValue(`${value}`), value)).toBeUndefined();
  });
});

const someOf = (members) => fc.record(members, { requiredKeys: [] });
const flag = mostly(fc.constant({}), json);
const capabilities = someOf({
  elicitation: mostly(someOf({ form: flag, url: flag }), json),
  sampling: mostly(someOf({ tools: flag, context: flag }), json),
  roots: flag,
});

test("a session id is visible ASCII, and tells any server the version and what can be asked", () => {
  holds(fc.constantFrom(...HANDSHAKE_VERSIONS), capabilities, (version, declared) => {
    const revision = revisionOf(version);
    const askable = (given) => Object.keys(REQUIRED_CAPABILITIES).filter((kind) => declares(given, revision, kind));
    const opened = openSession(revision, declared);
    expect(opened.id).toMatch(/^[!-~]+$/);
    expect(readSession(opened.id, new ServedRevisions())).toEqual(opened);
    expect(askable(opened.capabilities)).toEqual(askable(declared));
    expect(
      readSession(opened.id, new ServedRevisions(HANDSHAKE_VERSIONS.filter((each) => each !== version))),
    ).toBeUndefined();
    expect(openSession(revision, declared).id).not.toBe(opened.id);
  });
});

test("the line reader gives the same lines however the bytes are cut", () => {
  const input = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\r", "\n", "\r\n"), maxLength: 40, size: "max" });
  holds(input, fc.array(fc.nat(60)), fc.integer({ min: 1, max: 12 }), fc.boolean(), (whole, cuts, limit, isEager) => {
    const reader = new LineReader(limit);
    const lines = [];
    const drain = () => {
      for (let line = reader.next(); line; line = reader.next()) lines.push(Buffer.from(line).toString());
    };
    const ends = [...cuts.toSorted((a, b) => a - b), Infinity];
    for (const [index, end] of ends.entries()) {
      reader.push(Buffer.from(whole).subarray(ends[index - 1] ?? 0, end));
      if (isEager) drain();
    }
    reader.end();
    drain();
    const fits = (line) => Buffer.byteLength(line.replace(/\r$/, "")) <= limit;
    expect(lines).toEqual(whole.split("\n").map((line) => (fits(line) ? line : "too-large")));
  });
});
