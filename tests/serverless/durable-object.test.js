import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startWorker, TEST_CONFIG } from "@tripod-mcp/harness/workerd";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ACCEPT } from "../../apps/wire-suite/support/steps.js";
import { STOCK } from "./fixtures/shop.js";
import { confirmation, connect, endOf, HANDSHAKE, textOf, tool } from "./support.js";

const CONFIG = { ...TEST_CONFIG, compatibility_flags: ["no_nodejs_compat", "no_nodejs_compat_v2"] };
const LIMITS = JSON.stringify({ taskLeaseMs: 900 });

async function start(options, config = CONFIG) {
  const worker = await startWorker(new URL("fixtures/worker.js", import.meta.url), config, options);
  onTestFinished(() => worker.stop());
  return Object.assign(worker, { visit: (path) => fetch(new URL(path, worker.url)) });
}

describe.for([
  ["in the Worker's isolate", false],
  ["in an isolate of its own", true],
])("with the object %s", ([, isApart]) => {
  test("questions, tasks and changes work, also from a route that is not MCP's", async () => {
    const worker = await start({ isApart });
    await worker.visit("/restock");
    const [modern, older] = [await connect(worker), await connect(worker, HANDSHAKE)];
    expect(textOf((await older.converse(...tool("pay"), () => ACCEPT)).result)).toBe("paid");
    expect(textOf((await endOf(modern, await modern.result(...tool("task", { ms: 50 })))).result)).toBe("é");
    const streams = [await modern.follow([STOCK]), await older.follow([STOCK])];
    await worker.visit("/restock");
    for (const stream of streams) expect(await stream.message()).toMatchObject({ params: { uri: STOCK } });
    expect(worker.stderr).toBe("");
  });

  test("a task makes no call to the object's own stub, and nor does its successor's", async () => {
    const worker = await start({ isApart, env: { LIMITS } });
    const client = await connect(worker);
    for (const path of ["/received", "/evict"]) {
      await worker.visit(path);
      // It outlasts a renewal of its lease.
      const task = await client.result(...tool("task", { ms: 400 }));
      expect(textOf((await endOf(client, task)).result)).toBe("é");
      // The Worker hands the call over, and reads the task and its lease for each poll.
      const received = await (await worker.visit("/received")).json();
      expect(received.filter((call) => !/^read .*"(tasks|task-leases)"/.test(call))).toEqual(["POST"]);
    }
    expect(worker.stderr).toBe("");
  });

  test("raw schemas and HTTP+SSE need no switch, and a connection listens without a socket to its own object", async () => {
    const worker = await start({ isApart });
    expect((await (await connect(worker)).result(...tool("raw", { count: 1.5 }))).isError).toBe(true);
    const response = await fetch(new URL("/sse", worker.url), { headers: { accept: "text/event-stream" } });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    const until = async (pattern) => {
      while (!pattern.test(text)) text += (await reader.read()).value ?? expect.unreachable(text);
      return pattern.exec(text);
    };
    const [, endpoint] = await until(/data: (\/sse\S+)\n/);
    const [method, params] = tool("raw", { count: "5" });
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    await fetch(new URL(endpoint, worker.url), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    await until(/number 5/);
    expect(await (await worker.visit("/received")).json()).toEqual(["GET", "POST"]);
    await reader.cancel();
  });

  test("an eviction fails the task that was running, and listeners catch up", async () => {
    const worker = await start({ isApart, env: { LIMITS } });
    const client = await connect(worker);
    const task = await client.result(...tool("task", { ms: 600_000 }));
    const stream = await client.follow([STOCK]);
    await worker.visit("/evict");
    // New tasks must not keep the old one's lease alive.
    await client.result(...tool("task", { ms: 600_000 }));
    expect(await endOf(client, task)).toMatchObject({ status: "failed" });
    const methods = [await stream.message(), await stream.message(), await stream.message()].map(
      ({ method }) => method,
    );
    expect(methods).toContain("notifications/resources/updated");
    expect(textOf((await endOf(client, await client.result(...tool("task")))).result)).toBe("é");
  });
});

test("a task that nobody polls gives the object an alarm every half minute, so that Cloudflare does not evict it", async () => {
  const worker = await start({ env: { LIMITS } }, { ...CONFIG, compatibility_date: "2026-04-01" });
  const alarmsReach = (count) =>
    vi.waitFor(async () => expect(await (await worker.visit("/alarms")).json()).toBe(count), 10_000);
  await worker.visit("/behind?30000");
  await (await connect(worker)).result(...tool("task", { ms: 600_000 }));
  await alarmsReach(1);
  await worker.visit("/behind?0");
  await alarmsReach(2);
});

test("state outlives the Worker and the object", async () => {
  const storage = mkdtempSync(join(tmpdir(), "tripod-object-"));
  onTestFinished(() => rmSync(storage, { recursive: true }));
  const worker = await start({ storage });
  const [modern, older, ended] = [
    await connect(worker),
    await connect(worker, HANDSHAKE),
    await connect(worker, HANDSHAKE),
  ];
  const [used, unused] = [await confirmation(modern), await confirmation(modern)];
  await modern.result(...used);
  // Longer than a row of SQLite, with a character across each cut.
  const length = 1_500_001;
  const task = await endOf(modern, await modern.result(...tool("task", { length })));
  await older.result("resources/subscribe", { uri: STOCK });
  await ended.delete();
  await worker.stop();

  const again = await start({ storage });
  for (const { wire } of [modern, older, ended]) wire.server = again;
  expect(textOf((await endOf(modern, task)).result) === "é".repeat(length)).toBe(true);
  expect((await modern.error(...used)).message).toContain("used already");
  expect(textOf(await modern.result(...unused))).toBe("paid");
  const stream = await older.get();
  await again.visit("/restock");
  expect(await stream.message()).toMatchObject({ params: { uri: STOCK } });
  await vi.waitFor(async () => expect((await ended.send("ping")).status).toBe(404), 10_000);
});

test("plain calls of both eras are answered while the object answers nothing", async () => {
  const worker = await start({ env: { STALLED: "1" } });
  for (const client of [await connect(worker), await connect(worker, HANDSHAKE)]) {
    expect((await client.result("tools/list")).tools).not.toEqual([]);
    expect(textOf(await client.result(...tool("work", { ms: 100 })))).toBe("é");
    await client.result(...tool("restock"));
  }
  expect(worker.stderr).toBe("");
});

test("a client that closes its connection gently is noticed at the next keep-alive", async () => {
  const worker = await start({ env: { LIMITS: JSON.stringify({ openCalls: 1, keepAliveMs: 100 }) } });
  const client = await connect(worker);
  const stream = await client.follow([STOCK]);
  expect((await client.send("tools/list")).status).toBe(503);
  stream.connection.socket.destroy();
  await vi.waitFor(async () => expect((await client.send("tools/list")).status).toBe(200), 20_000);
});

test("env reaches context and handlers and supplies auth, and the address is known", async () => {
  const KEY = "a-key-from-the-environment";
  const worker = await start({ env: { KEY, REGION: "north" } });
  expect((await (await connect(worker)).send(...tool("where"))).status).toBe(401);
  const client = await connect(worker, undefined, { subject: KEY });
  const seen = JSON.parse(textOf(await client.result(...tool("where"))));
  expect(seen).toEqual({ region: "north", context: "NORTH", remoteAddress: "127.0.0.1", canAsk: true });
});

test("a missing binding fails the first request, and names the remedy", async () => {
  const worker = await start({}, { ...CONFIG, durable_objects: undefined });
  expect((await (await connect(worker)).send("tools/list")).status).toBe(500);
  await worker.printed(/no Durable Object binding named MCP_STATE/);
});
