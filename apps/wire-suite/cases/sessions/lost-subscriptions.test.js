import { memoryBackplane } from "@tripod-mcp/harness/adapter";
import { expect, test } from "vitest";
import { NEWEST_HANDSHAKE } from "../../support/calls.js";
import { ownServer } from "../../support/own-server.js";

const [FIRST, SECOND] = ["notes://all/1", "notes://all/2"];

/** A server whose backplane can lose its records with no outage, as at FLUSHALL or an expiry, and a session that follows FIRST. */
async function following() {
  const memory = memoryBackplane();
  const log = [];
  let generation = 0;
  const present = (table) => ({ ...table, name: `${table.name}${generation}` });
  const connect = async (events) => {
    const connection = await memory.connect(events);
    const get = (table, key) => connection.get(present(table), key);
    const put = (table, ...rest) => connection.put(present(table), ...rest);
    return { ...connection, get, put };
  };
  const { server, as } = await ownServer({ backplane: { connect }, log: ({ kind }) => log.push(kind) });
  const client = await as("alice", NEWEST_HANDSHAKE);
  const stream = await client.follow([FIRST]);
  await server.resourceUpdated(FIRST);
  await stream.message();
  return {
    client,
    stream,
    log,
    flush: () => generation++,
    async expectHears(on, uri) {
      await server.resourceUpdated(uri);
      while ((await on.message()).params?.uri !== uri);
    },
    /** Resolves once the server has let go of the stream. */
    async hangUp() {
      const channel = JSON.stringify(["own", "resource", FIRST]);
      const probe = await memory.connect({ message() {} });
      stream.hangUp();
      await expect.poll(() => probe.publish(channel, JSON.stringify({ v: 1, from: "probe" }))).toBe(0);
    },
  };
}

test("a client that comes back to a lost list is told that its session has ended", async () => {
  const { client, stream, hangUp, flush, log } = await following();
  await hangUp();
  flush();
  expect((await client.get(stream.lastEventId)).status).toBe(404);
  expect((await client.send("ping")).status).toBe(404);
  expect(log).toContain("lost-subscriptions");
});

test("a subscription made after the loss does not hide it", async () => {
  const { client, stream, hangUp, flush } = await following();
  await hangUp();
  flush();
  await client.result("resources/subscribe", { uri: SECOND });
  expect((await client.get(stream.lastEventId)).status).toBe(404);
});

test("a list that was edited while the client was away is not lost", async () => {
  const { client, stream, hangUp, expectHears } = await following();
  await hangUp();
  await client.result("resources/unsubscribe", { uri: FIRST });
  await client.result("resources/subscribe", { uri: SECOND });
  await expectHears(await client.get(stream.lastEventId), SECOND);
});

test("a stream that is still open restores the list for the one that replaces it", async () => {
  const { client, stream, flush, expectHears } = await following();
  flush();
  await expectHears(await client.get(stream.lastEventId), FIRST);
});

test("an open stream keeps its subscriptions when one is added after the loss", async () => {
  const { client, stream, flush, expectHears } = await following();
  flush();
  await client.result("resources/subscribe", { uri: SECOND });
  for (const uri of [SECOND, FIRST]) await expectHears(stream, uri);
});

test("an event id of the earlier format names no list, and ends nothing", async () => {
  const { client, hangUp, flush } = await following();
  await hangUp();
  flush();
  expect((await client.get("feed.AAAAAAAAAAAA.3")).status).toBe(200);
  expect(await client.result("ping")).toEqual({});
});
