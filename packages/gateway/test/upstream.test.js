import { once } from "node:events";
import { createServer as createSocketServer } from "node:net";
import { upstream } from "@tripod-mcp/gateway";
import { freePort } from "@tripod-mcp/harness";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  AUTH,
  clientOf,
  ERAS,
  eventually,
  gateway,
  isRunning,
  json,
  MODERN,
  names,
  program,
  startShop,
} from "./support/index.js";

const SHOP = program("shop.js", "stdio", MODERN);

test.for([
  [{}, "a url, or a command"],
  [{ url: "localhost:3000" }, "expected a URL"],
  [{ url: "http://me:secret@localhost/mcp" }, "put credentials in headers"],
  [{ url: "http://localhost/mcp", command: "node" }, "command"],
  [{ command: "node", env: { KEY: undefined } }, "all strings"],
  [{ command: "node", prefix: "a b" }, "use letters"],
])("%o is refused at once", ([options, message]) => expect(() => upstream(options)).toThrow(message));

test("scopes that nothing grants stop the server from starting", () =>
  expect(clientOf(gateway({ ...SHOP, scopes: ["shop"] })).list("tools")).rejects.toThrow("Give createServer an auth"));

test("arguments, results and _meta pass with nothing filled in or stripped", async () => {
  const client = clientOf(gateway({ ...program("careless.js"), prefix: "c_" }));
  const params = { name: "c_odd_name", arguments: { extra: 1 }, _meta: { trace: "t" } };
  const { content, structuredContent, _meta } = await client.request("tools/call", params);
  expect(content).toEqual([{ type: "text", text: "Summary", annotations: { priority: 1 } }]);
  expect(structuredContent).toEqual({ extra: 1 });
  expect(_meta.seen).toBe("t");
});

test("an upstream's error is passed on whatever its wording", () =>
  expect(clientOf(gateway(SHOP)).call("mimic")).rejects.toMatchObject({
    code: -32603,
    message: expect.stringContaining("The stream ended with no response"),
  }));

test("filters hide, and scopes guard", async () => {
  const filter = ({ kind, name, annotations }) =>
    kind === "tool" ? annotations?.readOnlyHint : name !== "shop://stock";
  const server = gateway({ ...SHOP, prefix: "shop_", filter, scopes: ["shop"] }, AUTH);
  const client = clientOf(server, { auth: { subject: "ada", scopes: ["shop"] } });
  expect(names(await client.list("tools"))).toEqual(["shop_counts"]);
  expect(names(await client.list("prompts"))).toEqual(["shop_advise"]);
  await expect(client.call("shop_whoami")).rejects.toThrow("Unknown tool");
  await expect(client.read("shop://stock")).rejects.toThrow(/not found/i);
  await expect(client.read("shop://%73tock")).rejects.toThrow(/not found/i);
  expect((await client.read("shop://top")).text).toBe("Shelf top");
  await expect(clientOf(server, { auth: { subject: "bob" } }).call("shop_counts")).rejects.toMatchObject({
    status: 403,
  });
});

test("callers with credentials of their own share no process, list or change, and the processes end", async () => {
  const server = gateway({ ...SHOP, env: (ctx) => ({ KEY: ctx.auth.subject }), callers: 2 }, AUTH);
  const [ada, bob, eve] = ["ada", "bob", "eve"].map((subject) => clientOf(server, { auth: { subject } }));
  const seen = await Promise.all([json(ada, "whoami"), json(bob, "whoami")]);
  expect(seen.map(({ key }) => key)).toEqual(["ada", "bob"]);
  const uris = ["shop://stock"];
  const adaActs = async (changes) => {
    await ada.call("touch");
    await ada.call("grow", { id: "private" });
    await eventually(() => expect(changes).toEqual(["shop://stock", "tools"]));
    await expect(eve.call("whoami")).rejects.toThrow("in use by 2 callers");
  };
  expect(await bob.listen(() => ada.listen(adaActs, { uris }), { uris })).toEqual([]);
  expect(names(await bob.list("tools"))).not.toContain("private");
  await Promise.all([ada, bob, eve].map((client) => client.close()));
  expect(seen.map(({ pid }) => isRunning(pid))).toEqual([false, false]);
});

