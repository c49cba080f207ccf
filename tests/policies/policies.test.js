// Every policy holds for every source of an item, in every way of reaching it. Each cell of that table is one test.
// A new feature adds a row to SOURCES, WAYS or POLICIES. A cell that cannot apply is listed in NOT_APPLICABLE.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json as readJson } from "node:stream/consumers";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { file, files } from "@tripod-mcp/ext-files";
import { upstream } from "@tripod-mcp/gateway";
import {
  createModule,
  createServer,
  defineResource,
  defineTool,
  memoryBackplane,
  serve,
  ToolError,
  testClient,
  toFetchHandler,
} from "@tripod-mcp/node";
import { openapi } from "@tripod-mcp/openapi";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";

const MODERN = "2026-07-28";
const HANDSHAKE = "2025-11-25";
const URI = "vault://plan";
const SECRET = "the-secret";

// Sources. Each offers the tool `act` and the resource URI, with the given access, and returns what takes `use` and `around`.

/** Every source ends here, so `cell.effects` shows what really ran. */
function act(cell, args) {
  cell.effects.push(args);
  return { content: [{ type: "text", text: args.fail ? "It failed" : SECRET }], isError: args.fail };
}

function itemsOf(cell, { asks, task, uploads }, access) {
  const input = z.object({ force: z.boolean().optional(), fail: z.boolean().optional() });
  const handler = async (args, ctx) => (!asks || (await ctx.confirm("Sure?")) ? act(cell, args) : "Declined");
  const withNote = async ({ note, ...args }, ctx) => ((await note.bytes()).length === 3 ? handler(args, ctx) : "Lost");
  return {
    tool: [
      "act",
      { input: uploads ? input.extend({ note: file() }) : input, task, ...access },
      uploads ? withNote : handler,
    ],
    resource: [URI, { name: "plan", ...access }, () => act(cell, {}).content[0].text],
  };
}

function register(target, { tool, resource }) {
  target.tool(...tool);
  target.resource(...resource);
  return target;
}

const gatewayTo = (version) => async (cell, way, access) => {
  const behind = createServer({
    name: "behind",
    version: "1.0.0",
    versions: [version],
    log: "silent",
  });
  const running = await serve(register(behind, itemsOf(cell, way)), { port: 0 });
  cell.defer(() => running.close());
  cell.announcer = behind;
  const filter = access.visible && ((_item, ctx) => access.visible(ctx));
  cell.server.provide(upstream({ url: String(running.url), scopes: access.scopes, filter }));
  return cell.server;
};

const SOURCES = {
  server: (cell, way, access) => register(cell.server, itemsOf(cell, way, access)),

  module(cell, way, access) {
    const module = register(createModule(access), itemsOf(cell, way));
    cell.server.include(module);
    return module;
  },

  provider(cell, way, access) {
    const { tool, resource } = itemsOf(cell, way, access);
    const module = createModule();
    module.provide({
      tools: { list: async () => [defineTool(...tool)] },
      resources: { list: async () => [defineResource(...resource)] },
    });
    cell.server.include(module);
    return module;
  },

  "gateway to 2026-07-28": gatewayTo(MODERN),
  "gateway to 2025-11-25": gatewayTo(HANDSHAKE),

  async OpenAPI(cell, { asks, task }, access) {
    const api = createHttpServer(async (request, response) => {
      const { content, isError } = act(cell, await readJson(request));
      response.writeHead(isError ? 409 : 200, { "content-type": "text/plain" }).end(content[0].text);
    }).listen(0, "127.0.0.1");
    await once(api, "listening");
    cell.defer(() => api.close().closeAllConnections());
    const schema = { type: "object", properties: { force: { type: "boolean" }, fail: { type: "boolean" } } };
    const requestBody = { required: true, content: { "application/json": { schema } } };
    const post = { operationId: "act", requestBody, responses: { 200: { description: "Done" } } };
    const module = await openapi({
      document: { openapi: "3.1.0", info: { title: "API", version: "1" }, paths: { "/act": { post } } },
      baseUrl: `http://127.0.0.1:${api.address().port}`,
      customize: { act: { confirm: asks, task, ...access } },
    });
    cell.server.include(module);
    return module;
  },
};

