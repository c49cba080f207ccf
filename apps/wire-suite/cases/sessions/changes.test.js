import { expect } from "vitest";
import { Client } from "../../support/client.js";
import { featureSuite } from "../../support/feature-suite.js";
import { HANDSHAKE_VERSIONS } from "../../support/requests.js";
import { notification, running } from "../../support/steps.js";

const NEWEST = HANDSHAKE_VERSIONS.slice(0, 1);
const [ONE, TWO, THREE] = [1, 2, 3].map((id) => `notes://all/${id}`);
const rule = featureSuite({ auth: true, limits: { subscriptions: 2 } });

/** Updates the notes, and gives those that the stream tells of. */
async function updatesOn(stream, client) {
  const uris = [];
  await client.perform([...[ONE, TWO, THREE].map((uri) => ["updated", uri]), ["listChanged", "prompts"]]);
  for (let message = await stream.message(); message.params?.uri; message = await stream.message())
    uris.push(message.params.uri);
  return uris;
}

rule("the GET stream tells of every list, with no subscription", HANDSHAKE_VERSIONS, async (client) => {
  const stream = await client.get();
  expect(stream).toMatchObject({ status: 200, isStream: true, headers: { "x-accel-buffering": "no" } });
  for (const kind of ["tools", "prompts", "resources"]) {
    await client.perform([["listChanged", kind]]);
    expect(await stream.message()).toEqual(notification(`notifications/${kind}/list_changed`));
  }
});

rule("subscribe and unsubscribe are in force by their replies", HANDSHAKE_VERSIONS, async (client) => {
  expect(await client.result("resources/subscribe", { uri: ONE })).toEqual({});
  const stream = await client.get();
  expect(await updatesOn(stream, client)).toEqual([ONE]);
  for (const uri of [ONE, TWO]) await client.result("resources/subscribe", { uri });
  expect(await updatesOn(stream, client)).toEqual([ONE, TWO]);
  for (const uri of [ONE, THREE]) expect(await client.result("resources/unsubscribe", { uri })).toEqual({});
  expect(await updatesOn(stream, client)).toEqual([TWO]);
  await client.result("resources/unsubscribe", { uri: TWO });
  expect(await updatesOn(stream, client)).toEqual([]);
});

rule("before 2025-11-25, a ping brings the event id of a subscriber", HANDSHAKE_VERSIONS.slice(1), async (client) => {
  const stream = await client.follow([ONE]);
  const { event, id, message } = await stream.event();
  expect([event, message]).toEqual(["message", { jsonrpc: "2.0", id: expect.any(String), method: "ping" }]);
  expect(id).toMatch(/^feed(\.[\w-]+){3}$/);
  expect((await client.post({ jsonrpc: "2.0", id: message.id, result: {} })).status).toBe(202);
  expect(await updatesOn(stream, client)).toEqual([ONE]);
});

rule("subscriptions made at the same time are all kept", NEWEST, async (client) => {
  const stream = await client.get();
  await Promise.all([ONE, TWO].map((uri) => client.result("resources/subscribe", { uri })));
  expect(await updatesOn(stream, client)).toEqual([ONE, TWO]);
});

rule("a subscription and a stream belong to one session of one subject", NEWEST, async (client) => {
  const stream = await client.follow([ONE]);
  for (const stranger of [await Client.connect(client.wire, client.version), client.but({ subject: "bob" })]) {
    expect(await updatesOn(await stranger.get(), client)).toEqual([]);
    await stranger.result("resources/unsubscribe", { uri: ONE });
    expect(await updatesOn(stream, client)).toEqual([ONE]);
  }
});

rule("a second GET takes over from the first, with the subscriptions", NEWEST, async (client) => {
  const first = await client.follow([ONE]);
  expect(await updatesOn(await client.get(), client)).toEqual([ONE]);
  expect((await first.whole()).messages).toEqual([]);
});

rule("a client that resumes the GET stream learns of what it missed", NEWEST, async (client) => {
  const first = await client.follow([ONE]);
  await first.event();
  first.hangUp();
  await client.perform([["updated", ONE]]);
  const resumed = await client.get(first.lastEventId);
  while ((await resumed.message()).method !== "notifications/resources/updated");
  expect(resumed.messages.at(-1).params).toEqual({ uri: ONE });
});

rule(
  "an event id that names a list which the caller lacks ends that caller's session alone",
  NEWEST,
  async (client) => {
    const stream = await client.follow([ONE]);
    expect(await updatesOn(stream, client)).toEqual([ONE]);
    const stranger = client.but({ subject: "bob" });
    expect((await (await stranger.get(stream.lastEventId)).whole()).status).toBe(404);
    expect((await stranger.send("ping")).status).toBe(404);
    expect(await updatesOn(stream, client)).toEqual([ONE]);
  },
);

rule("a call's own messages never go to the GET stream", NEWEST, async (client) => {
  const stream = await client.get();
  await client.converse("tools/call", running([["progress", 1], ["log", "error", "x"], ["roots"]]), () => ({
    roots: [],
  }));
  await client.perform([["listChanged", "tools"]]);
  expect((await stream.message()).method).toBe("notifications/tools/list_changed");
});

rule("a subscription is refused for no resource, with no session, and past the limit", NEWEST, async (client) => {
  expect((await client.error("resources/subscribe", { uri: "nothing://here" })).code).toBe(-32002);
  const sessionless = await client.but({ session: undefined }).error("resources/subscribe", { uri: ONE });
  expect(sessionless.message).toContain("Mcp-Session-Id");
  const stream = await client.follow([ONE, TWO]);
  expect((await client.error("resources/subscribe", { uri: THREE })).message).toContain("limits.subscriptions");
  expect(await updatesOn(stream, client)).toEqual([ONE, TWO]);
});

rule("a GET that admits no stream is 406", NEWEST, async (client) => {
  expect((await client.get(undefined, { accept: "application/json" })).status).toBe(406);
});
