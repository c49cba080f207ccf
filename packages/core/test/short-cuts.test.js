// Each quick way must give what the general way gives.
import * as nodeCrypto from "node:crypto";
import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { compileSchema, createServer, testClient } from "../dist/index.js";
import { UriTemplate } from "../src/items/uri-template.ts";
import { isShallow, nodeCost, scanText, textCost } from "../src/jsonrpc/memory-cost.ts";
import { notificationMessage, progressMessage } from "../src/jsonrpc/message.ts";
import { TemplateIndex } from "../src/registry/template-index.ts";
import {
  concatBytes,
  decodeUtf8,
  fromBase64,
  fromBase64Url,
  randomBytes,
  toBase64,
  toBase64Url,
} from "../src/util/bytes.ts";
import { nodePrimitives, WEB_PRIMITIVES } from "../src/util/crypto.ts";
import { canonicalJson, isObject, isSameJson } from "../src/util/json.ts";
import { PendingSet } from "../src/util/pending-set.ts";
import { clientOfTool, delivered, object } from "./support.js";

const SEEDED = { seed: 15, numRuns: 200 };

async function clientOf(setUp, options) {
  const server = createServer({ name: "test", version: "1.0.0", ...options });
  setUp(server);
  const client = await testClient(server);
  onTestFinished(() => client.close());
  return client;
}

test("what node:crypto seals, Web Crypto opens, and the other way round", async () => {
  const both = [nodePrimitives(nodeCrypto, Buffer), WEB_PRIMITIVES];
  const [key, nonce] = [32, 12].map(randomBytes);
  for (const [one, other] of [both, both.toReversed()]) {
    const [sealing, opening] = [await one.cipher(key), await other.cipher(key)];
    const sealed = concatBytes(await sealing.encrypt(nonce, "é", "Grüße 🌍"));
    expect(decodeUtf8(await opening.decrypt(nonce, "é", sealed))).toBe("Grüße 🌍");
    await expect(async () => opening.decrypt(nonce, "e", sealed)).rejects.toThrow();
    const empty = concatBytes(await sealing.encrypt(nonce, "é", ""));
    await expect(async () => opening.decrypt(nonce, "é", empty.subarray(0, 12))).rejects.toThrow();
    expect(await one.digest("🌍\ud800")).toBe(await other.digest("🌍\ud800"));
  }
});

test("random bytes are never handed out twice", () => {
  expect(new Set(Array.from({ length: 1000 }, () => toBase64(randomBytes(28)))).size).toBe(1000);
});

test("Base64 is of the view, and not of its whole buffer", () => {
  const view = Uint8Array.of(1, 251, 255, 2).subarray(1, 3);
  expect([toBase64(view), toBase64Url(view)]).toEqual(["+/8=", "-_8"]);
});

test("canonical JSON is what format 1 bound state to", () => {
  const sorted = (_key, member) =>
    isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member;
  const examples = [[JSON.parse('{"b":1,"__proto__":{"10":1,"9":2},"toJSON":3}')], [{ at: new Date(0) }]];
  const holds = (value) => canonicalJson(value) === JSON.stringify(value, sorted);
  fc.assert(fc.property(fc.jsonValue(), holds), { ...SEEDED, examples });
});

test("a message costs the same, counted before it is parsed or after", () => {
  const holds = (value) =>
    scanText(JSON.stringify(value), true).cost === textCost(JSON.stringify(value), true) + nodeCost(value, 999);
  fc.assert(fc.property(fc.jsonValue(), holds), SEEDED);
});

test("U+FFFD is read as itself, and a bad byte is refused", () => {
  expect(decodeUtf8(Uint8Array.of(0xef, 0xbf, 0xbd))).toBe("\ufffd");
  expect(() => decodeUtf8(Uint8Array.of(0x61, 0xff))).toThrow();
});

test("Base64 is read only in the one form that is written", () => {
  expect([fromBase64("+/8="), fromBase64Url("-_8")].map((bytes) => [...bytes])).toEqual([
    [251, 255],
    [251, 255],
  ]);
  for (const text of ["+/8", "+/9=", "-_8=", "+/ 8=", "+/8=\n", "é"]) expect(fromBase64(text)).toBeUndefined();
  for (const text of ["-_8=", "-_9", "+/8", "-_ 8", "A"]) expect(fromBase64Url(text)).toBeUndefined();
});

test("text is never taken for shallower than it is", () => {
  const holds = (openers, innermost) => {
    const text = openers.reduce((inner, isArray) => (isArray ? `[${inner}]` : `{"":${inner}}`), innermost);
    return !isShallow(text, openers.length);
  };
  fc.assert(fc.property(fc.array(fc.boolean(), { maxLength: 200 }), fc.constantFrom("{}", "[]"), holds), SEEDED);
});

test("progress that is written by hand is what JSON.stringify would write", () => {
  const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
  const number = fc.double({ noNaN: true, noDefaultInfinity: true });
  const text = fc.string({ unit: fc.constantFrom("a", '"', "\\", "\n", "\u007f", "\u2028", "\ud800", "é") });
  const holds = (progressToken, progress, total, message) =>
    progressMessage(progressToken, progress, total, message) ===
    notificationMessage("notifications/progress", { progressToken, progress, total, message });
  fc.assert(
    fc.property(fc.oneof(fc.nat(3000), fc.maxSafeInteger(), text), number, optional(number), optional(text), holds),
    SEEDED,
  );
});

