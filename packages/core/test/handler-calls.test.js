import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { testClient } from "../dist/index.js";
import { clientOfTool, makeServer } from "./support.js";

describe("arguments that middleware set", () => {
  test.each([
    ["a handshake question", "2025-11-25", false],
    ["a modern question", "2026-07-28", false],
    ["a task's question", "2026-07-28", true],
  ])("hold after %s", async (_name, version, task) => {
    const server = makeServer();
    server.use((ctx, next) => {
      if (ctx.method === "tools/call") ctx.params.arguments.tenant = "mine";
      return next();
    });
    const tenants = [];
    const definition = { input: z.object({ tenant: z.string() }), task: task ? { pollIntervalMs: 10 } : undefined };
    server.tool("run", definition, async ({ tenant }, ctx) => {
      tenants.push(tenant);
      return `${await ctx.confirm("Delete?")}`;
    });
    const client = testClient(server, { version, answers: { confirm: true } });
    expect((await client.call("run", { tenant: "theirs" }, { task })).text).toBe("true");
    expect(tenants).toEqual(["mine", "mine"]);
  });
});

describe("null counts as absent", () => {
  const client = clientOfTool({}, async (_args, ctx) => `${await ctx.confirm("Sure?")}`);
  const send = (params) => client.request("tools/call", { name: "run", ...params });

  test.each([{ requestState: null }, { inputResponses: null }, { requestState: null, inputResponses: null }])(
    "in a first round with %j",
    async (params) => {
      expect(await send(params)).toMatchObject({ resultType: "input_required" });
    },
  );

  test("in the answers of a later round, which asks again", async () => {
    const { requestState, inputRequests } = await send();
    expect(await send({ requestState, inputResponses: null })).toMatchObject({ inputRequests });
  });
});

describe.each([
  ["ctx.progress", "message", (ctx, value) => ctx.progress(1, 2, value)],
  ["ctx.log", "logger", (ctx, value) => ctx.log("error", "data", value)],
])("%s", (method, part, send) => {
  test.each([[{ text: "a" }], [7], [null]])(`refuses %j as its ${part}`, async (value) => {
    const onError = vi.fn();
    const client = clientOfTool({}, (_args, ctx) => send(ctx, value) ?? "sent", { server: { onError } });
    await expect(client.call("run")).rejects.toMatchObject({ code: -32603 });
    expect(onError.mock.calls[0][0]).toMatchObject({ name: "TypeError", message: expect.stringContaining(method) });
    expect([...client.progress, ...client.logs]).toEqual([]);
  });
});
