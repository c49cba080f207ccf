import { expect } from "vitest";
import { Client } from "../../support/client.js";
import { featureSuite } from "../../support/feature-suite.js";
import { HANDSHAKE_VERSIONS } from "../../support/requests.js";
import { LOG_LEVEL, running } from "../../support/steps.js";

const rule = featureSuite({ auth: true });
const LOGGING = running(["debug", "info", "warning", "emergency"].map((level) => ["log", level, { level }, "db"]));
const at = (level) => ({ ...LOGGING, _meta: { [LOG_LEVEL]: level } });

async function levelsSent(client, params = LOGGING) {
  const { messages } = await client.send("tools/call", params);
  expect(messages.at(-1).result.isError).toBeUndefined();
  return messages.slice(0, -1).map(({ params }) => params.level);
}

rule("a modern request gets the messages at or above the level that it names", async (client) => {
  const { messages } = await client.send("tools/call", at("warning"));
  expect(messages.slice(0, -1)).toEqual(
    ["warning", "emergency"].map((level) => ({
      jsonrpc: "2.0",
      method: "notifications/message",
      params: { level, logger: "db", data: { level } },
    })),
  );
});

rule("a modern request that names no level gets none, whatever the one before named", async (client) => {
  expect(await levelsSent(client, at("debug"))).toHaveLength(4);
  expect(await levelsSent(client)).toEqual([]);
});

rule("a modern request that names an unknown level is -32602", async (client) => {
  expect((await client.error("tools/call", at("loud"))).code).toBe(-32602);
});

rule("a log message never goes to a listener", async (client) => {
  const stream = await client.follow();
  await client.send("tools/call", at("debug"));
  await client.perform([["listChanged", "tools"]]);
  expect((await stream.message()).method).toBe("notifications/tools/list_changed");
});

rule("a session gets info and above, until it sets a level", HANDSHAKE_VERSIONS, async (client) => {
  expect(await levelsSent(client)).toEqual(["info", "warning", "emergency"]);
  expect(await client.result("logging/setLevel", { level: "error" })).toEqual({});
  expect(await levelsSent(client)).toEqual(["emergency"]);
  await client.result("logging/setLevel", { level: "debug" });
  expect(await levelsSent(client)).toHaveLength(4);
});

rule("a level is set for one session of one subject", ["2025-11-25"], async (client) => {
  for (const other of [await Client.connect(client.wire, client.version), client.but({ subject: "bob" })])
    await other.result("logging/setLevel", { level: "emergency" });
  expect(await levelsSent(client)).toHaveLength(3);
});

rule("a new level holds for a call that is already running", ["2025-11-25"], async (client) => {
  const [go] = client.marks();
  const steps = [
    ["progress", 1],
    ["reached", go],
    ["log", "debug", "late"],
  ];
  const reply = await client.open("tools/call", running(steps));
  await client.result("logging/setLevel", { level: "debug" });
  await go.set();
  expect((await reply.whole()).messages[1].params).toEqual({ level: "debug", data: "late" });
});

rule("setting an unknown level is -32602", ["2025-11-25"], async (client) => {
  for (const params of [{ level: "loud" }, {}])
    expect((await client.error("logging/setLevel", params)).code).toBe(-32602);
});