test("what is under way is listed oldest first, whichever has ended", async () => {
  const holds = async (endings) => {
    const set = new PendingSet();
    const members = [0, 1, 2, 3, 4];
    const memberships = members.map((member) => set.add(member));
    const emptied = set.emptied();
    for (const member of endings) memberships[member].end();
    set.add(5);
    const left = [...members.filter((member) => !endings.includes(member)), 5];
    expect([set.list(), set.size]).toEqual([left, left.length]);
    set.clear();
    await emptied;
  };
  await fc.assert(fc.asyncProperty(fc.array(fc.nat(4)), holds), SEEDED);
});

/** Two values of this kind often share keys, some of which every object inherits. */
const { value: smallJson } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(1, "1", true, null),
    fc.array(tie("value"), { maxLength: 2 }),
    fc
      .array(fc.tuple(fc.constantFrom("a", "b", "constructor", "__proto__"), tie("value")), { maxLength: 3 })
      .map(Object.fromEntries),
  ),
}));

test("two values are the same if and only if their canonical JSON is", () => {
  const holds = (a, b) =>
    isSameJson(a, b) === (canonicalJson(a) === canonicalJson(b)) && isSameJson(a, JSON.parse(canonicalJson(a)));
  const examples = [[JSON.parse('{"__proto__":{}}'), {}]];
  fc.assert(fc.property(smallJson, smallJson, holds), { ...SEEDED, numRuns: 5000, examples });
});

test("the index of templates leaves out none that fits", () => {
  const literal = fc.constantFrom("a", "b1", "/", "-", ".", ":", "é", "%41");
  const pieces = fc.array(fc.oneof(literal, fc.constantFrom("{V}", "{+V}", "{.V}", "{/V}")), { maxLength: 6 });
  const holds = (lists, chosen, value) => {
    const entries = lists.map((list) => {
      const text = list.map((piece, index) => piece.replace("V", `v${index}`)).join("");
      return { item: { template: new UriTemplate(`x:${text}`) } };
    });
    const index = new TemplateIndex();
    for (const entry of entries) index.add(entry);
    const expanded = lists[chosen % lists.length].map((piece) => piece.replace(/\{\+?(.?)V\}/, `$1${value}`));
    for (const uri of [`x:${expanded.join("")}`, `x:${expanded.join("").replaceAll("é", "%C3%A9")}`]) {
      const fits = ({ item }) => item.template.match(uri) !== undefined;
      const places = (some) => some.filter(fits).map((entry) => entries.indexOf(entry));
      expect(places(index.candidatesFor(uri))).toEqual(places(entries));
    }
  };
  fc.assert(
    fc.property(fc.array(pieces, { minLength: 1 }), fc.nat(), fc.constantFrom("a", "7", "a-b1"), holds),
    SEEDED,
  );
});

describe("a raw schema, which copies only what it changes,", () => {
  const kind = (name, more) => object({ kind: { const: name }, ...more }, { required: ["kind"] });
  const row = { oneOf: [kind("cat", { lives: { default: 9 } }), kind("dog", { owner: object({ name: {} }) })] };
  const schema = object({ rows: { type: "array", items: row } });
  const rows = () => [
    { kind: "cat", owner: { name: "Ada" } },
    { kind: "dog", lives: 1, owner: { name: "Bo", pin: 1 } },
    { kind: "cat", lives: 3 },
    { kind: "dog", owner: { toJSON: () => ({ name: "Cy", pin: 2 }) } },
  ];

  test("treats each row by its own branch, and leaves the handler's value as it was", async () => {
    const returned = { rows: rows() };
    expect((await delivered(schema, returned)).rows).toEqual([
      { kind: "cat", lives: 9 },
      { kind: "dog", owner: { name: "Bo" } },
      { kind: "cat", lives: 3 },
      { kind: "dog", owner: { name: "Cy" } },
    ]);
    expect(JSON.stringify(returned.rows)).toBe(JSON.stringify(rows()));
  });

  test("gives an extension a value that its owner can no longer add to", async () => {
    const { parse } = compileSchema(schema, "output");
    for (const _time of ["while the validator may be loading", "after that"]) {
      const given = { rows: [{ kind: "cat", lives: 3 }] };
      const parsing = parse(given);
      given.rows[0].pin = 1;
      expect((await parsing).value).toEqual({ rows: [{ kind: "cat", lives: 3 }] });
    }
  });
});

test("what middleware changes in one caller's form reaches no other", async () => {
  const schema = object({ name: { type: "string", description: "Name" } });
  const server = createServer({ name: "test", version: "1.0.0" });
  server.use(async (_ctx, next) => {
    const result = await next();
    if (result.inputRequests) result.inputRequests.who.params.requestedSchema.properties.name.description += "!";
  });
  server.tool("ask", {}, async (_args, ctx) => (await ctx.elicit("who", { message: "Who?", schema })).action);
  const client = testClient(server, { capabilities: { elicitation: {} } });
  for (const _caller of ["first", "second"]) {
    const { inputRequests } = await client.request("tools/call", { name: "ask" });
    expect(inputRequests.who.params.requestedSchema.properties.name.description).toBe("Name!");
  }
});

