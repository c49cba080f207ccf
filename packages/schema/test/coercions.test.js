import fc from "fast-check";
import { expect, test } from "vitest";
import { linkLeniently } from "../src/json-schema/link.ts";
import { ruleSetOf } from "../src/json-schema/rule-set.ts";
import { mayBeCoerced, withCoercions } from "../src/repair/coercions.ts";

const numbers = { anyOf: [{ type: "number" }, { type: "array", items: { type: "number" } }] };
const inner = { type: "object", properties: { a: numbers } };
const schema = { type: "object", properties: { a: numbers, b: inner, constructor: { type: "boolean" } } };

const { args } = fc.letrec((tie) => ({
  args: fc.record({ a: tie("value"), b: tie("value"), constructor: tie("value") }, { requiredKeys: [] }),
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(1, "1", true, null),
    fc.array(tie("value"), { maxLength: 2 }),
    tie("args"),
  ),
}));

test("mayBeCoerced is true whenever withCoercions changes something", () => {
  const { variants } = ruleSetOf(linkLeniently(schema));
  const holds = (sent, output) => mayBeCoerced(sent, output) || withCoercions(sent, output, variants) === sent;
  fc.assert(fc.property(args, args, holds), { seed: 31, numRuns: 5000 });
});

test("an output that only adds defaults and drops keys has no coercion", () => {
  expect(mayBeCoerced({ rows: [{ id: 1, extra: "x" }] }, { rows: [{ id: 1, limit: 10 }] })).toBe(false);
});
