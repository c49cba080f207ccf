import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect } from "vitest";
import { Client } from "../../support/client.js";
import { featureSuite, restart } from "../../support/feature-suite.js";
import { HANDSHAKE_VERSIONS, initialize } from "../../support/requests.js";
import { ACCEPT, notification, running, valuesOf } from "../../support/steps.js";

const NEWEST = HANDSHAKE_VERSIONS.slice(0, 1);

describe("a session", () => {
  const rule = featureSuite({ auth: true });

  rule("has a new id of visible ASCII, and the version that was asked for", HANDSHAKE_VERSIONS, async (client) => {
    expect(client.initialized.json.result.protocolVersion).toBe(client.version);
    expect(client.session).toMatch(/^[!-~]{22,}$/);
    expect((await Client.connect(client.wire, client.version)).session).not.toBe(client.session);
    expect((await client.post(notification("notifications/initialized"))).status).toBe(202);
    expect(await client.result("ping")).toEqual({});
  });

  rule("is issued on a stream too, and not by an initialize that fails", NEWEST, async ({ wire, version }) => {
    const request = initialize(version, {}, { authorization: "Bearer alice", accept: "text/event-stream" });
    expect(await wire.send(request)).toMatchObject({
      isStream: true,
      headers: { "mcp-session-id": expect.any(String) },
    });
    request.body.params.protocolVersion = 5;
    const failed = await wire.send(request);
    expect(failed.json.error.code).toBe(-32602);
    expect(failed.headers).not.toHaveProperty("mcp-session-id");
  });

  rule("gives its version to a request with no version header", HANDSHAKE_VERSIONS, async (client) => {
    const headers = { "mcp-protocol-version": undefined };
    const { json } = await client.send("tools/call", running([["version"]]), { headers });
    expect(valuesOf(json)).toEqual([client.version]);
  });

  rule("is ended by DELETE, and gets 404 from then on", HANDSHAKE_VERSIONS, async (client) => {
    const other = await Client.connect(client.wire, client.version);
    expect((await client.delete()).status).toBe(200);
    const replies = [
      await client.send("ping"),
      await client.post(notification("notifications/initialized")),
      await (await client.get()).whole(),
      await client.delete(),
    ];
    expect(replies.map(({ status }) => status)).toEqual([404, 404, 404, 404]);
    expect(await other.result("ping")).toEqual({});
  });

  rule("takes its calls and its stream with it when it ends", NEWEST, async (client) => {
    const [aborted] = client.marks();
    const stream = await client.get();
    const call = await client.open(
      "tools/call",
      running([["markOnAbort", aborted], ["progress", 1], ["untilAborted"]]),
    );
    await client.delete();
    await aborted.reached();
    expect((await call.whole()).messages).toMatchObject([{ method: "notifications/progress" }]);
    expect((await stream.whole()).messages).toEqual([]);
  });

  rule("cannot be ended by another subject", NEWEST, async (client) => {
    await client.but({ subject: "bob" }).delete();
    expect(await client.result("ping")).toEqual({});
  });
});

describe("after a restart", () => {
  const rule = featureSuite({}, { fresh: true });

  rule("every session goes on, with its version and capabilities", NEWEST, async (newest) => {
    const clients = [];
    for (const version of HANDSHAKE_VERSIONS)
      clients.push(await Client.connect(newest.wire, version, { capabilities: { roots: {} } }));
    await restart(newest);
    for (const client of clients) {
      const steps = [["version"], ["canAsk", "roots"], ["canAsk", "sampling"]];
      expect(await client.perform(steps)).toEqual([client.version, true, false]);
    }
    expect(valuesOf(await newest.converse("tools/call", running([["confirm", "Sure?"]]), () => ACCEPT))).toEqual([
      true,
    ]);
  });
});

describe("what is kept for sessions", () => {
  const quieten = (client) => client.result("logging/setLevel", { level: "error" });
  const isQuiet = async (client) => !(await client.send("tools/call", running([["log", "info", "hello"]]))).isStream;

  describe("in number", () => {
    featureSuite({ limits: { sessions: 2 } })(
      "is bounded by limits.sessions, and the oldest goes",
      NEWEST,
      async (first) => {
        const clients = [
          first,
          await Client.connect(first.wire, first.version),
          await Client.connect(first.wire, first.version),
        ];
        for (const client of clients) await quieten(client);
        expect(await Promise.all(clients.map(isQuiet))).toEqual([false, true, true]);
      },
    );
  });

  describe("in time", () => {
    featureSuite({ limits: { sessionIdleMs: 100 } })(
      "expires when idle, and the session goes on",
      NEWEST,
      async (client) => {
        await quieten(client);
        await client.result("resources/subscribe", { uri: "docs://readme" });
        await sleep(150);
        expect(await isQuiet(client)).toBe(false);
        const stream = await client.get();
        await client.perform([
          ["updated", "docs://readme"],
          ["listChanged", "tools"],
        ]);
        expect((await stream.message()).method).toBe("notifications/tools/list_changed");
      },
    );
  });
});
