import { describe, expect } from "vitest";
import { BOTH_ERAS, featureSuite } from "../../support/feature-suite.js";
import { ALL_VERSIONS } from "../../support/requests.js";
import { running, valuesOf } from "../../support/steps.js";

const JSON_ONLY = { headers: { accept: "application/json" } };
const STREAM_ONLY = { headers: { accept: "text/event-stream" } };
const PROGRESS = ["progress", 1];
const progressOf = ({ messages }) => messages.slice(0, -1).map(({ params }) => params.progress);

describe("the form of a reply", () => {
  const rule = featureSuite();

  rule("is JSON when nothing goes ahead of the result", ALL_VERSIONS, async (client) => {
    const { headers, json } = await client.send("tools/call", running([["say", 1]]));
    expect(headers["content-type"]).toBe("application/json");
    expect(valuesOf(json)).toEqual([1]);
  });

  rule("is an unbuffered stream from the first progress, which arrives at once", ALL_VERSIONS, async (client) => {
    const [go] = client.marks();
    const reply = await client.open("tools/call", running([PROGRESS, ["reached", go], ["progress", 2, 2]]));
    expect(reply.headers).toMatchObject({
      "content-type": "text/event-stream",
      "x-accel-buffering": "no",
      "cache-control": expect.stringContaining("no-cache"),
    });
    expect(await reply.message()).toEqual({
      jsonrpc: "2.0",
      method: "notifications/progress",
      params: { progressToken: "p", progress: 1 },
    });
    await go.set();
    expect((await reply.whole()).messages.slice(1)).toMatchObject([
      { params: { progress: 2, total: 2 } },
      { result: {} },
    ]);
  });

  rule("stays JSON for a client that sent no progress token", BOTH_ERAS, async (client) => {
    expect((await client.send("tools/call", { ...running([PROGRESS]), _meta: {} })).isStream).toBe(false);
  });

  rule("is JSON, without progress, for a client that admits only JSON", BOTH_ERAS, async (client) => {
    const { isStream, json } = await client.send("tools/call", running([PROGRESS, ["say", 1]]), JSON_ONLY);
    expect(isStream).toBe(false);
    expect(valuesOf(json)).toEqual([1]);
  });

  rule("is a stream, for a result or an error, for a client that admits only that", BOTH_ERAS, async (client) => {
    expect(await client.send("tools/list", {}, STREAM_ONLY)).toMatchObject({
      isStream: true,
      messages: [{ result: {} }],
    });
    expect(await client.send("tools/call", { name: "nothing" }, STREAM_ONLY)).toMatchObject({
      isStream: true,
      messages: [{ error: { code: -32602 } }],
    });
  });

  rule("once a stream has begun, any error is its last event", BOTH_ERAS, async (client) => {
    for (const [step, code] of [
      [["throw", "broken"], -32603],
      [["protocolError", -32021, "Lacking"], -32021],
    ]) {
      const { status, messages } = await client.send("tools/call", running([PROGRESS, step]));
      expect(status).toBe(200);
      expect(messages).toMatchObject([{ method: "notifications/progress" }, { error: { code } }]);
    }
  });

  rule("a modern stream has no event ids, since it cannot be resumed", async (client) => {
    const { text } = await client.send("tools/call", running([PROGRESS, ["disconnect"], ["progress", 2]]));
    expect(text.match(/^data: /gm)).toHaveLength(3);
    expect(text).not.toMatch(/^(id|retry):/m);
  });

  rule("a progress token of 0 or an empty string is one like any other", BOTH_ERAS, async (client) => {
    for (const progressToken of [0, ""]) {
      const { messages } = await client.send("tools/call", { ...running([PROGRESS]), _meta: { progressToken } });
      expect(messages[0].params.progressToken).toBe(progressToken);
    }
  });

  rule("progress that is not above the highest so far is dropped", BOTH_ERAS, async (client) => {
    const steps = [0, 2, 2, 1, null, 2.5].map((done) => ["progress", done]);
    expect(progressOf(await client.send("tools/call", running(steps)))).toEqual([0, 2, 2.5]);
  });

  rule("no text in a message can break out of its event", BOTH_ERAS, async (client) => {
    const message = "a\n\ndata: {}\r\rid: 9\u2028😀";
    const { messages } = await client.send("tools/call", running([["progress", 1, 1, message]]));
    expect(messages).toMatchObject([{ params: { message } }, { result: {} }]);
  });

  rule("a result larger than limits.queuedBytes arrives whole on a stream", BOTH_ERAS, async (client) => {
    const { json } = await client
      .but({ compared: false })
      .send("tools/call", running([PROGRESS, ["repeat", "é", 4.3e6]]));
    expect(valuesOf(json)[0].length).toBe(4.3e6);
  });

  for (const unit of ["x", "é"])
    rule(`JSON of any length in "${unit}" arrives whole`, BOTH_ERAS, async (client) => {
      for (const length of [100_000, 140_000, 1e6]) {
        const { json } = await client.but({ compared: false }).send("tools/call", running([["repeat", unit, length]]));
        expect(valuesOf(json)[0] === unit.repeat(length)).toBe(true);
      }
    });

  rule("the connection serves another request after a stream", BOTH_ERAS, async (client) => {
    const connection = await client.wire.connect();
    for (const value of [1, 2]) {
      const { json } = await connection.send(client.request("tools/call", running([PROGRESS, ["say", value]])));
      expect(valuesOf(json)).toEqual([value]);
    }
  });
});

describe("keep-alives", () => {
  const rule = featureSuite({ limits: { keepAliveMs: 40 } }, { compared: false });

  async function expectKeepAlives(stream) {
    expect(stream.headers["x-accel-buffering"]).toBe("no");
    for (let comments = 0; comments < 2; ) {
      const event = await stream.event();
      expect(event.message).toBeUndefined();
      if ("comment" in event) comments++;
    }
  }

  rule("a silent call becomes a stream of comments, and then has its result", ALL_VERSIONS, async (client) => {
    const [go] = client.marks();
    const reply = await client.open("tools/call", running([["reached", go]]));
    await expectKeepAlives(reply);
    await go.set();
    expect(valuesOf((await reply.whole()).json)).toEqual([]);
  });

  rule("a silent listener gets comments", BOTH_ERAS, async (client) => expectKeepAlives(await client.follow()));

  rule("a client that admits only JSON gets none", BOTH_ERAS, async (client) => {
    const [started, go] = client.marks();
    const connection = await client.start(
      "tools/call",
      running([
        ["mark", started],
        ["reached", go],
      ]),
      JSON_ONLY,
    );
    await started.reached();
    await expectKeepAlives(await client.follow());
    await go.set();
    const { isStream, text } = await (await connection.response()).whole();
    expect({ isStream, opening: text[0] }).toEqual({ isStream: false, opening: "{" });
  });
});
