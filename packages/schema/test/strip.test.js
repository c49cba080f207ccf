import { type } from "arktype";
import fc from "fast-check";
import { Check } from "typebox/schema";
import { describe, expect, test } from "vitest";
import { array, object, sent, when } from "./support.js";

const [string, number] = [{ type: "string" }, { type: "number" }];
const closed = { additionalProperties: false };
const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });
const apiKey = "secret";

describe("a field that only a rule which does not apply declares is stripped:", () => {
  const user = (rest) => object({ kind: { const: "user" } }, rest);
  const admin = (rest) => object({ kind: { const: "admin" }, apiKey: string }, rest);
  const row = { kind: "user", apiKey };
  const [n, withKey] = [object({ n: number }), object({ apiKey: string })];
  const large = object({ n: { minimum: 5 }, apiKey: string });

  test.each([
    ["arrays that differ by a constant", { anyOf: [array(user()), array(admin())] }, [row], [{ kind: "user" }]],
    ["closed items", { oneOf: [array(admin(closed)), array(user(closed))] }, [row], [{ kind: "user" }]],
    ["branches that differ by a bound", { anyOf: [large, n] }, { n: 1, apiKey }, { n: 1 }],
    [
      "branches that differ by not",
      { anyOf: [n, { ...withKey, not: { required: ["n"] } }] },
      { n: 1, apiKey },
      { n: 1 },
    ],
    ["else, when if holds", { ...n, ...when({ required: ["n"] }, {}, withKey) }, { n: 1, apiKey }, { n: 1 }],
    ["then, when if fails on a bound", { ...n, ...when(large, withKey, {}) }, { n: 1, apiKey }, { n: 1 }],
    ["unevaluatedItems", { type: "array", unevaluatedItems: n }, [{ n: 1, apiKey }], [{ n: 1 }]],
    ["unevaluatedProperties", { unevaluatedProperties: n }, { a: { n: 1, apiKey } }, { a: { n: 1 } }],
    [
      "a branch that forbids a key of the row",
      { anyOf: [object({ n: false, apiKey: string }, closed), object({ n: number }, closed)] },
      { n: 1, apiKey, more: 1 },
      { n: 1 },
    ],
    [
      "ArkType's union of arrays",
      type({ kind: "'user'" })
        .array()
        .or(type({ kind: "'admin'", apiKey: "string" }).array()),
      [row],
      [{ kind: "user" }],
    ],
  ])("%s", async (_what, schema, returned, expected) => expect(await sent(schema, returned)).toEqual(expected));

  test("a value that matches no branch is refused, though it would match once stripped", () => {
    const schema = { anyOf: [object({ n: { minimum: 5 }, apiKey: string }), object({ kind: { const: "admin" } })] };
    return expect(sent(schema, { n: 1, kind: "user", apiKey })).rejects.toThrow("Refused");
  });
});

test.each(["a", "b"])("a discriminator that only an if declares stays where the result needs it: %s", async (kind) => {
  const [a, b] = ["a", "b"].map((name) => object({ [name]: number }, { required: [name] }));
  const isA = object({ kind: { const: "a" } }, kind === "a" && { required: ["kind"] });
  expect(await sent(when(isA, a, b), { kind, a: 1, b: 1, apiKey })).toEqual({ kind, [kind]: 1 });
});

