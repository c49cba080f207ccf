import { expect } from "vitest";
import { call, ERAS, NEWEST_HANDSHAKE, notification, openSession } from "../../support/calls.js";
import { hooksSuite, seenDuring } from "../../support/hooks-suite.js";
import { expectAcknowledged, textOf } from "../../support/outcomes.js";
import { hold, release, replyOn } from "../../support/plain-suite.js";
import { ALL_VERSIONS, envelope, MODERN } from "../../support/requests.js";

const wireCase = hooksSuite();
const cancellation = (requestId, version, session) =>
  notification(
    "notifications/cancelled",
    { requestId },
    { "mcp-protocol-version": version, "mcp-session-id": session },
  );

for (const version of [...ALL_VERSIONS, undefined])
  wireCase(`${version ?? "no version"}: a notification gets 202, and the connection stays usable`, async (wire) => {
    const connection = await wire.connect();
    for (const method of ["notifications/initialized", "notifications/cancelled", "notifications/unheard-of"]) {
      expectAcknowledged(await connection.send(notification(method, undefined, { "mcp-protocol-version": version })));
      expect(textOf(await connection.send(call(MODERN, "echo")))).toBe("echo");
    }
  });

for (const [name, params, headers] of [
  ["an envelope and Mcp-Method", { _meta: envelope() }, { "mcp-method": "notifications/cancelled" }],
  ["a malformed envelope", { _meta: envelope("none", 7) }],
  ["an envelope of another version", { _meta: envelope({}, "2099-01-01") }],
  ["params that are no object", "text"],
  ["a wrong Mcp-Method", {}, { "mcp-method": "tools/call" }],
  ["an Accept that admits no reply", {}, { accept: "text/html" }],
  ["a malformed session id", {}, { "mcp-session-id": "nonsense" }],
])
  wireCase(`a modern notification with ${name} gets 202`, async (wire) => {
    const all = { "mcp-protocol-version": MODERN, ...headers };
    expectAcknowledged(await wire.send(notification("notifications/cancelled", params, all)));
  });

for (const version of ERAS)
  wireCase(`${version}: a notification reaches neither context, middleware nor a handler`, async (wire) => {
    const { headers, body } = call(version, "mark");
    const seen = await seenDuring(wire, async () => {
      expectAcknowledged(await wire.send(cancellation(1, version)));
      expectAcknowledged(await wire.send({ headers, body: { ...body, id: undefined } }));
    });
    expect(seen).toEqual([]);
    expect(await seenDuring(wire, () => wire.send({ headers, body }))).toContain("handler");
  });

for (const [caller, version, hasSession] of [
  ["a modern caller", MODERN, false],
  ["a caller with no session", NEWEST_HANDSHAKE, false],
  ["a caller in a session", NEWEST_HANDSHAKE, true],
])
  wireCase(`a posted notifications/cancelled does not cancel the call of ${caller}`, async (wire) => {
    const session = hasSession ? await openSession(wire) : undefined;
    const running = await hold(wire, version, caller, { id: 7, session });
    for (const stranger of [
      cancellation(7, MODERN),
      cancellation(7, MODERN, session),
      cancellation(7),
      cancellation(7, NEWEST_HANDSHAKE),
      cancellation(7, NEWEST_HANDSHAKE, await openSession(wire)),
    ])
      expectAcknowledged(await wire.send(stranger));
    await release(wire);
    expect(textOf(await replyOn(running))).toBe(`released ${caller}`);
  });

wireCase("the same notification does cancel within the sender's own session, with the id 0 too", async (wire) => {
  const session = await openSession(wire);
  const running = await hold(wire, NEWEST_HANDSHAKE, "own", { id: 0, session });
  expectAcknowledged(await wire.send(cancellation(0, NEWEST_HANDSHAKE, session)));
  await wire.server.printed("aborted own.");
  expect((await replyOn(running)).messages).toEqual([]);
});