describe("a handler that first uses its ctx", () => {
  test("after it was cancelled finds its signal aborted, and has its clean-up run", async () => {
    const cancelling = new AbortController();
    const cleanedUp = new Promise((resolve) => {
      const handler = async (_args, ctx) => {
        await new Promise(setImmediate);
        cancelling.abort();
        await calling;
        await new Promise(setImmediate);
        const { aborted } = ctx.signal;
        ctx.defer(() => resolve(aborted));
      };
      const calling = clientOfTool({}, handler)
        .call("run", {}, { signal: cancelling.signal })
        .catch(() => {});
    });
    expect(await cleanedUp).toBe(true);
  });

  test.for([
    ["at once", (value) => value],
    ["later", async (value) => value],
  ])("after it has returned %s finds its signal quiet, and has its clean-up run", async ([, give]) => {
    let kept;
    await clientOfTool({}, (_args, ctx) => {
      kept = ctx;
      return give("Done");
    }).call("run");
    await new Promise((resolve) => kept.defer(resolve));
    expect(kept.signal.aborted).toBe(false);
  });

  test("after some waiting cannot return before its question is answered", async () => {
    const handler = async (_args, ctx) => {
      await new Promise(setImmediate);
      return ctx.confirm("Sure?") ? "Dropped" : "Kept";
    };
    const client = clientOfTool({}, handler, { capabilities: { elicitation: {} } });
    await expect(client.request("tools/call", { name: "run" })).rejects.toMatchObject({ code: -32603 });
  });
});

test("a list holds just what is visible, whichever items are hidden", async () => {
  let shown = 0;
  const names = ["a", "b", "c", "d"];
  const isShown = (_name, index) => (shown & (1 << index)) > 0;
  const client = await clientOf((server) => {
    for (const [index, name] of names.entries())
      server.tool(name, { description: "é".repeat(index + 1), visible: () => isShown(name, index) }, () => "");
  });
  for (; shown < 16; shown++) {
    const { tools } = await client.request("tools/list");
    expect(tools.map(({ name }) => name)).toEqual(names.filter(isShown));
  }
});

test("the first template that fits serves a URI, also one that is added later", async () => {
  let own;
  const add = (template) => own.resource(template, { name: template }, () => template);
  const client = await clientOf((server) => {
    own = server;
    for (const template of ["x://{org}/notes/{id}", "x://acme/{kind}/{id}", "x://café/{id}", "{+all}.md"])
      add(template);
  });
  const serving = async (uri) => (await client.request("resources/read", { uri })).contents[0].text;
  expect(await serving("x://acme/notes/1")).toBe("x://{org}/notes/{id}");
  expect(await serving("x://acme/files/1.md")).toBe("x://acme/{kind}/{id}");
  expect(await serving("x://caf%C3%A9/1")).toBe("x://café/{id}");
  expect(await serving("y://notes/1.md")).toBe("{+all}.md");
  add("y://notes/{id}");
  expect(await serving("y://notes/1")).toBe("y://notes/{id}");
});

describe("middleware around a long result", () => {
  const text = "x".repeat(5000);
  const content = [{ type: "image", data: text, mimeType: "image/png" }];
  const through = async (use) => {
    const client = await clientOf((server) => {
      server.use(async (ctx, next) => (ctx.method === "tools/call" ? use(await next()) : next()));
      server.tool("long", {}, () => ({ content }));
    });
    return client.request("tools/call", { name: "long" });
  };

  test.for([
    ["leaves it alone", () => {}, { content }],
    ["changes a block", (result) => void result.content.pop(), { content: [] }],
    ["sets a field", (result) => void Object.assign(result, { content: [] }), { content: [] }],
    ["adds a field", (result) => void Object.assign(result, { isError: true }), { content, isError: true }],
    ["copies it", (result) => structuredClone(result), { content }],
  ])("%s", async ([, use, expected]) => {
    expect(await through(use)).toMatchObject(expected);
  });

  test("deletes a field", async () => {
    expect(await through((result) => void delete result.content)).not.toHaveProperty("content");
  });

  test("prints it", async () => {
    let printed;
    await through((result) => {
      printed = inspect(result);
    });
    expect(printed).toContain("type: 'image'");
  });

  test.for([
    ["public", ({ tools }) => void tools.length],
    ["private", ({ tools }) => void tools.pop()],
  ])("a public list is then %s", async ([scope, use]) => {
    const setUp = (server) => {
      server.use(async (ctx, next) => (ctx.method === "tools/list" ? use(await next()) : next()));
      server.tool("long", { description: text }, () => "");
    };
    const client = await clientOf(setUp, { cache: { cacheScope: "public" } });
    expect((await client.request("tools/list")).cacheScope).toBe(scope);
  });
});
