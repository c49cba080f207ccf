import { describe, expect } from "vitest";
import { call, chunk, withHeaders } from "../../support/calls.js";
import { expectRefusal, textOf } from "../../support/outcomes.js";
import { replyOn, suiteWith } from "../../support/plain-suite.js";
import { MODERN, post } from "../../support/requests.js";

const MIB = 1024 * 1024;
const ECHO = call(MODERN, "echo");
const CHUNKED = withHeaders(ECHO, { "transfer-encoding": "chunked" });
const ofSize = (bytes) => JSON.stringify(ECHO.body).padEnd(bytes);
const expectTooLarge = (reply) => expectRefusal(reply, 413, { id: null, naming: "limits.bodyBytes" });

/** The message, its params and its arguments are the first three levels. */
function ofDepth(depth) {
  const body = JSON.stringify(call(MODERN, "echo", { extra: "here" }).body);
  return { ...ECHO, body: body.replace('"here"', "[".repeat(depth - 3) + "]".repeat(depth - 3)) };
}

const pings = (count) => post(Array.from({ length: count }, (_, id) => ({ jsonrpc: "2.0", id, method: "ping" })));

for (const [name, limits, { bodyBytes, jsonDepth, batchEntries }] of [
  ["the default limits", {}, { bodyBytes: 8 * MIB, jsonDepth: 128, batchEntries: 100 }],
  ["changed limits", ...Array(2).fill({ bodyBytes: 1000, jsonDepth: 6, batchEntries: 2 })],
])
  describe(name, () => {
    const wireCase = suiteWith("plain.js", { limits });

    for (const [form, frame] of Object.entries({
      declared: (body) => ({ ...ECHO, body }),
      chunked: (body) => ({ ...CHUNKED, body: chunk(body.slice(0, 99)) + chunk(body.slice(99)) + chunk("") }),
    })) {
      wireCase(`rung 8: a ${form} body may have ${bodyBytes} bytes and no more`, async (wire) => {
        expect(textOf(await wire.send(frame(ofSize(bodyBytes))))).toBe("echo");
        expectTooLarge(await wire.send(frame(ofSize(bodyBytes + 1))));
      });

      wireCase(`rung 8: a client that reads only once its ${form} upload is out still gets the 413`, async (wire) => {
        const connection = (await wire.connect()).write(frame(ofSize(bodyBytes + 8 * MIB)));
        expect(await new Promise((sent) => connection.socket.write("", sent))).toBeFalsy();
        expectTooLarge(await replyOn(connection));
      });
    }

    wireCase("rung 8: a declared length is refused before the body comes, however large", async (wire) => {
      for (const expectation of [undefined, "100-continue"]) {
        const headers = { "content-length": 5000 * MIB, expect: expectation };
        expectTooLarge(await wire.send({ ...withHeaders(ECHO, headers), body: "" }));
      }
    });

    wireCase("rung 8: a chunked body is refused before it ends", async (wire) => {
      expectTooLarge(await wire.send({ ...CHUNKED, body: chunk(ofSize(bodyBytes + 1)) }));
    });

    wireCase(`rung 10: JSON may nest ${jsonDepth} deep and no more`, async (wire) => {
      expect(textOf(await wire.send(ofDepth(jsonDepth)))).toBe("echo");
      expectRefusal(await wire.send(ofDepth(jsonDepth + 1)), 400, { code: -32600, id: 1, naming: "limits.jsonDepth" });
    });

    wireCase("rung 10: brackets in a string are no nesting", async (wire) => {
      const text = '\\"[{'.repeat(70);
      expect(textOf(await wire.send(call(MODERN, "echo", { text })))).toBe(text);
    });

    wireCase(`a batch may have ${batchEntries} entries and no more`, async (wire) => {
      expect((await wire.send(pings(batchEntries))).json).toHaveLength(batchEntries);
      expectRefusal(await wire.send(pings(batchEntries + 1)), 400, { code: -32600, naming: "limits.batchEntries" });
    });

    if (bodyBytes > MIB)
      wireCase("rung 10: nesting that would overflow a stack is refused as nesting", async (wire) => {
        expectRefusal(await wire.send(ofDepth(200_000)), 400, { code: -32600, naming: "limits.jsonDepth" });
      });
    else
      wireCase("rung 8: bytes count, not characters", async (wire) => {
        expectTooLarge(await wire.send(call(MODERN, "echo", { text: "🌍".repeat(bodyBytes / 4) })));
      });
  });
