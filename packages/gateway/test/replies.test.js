import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { clientOf, eventually, gateway, program } from "./support/index.js";
import { text } from "./support/official.js";
import { listing, startScripted, tool } from "./support/scripted.js";

const MIB = 1024 * 1024;
const LIMIT = "sent a reply of over 100000 bytes (maxResponseBytes)";
const responseOf = (id, size) => JSON.stringify({ jsonrpc: "2.0", id, result: text("x".repeat(size)) });
const startFilling = (write) =>
  startScripted({
    "tools/list": listing(tool("fill")),
    "tools/call": ({ arguments: { size } }, response, id) => void write(response, responseOf(id, size)),
  });
const JSON_TYPE = { "content-type": "application/json" };
const WRITERS = {
  JSON: (response, body) => response.writeHead(200, { ...JSON_TYPE, "content-length": body.length }).end(body),
  "chunked JSON": (response, body) => response.writeHead(200, JSON_TYPE).end(body),
  gzip: (response, body) => response.writeHead(200, { ...JSON_TYPE, "content-encoding": "gzip" }).end(gzipSync(body)),
  "an event": (response, body) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${body}\n\n`),
};

test.for(Object.keys(WRITERS))("a reply as %s is refused by the limit's name, and the next is served", async (form) => {
  const client = clientOf(gateway({ url: (await startFilling(WRITERS[form])).url, maxResponseBytes: 100_000 }));
  await expect(client.call("fill", { size: MIB })).rejects.toThrow(`${LIMIT}. The call may have taken effect`);
  expect((await client.call("fill", { size: 99_000 })).text).toHaveLength(99_000);
});

test("a reply that never ends is cut off", async () => {
  let isClosed = false;
  const { url } = await startFilling((response) => {
    const write = () => response.write("x".repeat(MIB));
    response.writeHead(200, { "content-type": "text/event-stream" }).write("data: ");
    response.on("drain", write).on("close", () => (isClosed = true));
    write();
  });
  await expect(clientOf(gateway({ url, maxResponseBytes: 100_000 })).call("fill", { size: 0 })).rejects.toThrow(LIMIT);
  await eventually(() => expect(isClosed).toBe(true));
});

test("on stdio a line that is too long fails its own call alone, wherever its id is", async () => {
  const client = clientOf(gateway({ ...program("awkward.js"), maxResponseBytes: 100_000, questions: [] }));
  const calls = [{ size: MIB }, { size: 5 }, { size: MIB, isIdLast: true }, { size: 99_000, isIdLast: true }];
  const outcomes = calls.map((args) =>
    client.call("fill", args).then(
      ({ text }) => text.length,
      ({ message }) => message,
    ),
  );
  expect(await Promise.all(outcomes)).toEqual([
    expect.stringContaining(LIMIT),
    5,
    expect.stringContaining(LIMIT),
    99_000,
  ]);
});

test("replies that do not fit in memoryBytes together wait for room, and one that never fits is refused", async () => {
  const { url } = await startFilling(WRITERS["an event"]);
  const server = gateway({ url }, { limits: { memoryBytes: 16 * MIB } });
  let [held, most] = [0, 0];
  server.around(async (_ctx, run) => {
    await run();
    most = Math.max(most, ++held);
    await new Promise((resolve) => setTimeout(resolve, 20));
    held--;
  });
  const client = clientOf(server);
  const results = await Promise.all(Array.from({ length: 12 }, () => client.call("fill", { size: 2 * MIB })));
  expect(results.map(({ text }) => text.length)).toEqual(Array(12).fill(2 * MIB));
  expect(most).toBe(1);
  await expect(client.call("fill", { size: 8 * MIB })).rejects.toThrow("(limits.memoryBytes)");
});

test("a reply of many small values counts for what they would take", async () => {
  const { url } = await startScripted({
    "tools/list": listing(tool("fill")),
    "tools/call": () => ({ content: [], structuredContent: { rows: Array(300_000).fill({}) } }),
  });
  const client = clientOf(gateway({ url }, { limits: { memoryBytes: 16 * MIB } }));
  await expect(client.call("fill")).rejects.toThrow("(limits.memoryBytes)");
});