describe("a row with extra keys, where every branch forbids them,", () => {
  test("keeps the fields of the branch that declares the most", async () => {
    const branches = [{ id: number }, { id: number, name: string }].map((fields) => array(object(fields, closed)));
    expect(await sent({ anyOf: branches }, [{ id: 1, name: "a", apiKey }])).toEqual([{ id: 1, name: "a" }]);
  });

  test("gets the defaults that its branch requires", async () => {
    const schema = nullable(array(object({ n: { default: 1 } }, { required: ["n"], ...closed })));
    expect(await sent(schema, [{ apiKey }])).toEqual([{ n: 1 }]);
  });

  test("is stripped in a recursive union 40 deep, and a fault at the bottom is named", async () => {
    const branch = (op) => object({ of: { $ref: "#" }, op: { pattern: op } }, closed);
    const schema = { anyOf: [branch("not"), branch("or"), { type: "null" }] };
    const chain = (leaf, extra) => Array.from({ length: 40 }).reduce((of) => ({ of, op: "or", ...extra }), leaf);
    expect(await sent(schema, chain(null, { apiKey }))).toEqual(chain(null));
    await expect(sent(schema, chain(7, { apiKey }))).rejects.toThrow("Refused");
  });
});

describe("a union whose branches differ by a tag", () => {
  const card = object({ kind: { const: "card" }, last4: string }, closed);
  const bank = object({ kind: { enum: ["iban", "swift"] }, apiKey: string });

  test.each([
    ["the branch of the tag", { kind: "card", last4: "1", apiKey }, { kind: "card", last4: "1" }],
    ["one of several tags", { kind: "swift", last4: "1", apiKey }, { kind: "swift", apiKey }],
    ["a tag that is text only in JSON", { kind: { toJSON: () => "card" }, apiKey }, { kind: "card" }],
    ["a branch that needs no tag", { apiKey, more: 1 }, { apiKey }],
  ])("strips by %s", async (_what, returned, expected) =>
    expect(await sent({ anyOf: [card, bank, { type: "null" }] }, returned)).toEqual(expected),
  );

  test("keeps the keys of both branches, where they share the tag", async () => {
    const other = object({ kind: { const: "iban" }, n: number });
    const returned = { kind: "iban", apiKey, n: 1 };
    expect(await sent({ anyOf: [bank, other] }, { ...returned, more: 1 })).toEqual(returned);
  });

  test.each([{ kind: "card", last4: 1 }, { kind: "cash" }])("refuses %o", (returned) =>
    expect(sent({ oneOf: [card, bank] }, returned)).rejects.toThrow("Refused"),
  );
});

describe("an ORM's row", () => {
  class Entity {
    id = 1;
    at = new Date(0);
    version = 1n;
    self = this;
    author = { name: "Ada", posts: [this] };
    connection = {
      toJSON() {
        throw new Error("A connection cannot be serialized");
      },
    };
  }
  const fields = { id: number, at: string, author: object({ name: string, posts: array(object({ id: number })) }) };
  const expected = { id: 1, at: "1970-01-01T00:00:00.000Z", author: { name: "Ada", posts: [{ id: 1 }] } };

  test.each([
    ["an object", array(object(fields))],
    ["a union", array(nullable(object(fields)))],
    ["a closed branch", nullable(array(object(fields, closed)))],
    ["unique items", nullable(array(object(fields), { uniqueItems: true }))],
    ["a condition", array(when({ required: ["version"] }, object(fields), object({ self: {} })))],
    [
      "beside a branch that declares them",
      array({ anyOf: [object({ id: string, version: {}, self: {} }), object(fields)] }),
    ],
  ])("may have a BigInt or a cycle in fields that are stripped: %s", async (_what, schema) => {
    for (const row of [new Entity(), { ...new Entity() }]) expect(await sent(schema, [row])).toEqual([expected]);
  });

  test.each([
    ["a BigInt", nullable(object({ version: {} })), /BigInt/],
    ["a cycle", nullable(object({ self: { type: "object" } })), /circular|BigInt/],
    ["a cycle outside any union", object({ self: { $ref: "#" } }), /holds itself/],
    ["a cycle of the schema's own", nullable(object({ self: { $ref: "#" } })), /holds itself/],
  ])("fails for %s in a field that is sent", (_what, schema, message) =>
    expect(sent(schema, new Entity())).rejects.toThrow(message),
  );
});

