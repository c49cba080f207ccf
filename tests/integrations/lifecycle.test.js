import { once } from "node:events";
import {
  createModule,
  createServer,
  defineTool,
  memoryBackplane,
  serve,
  testClient,
  toFetchHandler,
} from "@tripod-mcp/node";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const makeServer = (options) => createServer({ name: "lifecycle", version: "1.0.0", ...options });

async function serving(server) {
  const running = await serve(server, { port: 0, signals: false });
  onTestFinished(() => running.close());
  return running;
}

/** A `start` and a `stop` that write to `events`. */
const hooks = (events, name) => ({
  start: async () => void events.push(`start ${name}`),
  stop: async () => void events.push(`stop ${name}`),
});

describe("extensions and providers", () => {
  test("start in order with the first transport, and stop in reverse with the last", async () => {
    const [server, events] = [makeServer(), []];
    server.extend({ id: "com.example/a", ...hooks(events, "a") });
    server.provide({ tools: { list: () => [] }, ...hooks(events, "b") });
    const [first, second] = [await serving(server), await serving(server)];
    await first.close();
    expect(events).toEqual(["start a", "start b"]);
    await second.close();
    expect(events.slice(2)).toEqual(["stop b", "stop a"]);
  });

  test("keep the server from starting if one fails, and those before it are stopped", async () => {
    const [server, events] = [makeServer(), []];
    server.extend({ id: "com.example/a", ...hooks(events, "a") });
    server.extend({
      id: "com.example/b",
      ...hooks(events, "b"),
      start: () => Promise.reject(new Error("no database")),
    });
    await expect(serving(server)).rejects.toThrow("no database");
    expect(events).toEqual(["start a", "stop a"]);
  });

  test("a provider that is added while serving is asked only once it has started", async () => {
    const [server, gate] = [
      makeServer({ context: () => void setImmediate(() => gate.dispatchEvent(new Event("open"))) }),
      new EventTarget(),
    ];
    const { url } = await serving(server);
    const tools = [];
    const start = () => once(gate, "open").then(() => tools.push(defineTool("late", {}, () => "")));
    server.provide({ tools: { list: () => tools }, start });
    const headers = { "content-type": "application/json", accept: "application/json" };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
    const { result } = await (await fetch(url, { method: "POST", headers, body })).json();
    expect(result.tools).toMatchObject([{ name: "late" }]);
  });

  test("a provider that is included twice runs once, until both are removed", async () => {
    const [server, module, events] = [makeServer(), createModule(), []];
    module.provide({ tools: { list: () => [defineTool("t", {}, () => "")] }, ...hooks(events, "p") });
    const [a, b] = ["a_", "b_"].map((prefix) => server.include(module, { prefix }));
    await serving(server);
    a.remove();
    expect([await testClient(server).list("tools"), events]).toMatchObject([[{ name: "b_t" }], ["start p"]]);
    b.remove();
    expect([await testClient(server).list("tools"), events]).toEqual([[], ["start p", "stop p"]]);
  });
});

test("the healthPath of a mounted handler gives 503 until the server can start", async () => {
  const start = vi.fn().mockRejectedValue(new Error("no database"));
  const server = makeServer({ onError() {} });
  server.extend({ id: "com.example/a", start });
  const handler = toFetchHandler(server, { healthPath: "/health" });
  onTestFinished(handler.close);
  const probe = async () => (await handler(new Request("http://localhost/health"))).status;
  expect(await probe()).toBe(503);
  start.mockResolvedValue();
  expect(await probe()).toBe(200);
});

test("the filter for stray aborts comes with the first abort, and goes with the last server", async () => {
  const [{ emit }, listeners, server] = [process, process.listenerCount("unhandledRejection"), makeServer()];
  server.tool("ask", {}, async (_args, ctx) => String(ctx.signal.aborted || (await ctx.confirm("Sure?"))));
  const [first, second] = [await serving(server), await serving(makeServer())];
  expect(process.emit).toBe(emit);
  await testClient(server, { answers: { confirm: true } }).call("ask");
  await first.close();
  await first.close();
  expect(process.emit).not.toBe(emit);
  await second.close();
  expect(process.emit).toBe(emit);
  expect(process.listenerCount("unhandledRejection")).toBe(listeners);
});

test.for([
  [{ healthPath: "/mcp/" }, "serve: healthPath must differ from path"],
  [{ healthPath: "/sse", ssePath: "/sse" }, "serve: healthPath must differ from ssePath"],
  [{ healthPath: "/.well-known/oauth-protected-resource" }, "healthPath must differ from the path of the resource"],
  [{ path: "/.well-known/oauth-protected-resource/mcp" }, "serve: path must differ from the path of the resource"],
])("serve refuses the clashing paths %j", async ([options, message]) => {
  const auth = { resource: "https://a.test/mcp", authorizationServers: ["https://id.test"], verify() {} };
  await expect(serve(makeServer({ auth }), { port: 0, signals: false, ...options })).rejects.toThrow(message);
});

describe("a worker that announces changes", () => {
  test("uses one connection for many, is heard, and closes it when idle", async () => {
    const shared = memoryBackplane();
    const server = makeServer({ backplane: shared });
    server.resource("jobs://{id}", { name: "job" }, () => "");
    const closed = [];
    const connect = vi.fn(async (events) => {
      const connection = await shared.connect(events);
      return { ...connection, close: () => connection.close().then(() => closed.push(connection)) };
    });
    const worker = makeServer({ backplane: { connect } });
    const uris = Array.from({ length: 20 }, (_, id) => `jobs://${id}`);
    const announce = async () => {
      for (const uri of uris) await worker.resourceUpdated(uri);
    };
    expect(await testClient(server).listen(announce, { uris })).toEqual(uris);
    expect(connect).toHaveBeenCalledOnce();
    await vi.waitUntil(() => closed.length === 1, { timeout: 30_000 });
  });

  test("learns when a change could not be sent", async () => {
    const worker = makeServer({ backplane: { connect: () => Promise.reject(new Error("refused")) }, onError() {} });
    await expect(worker.listChanged("tools")).rejects.toThrow(/refused/);
  });
});

test("passing memoryBackplane() behaves as passing none: a handshake call never waits on it", async () => {
  const backplane = memoryBackplane();
  const published = [];
  const connect = async (events) => {
    const connection = await backplane.connect(events);
    return Object.create(connection, { publish: { value: async (channel) => published.push(channel) } });
  };
  const server = makeServer({ backplane: { connect } });
  server.tool("ask", {}, async (_args, ctx) => String(await ctx.confirm("Sure?")));
  const client = testClient(server, { version: "2025-11-25", answers: { confirm: true } });
  expect([(await client.call("ask")).text, published]).toEqual(["true", []]);
});
