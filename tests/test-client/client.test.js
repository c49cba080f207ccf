import { memoryBackplane, PROTOCOL_VERSIONS, RequestError, ToolError, testClient } from "@tripod-mcp/core";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { AUTH, KEY, openShop } from "./fixtures/shop.js";

const ERAS = ["2026-07-28", "2025-11-25"];

function setUp(clientOptions, serverOptions) {
  const shop = openShop(serverOptions);
  return { ...shop, client: testClient(shop.server, clientOptions) };
}

describe.each(PROTOCOL_VERSIONS)("under %s", (version) => {
  test("a call gives its output and text, and its progress and logs are collected", async () => {
    const { client, add } = setUp({ version });
    expect(await client.call(add, { a: 2 })).toMatchObject({ output: { sum: 3 }, text: '{"sum":3}' });
    expect(client.progress).toEqual([{ progress: 1, total: 2 }]);
    expect(client.logs).toEqual([{ level: "debug", data: { a: 2, b: 1 } }]);
  });

  test("each kind of failure rejects in its own way", async () => {
    const { client } = setUp({ version });
    await expect(client.call("refuse")).rejects.toEqual(new ToolError("Out of stock"));
    expect(await client.request("tools/call", { name: "refuse" })).toMatchObject({ isError: true });
    const closed = await client.call("object").catch((error) => error);
    expect(closed).toBeInstanceOf(RequestError);
    expect(closed).toMatchObject({ code: 4711, data: { opens: 9 }, status: 200 });
    expect(closed).not.toHaveProperty("cause");
    await expect(client.call("crash")).rejects.toMatchObject({ code: -32603, cause: expect.any(RangeError) });
  });

  test("it lists every page, reads, gets prompts and completes", async () => {
    const { client, server } = setUp({ version }, { pageSize: 2 });
    const input = z.object({ stars: z.int(), tone: z.enum(["warm", "cold"]).optional() });
    const review = server.prompt("review", { input }, (args) => JSON.stringify(args));
    server.resource("about://shop", { name: "about" }, () => "Teapots");
    expect(await client.list("tools")).toHaveLength(7);
    expect(await client.list("prompts")).toMatchObject([{ name: "review" }]);
    expect(await client.list("resources")).toMatchObject([{ uri: "about://shop" }]);
    expect(await client.list("templates")).toMatchObject([{ uriTemplate: "stock://{item}" }]);
    expect((await client.read("stock://teapot")).text).toBe("3 left");
    await expect(client.read("stock://é")).rejects.toThrow("Resource not found");
    expect((await client.prompt(review, { stars: 5, tone: undefined })).text).toBe('{"stars":5}');
    expect(await client.complete(review, "tone", "w")).toEqual(["warm"]);
    expect(await client.complete("stock://{item}", "item", "tr")).toEqual(["tray"]);
  });

  test("it hears the changes that are made while it listens, and no others", async () => {
    const { client, server, add } = setUp({ version });
    expect(await client.listen(() => add.remove())).toEqual(["tools"]);
    expect(await client.listen(() => client.call("restock"), { uris: ["stock://teapot"] })).toEqual(["stock://teapot"]);
    expect(await client.listen(() => server.resourceUpdated("stock://teapot"))).toEqual([]);
  });

  test("a signal cancels the handler", async () => {
    const { client, aborted } = setUp({ version });
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort(new Error("Enough")) };
    await expect(client.call("wait", {}, options)).rejects.toThrow("Enough");
    expect(aborted).toEqual([version === "2026-07-28" ? "The client hung up" : "The client cancelled the request"]);
    await expect(client.call("wait", {}, options)).rejects.toThrow("Enough");
    expect(client.progress).toHaveLength(1);
  });
});

