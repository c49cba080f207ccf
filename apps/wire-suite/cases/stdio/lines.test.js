import { once } from "node:events";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { describe, expect } from "vitest";
import { BOTH_ERAS } from "../../support/feature-suite.js";
import { MODERN } from "../../support/requests.js";
import { stdioSuite } from "../../support/stdio-suite.js";
import { answer, notification, running, valuesOf, WITH_TASKS } from "../../support/steps.js";

const LINE_BYTES = 2000;
const rule = stdioSuite({ limits: { bodyBytes: LINE_BYTES } });
const saying = (client, value) => JSON.stringify(client.request("tools/call", running([["say", value]])));

rule("a bad line gets an error, and the next line is served", BOTH_ERAS, async (client) => {
  for (const [line, id, code] of [
    ["{not json", null, -32700],
    [Buffer.from([0x22, 0xff, 0x22]), null, -32700],
    ["5", null, -32600],
    ["[]", null, -32600],
    ['{"id":7,"method":"ping"}', 7, -32600],
    ['{"jsonrpc":"2.0","id":null,"method":"ping"}', null, -32600],
    [`${"[".repeat(200)}${"]".repeat(200)}`, null, -32600],
  ]) {
    client.input.write(line);
    client.input.write(`\n${saying(client, "next")}\n`);
    expect(await client.take(), String(line)).toMatchObject({ id, error: { code } });
    expect(valuesOf(await client.take())).toEqual(["next"]);
  }
  client.write(notification("notifications/nothing"), answer({ id: "unasked" }, {}));
  client.input.end();
  expect(await client.exit()).toEqual([]);
});

rule(
  "lines may have a byte-order mark, CRLF and blanks between them, and come in any pieces",
  [MODERN],
  async (client) => {
    client.input.write(`\uFEFF${saying(client, 1)}\r\n\r\n \t\n`);
    expect(valuesOf(await client.take())).toEqual([1]);
    const text = "é😀\n\u2028";
    for (const byte of Buffer.from(`${saying(client, text)}\r\n`)) {
      client.input.write(Buffer.of(byte));
      await setImmediate();
    }
    expect(valuesOf(await client.take())).toEqual([text]);
    client.input.end(saying(client, "no newline"));
    expect((await client.exit()).map(valuesOf)).toEqual([["no newline"]]);
  },
);

rule("a line past the limit gets one error, without waiting for its end", [MODERN], async (client) => {
  const tooLarge = { id: null, error: { message: expect.stringContaining("limits.bodyBytes") } };
  client.input.write(`${saying(client, "fits").padEnd(LINE_BYTES)}\r\n`);
  expect(valuesOf(await client.take())).toEqual(["fits"]);
  client.input.write(saying(client, "over").padEnd(LINE_BYTES + 1));
  expect(await client.take()).toMatchObject(tooLarge);
  client.input.write(`${"x".repeat(1e6)}\n${saying(client, "next")}\n`);
  expect(valuesOf(await client.take())).toEqual(["next"]);
});

rule("what a handler prints goes to stderr, and never to stdout", [MODERN], async (client) => {
  const methods = ["log", "info", "debug", "warn", "error", "dir", "dirxml", "table", "count", "group", "trace"];
  await client.perform([...methods.map((method) => ["print", method, `by ${method}.`]), ["write", "by write."]]);
  await client.program.printed(/by write\./);
  for (const method of methods) expect(client.program.stderr).toContain(`by ${method}.`);
  expect((await client.send("tools/call", running([["throw", "broken"]]))).error.code).toBe(-32603);
  await client.program.printed(/Error: broken/);
  expect(client.lines).toHaveLength(3);
});

describe("a client that stops reading", () => {
  const slowRule = stdioSuite({ limits: { queuedBytes: 512 * 1024 } }, { compared: false });

  slowRule("is not read from either, and gets every answer when it reads again", [MODERN], async (client) => {
    const CALLS = 200;
    const started = () => client.program.stderr.split("started").length - 1;
    const steps = [
      ["print", "error", "started"],
      ["say", "x".repeat(32 * 1024)],
    ];
    client.output.pause();
    const ids = Array.from({ length: CALLS }, () => client.start(steps));
    await client.program.printed(/started/);
    // That nothing more happens has no event to wait for.
    for (let seen = 0; seen < started(); await sleep(300)) seen = started();
    expect(started()).toBeLessThan(CALLS / 2);
    expect(client.input.writableLength).toBeGreaterThan(0);
    client.output.resume();
    await once(client.input, "drain");
    for (const id of ids) expect((await client.take()).id).toBe(id);
  });

  slowRule(
    "loses progress past limits.queuedBytes, and neither results nor changes",
    ["2025-11-25"],
    async (client) => {
      const PIECES = 100;
      client.output.pause();
      const id = client.start([
        ["flood", PIECES],
        ["listChanged", "tools"],
        ["print", "error", "flooded"],
      ]);
      await client.program.printed(/flooded/);
      client.output.resume();
      expect(valuesOf(await client.response(id))).toEqual([]);
      await client.take(({ method }) => method === "notifications/tools/list_changed");
      expect(client.lines.length).toBeLessThan(PIECES / 2);
    },
  );

  slowRule("is told afterwards of a task that finished meanwhile", [MODERN], async (client) => {
    client.capabilities = WITH_TASKS;
    const { taskId } = (await client.send("tools/call", running([["reached", "flooded"]], "task"))).result;
    client.write(client.request("subscriptions/listen", { notifications: { taskIds: [taskId] } }));
    await client.take(({ params }) => params?.status === "working");
    client.output.pause();
    client.start([
      ["flood", 50],
      ["mark", "flooded"],
      ["times", 20, ["say", 1]],
      ["print", "error", "finished"],
    ]);
    await client.program.printed(/finished/);
    client.output.resume();
    expect((await client.take(({ method }) => method === "notifications/tasks")).params.status).toBe("completed");
  });
});
