import { describe, expect } from "vitest";
import { call, notification, openSession } from "../../support/calls.js";
import { expectAcknowledged, expectRefusal, resultOf, textOf } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { ALL_VERSIONS, envelope, handshake, initialize, MODERN, modern, post } from "../../support/requests.js";

const NEVER_SERVED = ["2024-10-07", "2099-01-01", "2026-07-29", "latest", "2026-7-28", ""];

function expectUnserved(reply, requested, supported, id) {
  expectRefusal(reply, 400, { code: -32022, id, naming: supported.join(", ") });
  expect(reply.json.error.data).toEqual({ supported, requested });
}

/** Each has a fault on a later rung, or none at all. */
function messagesUnder(version) {
  const list = { jsonrpc: "2.0", id: 1, method: "tools/list" };
  return [
    { ...list, params: {} },
    { ...list, params: { _meta: envelope({}, version) } },
    { ...list, params: { _meta: envelope() } },
    { ...list, params: { _meta: envelope("malformed", version) } },
    { ...list, method: "nothing/here" },
    { ...list, method: "initialize", params: { _meta: envelope({}, version) } },
    { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } },
    [list],
  ];
}

for (const versions of [undefined, ["2025-11-25"], [MODERN], ["2024-11-05", MODERN, "2025-06-18"]])
  describe(`versions: ${versions ?? "all"}`, () => {
    const wireCase = suiteWith("plain.js", { server: { versions } });
    const supported = ALL_VERSIONS.filter((version) => versions?.includes(version) ?? true);
    const switchedOff = ALL_VERSIONS.filter((version) => !supported.includes(version));
    const newestHandshake = supported.find((version) => version !== MODERN);

    for (const version of [...NEVER_SERVED, ...switchedOff])
      wireCase(`rung 12: "${version}" is named as unserved, before envelope or method is judged`, async (wire) => {
        const connection = await wire.connect();
        for (const body of messagesUnder(version)) {
          const reply = await connection.send(post(body, { "mcp-protocol-version": version }));
          expectUnserved(reply, version, supported, body.id ?? null);
        }
      });

    wireCase("each version that is named as supported really serves", async (wire) => {
      for (const version of supported) expect(textOf(await wire.send(call(version, "echo")))).toBe("echo");
    });

    wireCase("rung 12: a notification's first version counts", async (wire) => {
      const under = (...values) => wire.send(notification("notifications/x", {}, { "mcp-protocol-version": values }));
      expectAcknowledged(await under(supported[0], "latest"));
      expectUnserved(await under("latest", supported[0]), "latest", supported, null);
    });

    wireCase("a notification with no version header gets 202", async (wire) => {
      expectAcknowledged(await wire.send(notification("notifications/initialized")));
    });

    if (supported.includes(MODERN))
      wireCase("server/discover returns the same list", async (wire) => {
        expect(resultOf(await wire.send(modern("server/discover"))).supportedVersions).toEqual(supported);
      });

    if (!supported.includes("2025-03-26"))
      wireCase("rung 16: with 2025-03-26 unserved, a request needs a header or a session", async (wire) => {
        const reply = await wire.send(post({ jsonrpc: "2.0", id: 1, method: "tools/list" }));
        expectRefusal(reply, 400, { code: -32020, id: 1, naming: supported[0] });
      });

    if (newestHandshake === undefined) {
      wireCase("initialize gets -32022, naming the body's version", async (wire) => {
        for (const header of [undefined, MODERN, "2099-01-01"]) {
          const reply = await wire.send(initialize("2025-06-18", {}, { "mcp-protocol-version": header }));
          expectUnserved(reply, "2025-06-18", supported, 0);
        }
      });

      wireCase("GET gets 405, session id or not", async (wire) => {
        expectRefusal(await wire.send({ method: "GET", headers: { "mcp-session-id": "old" } }), 405);
      });
      return;
    }

    wireCase("initialize settles on the client's version, or else the newest handshake version", async (wire) => {
      for (const wish of [...ALL_VERSIONS, "2099-01-01"]) {
        const { protocolVersion } = resultOf(await wire.send(initialize(wish)));
        expect(protocolVersion).toBe(wish !== MODERN && supported.includes(wish) ? wish : newestHandshake);
      }
    });

    wireCase("a session stands in for the version header", async (wire) => {
      const headers = { "mcp-session-id": await openSession(wire) };
      expect(resultOf(await wire.send(post({ jsonrpc: "2.0", id: 1, method: "ping" }, headers)))).toEqual({});
    });

    wireCase("rung 12: GET and DELETE are told of an unserved version too", async (wire) => {
      const headers = { "mcp-session-id": await openSession(wire), "mcp-protocol-version": "latest" };
      for (const method of ["GET", "DELETE"])
        expectUnserved(await wire.send({ method, headers }), "latest", supported, null);
    });

    if (switchedOff.includes("2025-03-26"))
      wireCase("a session of a version that is not served gets 404", async (wire) => {
        const session = (await openSession(wire)).replace(newestHandshake, "2025-03-26");
        expectRefusal(await wire.send(handshake("ping", {}, { version: newestHandshake, session })), 404);
      });
  });
