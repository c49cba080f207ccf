import { setTimeout as delay } from "node:timers/promises";
import { describe, expect } from "vitest";
import { call, chunk, NEWEST_HANDSHAKE, WITH_PROGRESS, withHeaders } from "../../support/calls.js";
import { expectRefusal, textOf } from "../../support/outcomes.js";
import { release, replyOn, suiteWith } from "../../support/plain-suite.js";
import { MODERN, post } from "../../support/requests.js";

const MIB = 1024 * 1024;
/** More than the system buffers for a client that does not read. */
const LONG = 12 * MIB;
const TIMEOUT_MS = 60_000;
const UNCOMPARED = { compared: false };

const as = (subject, request) => withHeaders(request, { authorization: `Bearer ${subject}` });
const ask = (wire, subject, name, args) => wire.send(as(subject, call(MODERN, name, args)), UNCOMPARED);
const longCall = (name, length, version = MODERN) =>
  as("alice", call(version, name, { length }, { _meta: WITH_PROGRESS }));
const start = async (wire, request) => (await wire.connect(UNCOMPARED)).write(request);
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const runsOn = async (wire) => Number(textOf(await ask(wire, "bob", "runs")));

/** Resolves once a result of this length fits again, which shows that what was held has been given back. */
function fitsAgain(wire, length) {
  const attempt = async () => (await ask(wire, "carol", "long", { length })).json.result?.content[0].text.length;
  return expect.poll(attempt, { timeout: 20_000, interval: 200 }).toBe(length);
}