test("a process that dies fails its call, and is started again", async () => {
  const client = clientOf(gateway(SHOP));
  const { pid } = await json(client, "whoami");
  await expect(client.call("crash")).rejects.toThrow("may have taken effect");
  expect((await json(client, "whoami")).pid).not.toBe(pid);
});

test("upstreams that are missing or silent are named, and the others serve", async () => {
  const sockets = [];
  const silent = createSocketServer((socket) => sockets.push(socket)).listen(0, "127.0.0.1");
  await once(silent, "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    silent.close();
  });
  const lines = [];
  const upstreams = [
    { name: "missing", prefix: "missing_", command: "tripod-no-such-program" },
    { name: "silent", prefix: "silent_", url: `http://127.0.0.1:${silent.address().port}/mcp`, connectTimeoutMs: 100 },
    SHOP,
  ];
  const client = clientOf(gateway(upstreams, { log: (entry) => lines.push(entry.message) }));
  const { tools, _meta } = await client.request("tools/list");
  expect(names(tools)).toContain("order");
  expect(_meta["tripod/unavailable"].toSorted()).toEqual([
    'The upstream server "missing" is unavailable',
    'The upstream server "silent" gave no list within 100 ms (connectTimeoutMs)',
  ]);
  expect(lines.join()).toContain("ENOENT");
  expect(await json(client, "counts")).toEqual({});
  expect((await client.read("shop://stock")).text).toBe("7");
  await expect(client.call("missing_theirs")).rejects.toThrow('"missing" is unavailable');
});

test("a call never passes from an upstream that is down to another with the same tool", async () => {
  const port = await freePort();
  const lines = [];
  const staging = { name: "staging", url: `http://127.0.0.1:${port}/mcp` };
  const client = clientOf(gateway([staging, SHOP], { log: ({ message }) => lines.push(message) }));
  await expect(client.call("whoami")).rejects.toThrow(/held back.*"staging" is unavailable.*prefix/);

  const shop = await startShop(MODERN, port);
  onTestFinished(() => shop.stop());
  await eventually(async () => expect((await json(client, "whoami")).pid).toBe(shop.child.pid));
  await Promise.all([client.list("tools"), client.list("resources")]);
  expect(lines.join()).toContain('The tool "whoami" is given by two providers');

  await shop.stop();
  await expect(client.call("whoami")).rejects.toThrow('"staging" is unavailable');
  await expect(client.read("shop://stock")).rejects.toThrow('"staging" is unavailable');
});

describe.for(ERAS)("a %s upstream on HTTP", (era) => {
  test("is followed through a late start, a crash and a restart", async () => {
    const port = await freePort();
    const options = { url: `http://127.0.0.1:${port}/mcp`, name: "shop", headers: { "x-key": "k" } };
    const client = clientOf(gateway(options, AUTH), { auth: { subject: "ada" } });
    const start = async () => {
      const shop = await startShop(era, port);
      onTestFinished(() => shop.stop());
      return shop;
    };
    await expect(client.list("tools")).rejects.toThrow('"shop" is unavailable');
    let shop;
    await client.listen(async (changes) => {
      shop = await start();
      await eventually(() => expect(changes).toContain("tools"));
    });
    expect(await json(client, "whoami")).toEqual({ pid: shop.child.pid, key: "k" });

    const work = async (changes) => {
      await expect(client.call("crash")).rejects.toThrow(
        'The upstream server "shop" is unavailable. The call may have taken effect',
      );
      expect(names(await client.list("tools"))).toContain("order");
      await expect(client.call("counts")).rejects.toThrow(/"shop" is unavailable$/);
      await start();
      await eventually(() => expect(changes).toContain("shop://stock"));
    };
    await client.listen(work, { uris: ["shop://stock"] });
    expect(await json(client, "counts")).toEqual({});
  });
});

test("a call that takes too long is cancelled, and not sent again", async () => {
  const client = clientOf(gateway({ ...SHOP, timeoutMs: 1000 }));
  await expect(client.call("hang", { id: "a" })).rejects.toThrow("did not answer within 1000 ms (timeoutMs)");
  await eventually(async () => expect(await json(client, "counts")).toEqual({ "began a": 1, "cancelled a": 1 }));
});
