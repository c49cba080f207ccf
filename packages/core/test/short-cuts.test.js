// Each quick way must give what the general way gives.
import * as nodeCrypto from "node:crypto";
import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { createServer, testClient } from "../dist/index.js";
import { nodeCost, survey, textCost } from "../src/jsonrpc/survey.ts";
import { concatBytes, decodeUtf8, randomBytes, toBase64, toBase64Url } from "../src/util/bytes.ts";
import { nodePrimitives, WEB_PRIMITIVES } from "../src/util/crypto.ts";
import { canonicalJson, isObject } from "../src/util/json.ts";
import { longText, PIECE_SIZE } from "../src/util/long-text.ts";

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
    survey(JSON.stringify(value), true).cost === textCost(JSON.stringify(value), true) + nodeCost(value, 999);
  fc.assert(fc.property(fc.jsonValue(), holds), SEEDED);
});

test("U+FFFD is read as itself, and a bad byte is refused", () => {
  expect(decodeUtf8(Uint8Array.of(0xef, 0xbf, 0xbd))).toBe("\ufffd");
  expect(() => decodeUtf8(Uint8Array.of(0x61, 0xff))).toThrow();
});

test.for([-2, -1, 0])("long text is not cut inside a character, %i from the end of a piece", (shift) => {
  const text = `${"x".repeat(PIECE_SIZE + shift)}${"🌍".repeat(PIECE_SIZE)}`;
  const { pieces, length } = longText([text]);
  expect(decodeUtf8(concatBytes(pieces)) === text).toBe(true);
  expect(length).toBe(Buffer.byteLength(text));
  expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThanOrEqual(PIECE_SIZE);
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
  const content = [{ type: "text", text }];
  const through = async (use) => {
    const client = await clientOf((server) => {
      server.use(async (ctx, next) => (ctx.method === "tools/call" ? use(await next()) : next()));
      server.tool("long", {}, () => text);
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
    expect(printed).toContain("type: 'text'");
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