describe("against the validator", () => {
  const KEYS = ["a", "b", "c"];
  const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const key = fc.constantFrom(...KEYS);
  const leaf = fc.constantFrom({}, { const: 1 }, { minimum: 2 }, { type: "number" }, { not: { const: 2 } });
  const { schema, value } = fc.letrec((tie) => ({
    named: fc.record(
      {
        properties: fc.dictionary(key, tie("member"), { minKeys: 1, maxKeys: 2, noNullPrototype: true }),
        required: fc.uniqueArray(key, { maxLength: 1 }),
      },
      { noNullPrototype: true },
    ),
    member: fc.oneof({ maxDepth: 2, depthIdentifier: "schema" }, leaf, tie("schema")),
    schema: fc.oneof(
      { maxDepth: 3, depthIdentifier: "schema" },
      tie("named"),
      tie("schema").map((items) => ({ items })),
      fc
        .tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), tie("schema"), tie("schema"))
        .map(([keyword, ...parts]) => ({ [keyword]: parts })),
      fc
        .tuple(tie("named"), tie("named"), tie("schema"), tie("schema"))
        .map(([base, ...parts]) => ({ ...base, ...when(...parts) })),
      fc
        .tuple(tie("named"), key, tie("schema"))
        .map(([base, name, part]) => ({ ...base, dependentSchemas: { [name]: part } })),
    ),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.integer({ min: 1, max: 2 }),
      fc.array(tie("value"), { minLength: 1, maxLength: 2 }),
      {
        weight: 4,
        arbitrary: fc.record(Object.fromEntries(KEYS.map((name) => [name, tie("value")])), {
          requiredKeys: ["a"],
          noNullPrototype: true,
        }),
      },
    ),
  }));

  /** The schemas that apply to a value, by the verdicts of TypeBox itself. */
  function applying(part, given) {
    const inner = [
      ...(part.allOf ?? []),
      ...(part.anyOf ?? part.oneOf ?? []).filter((branch) => Check(branch, given)),
      ...(part.if ? [Check(part.if, given) ? part.then : part.else] : []),
      ...Object.entries(part.dependentSchemas ?? {}).flatMap(([name, each]) =>
        isObject(given) && name in given ? [each] : [],
      ),
    ];
    return [part, ...inner.flatMap((each) => applying(each, given))];
  }

  function declared(parts, given) {
    const all = parts.flatMap((part) => applying(part, given));
    if (Array.isArray(given))
      return given.map((item) =>
        declared(
          all.flatMap((part) => part.items ?? []),
          item,
        ),
      );
    if (!isObject(given) || !all.some((part) => part.properties)) return given;
    const isKept = (name) => all.some((part) => part.properties?.[name] || part.required?.includes(name));
    const entries = Object.entries(given).filter(([name]) => isKept(name));
    return Object.fromEntries(
      entries.map(([name, member]) => [
        name,
        declared(
          all.flatMap((part) => part.properties?.[name] ?? []),
          member,
        ),
      ]),
    );
  }

  test("a valid value keeps just what the rules that validate it declare, and nothing invalid is sent", async () => {
    let strippedCount = 0;
    const property = fc.asyncProperty(schema, fc.array(value, { minLength: 6, maxLength: 6 }), async (part, values) => {
      const whole = object({ value: part });
      for (const given of values.map((each) => ({ value: each }))) {
        const got = await sent(whole, given).catch((error) => void expect(error.message).toContain("Refused"));
        if (got) expect(Check(whole, got)).toBe(true);
        if (!Check(whole, given)) continue;
        const expected = declared([whole], given);
        // Stripping a key that only a condition or a rival branch looks at can leave a value that is no longer valid.
        if (Check(whole, expected)) expect(got).toEqual(expected);
        if (got && JSON.stringify(got) !== JSON.stringify(given)) strippedCount++;
      }
    });
    await fc.assert(property, { seed: 24, numRuns: 300 });
    expect(strippedCount).toBeGreaterThan(200);
  });
});
