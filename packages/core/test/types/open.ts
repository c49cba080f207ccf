import {
  type AuthInfo,
  type ContentBlock,
  type Context,
  createModule,
  createServer,
  definePrompt,
  defineResource,
  defineTool,
  type Middleware,
  type Schema,
  type Server,
  testClient,
  toFetchHandler,
  toolResult,
} from "@tripod-mcp/core";
import { expectTypeOf } from "vitest";
import { z } from "zod";

type Team = { team: string };
type Tx = { query(sql: string): Promise<void> };
declare const database: { transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T> };
declare const chart: ContentBlock;

const server = createServer({
  name: "types",
  version: "1.0.0",
  auth: { resource: "https://example.test/mcp", verify: () => undefined },
  context: ({ auth }) => ({ team: auth.subject }),
  tenant: ({ context }) => context.team,
});
const plain = createServer({ name: "plain", version: "1.0.0" });

// With `auth`, the caller needs no check.
server.tool("who", { visible: ({ auth }) => auth.subject !== "" }, (_args, ctx) => {
  expectTypeOf(ctx.auth).toEqualTypeOf<AuthInfo>();
  return ctx.auth.subject;
});
// @ts-expect-error: without `auth` there may be no caller
plain.tool("who", {}, (_args, ctx) => ctx.auth.subject);

// Middleware narrows by method.
server.use(async (ctx, next) => {
  if (ctx.method === "tools/call") expectTypeOf(ctx.params.name).toEqualTypeOf<string>();
  if (ctx.method === "resources/read") expectTypeOf(ctx.params.uri).toEqualTypeOf<string>();
  if (ctx.method === "example/search") return { found: [ctx.params.query] };
  if (ctx.method !== "tools/list") return next();
  const result = await next(ctx);
  return { ...result, tools: result.tools.filter(({ name }) => name.startsWith(ctx.auth.subject)) };
});

// `around` types `ctx.locals`.
const inTransaction = server.around((_ctx, run) => database.transaction((tx) => run({ tx })));
const timed = inTransaction.around((ctx, run) => {
  expectTypeOf(ctx.locals.tx).toEqualTypeOf<Tx>();
  if (ctx.item.kind === "tool") expectTypeOf(ctx.item.definition.timeoutMs).toEqualTypeOf<number | undefined>();
  return run({ startedAt: 1 });
});
timed.tool("write", {}, async (_args, ctx) => {
  expectTypeOf(ctx.locals.startedAt).toBeNumber();
  ctx.defer(() => ctx.locals.tx.query("RESET ALL"));
  return ctx.once("id", ({ locals }) => locals.tx.query("INSERT").then(() => "id"));
});
server.around(async (_ctx, run) => void (await run()));
// @ts-expect-error: only the server that `around` returned has the type
server.tool("wrong", {}, (_args, ctx) => String(ctx.locals.tx));

// A module says what it needs.
const billing = createModule({ scopes: ["billing"] });
billing.tool("refund", { input: z.object({ id: z.string() }) }, ({ id }) => id);
server.include(billing, { prefix: "billing_" });
plain.include(billing);
const teams = createModule<Team, AuthInfo>({ visible: ({ context }) => context.team !== "" });
server.include(teams);
// @ts-expect-error: this server has no such context
plain.include(teams);
// @ts-expect-error: nor has this module
billing.include(teams);
// @ts-expect-error: the context is another
server.include(createModule<{ user: number }>());
const writer = createModule<Team, AuthInfo, { tx: Tx }>();
inTransaction.include(writer);
// @ts-expect-error: nothing gives it a transaction
server.include(writer);
plain.include(createModule().around((_ctx, run) => run({ own: true })));
// @ts-expect-error: a server is not a module
plain.include({});

// A provider's definitions get the server's types.
const escalate = defineTool("escalate", { input: z.object({ level: z.int() }) }, ({ level }) => level.toFixed());
inTransaction.provide({
  tools: {
    list: (ctx) => [
      escalate,
      defineTool(ctx.context.team, { input: z.object({ id: z.string() }) }, ({ id }, { context, auth, locals }) => {
        expectTypeOf([id, context.team, auth.subject]).toEqualTypeOf<string[]>();
        expectTypeOf(locals.tx).toEqualTypeOf<Tx>();
        return id;
      }),
    ],
    get: async (name) => (name ? defineTool(name, {}, (_args, { context }) => context.team) : undefined),
  },
  prompts: { list: async () => ["a"].map((name) => definePrompt(name, {}, (_args, { context }) => context.team)) },
  resources: { list: () => [defineResource("x://{id}", { name: "x" }, ({ id }, { context }) => id + context.team)] },
});
const forTeams = defineTool("team", {}, (_args, ctx: Context<Team>) => ctx.context.team);
server.provide({ tools: { list: () => [forTeams] } });
// @ts-expect-error: this server has no such context
plain.provide({ tools: { list: () => [forTeams] } });
// @ts-expect-error: a tool is not a prompt
server.provide({ prompts: { list: () => [escalate] } });

// An extension's params come from `input`.
server.extend({
  id: "com.example/search",
  capability: { fuzzy: true },
  methods: {
    "example/search": {
      input: z.object({ query: z.string() }),
      handler: ({ query }, ctx) => {
        expectTypeOf(query).toEqualTypeOf<string>();
        expectTypeOf(ctx.context).toEqualTypeOf<Team>();
        return { found: [ctx.auth.subject] };
      },
    },
    "example/reset": { handler: () => {} },
  },
  listen: {
    jobIds: { input: z.object({ jobIds: z.array(z.string()) }), open: ({ jobIds }) => jobIds.map((id) => id.trim()) },
  },
});

const output = z.object({ total: z.number() });
server.tool("total", { output }, () => toolResult({ total: 3 }, { content: [chart], _meta: { a: 1 } }));
server.tool("state", { output: z.object({ state: z.enum(["on", "off"]) }) }, async () => toolResult({ state: "on" }));
// @ts-expect-error: not the output's type
server.tool("wrong", { output }, () => toolResult({ total: "3" }));

// Types with the context alone take any server.
const audit: Middleware<Team> = (ctx, next) => (ctx.auth?.subject === ctx.context.team ? next() : {});
const teamOf = (ctx: Context<Team>): string => ctx.context.team;
const register = (target: Server<Team>): void => void target.tool("team", {}, (_args, ctx) => teamOf(ctx));
timed.use(audit);
timed.tool("team", {}, (_args, ctx) => teamOf(ctx));
register(server);
register(timed);
testClient(timed);
toFetchHandler(timed);

// The check for bare shapes passes schemas of which little is known.
export function generic<S extends z.ZodObject, T extends Schema>(zod: S, any: T, raw: Record<string, unknown>): void {
  plain.tool("zod", { input: zod }, () => "");
  plain.tool("any", { input: any }, () => "");
  plain.tool("raw", { input: raw }, () => "");
  plain.tool("parsed", { input: JSON.parse("{}") }, () => "");
  plain.tool("copied", { input: { ...Object.fromEntries([["type", JSON.parse("{}")]]) } }, () => "");
}

server.extend({
  id: "com.example/private",
  http: {
    needsToken: true,
    visible: ({ context }) => context.team !== "",
    handler: (_request, { auth, context }) => new Response(auth.subject + context.team),
  },
});
server.extend({
  id: "com.example/public",
  http: {
    needsToken: false,
    // @ts-expect-error A public handler has no caller to know of.
    handler: (_request, ctx) => new Response(ctx.auth.subject),
  },
});
