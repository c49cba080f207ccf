// A long result goes out in parts. It must be what the same result would be if it were written whole.
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { testClient, toFetchHandler } from "../dist/index.js";
import { JoinedList } from "../src/registry/joined-list.ts";
import { concatBytes, decodeUtf8 } from "../src/util/bytes.ts";
import { longText, PIECE_SIZE, textOf } from "../src/util/long-text.ts";
import { clientOfTool, makeServer, object } from "./support.js";

const SEEDED = { seed: 15, numRuns: 60 };

function expectWhole(parts) {
  const text = parts.map(textOf).join("");
  const { pieces, length } = longText(parts);
  expect(decodeUtf8(concatBytes(pieces)) === text).toBe(true);
  expect(length).toBe(Buffer.byteLength(text));
  expect(pieces.every((piece) => piece.length > 0 && piece.length <= PIECE_SIZE)).toBe(true);
}

describe("long text", () => {
  test.for([-4, -3, -2, -1, 0])("is not cut inside a character, %i from the end of a piece", (shift) =>
    expectWhole([`${"x".repeat(PIECE_SIZE + shift)}${"🌍".repeat(PIECE_SIZE)}`]),
  );

  test("is the same however it is split into parts", () => {
    const length = fc.constantFrom(0, 1, 2, 100, 21_845, PIECE_SIZE - 1, PIECE_SIZE);
    const part = fc.tuple(fc.constantFrom("x", "é", "東", "🌍"), length).map(([unit, count]) => unit.repeat(count));
    fc.assert(fc.property(fc.array(part, { maxLength: 5 }), expectWhole), SEEDED);
  });
});

test.for(["x", "é", "東"])(
  "no more than 128 KiB of a long reply in %s is handed to a runtime at once",
  async (unit) => {
    const text = unit.repeat(130_000);
    const server = makeServer();
    server.tool("long", {}, () => text);
    const handler = toFetchHandler(server);
    onTestFinished(() => handler.close());
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "long" } });
    const headers = { "content-type": "application/json" };
    const response = await handler(new Request("http://localhost/mcp", { method: "POST", headers, body }));
    const chunks = [];
    for await (const chunk of response.body) chunks.push(chunk);
    expect(Math.max(...chunks.map((chunk) => chunk.length))).toBeLessThanOrEqual(128 * 1024);
    expect(JSON.parse(decodeUtf8(concatBytes(chunks))).result.content[0].text === text).toBe(true);
  },
);

describe("a long list", () => {
  const items = ["é", "x", "🌍", "y"].map((unit) => JSON.stringify(unit.repeat(PIECE_SIZE)));

  test("has the same items in its kept bytes as in its text", () => {
    const list = new JoinedList(items);
    for (let first = 0; first < items.length; first++) {
      const run = list.run(first, items.length, first > 0);
      expect(textOf(run) === `${first > 0 ? "," : ""}${items.slice(first).join()}`).toBe(true);
      expectWhole(["[", list.run(0, 1, false), run, "]"]);
    }
  });

  test("is whole for each caller of a mounted handler, though a framework takes over its bytes", async () => {
    const server = makeServer();
    const description = "é".repeat(PIECE_SIZE * 2);
    server.tool("long", { description }, () => "");
    const handler = toFetchHandler(server);
    onTestFinished(() => handler.close());
    const list = async () => {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
      const headers = { "content-type": "application/json" };
      const response = await handler(new Request("http://localhost/mcp", { method: "POST", headers, body }));
      const taken = [];
      for await (const chunk of response.body) taken.push(structuredClone(chunk, { transfer: [chunk.buffer] }));
      return JSON.parse(decodeUtf8(concatBytes(taken))).result.tools[0].description === description;
    };
    expect(await Promise.all([list(), list()])).toEqual([true, true]);
  });
});

describe.for([100, 200_000])("%i bytes", (size) => {
  const bytes = Uint8Array.from({ length: size }, (_, index) => index * 31);
  const base64 = Buffer.from(bytes).toString("base64");
  const mimeType = 'a/"b"\u2028';
  const blocksOf = (data) => [
    { type: "text", text: "Here\u2028" },
    { type: "image", data, mimeType },
    { type: "audio", data, mimeType, annotations: { priority: 1 } },
    { type: "resource", resource: { uri: "x://a", blob: data } },
  ];

  test.for([
    ["as bytes", bytes],
    ["as Base64", base64],
  ])("reach the client in every kind of block, given %s", async ([, data]) => {
    for (const rest of [{}, { isError: true }, { isError: false, structuredContent: { a: 1 } }, { _meta: { a: 1 } }]) {
      const client = clientOfTool({}, () => ({ content: blocksOf(data), ...rest }));
      const result = await client.request("tools/call", { name: "run" });
      expect(result).toMatchObject(rest);
      expect(result.content).toEqual(blocksOf(base64));
    }
  });

  test("are refused if their text is not Base64, which could break out of its quotes", async () => {
    const client = clientOfTool({}, () => ({ content: [{ type: "image", data: `${base64}"`, mimeType }] }));
    await expect(client.request("tools/call", { name: "run" })).rejects.toMatchObject({ code: -32603 });
  });

  test("of a resource keep its cache hints, unless they came after a question", async () => {
    const server = makeServer();
    const hints = { ttlMs: 5000, cacheScope: "public" };
    server.resource("x://open", { name: "open", ...hints }, () => bytes);
    server.resource("x://asks", { name: "asks", ...hints }, async (_, ctx) => (await ctx.confirm("Sure?")) && bytes);
    const client = testClient(server, { capabilities: { elicitation: {} } });
    const read = (uri, more) => client.request("resources/read", { uri, ...more });
    expect(await read("x://open")).toMatchObject({ contents: [{ uri: "x://open", blob: base64 }], ...hints });
    const { requestState } = await read("x://asks");
    const answered = await read("x://asks", { requestState, inputResponses: { confirm: { action: "accept" } } });
    expect(answered).toMatchObject({ contents: [{ blob: base64 }], ttlMs: 0, cacheScope: "private" });
  });
});

describe("a result that memory is short for", () => {
  const MIB = 2 ** 20;
  const callOf = (id, name, args) => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });

  async function post(server, message) {
    const handler = toFetchHandler(server, { allowedHosts: ["localhost"] });
    onTestFinished(() => handler.close());
    const headers = { host: "localhost", "content-type": "application/json" };
    const body = JSON.stringify(message);
    return (await handler(new Request("http://localhost/mcp", { method: "POST", headers, body }))).json();
  }

  test("may take the room that its own request gives back", async () => {
    const server = makeServer({ limits: { memoryBytes: 8 * MIB } });
    const input = object({ text: { type: "string" } });
    server.tool("expand", { input }, async ({ text }) => text.repeat(6));
    const { result, error } = await post(server, callOf(1, "expand", { text: "x".repeat(MIB) }));
    expect([error, result?.content[0].text.length]).toEqual([undefined, 6 * MIB]);
  });

  test("keeps the rest of its batch from running", async () => {
    const server = makeServer({ limits: { memoryBytes: MIB } });
    let runs = 0;
    server.tool("long", {}, () => `${++runs}`.padEnd(2 * MIB));
    const [first, second] = await post(server, [callOf(1, "long"), callOf(2, "long")]);
    expect(first.error.message).toContain("The call ran");
    expect([second.error.message, runs]).toEqual([expect.stringContaining("no room for this request"), 1]);
  });
});