for (const mounted of [false, true])
  describe(mounted ? "mounted" : "served", () => {
    const declare = (limits) => {
      const wireCase = suiteWith("heavy.js", { mounted, limits }, { fresh: true });
      return (name, run) => wireCase(name, run, TIMEOUT_MS);
    };
    const small = declare({ memoryBytes: 4 * MIB });
    const roomy = declare({ memoryBytes: 32 * MIB });
    // Two long replies fit, and a third does not, even once the system has buffered 4 MiB of each.
    const forTwo = declare({ memoryBytes: 28 * MIB });
    const impatient = declare({ memoryBytes: 16 * MIB, sendTimeoutMs: 500 });

    small("a batch gets the results that fit, and is told which of the rest ran", async (wire) => {
      const params = { name: "long", arguments: { length: MIB / 2 } };
      const batch = Array.from({ length: 10 }, (_, id) => ({ jsonrpc: "2.0", id, method: "tools/call", params }));
      for (const round of [1, 2]) {
        const { status, json } = await wire.send(as("alice", post(batch)));
        expect(status).toBe(200);
        expect(json.map(({ result, error }) => result?.content[0].text.length ?? error.message)).toEqual([
          ...Array(2).fill(MIB / 2),
          expect.stringMatching(/^The call ran, .*limits\.memoryBytes/),
          ...Array(7).fill(expect.stringMatching(/no room for this request .*limits\.memoryBytes/)),
        ]);
        expect(await runsOn(wire)).toBe(3 * round);
      }
    });

    small("a result that cannot be held is an error that says the call ran", async (wire) => {
      const reply = await wire.send(longCall("long", 5 * MIB));
      expectRefusal(reply, 200, { code: -32603, id: 1, naming: /^The call ran, .*limits\.memoryBytes/ });
    });

    small("a body counts as what it costs once parsed, for as long as its call is open", async (wire) => {
      const holding = (key, extra) => as("alice", call(MODERN, "hold", { key, extra }, { id: key }));
      const objects = Array(24_000).fill({});
      const first = (await wire.connect(UNCOMPARED)).write(holding("first", objects));
      await wire.server.printed("holding first");
      const refused = await wire.send(holding("second", objects));
      expectRefusal(refused, 503, { id: "second", naming: "limits.memoryBytes" });
      expect(refused.headers["retry-after"]).toBe("1");
      const text = JSON.stringify(objects);
      expect(textOf(await ask(wire, "bob", "echo", { text }))).toBe(text);
      await release(wire);
      expect(textOf(await replyOn(first))).toBe("released first");
      expect(textOf(await ask(wire, "alice", "echo", { extra: objects }))).toBe("echo");
    });

    small("a body that could never be held is not worth a retry", async (wire) => {
      const reply = await wire.send(as("alice", call(MODERN, "echo", { extra: Array(100_000).fill({}) })));
      expectRefusal(reply, 413, { id: 1, naming: "limits.memoryBytes" });
    });

    for (const [form, headers, frame] of [
      ["declared", { "content-length": MIB }, (text) => text],
      ["chunked", { "transfer-encoding": "chunked" }, chunk],
    ])
      small(`stalled ${form} uploads are refused past the budget, and give it back`, async (wire) => {
        const stalled = as("alice", {
          ...withHeaders(call(MODERN, "echo"), headers),
          body: frame(" ".repeat(MIB - 1)),
        });
        const uploads = await times(8, () => start(wire, stalled));
        expectRefusal(await Promise.any(uploads.map(replyOn)), 503, { naming: "limits.memoryBytes" });
        expect(textOf(await ask(wire, "bob", "echo"))).toBe("echo");
        for (const upload of uploads) upload.close();
        await fitsAgain(wire, 3 * MIB);
      });

    for (const name of ["long", "long_async", "long_stream"]) {
      roomy(`${name}: pipelined calls run one after another, as the client reads`, async (wire) => {
        const connection = await wire.connect(UNCOMPARED);
        for (let count = 0; count < 4; count++) connection.write(longCall(name, LONG));
        await wire.server.printed("run 1\\.");
        expect(await runsOn(wire)).toBe(1);
        for (let count = 0; count < 4; count++) expect(textOf(await replyOn(connection)).length).toBe(LONG);
      });

      forTwo(`${name}: a caller who is behind on many sockets waits, and others do not`, async (wire) => {
        const connections = [];
        for (const count of [1, 2]) {
          connections.push(await start(wire, longCall(name, LONG)));
          await wire.server.printed(`run ${count}\\.`);
        }
        connections.push(...(await times(2, () => start(wire, longCall(name, LONG)))));
        expect(await runsOn(wire)).toBe(2);
        expect(textOf(await ask(wire, "bob", "long", { length: MIB })).length).toBe(MIB);
        for (const reply of await Promise.all(connections.map(replyOn))) expect(textOf(reply).length).toBe(LONG);
      });
    }

    roomy("thousands of pipelined calls are all answered, in order", async (wire) => {
      const connection = await wire.connect(UNCOMPARED);
      const ids = Array.from({ length: 2000 }, (_, id) => id);
      for (const id of ids) connection.write(as(`caller${id}`, call(MODERN, "echo", {}, { id })));
      for (const id of ids) expect((await replyOn(connection)).json).toMatchObject({ id, result: {} });
    });

    roomy("wide characters survive being sent in pieces", async (wire) => {
      const text = textOf(await ask(wire, "alice", "long", { length: 100_000, letter: "é🌍" }));
      expect(text === "é🌍".repeat(100_000)).toBe(true);
    });

    for (const name of ["long", "long_stream"])
      impatient(`${name}: a client that stops reading is cut off, and its result dropped`, async (wire) => {
        const connection = await start(wire, longCall(name, LONG));
        await wire.server.printed("run 1\\.");
        await fitsAgain(wire, LONG);
        const reply = await connection.response();
        await reply.whole().catch(() => "cut short");
        expect(reply.text.length).toBeLessThan(LONG);
      });

    declare({ sendTimeoutMs: 2000 })("a slow but steady reader is not cut off", async (wire) => {
      const { socket } = await start(wire, withHeaders(longCall("long", LONG), { connection: "close" }));
      const started = performance.now();
      let received = 0;
      for await (const data of socket) {
        received += data.length;
        await delay(Math.max(0, started + (received / LONG) * 4000 - performance.now()));
      }
      expect(received).toBeGreaterThan(LONG);
    });

    declare({ memoryBytes: 16 * MIB })("a result for a client that has left is not held", async (wire) => {
      const request = call(NEWEST_HANDSHAKE, "hold", { key: "left", padding: LONG });
      const connection = await start(wire, as("alice", request));
      await wire.server.printed("holding left");
      connection.close();
      await runsOn(wire);
      await release(wire);
      await fitsAgain(wire, LONG);
    });
  });
