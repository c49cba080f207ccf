import { describe, expect } from "vitest";
import { Client } from "../../support/client.js";
import { featureSuite } from "../../support/feature-suite.js";
import { HANDSHAKE_VERSIONS } from "../../support/requests.js";
import { ACCEPT, answer, cancellation, notification, running, SURE, valuesOf } from "../../support/steps.js";

const NEWEST = HANDSHAKE_VERSIONS.slice(0, 1);

/** Another session, another subject with this session's id, and no session at all. */
const strangersTo = async (client) => [
  await Client.connect(client.wire, client.version),
  client.but({ subject: "bob" }),
  client.but({ session: undefined }),
];

async function asked(client, steps, id) {
  const reply = await client.open("tools/call", running(steps), { id });
  return { reply, question: await reply.message() };
}

describe("within a session", () => {
  const rule = featureSuite({ auth: true });

  rule("a question is a request on the call's stream, and its answer a POST", HANDSHAKE_VERSIONS, async (client) => {
    const { reply, question } = await asked(client, [["roots"]], "call");
    expect(question).toMatchObject({ id: expect.anything(), method: "roots/list" });
    expect(await client.post(answer(question, { roots: [] }))).toMatchObject({ status: 202, text: "" });
    const { json } = await reply.whole();
    expect([json.id, valuesOf(json)]).toEqual(["call", [[]]]);
  });

  rule("an answer counts only from the session and subject that were asked", NEWEST, async (client) => {
    const { reply, question } = await asked(client, [SURE]);
    for (const stranger of await strangersTo(client))
      expect((await stranger.post(answer(question, ACCEPT))).status).toBe(202);
    await client.post(answer(question, { action: "decline" }));
    expect(valuesOf((await reply.whole()).json)).toEqual([false]);
  });

  rule("an answer sent twice does not answer the next question", NEWEST, async (client) => {
    const { reply, question } = await asked(client, [SURE, SURE]);
    await client.post(answer(question, ACCEPT));
    const next = await reply.message();
    await client.post(answer(question, ACCEPT));
    await client.post(answer(next, { action: "decline" }));
    expect(valuesOf((await reply.whole()).json)).toEqual([true, false]);
  });

  rule("calls that ask at once each get their own answer, in any order", NEWEST, async (client) => {
    const [first, second] = [await asked(client, [SURE]), await asked(client, [SURE])];
    await client.post(answer(second.question, ACCEPT));
    await client.post(answer(first.question, { action: "cancel" }));
    expect(valuesOf((await first.reply.whole()).json)).toEqual([false]);
    expect(valuesOf((await second.reply.whole()).json)).toEqual([true]);
  });

  rule("an error for an answer fails the call past any catch, and withdraws the rest", NEWEST, async (client) => {
    const { reply, question } = await asked(client, [["attempt", ["together", SURE, ["roots"]]]]);
    const other = await reply.message();
    await client.post({ jsonrpc: "2.0", id: question.id, error: { code: -1, message: "User rejected" } });
    expect((await reply.whole()).messages.slice(2)).toMatchObject([
      cancellation(other.id),
      { error: { message: expect.stringContaining("User rejected") } },
    ]);
  });

  rule("progress that a rerun repeats is sent once", NEWEST, async (client) => {
    const { reply } = await asked(client, [["progress", 1], SURE, ["progress", 2]]);
    await client.post(answer(await reply.message(), ACCEPT));
    const { messages } = await reply.whole();
    expect(messages.flatMap(({ params }) => params?.progress ?? [])).toEqual([1, 2]);
  });

  rule("a cancellation aborts the call, which gets no response, also for id 0", HANDSHAKE_VERSIONS, async (client) => {
    const [started, aborted] = client.marks();
    const steps = [["markOnAbort", aborted], ["mark", started], ["untilAborted"]];
    const connection = await client.start("tools/call", running(steps), { id: 0 });
    await started.reached();
    expect((await client.post(cancellation(0))).status).toBe(202);
    await aborted.reached();
    expect(await (await connection.response()).whole()).toMatchObject({ status: 200, messages: [] });
  });

  rule("a cancellation from elsewhere, or for another id, does nothing", NEWEST, async (client) => {
    const [go] = client.marks();
    const { reply } = await asked(client, [["progress", 1], ["reached", go], ["aborted"]], 7);
    for (const stranger of await strangersTo(client)) expect((await stranger.post(cancellation(7))).status).toBe(202);
    for (const stray of [
      cancellation("7"),
      cancellation(8),
      cancellation(null),
      notification("notifications/cancelled"),
    ])
      expect((await client.post(stray)).status).toBe(202);
    await go.set();
    expect(valuesOf((await reply.whole()).json)).toEqual([false]);
  });

  rule("a cancellation that comes late does not reach a later call with the same id", NEWEST, async (client) => {
    await client.post(cancellation(7));
    const { reply, question } = await asked(client, [SURE], 7);
    await client.post(answer(question, ACCEPT));
    expect(valuesOf((await reply.whole()).json)).toEqual([true]);
  });

  rule("cancelling a call withdraws its question, and a late answer runs nothing", NEWEST, async (client) => {
    const [past] = client.marks();
    const { reply, question } = await asked(client, [SURE, ["mark", past]], 7);
    await client.post(cancellation(7));
    expect((await reply.whole()).messages).toEqual([question, cancellation(question.id)]);
    expect((await client.post(answer(question, ACCEPT))).status).toBe(202);
    expect(await past.count()).toBe(0);
  });

  rule("a cancelled call that admits only JSON still has its request closed", NEWEST, async (client) => {
    const [started] = client.marks();
    const options = { id: 7, headers: { accept: "application/json" } };
    const connection = await client.start("tools/call", running([["mark", started], ["untilAborted"]]), options);
    await started.reached();
    await client.post(cancellation(7));
    expect((await (await connection.response()).whole()).json.error.message).toContain("cancelled");
  });
});

describe("a question that is never answered", () => {
  const rule = featureSuite({ limits: { stateTtlMs: 100, openCalls: 1 } });

  rule("is withdrawn after limits.stateTtlMs, and frees its call", NEWEST, async (client) => {
    const { reply, question } = await asked(client, [["attempt", SURE]]);
    expect((await reply.whole()).messages.slice(1)).toMatchObject([
      cancellation(question.id),
      { error: { message: expect.stringContaining("expired") } },
    ]);
    expect(await client.result("ping")).toEqual({});
  });
});