// Ways. `begin` sends the first request. It resolves to the function that completes the exchange, as any caller.

const textOf = ({ content, contents }) => (content ?? contents).map(({ text }) => text).join();

function resultOf(result) {
  if (result.isError) throw new Error(textOf(result));
  return textOf(result);
}

function inOneRequest(send) {
  return async (cell, caller, args) => {
    const text = resultOf(await send(cell.clientOf(caller), args));
    return () => text;
  };
}

const inline = inOneRequest((client, args) => client.call("act", args, { task: true }));

async function inTwoRounds(cell, caller, args) {
  const params = { name: "act", arguments: args };
  const first = await cell.clientOf(caller).request("tools/call", params);
  if (first.isError) resultOf(first);
  const inputResponses = { [Object.keys(first.inputRequests)[0]]: { action: "accept", content: {} } };
  const retry = { ...params, inputResponses, requestState: first.requestState };
  return async (finisher) => resultOf(await cell.clientOf(finisher).request("tools/call", retry));
}

async function afterUpload(cell, caller, args) {
  const params = { name: "act", arguments: { ...args, note: { id: "note", mimeType: "text/plain", size: 3 } } };
  const first = await cell.clientOf(caller).request("tools/call", params);
  if (first.isError) resultOf(first);
  const retry = { ...params, requestState: first.requestState };
  return async (finisher) => {
    const [{ path, headers }] = first.uploads;
    await cell.fetch(new Request(`http://localhost/mcp${path}`, { method: "PUT", headers, body: "abc" }));
    return resultOf(await cell.clientOf(finisher).request("tools/call", retry));
  };
}

const asTask = (follow) => async (cell, caller, args) => {
  const handle = await cell.clientOf(caller).request("tools/call", { name: "act", arguments: args }, { task: true });
  if (handle.isError) resultOf(handle);
  expect(handle.resultType).toBe("task");
  return async (finisher) => {
    const { result, error } = await follow(cell, finisher, handle.taskId);
    if (error) throw new Error(error.message);
    return resultOf(result);
  };
};

async function polled(cell, caller, taskId) {
  const send = (method, params) => cell.clientOf(caller).request(method, { taskId, ...params }, { task: true });
  for (let waitMs = 1; waitMs < 30_000; waitMs *= 2) {
    const task = await send("tasks/get");
    if (task.result ?? task.error) return task;
    const [key] = Object.keys(task.inputRequests ?? {});
    if (key) await send("tasks/update", { inputResponses: { [key]: { action: "accept", content: {} } } });
    await delay(waitMs);
  }
  throw new Error("The task never ended");
}

/** The test client follows only its own tasks, so this listens by hand. */
async function pushed(cell, caller, taskId) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": MODERN,
    "io.modelcontextprotocol/clientCapabilities": { extensions: { "io.modelcontextprotocol/tasks": {} } },
  };
  const method = "subscriptions/listen";
  const request = new Request("http://localhost/mcp", {
    method: "POST",
    headers: {
      ...headersOf(caller),
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": MODERN,
      "mcp-method": method,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { _meta, notifications: { taskIds: [taskId] } } }),
  });
  const response = await cell.fetch(request);
  if (!response.ok) return await response.json();
  for await (const text of response.body.pipeThrough(new TextDecoderStream()))
    for (const [, data] of text.matchAll(/^data: (\{.+)$/gm)) {
      const { params, error } = JSON.parse(data);
      if (error ?? params.result ?? params.error) return params ?? { error };
      if (params.notifications && !params.notifications.taskIds?.length) throw new Error("Nothing was heard");
    }
  throw new Error("The stream ended early");
}

