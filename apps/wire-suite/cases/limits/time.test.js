import { describe, expect } from "vitest";
import { call, chunk, ERAS, withHeaders } from "../../support/calls.js";
import { expectRefusal, textOf } from "../../support/outcomes.js";
import { hold, release, replyOn, suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";

const ECHO = call(MODERN, "echo");

describe("with short limits", () => {
  const wireCase = suiteWith("plain.js", { limits: { bodyTimeoutMs: 500, keepAliveMs: 40 } });
  const stalled = (wire, headers, body) => wire.open({ ...withHeaders(ECHO, headers), body });

  for (const [form, headers, body] of [
    ["declared", { "content-length": 1000 }, "{"],
    ["chunked", { "transfer-encoding": "chunked" }, chunk("{")],
  ])
    wireCase(`a half-sent ${form} body gets 408`, async (wire) => {
      const reply = await (await stalled(wire, headers, body)).whole();
      expectRefusal(reply, 408, { id: null, naming: "limits.bodyTimeoutMs" });
      expect(reply.headers.connection).toContain("close");
      // Deno keeps a connection for as long as a read of its body is pending.
      if (wire.runtime !== "deno") await reply.connection.closed();
    });

  wireCase("a body that drips gets no more time than one that stalls", async (wire) => {
    const connection = await wire.connect({ compared: false });
    connection.write({ ...withHeaders(ECHO, { "content-length": 100_000 }), body: "" });
    const drip = setInterval(() => connection.socket.write(" "), 50);
    // A drop that meets the closed socket can cost the client its answer.
    const { status } = await replyOn(connection).catch(() => ({ status: "closed" }));
    clearInterval(drip);
    expect([408, "closed"]).toContain(status);
  });

  for (const version of ERAS)
    wireCase(`${version}: a silent call becomes a stream with comments, and outlives the body's time`, async (wire) => {
      const reply = await (await hold(wire, version, `silent ${version}`)).response();
      expect(reply.headers).toMatchObject({ "content-type": "text/event-stream", "x-accel-buffering": "no" });
      expect([await reply.event(), await reply.event()]).toEqual(Array(2).fill({ comment: expect.any(String) }));
      expect((await stalled(wire, { "content-length": 9 }, "")).status).toBe(408);
      await release(wire);
      expect(textOf(await reply.whole())).toBe(`released silent ${version}`);
    });

  wireCase("a silent call stays JSON for a client that admits nothing else", async (wire) => {
    const connection = await hold(wire, MODERN, "json", { headers: { accept: "application/json" } });
    await (await (await hold(wire, MODERN, "witness")).response()).event();
    await release(wire);
    expect(await replyOn(connection)).toMatchObject({ isStream: false, json: { id: 1, result: {} } });
  });
});

describe("with the default limits", () => {
  suiteWith("plain.js", { limits: { keepAliveMs: undefined } })("a silent call gets a comment line", async (wire) => {
    const reply = await (await hold(wire, MODERN, "silent")).response();
    expect(await reply.event()).toHaveProperty("comment");
  });
});
