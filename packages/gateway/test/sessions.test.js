import { createServer, serve } from "@tripod-mcp/node";
import { expect, onTestFinished, test } from "vitest";
import {
  AUTH,
  clientOf,
  ERAS,
  eventually,
  gateway,
  HANDSHAKE,
  json,
  loggedClientOf,
  MODERN,
  names,
  program,
} from "./support/index.js";
import { listen, startVersion1, startVersion2 } from "./support/official.js";
import { echo, listing, startScripted, tool } from "./support/scripted.js";

const as = (server, subject, more) => clientOf(server, { auth: { subject, ...more?.auth }, answers: more?.answers });
const cartOf = async (client) => (await client.call("show")).output.items;

test.for([
  [false, [["a"], ["b"]], 2],
  [true, Array(2).fill(["a", "b"]), 1],
])("with shared: %s, two callers who begin together have the carts %j", async ([shared, carts, count]) => {
  const { url, sessions } = await startVersion1();
  const server = gateway({ url, shared }, AUTH);
  const clients = [as(server, "ada"), as(server, "bob")];
  await Promise.all(clients.map((client, index) => client.call("add", { item: "ab"[index] })));
  expect(await Promise.all(clients.map(cartOf))).toEqual(carts);
  expect(sessions.size).toBe(count);
  await Promise.all(clients.map((client) => client.close()));
  expect(sessions.size).toBe(0);
});

test("an identity has a process of its own, and anonymous callers share one", async () => {
  const server = gateway(program("shop.js", "stdio", MODERN), { auth: { ...AUTH.auth, optional: true } });
  const clients = [as(server, "ada"), as(server, "ada"), clientOf(server), clientOf(server)];
  const [ada, adaAgain, one, other] = await Promise.all(clients.map(async (each) => (await json(each, "whoami")).pid));
  expect([adaAgain, other]).toEqual([ada, one]);
  expect(ada).not.toBe(one);
});

test("any number of callers share an upstream that has no sessions", async () => {
  const server = gateway([{ url: (await startVersion2()).url, callers: 1 }], AUTH);
  const added = await Promise.all(["a", "b", "c"].map((item) => as(server, item).call("add", { item })));
  expect(added.map((each) => each.text).toSorted()).toEqual(["1", "2", "3"]);
});

test("a listener hears the changes of its own session, and of no other", async () => {
  const upstream = await startScripted({
    initialize(_params, response) {
      response.setHeader("mcp-session-id", String(upstream.count("initialize")));
      return { protocolVersion: HANDSHAKE, capabilities: { tools: { listChanged: true } } };
    },
  });
  const server = gateway({ url: upstream.url }, AUTH);
  const heard = [];
  const work = async () => {
    await eventually(() => expect(upstream.streams).toHaveLength(2));
    upstream.streams[0].write('data: {"jsonrpc":"2.0","method":"notifications/tools/list_changed"}\n\n');
    await eventually(() => expect(heard.flat()).toEqual(["tools"]));
  };
  const both = withBoth(work);
  await Promise.all(
    ["ada", "bob"].map((subject) => as(server, subject).listen((changes) => heard.push(changes) && both())),
  );
  expect(heard.flat()).toEqual(["tools"]);
});

/** Gives a function that starts `work` when it has been called twice, and resolves when that is done. */
function withBoth(work) {
  const waiting = [];
  return () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) < 2) return;
      const done = work();
      for (const each of waiting) each(done);
    });
}

test("one subject cannot fill callers", async () => {
  const { url, gates } = await startVersion1();
  const server = gateway({ url, callers: 4 }, AUTH);
  const greedy = [1, 2, 3, 4].map((number) => as(server, "eve", { auth: { clientId: `client-${number}` } }));
  const waiting = [];
  for (const client of greedy.slice(0, 3)) {
    waiting.push(client.call("wait"));
    await eventually(() => expect(gates).toHaveLength(waiting.length));
  }
  await expect(greedy[3].call("show")).rejects.toThrow("(callers)");
  const ada = as(server, "ada");
  await ada.call("add", { item: "a" });
  for (const open of gates) open();
  await Promise.all(waiting);
  expect(await cartOf(greedy[3])).toEqual([]);
  expect(await cartOf(ada)).toEqual(["a"]);
});

test("callers take turns for a connection", async () => {
  const order = [];
  let open;
  const gate = new Promise((resolve) => {
    open = resolve;
  });
  const serveCall = (params) => order.push(params.arguments.who) && gate.then(() => echo(params));
  const { url } = await startScripted({ "tools/list": listing(tool("slow")), "tools/call": serveCall });
  const server = gateway({ url, connections: 1 }, AUTH);
  let begun = 0;
  server.around((_ctx, run) => ++begun && run());
  const [eve, ada] = [as(server, "eve"), as(server, "ada")];
  const calls = Array.from({ length: 20 }, () => eve.call("slow", { who: "eve" }));
  await eventually(() => expect(begun).toBe(20));
  calls.push(ada.call("slow", { who: "ada" }));
  await eventually(() => expect(begun).toBe(21));
  open();
  await Promise.all(calls);
  expect(order.indexOf("ada")).toBe(2);
});

