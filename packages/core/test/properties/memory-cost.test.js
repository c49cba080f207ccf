import fc from "fast-check";
import { expect, test } from "vitest";
import { idOf, scanText } from "../../src/jsonrpc/memory-cost.ts";
import { holds, json } from "./arbitraries.js";

const tricky = fc.string({ unit: fc.constantFrom('"', "\\", "{", "]", ",", ":", "id", "é") });
const nodesCost = (value) => {
  const source = JSON.stringify(value);
  return scanText(source, true).cost - 2 * source.length;
};

test("what is inside a string counts as text alone", () => {
  holds(fc.array(tricky), (texts) => {
    expect(nodesCost(texts)).toBe(nodesCost(texts.map(() => "")));
  });
});

test("a request's id is found wherever it stands, and a response's is not echoed", () => {
  holds(fc.tuple(fc.oneof(fc.integer(), tricky), json, fc.nat(2)), ([id, value, indent]) => {
    const params = { id: "inner", value };
    const found = (message) => idOf(scanText(JSON.stringify(message, null, indent), false));
    expect(found({ id, method: "m", params })).toBe(id);
    expect(found({ params, method: "m", id })).toBe(id);
    expect(found({ method: "m", params })).toBe(null);
    expect(found({ id, result: { method: "m" } })).toBe(null);
  });
});