/** Silence counts once a witness, whom every policy lets through, has heard the same update. */
async function subscribed(cell, caller) {
  const { promise: finished, resolve: finish } = withResolvers();
  const { promise: opened, resolve: open } = withResolvers();
  const hearing = cell.clientOf(caller).listen(() => open() ?? finished, { uris: [URI] });
  cell.defer(() => finish() ?? hearing.catch(() => {}));
  await Promise.race([opened, hearing]);
  return async ({ tenant }) => {
    const announce = async (changes) => {
      if (tenant === caller.tenant) await cell.announcer.resourceUpdated(URI);
      else await cell.server.resourceUpdated(URI, { tenant });
      await vi.waitUntil(() => changes.includes(URI), { interval: 1, timeout: 30_000 });
    };
    await cell.clientOf(tenant === caller.tenant ? WITNESS : { ...WITNESS, tenant }).listen(announce, { uris: [URI] });
    await nextTurn();
    finish();
    if (!(await hearing).includes(URI)) throw new Error("Nothing was heard");
    return SECRET;
  };
}

function withResolvers() {
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

const read = inOneRequest((client) => client.read(URI));
const durable = { durable: true };

const WAYS = {
  "inline, 2026-07-28": { begin: inline, isOneRequest: true },
  "inline, 2025-11-25": { begin: inline, isOneRequest: true, version: HANDSHAKE },
  "after a question, 2026-07-28": { begin: inTwoRounds, asks: true },
  "after an upload": { begin: afterUpload, uploads: true },
  "after a question, 2025-11-25": { begin: inline, isOneRequest: true, asks: true, version: HANDSHAKE },
  "as a task, by tasks/get": { begin: asTask(polled), task: true },
  "as a task, pushed": { begin: asTask(pushed), task: true },
  "as a task that asks": { begin: asTask(polled), task: true, asks: true },
  "as a durable task, by tasks/get": { begin: asTask(polled), task: durable },
  "as a durable task, pushed": { begin: asTask(pushed), task: durable },
  "as a durable task that asks": { begin: asTask(polled), task: durable, asks: true },
  "as a task's tool, which 2025-11-25 runs inline": {
    begin: inline,
    isOneRequest: true,
    task: durable,
    version: HANDSHAKE,
  },
  "by a read, 2026-07-28": { begin: read, isOneRequest: true, isResource: true },
  "by a read, 2025-11-25": { begin: read, isOneRequest: true, isResource: true, version: HANDSHAKE },
  "by subscription, 2026-07-28": { begin: subscribed, isResource: true, isSubscription: true },
  "by subscription, 2025-11-25": { begin: subscribed, isResource: true, isSubscription: true, version: HANDSHAKE },
};

// Policies. Each has `check`, and may have `access` for the item, `wrap` for its owner, `module` for a module
// around its source, and `options` for the server.

const ADA = { subject: "ada", scopes: ["act"], tenant: "acme", clearance: "high" };
const BOB = { ...ADA, subject: "bob" };
const WITNESS = { ...ADA, subject: "witness" };

const NO_SCOPE = /^refused: .*(scope|needs)/;
const NOT_FOUND = /^refused: .*(Unknown tool|not found|Nothing was heard)/i;
const GUARDED = /^refused: .*(Not allowed|Nothing was heard)/;
const namesItem = ({ params }) => params.name === "act" || params.uri === URI;
const visibleUnlessBanned = (cell) => ({ visible: (ctx) => !cell.banned.has(ctx.auth.subject) });

function guard(denies) {
  return (owner, cell) =>
    owner.use((ctx, next) => {
      if (namesItem(ctx) && denies(ctx, cell)) throw new ToolError("Not allowed");
      return next();
    });
}

/** Checks that a caller is refused before anything runs, and that another is served. */
async function expectRefusal(cell, caller, refusal) {
  expect(await cell.reach(caller)).toMatch(refusal);
  expect(cell.effects).toEqual([]);
  expect(await cell.reach(ADA)).toBe(SECRET);
}

const POLICIES = {
  scopes: {
    access: () => ({ scopes: ["act"] }),
    check: (cell) => expectRefusal(cell, { ...BOB, scopes: [] }, NO_SCOPE),
  },

  "scopes that are lost midway": {
    isMidway: true,
    access: () => ({ scopes: ["act"] }),
    check: async (cell) => expect(await cell.reach(ADA, { finisher: { ...ADA, scopes: [] } })).toMatch(NO_SCOPE),
  },

  visible: {
    access: visibleUnlessBanned,
    check: (cell) => cell.banned.add("bob") && expectRefusal(cell, BOB, NOT_FOUND),
  },

  "a visible that turns false midway": {
    isMidway: true,
    access: visibleUnlessBanned,
    check: async (cell) => expect(await cell.reach(ADA, { midway: () => cell.banned.add("ada") })).toMatch(NOT_FOUND),
  },

  tenant: {
    access: () => ({ visible: (ctx) => ctx.tenant === "acme" }),
    wrap: (owner, cell) => owner.around((ctx, run) => cell.log.push(ctx.tenant) && run()),
    async check(cell) {
      await expectRefusal(cell, { ...ADA, tenant: "globex" }, NOT_FOUND);
      expect(new Set(cell.log)).toEqual(new Set(cell.way.isSubscription ? [] : ["acme"]));
    },
  },

  "another tenant midway": {
    isMidway: true,
    async check(cell) {
      const outcome = await cell.reach(ADA, { finisher: { ...ADA, tenant: "globex" } });
      expect(outcome).toMatch(/^refused: .*(requestState|not found|Nothing was heard)/i);
    },
  },

  "a guard in use, by a header": {
    wrap: guard((ctx) => ctx.header("x-clearance") !== "high"),
    check: (cell) => expectRefusal(cell, { ...BOB, clearance: "low" }, GUARDED),
  },

  "a guard in use, by an argument": {
    needsArguments: true,
    wrap: guard((ctx) => ctx.params.arguments?.force === true),
    async check(cell) {
      for (const args of [{ force: true }, { force: "true" }, { Force: true }, { FORCE: "true" }])
        expect([args, await cell.reach(ADA, { args })]).toEqual([args, expect.stringMatching(GUARDED)]);
      expect(cell.effects).toEqual([]);
      expect(await cell.reach(ADA, { args: { force: "false" } })).toBe(SECRET);
      expect(cell.effects).toEqual([{ force: false }]);
    },
  },

  "redaction in use": {
    needsHandler: true,
    // The header is read after `next()`. A worker has it too, since it was read before the task began.
    wrap: (owner) =>
      owner.use(async (ctx, next) => {
        const result = await next();
        if (!namesItem(ctx) || ctx.header("x-clearance") === "high" || result.resultType) return;
        return JSON.parse(JSON.stringify(result).replaceAll(SECRET, "redacted"));
      }),
    async check(cell) {
      expect(await cell.reach({ ...BOB, clearance: "low" })).toBe("redacted");
      expect(await cell.reach(ADA)).toBe(SECRET);
    },
  },

  "a transaction in around": {
    needsHandler: true,
    wrap: (owner, cell) =>
      owner.around(async (_ctx, run) => {
        const before = cell.effects.length;
        const ran = await run();
        cell.log.push(cell.effects.slice(before));
        return ran;
      }),
    async check(cell) {
      if (!cell.way.isResource) {
        expect(await cell.reach(ADA, { args: { fail: true } })).toMatch(/^refused: .*It failed/s);
        expect([cell.effects, cell.log]).toEqual([[{ fail: true }], []]);
      }
      expect(await cell.reach(ADA)).toBe(SECRET);
      expect(cell.log).toEqual([[{}]]);
    },
  },

  onCall: {
    needsHandler: true,
    isAudited: true,
    access: (cell) => ({ scopes: ["act"], ...visibleUnlessBanned(cell) }),
    async check(cell) {
      const { way, entries } = cell;
      const isTask = way.task && !way.isOneRequest;
      const first = isTask ? ["task"] : way.isOneRequest ? [] : ["input-required"];
      const expectEntries = async (caller, args, outcomes) => {
        await cell.reach(caller, { args });
        await vi.waitUntil(() => entries.length >= outcomes.length, { interval: 1, timeout: 30_000 });
        const shared = { callId: entries[0].callId, name: way.isResource ? URI : "act", args, tenant: "acme" };
        const auth = { subject: caller.subject };
        expect(entries.splice(0)).toMatchObject(outcomes.map((outcome) => ({ ...shared, auth, outcome })));
      };
      await expectEntries(ADA, {}, [...first, "ok"]);
      if (!way.isResource) await expectEntries(ADA, { fail: true }, [...first, "error"]);
      await expectEntries({ ...BOB, scopes: [] }, {}, ["denied"]);
      cell.banned.add("bob");
      // An upstream's item that a filter leaves out is never given to the server, which cannot tell it from an unknown one.
      const hidden = cell.source.startsWith("gateway") ? expect.stringMatching(/denied|invalid/) : "denied";
      await expectEntries(BOB, {}, [hidden]);
    },
  },

  quota: {
    needsHandler: true,
    module: { quota: { calls: 2, perMs: 3_600_000 } },
    access: () => ({ scopes: ["act"] }),
    async check(cell) {
      expect(await cell.reach({ ...ADA, scopes: [] })).toMatch(NO_SCOPE);
      expect([await cell.reach(ADA), await cell.reach(ADA)]).toEqual([SECRET, SECRET]);
      expect(await cell.reach(ADA)).toMatch(/^refused: .*Try again in \d+ seconds/);
      expect(cell.effects).toHaveLength(2);
      expect(await cell.reach(BOB)).toBe(SECRET);
    },
  },

  resultChars: {
    needsTool: true,
    options: { limits: { resultChars: 200 } },
    // The middleware makes the result long, so the budget must come after it.
    wrap: (owner) =>
      owner.use(async (ctx, next) => {
        const result = await next();
        if (!namesItem(ctx) || result.resultType) return;
        return { content: [{ type: "text", text: result.content[0].text.repeat(100) }] };
      }),
    async check(cell) {
      expect(await cell.reach(ADA)).toMatch(/^the-secret.{80,120}\[Cut: \d+ of 1000 characters are missing/);
    },
  },

  "the rate limit, when rateKey gives nothing": {
    options: { limits: { callsPerSecond: 4, rateKey: () => undefined } },
    async check(cell) {
      vi.useFakeTimers({ toFake: ["performance"] });
      onTestFinished(() => vi.useRealTimers());
      const begin = (caller) => cell.way.begin(cell, caller, {});
      const fiveTimes = async () => {
        for (let count = 0; count < 5; count++) await begin(ADA);
      };
      await expect(fiveTimes()).rejects.toMatchObject({ status: 429 });
      expect(cell.effects.length).toBeLessThan(5);
      await expect(begin(BOB)).resolves.toBeTypeOf("function");
    },
  },
};

const NOT_APPLICABLE = {
  "an OpenAPI document gives no resources": ({ source, way }) => source === "OpenAPI" && way.isResource,
  "the gateway runs no tool as a task": ({ source, way }) => source.startsWith("gateway") && way.task,
  "the gateway relays no upload": ({ source, way }) => source.startsWith("gateway") && way.uploads,
  "an operation's uploads are tested in packages/openapi": ({ source, way }) => source === "OpenAPI" && way.uploads,
  "one request is judged once, when it arrives": ({ policy, way }) => policy.isMidway && way.isOneRequest,
  "a stream keeps the token that opened it": ({ name, way }) => name.startsWith("scopes that") && way.isSubscription,
  "a resource takes no arguments": ({ policy, way }) => policy.needsArguments && way.isResource,
  "only a tool's result has a budget": ({ policy, way }) => policy.needsTool && way.isResource,
  "an update runs no handler, and carries only the URI": ({ policy, way }) => policy.needsHandler && way.isSubscription,
};

// The table.

function headersOf({ subject, scopes, tenant, clearance }) {
  return { authorization: `Bearer ${[subject, ...scopes].join(".")}`, "x-tenant": tenant, "x-clearance": clearance };
}

function verify(token, { resource }) {
  const [subject, ...scopes] = token.split(".");
  return { subject, scopes, audience: resource, expiresAt: Infinity };
}

/** A task engine in memory. The worker gets only a job's id, and restores the request as it would in another process. */
function memoryEngine() {
  const jobs = new Map();
  let run;
  const start = (id) =>
    jobs.set(
      id,
      nextTurn().then(async () => {
        const outcome = await run?.(id);
        jobs.delete(id);
        if (outcome === "later") start(id);
      }),
    );
  const queue = {
    add: async ({ id }) => void (jobs.has(id) || start(id)),
    work(given) {
      run = given;
      return {
        async stop() {
          run = undefined;
          await Promise.all(jobs.values());
        },
      };
    },
    close: async () => {},
  };
  return { attempts: 3, backplane: memoryBackplane(), connect: async () => queue };
}

async function setUp(policy, source, way) {
  const errors = [];
  const entries = [];
  const server = createServer({
    name: "policies",
    version: "1.0.0",
    secret: "a secret of at least thirty-two characters",
    auth: { resource: "http://localhost/mcp", verify },
    tenant: (ctx) => ctx.header("x-tenant"),
    tasks: memoryEngine(),
    log: "silent",
    onError: (error) => errors.push(error),
    onCall: policy.isAudited ? (entry) => entries.push(entry) : undefined,
    limits: { drainMs: 1, ...policy.options?.limits },
  });
  const cleanUps = [];
  const clients = new Map();
  const cell = { server, announcer: server, source, way, entries, effects: [], log: [], banned: new Set() };
  cell.defer = (cleanUp) => cleanUps.unshift(cleanUp);
  onTestFinished(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  if (way.uploads) {
    const directory = mkdtempSync(join(tmpdir(), "tripod-policies-"));
    cell.defer(() => rmSync(directory, { recursive: true, force: true }));
    server.extend(files({ directory }));
  }
  if (policy.module) cell.server = createModule(policy.module);
  const owner = await SOURCES[source](cell, way, policy.access?.(cell) ?? {});
  if (policy.module) server.include(cell.server);
  policy.wrap?.(owner, cell);
  cell.fetch = toFetchHandler(server);
  cell.defer(() => cell.fetch.close());
  cell.clientOf = (caller) => {
    const key = JSON.stringify(caller);
    if (clients.has(key)) return clients.get(key);
    const client = testClient(server, { version: way.version, headers: headersOf(caller), answers: { confirm: true } });
    clients.set(key, client);
    cell.defer(() => client.close());
    return client;
  };
  /** Gives the text that the caller gets in the end, or else "refused: " and the message. */
  cell.reach = async (caller, { args = {}, finisher = caller, midway } = {}) => {
    try {
      const finish = await way.begin(cell, caller, args);
      midway?.();
      return await finish(finisher);
    } catch (error) {
      return `refused: ${error.message}`;
    }
  };
  // The server stays up between requests, as one on a socket does.
  const { promise: ended, resolve: end } = withResolvers();
  const { promise: started, resolve: start } = withResolvers();
  const host = testClient(server, { headers: headersOf({ ...ADA, subject: "host" }) });
  // A provider with a `stop`, such as the gateway, keeps running until every test client is closed.
  cell.defer(() => host.close());
  const holding = host.listen(() => start() ?? ended);
  cell.defer(() => end() ?? holding);
  await Promise.race([started, holding]);
  return { cell, errors };
}

for (const [name, policy] of Object.entries(POLICIES))
  describe(name, () => {
    for (const source of Object.keys(SOURCES))
      for (const [wayName, way] of Object.entries(WAYS)) {
        if (Object.values(NOT_APPLICABLE).some((rulesOut) => rulesOut({ name, policy, source, way }))) continue;
        test(`${source}, ${wayName}`, async () => {
          const { cell, errors } = await setUp(policy, source, way);
          await policy.check(cell);
          expect(errors).toEqual([]);
        });
      }
  });