test("a question on no call's stream reaches the same identity, and never another caller", async () => {
  const answers = { form: { word: "yes" } };
  for (const shared of [false, true]) {
    const { url, gates } = await startVersion1();
    const server = gateway({ url, shared }, AUTH);
    const [waiter, asker] = [as(server, "ada", { answers }), as(server, shared ? "bob" : "ada", { answers })];
    const waiting = waiter.call("wait");
    await eventually(() => expect(gates).toHaveLength(1));
    const outcome = await asker.call("ask_session", { item: "secret" }).catch((error) => ({ text: error.message }));
    expect(outcome.text).toContain(shared ? "no caller to put this question to" : "yes");
    gates[0]();
    expect((await waiting).text).toBe("Done");
    expect(waiter.questions).toEqual([]);
  }
});

test("a call is sent again on a new session if the upstream has forgotten the old one", async () => {
  const { url, sessions } = await startVersion1();
  const client = clientOf(gateway({ url }));
  await client.call("add", { item: "a" });
  sessions.clear();
  await Promise.all(["b", "c"].map((item) => client.call("add", { item })));
  expect(await cartOf(client)).toEqual(["b", "c"]);
  sessions.clear();
  expect(names(await client.list("tools"))).toContain("add");
  expect(sessions.size).toBe(1);
});

test("a 400 that is one call's own fault keeps the session, and the call is not sent again", async () => {
  const upstream = await startScripted({
    initialize: (_params, response) =>
      response.setHeader("mcp-session-id", "s") && { protocolVersion: HANDSHAKE, capabilities: { tools: {} } },
    "tools/list": listing(tool("bad")),
    "tools/call": (_params, response) => void response.writeHead(400).end("Bad"),
  });
  await expect(clientOf(gateway({ url: upstream.url })).call("bad")).rejects.toThrow(/HTTP 400$/);
  expect([upstream.count("initialize"), upstream.count("tools/call")]).toEqual([1, 1]);
});

test.for([500, 200, 405])(
  "an upstream that answers server/discover with a bare %i gets the handshake",
  async (status) => {
    const { url } = await startScripted({
      "server/discover": (_params, response) => void response.writeHead(status).end("<html>"),
      "tools/list": listing(tool("found")),
    });
    expect(names(await clientOf(gateway({ url })).list("tools"))).toEqual(["found"]);
  },
);

test.for(ERAS.flatMap((from) => ERAS.map((to) => [from, to])))(
  "an upstream that is redeployed from %s to %s, with its first prompt, is found anew",
  async ([from, to]) => {
    const deploy = (version) => {
      const server = createServer({ name: "behind", version: "1.0.0", versions: [version], log: "silent" });
      server.tool("version", {}, () => version);
      return server;
    };
    const first = await serve(deploy(from), { port: 0, signals: false });
    const client = clientOf(gateway({ url: first.url }));
    expect([(await client.call("version")).text, await client.list("prompts")]).toEqual([from, []]);
    await first.close();
    const redeployed = deploy(to);
    redeployed.prompt("greet", {}, () => "Hello");
    const second = await serve(redeployed, { port: first.port, signals: false });
    onTestFinished(() => second.close());
    expect([(await client.call("version")).text, names(await client.list("prompts"))]).toEqual([to, ["greet"]]);
  },
);

test("a gateway that stops refuses its open questions, and cancels their calls", async () => {
  const question = { jsonrpc: "2.0", id: "q", method: "elicitation/create" };
  const params = { message: "Sure?", requestedSchema: { type: "object", properties: {} } };
  const upstream = await startScripted({
    "tools/list": listing(tool("ask")),
    "tools/call": (_params, response) =>
      void response
        .writeHead(200, { "content-type": "text/event-stream" })
        .write(`data: ${JSON.stringify({ ...question, params })}\n\n`),
  });
  const client = clientOf(gateway({ url: upstream.url }), { answers: { confirm: true } });
  expect((await client.request("tools/call", { name: "ask" })).resultType).toBe("input_required");
  await client.close();
  expect(upstream.requests).toContainEqual(expect.objectContaining({ id: "q", error: expect.anything() }));
  expect(upstream.count("notifications/cancelled")).toBe(1);
});

test("a call whose stream ends early is resumed from its last event", async () => {
  const behind = createServer({ name: "behind", version: "1.0.0", versions: [HANDSHAKE], log: "silent" });
  behind.tool("poll", {}, async (_args, ctx) => {
    ctx.disconnect();
    await new Promise(setImmediate);
    return "Resumed";
  });
  const running = await serve(behind, { port: 0, signals: false });
  onTestFinished(() => running.close());
  expect((await clientOf(gateway({ url: running.url })).call("poll")).text).toBe("Resumed");
});

test("a redirect is followed within the origin alone", async () => {
  const elsewhere = await startScripted({});
  const url = await listen((request, response) =>
    response.writeHead(307, { location: request.url === "/mcp" ? "/moved" : elsewhere.url }).end(),
  );
  const { client, log } = loggedClientOf({ url, headers: { "x-key": "secret" } });
  await expect(client.list("tools")).rejects.toThrow("HTTP 307");
  expect(log()).toContain(elsewhere.url);
  expect(elsewhere.requests).toEqual([]);
});
