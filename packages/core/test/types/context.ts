import {
  type AuthInfo,
  type Context,
  createServer,
  type LogLevel,
  type Result,
  type ServerLogLevel,
  testClient,
  toFetchHandler,
} from "@tripod-mcp/core";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const server = createServer({
  name: "types",
  version: "1.0.0",
  context: async (request) => ({ team: request.header("x-team") ?? "none" }),
});
type Team = { team: string };

server.use(async (ctx, next) => {
  expectTypeOf(ctx.context).toEqualTypeOf<Team>();
  expectTypeOf(await next()).toEqualTypeOf<Result>();
});
server.use((ctx, next) => (ctx.method === "ping" ? {} : next()));
// @ts-expect-error: a result is an object
server.use(() => "done");
// @ts-expect-error: only a handler can ask
server.use((ctx) => void ctx.confirm("Go on?"));

server.prompt("p", { visible: ({ context }) => context.team === "a" }, (_args, { context }) => context.team);
server.resource(
  "x://{id}",
  {
    name: "x",
    list: ({ context }) => [{ uri: "x://1", name: context.team }],
    complete: { id: (_typed, _others, { context }) => [context.team] },
  },
  (_variables, { context }) => context.team,
);
// @ts-expect-error: no such member
server.tool("wrong", {}, (_args, { context }) => context.user);
// @ts-expect-error: a promise would be truthy
server.tool("wrong", { visible: async () => false }, () => "");

server.tool("ask", {}, async (_args, ctx) => {
  expectTypeOf(ctx.context).toEqualTypeOf<Team>();
  expectTypeOf(ctx.auth).toEqualTypeOf<AuthInfo | undefined>();
  expectTypeOf(await ctx.confirm("Go on?")).toBeBoolean();
  expectTypeOf(await ctx.once("now", () => ({ at: new Date() }))).toEqualTypeOf<{ at: string }>();

  const form = await ctx.elicit("age", { message: "Age?", schema: z.object({ age: z.int().default(30) }) });
  if (form.action === "accept") expectTypeOf(form.content).toEqualTypeOf<{ age: number }>();
  // @ts-expect-error: the user may have declined
  form.content.age;

  const raw = await ctx.elicit("ok", {
    message: "OK?",
    schema: { type: "object", properties: { ok: { const: true } } },
  });
  expectTypeOf(raw.content).toEqualTypeOf<{ ok?: true } | undefined>();

  const visit = await ctx.elicit("pay", { message: "Pay", url: "https://example.com" });
  // @ts-expect-error: nothing comes back from a URL
  visit.content;
  // @ts-expect-error: a question needs a schema or a URL
  await ctx.elicit("what", { message: "What?" });
  return "";
});

testClient(server);
toFetchHandler(server);

createServer({ name: "plain", version: "1.0.0" }).use((ctx) => void expectTypeOf(ctx.context).toBeUnknown());
// @ts-expect-error: no such version
createServer({ name: "wrong", version: "1.0.0", versions: ["2025-01-01"] });

const auth = { resource: "https://mcp.example.com/mcp", verify: () => undefined };
createServer({ name: "library", version: "1.0.0", auth: { ...auth, optional: true } }).tool(
  "greet",
  {},
  (_args, ctx) => {
    expectTypeOf(ctx.auth).toEqualTypeOf<AuthInfo | undefined>();
    return "";
  },
);

const level: LogLevel = "info";
server.tool("log", {}, (_args, ctx) => {
  ctx.log(level, "Started");
  return "Logged";
});
expectTypeOf<LogLevel>().toEqualTypeOf<Parameters<Context["log"]>[0]>();
const quiet: ServerLogLevel = "silent";
createServer({ name: "types", version: "1.0.0", log: quiet });
// @ts-expect-error: the server's log has no such level
createServer({ name: "types", version: "1.0.0", log: level });