describe.each([...ERAS.map((version) => [version, false]), ["2026-07-28", true]])(
  "under %s, task: %s",
  (version, task) => {
    const order = (client, answers) => client.call("order", {}, { answers, task });

    test("questions are answered from the client's script and the call's", async () => {
      const { client } = setUp({ version, answers: { confirm: true, form: "decline" } });
      expect((await order(client, { form: { count: 2 } })).text).toBe("accept 2");
      expect(client.questions).toMatchObject([
        { kind: "confirm", message: "Order a teapot?" },
        { kind: "form", message: "How many?", schema: { required: ["count"] } },
      ]);
      expect((await order(client)).text).toBe("decline undefined");
      expect((await order(client, { confirm: async () => false })).text).toBe("no order");
    });

    test("URL, sampling and roots questions are answered together", async () => {
      const { client, server } = setUp({ version });
      const messages = [{ role: "user", content: { type: "text", text: "Name a tea" } }];
      server.tool("ask", { task: true }, async (_args, ctx) => {
        const [{ action }, { content }, [root]] = await Promise.all([
          ctx.elicit("pay", { message: "Pay here", url: "https://shop.example.com/pay" }),
          ctx.sample("tea", { messages, maxTokens: 5 }),
          ctx.roots(),
        ]);
        return [action, content.text, root.uri].join();
      });
      const answers = {
        url: "accept",
        sampling: ({ message }) => `${message}: Assam`,
        roots: [{ uri: "file:///tea" }],
      };
      expect((await client.call("ask", {}, { answers, task })).text).toBe("accept,Name a tea: Assam,file:///tea");
      expect(client.questions).toContainEqual({
        kind: "url",
        message: "Pay here",
        url: "https://shop.example.com/pay",
      });
    });

    test("a question with no answer fails with its text, and leaves no call open", async () => {
      const { client } = setUp({ version }, { limits: { openCalls: 3 } });
      for (let count = 0; count < 4; count++)
        await expect(order(client, { confirm: true })).rejects.toThrow('"How many?", and answers.form has no answer');
    });

    test("a form's wrong answer fails with the fault, unless the script mends it", async () => {
      const { client } = setUp({ version, answers: { confirm: true } });
      await expect(order(client, { form: { count: 0 } })).rejects.toThrow(/refused {"count":0}[\s\S]*count: Too small/);
      let count = 0;
      expect((await order(client, { form: () => ({ count: count++ }) })).text).toBe("accept 1");
    });
  },
);

describe.each(ERAS)("callers under %s", (version) => {
  function guarded(options) {
    const { client, server } = setUp({ version, ...options }, { auth: AUTH });
    server.tool("whoami", {}, (_args, ctx) => `${ctx.auth.subject} ${ctx.header("X-Till")}`);
    server.tool("refund", { scopes: ["write"] }, () => "refunded");
    return client;
  }

  test("auth needs no token, and scopes still count", async () => {
    const client = guarded({ auth: { subject: "bo" }, headers: { "X-Till": "1" } });
    expect((await client.call("whoami")).text).toBe("bo 1");
    expect((await client.call("whoami", {}, { headers: { "x-till": "2" } })).text).toBe("bo 2");
    await expect(client.call("refund")).rejects.toMatchObject({ status: 403 });
    expect((await guarded({ auth: { subject: "bo", scopes: ["admin"] } }).call("refund")).text).toBe("refunded");
  });

  test("a token goes to the server's verifier", async () => {
    expect((await guarded({ token: KEY }).call("whoami")).text).toBe("ada undefined");
    await expect(guarded({ token: "wrong" }).call("whoami")).rejects.toMatchObject({ status: 401 });
    await expect(guarded({}).listen(() => {})).rejects.toMatchObject({ status: 401 });
  });

  test("a verifier's exception is the cause", async () => {
    const cause = new Error("no keys");
    const { client } = setUp({ version, token: KEY }, { auth: { ...AUTH, verify: () => Promise.reject(cause) } });
    await expect(client.list("tools")).rejects.toMatchObject({ status: 503, cause });
  });

  test("a client without a capability cannot be asked", async () => {
    await expect(setUp({ version, capabilities: {} }).client.call("order")).rejects.toMatchObject({ code: -32021 });
  });

  test("logLevel holds back what is below it", async () => {
    const { client, add } = setUp({ version, logLevel: "info" });
    await client.call(add, { a: 1 });
    expect(client.logs).toEqual([]);
  });

  test("close aborts what is running, and turns later calls away", async () => {
    const { client, aborted } = setUp({ version });
    await expect(client.call("wait", {}, { onProgress: client.close })).rejects.toThrow("shut down");
    expect(aborted).toHaveLength(1);
    await expect(client.list("tools")).rejects.toMatchObject({ status: 503 });
  });

  test("a change on another replica can be waited for", async () => {
    const backplane = memoryBackplane();
    const { client } = setUp({ version }, { backplane });
    const work = (changes) => {
      openShop({ backplane }).server.listChanged("tools");
      return vi.waitUntil(() => changes.length, { interval: 1 });
    };
    expect(await client.listen(work)).toEqual(["tools"]);
  });
});

