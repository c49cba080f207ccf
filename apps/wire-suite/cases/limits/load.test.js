import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, vi } from "vitest";
import { call, ERAS, listening, NEWEST_HANDSHAKE, notification, openSession } from "../../support/calls.js";
import { expectAcknowledged, expectRefusal, textOf } from "../../support/outcomes.js";
import { hold, release, replyOn, suiteWith } from "../../support/plain-suite.js";
import { MODERN, post } from "../../support/requests.js";
import { as } from "../../support/tokens.js";

const UNCOMPARED = { compared: false };
const echo = (wire, headers, version = MODERN) => wire.send(call(version, "echo", {}, { headers }), UNCOMPARED);

function expectRetryLater(reply, status, naming) {
  expectRefusal(reply, status, { naming });
  expect(reply.headers["retry-after"]).toMatch(/^[1-9]\d*$/);
}

describe("calls and streams open at once", () => {
  const wireCase = suiteWith("plain.js", { limits: { openCalls: 2 } }, { fresh: true });
  const expectFull = (reply) => expectRetryLater(reply, 503, "limits.openCalls");
  const roomReturns = (wire) => vi.waitFor(async () => expect(textOf(await echo(wire))).toBe("echo"), 20_000);

  wireCase("one too many gets 503, until a call ends or is cancelled", async (wire) => {
    const session = await openSession(wire);
    await hold(wire, NEWEST_HANDSHAKE, "cancelled", { session });
    const finishing = await hold(wire, MODERN, "finishing");
    for (const version of ERAS) expectFull(await echo(wire, {}, version));
    expectFull(await wire.send(listening(NEWEST_HANDSHAKE, { session })));

    const cancel = notification("notifications/cancelled", { requestId: 1 }, { "mcp-session-id": session });
    expectAcknowledged(await wire.send(cancel));
    await roomReturns(wire);

    await hold(wire, MODERN, "third");
    expectFull(await echo(wire));
    await release(wire);
    await replyOn(finishing);
    expect(textOf(await echo(wire))).toBe("echo");
  });

  wireCase("pipelined streams give their places back when their connection closes", async (wire) => {
    const connection = (await wire.connect()).write(listening(MODERN)).write(listening(MODERN));
    await (await connection.response()).message();
    connection.close();
    await roomReturns(wire);
    await hold(wire, MODERN, "one of two");
    await roomReturns(wire);
  });

  wireCase("the streams of both eras count, until their clients hang up", async (wire) => {
    const session = await openSession(wire);
    await hold(wire, MODERN, "staying");
    for (const version of ERAS) {
      const stream = await wire.open(listening(version, { session }));
      expectFull(await echo(wire));
      stream.hangUp();
      await roomReturns(wire);
    }
  });
});

describe("the default limits", () => {
  const wireCase = suiteWith("guarded.js", {}, { fresh: true });
  const batchOf = (entry, subject) =>
    post(
      Array.from({ length: 100 }, (_, id) => ({ ...entry.body, id })),
      as({ subject }),
    );

  wireCase("a subject gets 1,000 calls at once, and is soon refused more", async (wire) => {
    const batch = batchOf(call("2025-03-26", "echo"), "ann");
    const replies = await Promise.all(Array.from({ length: 100 }, () => wire.send(batch, UNCOMPARED)));
    const answers = replies.flatMap(({ json }) => json);
    expect(answers.filter(({ result }) => result).length).toBeGreaterThanOrEqual(1000);
    expect(answers.find(({ error }) => error).error.message).toContain("1000 calls a second");
  });

  wireCase(
    "nearly 10,000 calls can be open, and the last places are kept for a caller who holds none",
    async (wire) => {
      const entry = call("2025-03-26", "hold", { key: "one of many" });
      for (let count = 0; count < 100; count++) (await wire.connect()).write(batchOf(entry, `caller ${count}`));
      await vi.waitFor(() => expect(wire.server.stdout.match(/holding/g)?.length).toBeGreaterThan(9899), 40_000);
      await wire.server.printed("limits.openCalls");
      expect(textOf(await echo(wire, as()))).toBe("echo");
    },
  );
});

// The rate is so low that no allowance comes back while a case runs.
const ONE_CALL = { callsPerSecond: 0.001 };

describe("the rate of one subject", () => {
  const wireCase = suiteWith("guarded.js", { limits: ONE_CALL });

  wireCase("past it comes 429, whatever the token or era, and other subjects go on", async (wire) => {
    expect(textOf(await echo(wire, as({ subject: "busy" })))).toBe("echo");
    for (const version of ERAS) {
      const reply = await echo(wire, as({ subject: "busy", scopes: [version] }), version);
      expectRetryLater(reply, 429, "limits.callsPerSecond");
    }
    expect(textOf(await echo(wire, as({ subject: "calm" })))).toBe("echo");
  });

  wireCase("notifications and refused tokens use none of it", async (wire) => {
    const notice = notification("notifications/initialized", {}, as({ subject: "careful" }));
    expectAcknowledged(await wire.send(notice));
    expectRefusal(await echo(wire, as({ subject: "careful", lifeMs: -1 })), 401);
    expect(textOf(await echo(wire, as({ subject: "careful" })))).toBe("echo");
    expectAcknowledged(await wire.send(notice));
  });

  wireCase("each entry of a batch counts", async (wire) => {
    const batch = [1, 2].map((id) => ({ jsonrpc: "2.0", id, method: "ping" }));
    const { json } = await wire.send(post(batch, as({ subject: "batcher" })));
    expect(json).toMatchObject([{ result: {} }, { error: { message: expect.stringContaining("callsPerSecond") } }]);
  });
});

describe("a rate with a rateKey", () => {
  const wireCase = suiteWith("plain.js", { limits: { callsPerSecond: 1 }, rateHeader: "x-tenant" });

  wireCase("it is counted by the key, and Retry-After is long enough", async (wire) => {
    const burst = await Promise.all(Array.from({ length: 30 }, () => echo(wire, { "x-tenant": "a" })));
    const refused = burst.findLast(({ status }) => status !== 200);
    expectRetryLater(refused, 429, "limits.callsPerSecond");
    expect(textOf(await echo(wire, { "x-tenant": "b" }))).toBe("echo");
    await delay(refused.headers["retry-after"] * 1000);
    expect(textOf(await echo(wire, { "x-tenant": "a" }))).toBe("echo");
  });

  wireCase("a request with no key and no token is not limited", async (wire) => {
    for (let count = 0; count < 5; count++) expect(textOf(await echo(wire))).toBe("echo");
  });
});
