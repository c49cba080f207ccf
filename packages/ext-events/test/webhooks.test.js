import { requirePrograms } from "@tripod-mcp/harness";
import { createServer, memoryBackplane, serve, ToolError } from "@tripod-mcp/harness/adapter";
import { Webhook } from "standardwebhooks";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { auth } from "./support/local.js";
import { upTo } from "./support/log.js";
import { NEEDS_OPENSSL } from "./support/receiver.js";
import { isEvent, newSecret, SECRET, useReceiver } from "./support/webhooks.js";

const hasNumber =
  (n) =>
  ({ body }) =>
    body.data?.n === n;
const hasType =
  (type) =>
  ({ body }) =>
    body.type === type;
const never = () => new Promise(() => {});

describe.skipIf(!requirePrograms(NEEDS_OPENSSL))("webhooks", () => {
  const { receiver, startWith } = useReceiver();
  afterEach(() => vi.restoreAllMocks());

  test("are signed, keyed by caller and arguments, and verified once for each caller", async () => {
    const { subscribe, tick, ask } = await startWith({
      definition: { input: z.object({ a: z.int(), b: z.int() }), match: () => true },
    });
    const route = receiver.route();
    const { id } = await subscribe(route, { arguments: { a: 1, b: 2 } });
    const refreshed = await subscribe(route, { arguments: { b: 2, a: 1 } });
    expect(refreshed).toMatchObject({ id, truncated: false, deliveryStatus: { active: true, lastError: null } });
    const others = [
      await subscribe(route, { arguments: { a: 2, b: 2 } }),
      await subscribe(route, { arguments: { a: 1, b: 2 } }, { token: "bob" }),
    ];
    expect(route.posts.items.map(({ headers }) => headers["webhook-id"].slice(0, 17))).toEqual(
      Array(2).fill("msg_verification_"),
    );

    await tick.emit({ n: 1 }, { id: "not\nsafe in a header" });
    const posts = await route.posts.first(3, isEvent);
    for (const { raw, headers } of route.posts.items) new Webhook(SECRET).verify(raw, headers);
    const values = (name) => new Set(posts.map(({ headers }) => headers[name]));
    expect(values("x-mcp-subscription-id")).toEqual(new Set([id, others[0].id, others[1].id]));
    expect([...values("webhook-id")]).toEqual(Array(3).fill(expect.stringMatching(/^msg_[\da-f]{32}$/)));

    const key = { arguments: { a: 2, b: 2 }, delivery: { url: route.url } };
    expect(await ask("unsubscribe", key, { token: "bob" })).toMatchObject({
      code: -32023,
      data: { kind: "subscription" },
    });
    expect(await ask("unsubscribe", key)).toMatchObject({ resultType: "complete" });
    await tick.emit({ n: 2 });
    await tick.emit({ n: 3 });
    await route.posts.first(2, hasNumber(3));
    expect(route.posts.items.filter(hasNumber(2))).toHaveLength(2);
  });

  test.for(["issuer", "clientId"])("of one subject are kept apart by %s", async (field) => {
    const { resource, verify } = auth();
    const { subscribe, ask } = await startWith({
      auth: { resource, verify: (token) => ({ ...verify("ada"), [field]: `https://${token}.example` }) },
    });
    const route = receiver.route();
    const { id } = await subscribe(route, {}, { token: "one" });
    expect(await ask("unsubscribe", { delivery: { url: route.url } }, { token: "two" })).toHaveProperty("code", -32023);
    expect((await subscribe(route, {}, { token: "two" })).id).not.toBe(id);
    expect(route.posts.items.filter(hasType("verification"))).toHaveLength(2);
  });

  test("store no secret or key as plain text, given the server's secret", async () => {
    const setup = {
      backplane: memoryBackplane(),
      secret: "s".repeat(32),
      context: ({ header }) => header("x-api-key"),
    };
    const definition = { match: (_args, _data, ctx) => ctx.context === "key-of-the-caller" };
    const { subscribe, emitAll, feed } = await startWith({ ...setup, definition });
    const [route, secret, how] = [receiver.route(), newSecret(), { headers: { "x-api-key": "key-of-the-caller" } }];
    for (const each of [SECRET, secret, secret]) await subscribe(route, { secret: each }, how);
    await emitAll([1]);
    const { raw, headers } = await route.posts.find(isEvent);
    for (const each of [SECRET, secret]) new Webhook(each).verify(raw, headers);

    let hooks;
    const setupReader = (host) => {
      hooks = host.table("hooks", { maxRecords: 1, contents: "hooks" });
    };
    const reader = createServer({ name: "local", version: "1", backplane: setup.backplane });
    reader.extend({ id: feed.id, setup: setupReader });
    onTestFinished((await serve(reader, { port: 0 })).close);
    const stored = JSON.stringify(await hooks.list());
    expect(stored).toContain(route.url);
    for (const text of [SECRET, secret, "key-of-the-caller"]) expect(stored).not.toContain(text);
  });

  test("keep the tenant that came from a credential, and never take another", async () => {
    const route = receiver.route();
    const { subscribe, tick } = await startWith({ tenant: ({ header }) => header("authorization") && "red" });
    await subscribe(route);
    await tick.emit({ n: 1 }, { tenant: "red" });
    await route.posts.find(hasNumber(1));

    const other = await startWith({ tenant: ({ header }) => (header("authorization") ? "red" : "public") });
    expect(await other.subscribe(route)).toHaveProperty("code", -32603);
    expect(other.errors).toEqual([expect.stringContaining('without the header "authorization"')]);
  });

  test("need a caller, https and a proper secret", async () => {
    const route = receiver.route();
    const { subscribe } = await startWith();
    for (const secret of [newSecret(23), newSecret(65), SECRET.slice(6), "whsec_not base64, though long enough to be"])
      expect(await subscribe(route, { secret })).toMatchObject({ code: -32602 });
    for (const url of [route.url.replace("https", "http"), route.url.replace("//", "//a:b@"), "nonsense"])
      expect(await subscribe({ url })).toMatchObject({ code: -32602 });
    const open = await startWith({ auth: undefined });
    expect(await open.subscribe(route)).toMatchObject({ code: -32024 });
    expect((await open.ask("list")).events[0].delivery).toEqual(["poll", "push"]);
    expect(route.posts.items).toEqual([]);
  });

  test("start only for an endpoint that echoes the challenge, and follow no redirect", async () => {
    const { subscribe } = await startWith();
    const elsewhere = receiver.route();
    const answers = [
      () => Response.json({ challenge: "a guess" }),
      () => new Response("internal secrets"),
      ({ body }) => Response.json(body, { status: 500 }),
      () => Response.redirect(elsewhere.url, 307),
    ];
    for (const answer of answers) {
      const refusal = await subscribe(receiver.route(answer));
      expect(refusal).toMatchObject({ code: -32027, data: { reason: "challenge_failed" } });
      expect(JSON.stringify(refusal)).not.toContain("secrets");
    }
    expect(elsewhere.posts.items).toEqual([]);
    const hangsUp = receiver.route(() => Promise.reject(new Error("Hung up")));
    expect((await subscribe(hangsUp)).data).toEqual({ reason: "connection_refused" });
    const impatient = await startWith({ webhooks: { timeoutMs: 50 } });
    expect((await impatient.subscribe(receiver.route(never))).data).toEqual({ reason: "timeout" });
    const untrusting = await startWith({ webhooks: { ca: undefined } });
    expect((await untrusting.subscribe(elsewhere)).data).toEqual({ reason: "tls_error" });
  });

  test("send few challenges to a host that ignores them, and none to a URL that is known", async () => {
    const [unwilling, known] = [receiver.route(() => 404), receiver.route()];
    const { subscribe } = await startWith({ webhooks: { isVerified: ({ href }) => href === known.url } });
    for (const _ of upTo(10)) await subscribe(unwilling);
    expect(await subscribe(unwilling)).toMatchObject({ code: -32025, data: { limit: "verification" } });
    expect(unwilling.posts.items).toHaveLength(10);
    expect(await subscribe(receiver.route(), {}, { token: "bob" })).toHaveProperty("id");
    expect(await subscribe(known)).toHaveProperty("id");
    expect(known.posts.items).toEqual([]);
  });

  test("are granted a life within the suggestion, the bounds and the token's", async () => {
    const route = receiver.route();
    const minutes = async ({ subscribe }, ttlMs) =>
      Math.round((Date.parse((await subscribe(route, { ttlMs })).refreshBefore) - Date.now()) / 60_000);
    const lasting = await startWith();
    for (const [ttlMs, granted] of [
      [undefined, 60],
      [600_000, 10],
      [-5, 1],
      [null, 1440],
      [1e15, 1440],
    ])
      expect(await minutes(lasting, ttlMs)).toBe(granted);
    expect(await minutes(await startWith({ auth: auth(Date.now() / 1000 + 300) }))).toBe(5);
  });

  test("are retried apart under one id, and no cursor passes an event that is owed", async () => {
    const { subscribe, emitAll } = await startWith({ webhooks: { retryDelaysMs: Array(500).fill(20) } });
    const route = receiver.route(({ body }) => (body.data?.n === 0 ? 500 : undefined));
    const { cursor } = await subscribe(route);
    await emitAll([0, 1]);
    expect((await route.posts.find(hasNumber(1))).body.cursor).toBe(cursor);
    const tries = await route.posts.first(3, hasNumber(0));
    expect(new Set(tries.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
    const deliveryStatus = { lastError: "http_5xx", failedSince: expect.any(String) };
    await vi.waitFor(async () => expect(await subscribe(route)).toMatchObject({ cursor, deliveryStatus }), 10_000);
  });

  test("keep their order when the first comes before the receiver is ready", async () => {
    const { subscribe, emitAll } = await startWith();
    const route = receiver.route(() => (route.posts.items.length === 2 ? 425 : undefined));
    await subscribe(route);
    await emitAll([0, 1]);
    expect((await route.posts.first(3, isEvent)).map(({ body }) => body.data.n)).toEqual([0, 0, 1]);
  });

  test("are given up after their retries, which the next refresh tells, and at once on 410 and 413", async () => {
    const { subscribe, emitAll, ask } = await startWith();
    const route = receiver.route(({ body }) => body.data?.n);
    await subscribe(route);
    await emitAll([410, 413, 500]);
    await route.posts.first(3, hasNumber(500));
    await emitAll([200]);
    const last = await route.posts.find(hasNumber(200));
    expect(last.body.cursor).toBe((await ask("poll")).cursor);
    expect(route.posts.items.filter(isEvent).map(({ body }) => body.data.n)).toEqual([410, 413, 500, 500, 500, 200]);
    expect((await subscribe(route)).truncated).toBe(true);
    expect((await subscribe(route)).truncated).toBe(false);
  });

  test("are signed with both secrets after a rotation on another replica", async () => {
    const backplane = memoryBackplane();
    const [first, second] = [await startWith({ backplane }), await startWith({ backplane })];
    const [route, secret] = [receiver.route(), newSecret()];
    await first.subscribe(route);
    await second.subscribe(route, { secret });
    await second.emitAll([1]);
    const { raw, headers } = await route.posts.find(isEvent);
    for (const each of [SECRET, secret]) expect(new Webhook(each).verify(raw, headers).data).toEqual({ n: 1 });

    // A replica that shuts down hands over without waiting for its lease, which is longer than this waits.
    await first.running.close();
    await second.emitAll([2]);
    await vi.waitFor(() => expect(route.posts.items.some(hasNumber(2))).toBe(true), 10_000);
  });

  test("that are under way at shutdown finish, so that no receiver gets a repeat", async () => {
    const setup = { backplane: memoryBackplane(), webhooks: { leaseMs: 600 } };
    const [first, second] = [await startWith(setup), await startWith(setup)];
    let release;
    const released = new Promise((resolve) => (release = resolve));
    // There are more than one caller has connections for, so some have not started.
    const routes = upTo(20).map(() => receiver.route(({ body }) => body.eventId && released));
    for (const route of routes) await first.subscribe(route);
    await first.emitAll([1]);
    await vi.waitFor(() => expect(routes.filter(({ posts }) => posts.items.some(isEvent))).toHaveLength(16), 10_000);
    // The receivers take longer than the lease, which must be kept meanwhile.
    setTimeout(release, 1000);
    await first.running.close();
    await second.emitAll([2]);
    for (const { posts } of routes) {
      await posts.find(hasNumber(2));
      expect(posts.items.filter(isEvent).map(({ body }) => body.data.n)).toEqual([1, 2]);
    }
  });

  test("that outlast limits.drainMs are cut off, and sent again under their id", async () => {
    const setup = {
      backplane: memoryBackplane(),
      limits: { drainMs: 50 },
      webhooks: { timeoutMs: 120_000, retryDelaysMs: [] },
    };
    const [first, second] = [await startWith(setup), await startWith(setup)];
    const route = receiver.route(() => (route.posts.items.length === 2 ? never() : undefined));
    await first.subscribe(route);
    await first.emitAll([1]);
    await route.posts.find(isEvent);
    await first.running.close();
    const [cutOff, repeat] = await route.posts.first(2, isEvent);
    expect(repeat.headers["webhook-id"]).toBe(cutOff.headers["webhook-id"]);
    expect((await second.subscribe(route)).truncated).toBe(false);
  });

  test("that overtook a failing one are not sent again after a shutdown", async () => {
    const setup = { backplane: memoryBackplane(), webhooks: { retryDelaysMs: [60_000, 60_000, 60_000] } };
    const route = receiver.route(({ body }) => (body.data?.n === 0 ? 500 : undefined));
    for (const numbers of [[0, 1, 2], [3], [4]]) {
      const { subscribe, emitAll, running } = await startWith(setup);
      await subscribe(route);
      await emitAll(numbers);
      await route.posts.find(hasNumber(numbers.at(-1)));
      await running.close();
    }
    expect(route.posts.items.filter(isEvent).map(({ body }) => body.data.n)).toEqual([0, 1, 2, 0, 3, 0, 4]);
  });

  test("to a receiver that hangs hold up no other, and it is told of the gap that it falls into", async () => {
    const { subscribe, emitAll } = await startWith({
      options: { historyBytes: 2000 },
      webhooks: { timeoutMs: 60_000 },
    });
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const [slow, quick] = [receiver.route(({ body }) => body.eventId && released), receiver.route()];
    await Promise.all([subscribe(slow), subscribe(quick)]);
    for (const n of upTo(6)) {
      await emitAll([n], "x".repeat(1000));
      await quick.posts.find(hasNumber(n));
    }
    release();
    await slow.posts.find(hasNumber(5));
    expect(slow.posts.items.map(({ body }) => body.type ?? body.data.n)).toEqual(["verification", 0, "gap", 5]);
  });

  test("judge the stored caller again, with the headers that context read and never the token", async () => {
    const seen = [];
    let isBanned = false;
    const { subscribe, tick } = await startWith({
      context({ header, auth }) {
        if (isBanned) throw new ToolError("The account is closed");
        seen.push([auth.subject, header("authorization")]);
        return { team: header("x-team") };
      },
      tenant: ({ context }) => context.team,
    });
    const route = receiver.route();
    await subscribe(route, {}, { headers: { "x-team": "red" } });
    await tick.emit({ n: 1 }, { tenant: "blue" });
    await tick.emit({ n: 2 }, { tenant: "red" });
    await route.posts.find(hasNumber(2));
    expect(seen.at(-1)).toEqual(["ada", undefined]);

    isBanned = true;
    const now = performance.now.bind(performance);
    vi.spyOn(performance, "now").mockImplementation(() => now() + 5000);
    await tick.emit({ n: 3 }, { tenant: "red" });
    expect((await route.posts.find(hasType("terminated"))).body.error.code).toBe(-32024);
    expect(route.posts.items.map(({ body }) => body.type ?? body.data.n)).toEqual(["verification", 2, "terminated"]);
  });

  test.for([
    ["changed", ({ definition }) => Object.assign(definition, { payload: z.object({ m: z.int() }) }), -32026],
    ["removed", undefined, -32023],
  ])("end when a restart finds their type %s", async ([, change, code]) => {
    const setup = { backplane: memoryBackplane(), definition: {}, webhooks: { leaseMs: 300 } };
    const before = await startWith(setup);
    const route = receiver.route();
    await before.subscribe(route);
    await before.running.close();
    change?.(setup);
    const after = await startWith(setup);
    if (!change) after.tick.remove();
    expect((await route.posts.find(hasType("terminated"))).body.error.code).toBe(code);
  });

  test("deliver from a source", async () => {
    const rows = [];
    const source = ({ cursor }) => ({ events: rows.slice(Number(cursor)), cursor: `${rows.length}` });
    const { subscribe } = await startWith({ definition: { source, pollMs: 10 } });
    const route = receiver.route();
    await subscribe(route);
    rows.push({ id: "a", data: { n: 1 } }, { id: "b", data: { n: 2 } });
    expect((await route.posts.first(2, isEvent)).map(({ body }) => body.eventId)).toEqual(["a", "b"]);
  });

  test("are shared fairly, and one that lapses frees its place", async () => {
    const definition = { input: z.object({ a: z.int() }), match: () => true };
    const { subscribe } = await startWith({ definition, webhooks: { maxSubscriptions: 10 } });
    const route = receiver.route();
    const results = [];
    for (const a of upTo(10)) results.push(await subscribe(route, { arguments: { a } }));
    expect(results.at(-1)).toMatchObject({ code: -32025, data: { limit: "subscriptions", max: 10 } });
    expect(await subscribe(route, { arguments: { a: 0 } }, { token: "bob" })).toHaveProperty("id");
    const now = performance.now.bind(performance);
    vi.spyOn(performance, "now").mockImplementation(() => now() + 4_000_000);
    expect(await subscribe(route, { arguments: { a: 9 } })).toHaveProperty("id");
  });
});