test("it mirrors arguments into headers, and the ladder judges them", async () => {
  const { client, server } = setUp();
  const input = z.object({ to: z.object({ city: z.string().meta({ "x-mcp-header": "City" }) }) });
  const ship = server.tool("ship", { input }, (_args, ctx) => ctx.header("mcp-param-city"));
  const args = { to: { city: "Łódź" } };
  expect((await client.call(ship, args)).text).toBe("=?base64?xYHDs2TFug==?=");
  for (const headers of [{ "Mcp-Param-City": "Oslo" }, { "Mcp-Method": undefined }])
    await expect(client.call(ship, args, { headers })).rejects.toMatchObject({ code: -32020, status: 400 });
});

test("it speaks the newest version that is served, and does not settle for another", async () => {
  const options = { versions: ["2025-06-18"] };
  expect(setUp({}, options).client.version).toBe("2025-06-18");
  await expect(setUp({ version: ERAS[0] }, options).client.list("tools")).rejects.toMatchObject({ code: -32022 });
  await expect(setUp({ version: ERAS[1] }, options).client.list("tools")).rejects.toThrow("it offered 2025-06-18");
});

test("it resumes a stream that the handler disconnects", async () => {
  const { client, server } = setUp({ version: "2025-11-25" });
  server.tool("slow", {}, async (_args, ctx) => {
    ctx.disconnect();
    return `${await ctx.confirm("Still there?")}`;
  });
  expect((await client.call("slow", {}, { answers: { confirm: true } })).text).toBe("true");
});

test("a task is followed to its end, and a tool that requires one gets it", async () => {
  const { client, server } = setUp();
  server.tool("brew", { task: "required" }, () => "brewed");
  expect((await client.call("brew")).text).toBe("brewed");
  const { taskId, status } = client.taskUpdates.at(-1);
  expect(status).toBe("completed");
  expect(await client.request("tasks/get", { taskId }, { task: true })).toMatchObject({ status });
  await expect(client.call("brew", {}, { task: false })).rejects.toMatchObject({ code: -32021 });
  await expect(client.call("crash", {}, { task: true })).rejects.toMatchObject({ cause: expect.any(RangeError) });
});

test("a signal cancels a task", async () => {
  const { client, aborted } = setUp();
  const controller = new AbortController();
  const outcome = client.call("wait", {}, { task: true, signal: controller.signal }).catch((error) => error.name);
  await vi.waitUntil(() => client.taskUpdates.length, { interval: 1 });
  controller.abort();
  expect(await outcome).toBe("AbortError");
  expect(aborted).toEqual(["The client cancelled the task"]);
});

test("a mistake in its options throws at once", () => {
  expect(() => setUp({ answers: { confirmation: true } })).toThrow(/testClient: answers.*confirmation/);
  expect(() => setUp({ auth: { subject: "bo" }, token: KEY })).toThrow("give auth or token, not both");
  expect(() => testClient({})).toThrow("Pass the server that createServer returned");
});

test("an older client's listener does not take a priming event for a change", async () => {
  const { client } = setUp({ version: "2025-06-18" });
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  try {
    expect(await client.listen(() => vi.advanceTimersByTime(1000), { uris: ["stock://teapot"] })).toEqual([]);
  } finally {
    vi.useRealTimers();
  }
});
