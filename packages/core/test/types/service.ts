import {
  createModule,
  createServer,
  defineTool,
  jwtVerifier,
  type Server,
  testClient,
  toolResult,
  type WithClaims,
} from "@tripod-mcp/core";
import { z } from "zod";

interface Claims {
  org: string;
  plan: "free" | "paid";
}

const info = { name: "types", version: "1.0.0" };
const resource = "https://mcp.example.com/mcp";
const verify = jwtVerifier<Claims>({ issuer: "https://auth.example.com" });

const server = createServer({
  ...info,
  auth: { resource, verify },
  context: ({ auth }) => ({ plan: auth.claims.plan }),
  tenant: ({ auth }) => auth.claims.org,
  onCall: ({ auth, tenant }) => [auth.claims.org.length, tenant?.length],
});
server satisfies Server;
testClient(server, { auth: { subject: "ada", claims: { org: "acme" } } });

server.use((ctx, next) => (ctx.tenant.length > 0 ? next() : {}));
server.around((ctx, run) => run({ db: ctx.tenant })).tool("a", {}, (_args, ctx) => ctx.locals.db + ctx.tenant.trim());
server.tool(
  "b",
  {
    output: z.object({ rows: z.int() }),
    visible: ({ tenant }) => tenant.startsWith("a"),
    quota: {
      calls: ({ context }) => (context.plan === "paid" ? 100 : 1),
      perMs: 1,
      key: ({ tenant }) => tenant.trim(),
    },
  },
  async (_args, ctx) => toolResult({ rows: await ctx.once("rows", ({ tenant }) => tenant.length) }, { text: "Rows" }),
);
server.prompt("c", {}, (_args, { tenant }) => tenant);
server.resource("x://d", { name: "d" }, (_variables, { tenant }) => tenant.trim());
server.provide({ tools: { list: ({ tenant }) => [defineTool(tenant, {}, (_args, ctx) => ctx.tenant)] } });
// @ts-expect-error: the plan is not a number.
server.tool("e", {}, (_args, { auth }) => auth.claims.plan.toFixed());

const needsTenant = createModule<unknown, WithClaims<Claims>, unknown, string>();
needsTenant.tool("f", {}, (_args, { tenant, auth }) => tenant.trim() + auth.claims.plan);
server.include(needsTenant);
server.include(createModule());

const sometimes = createServer({ ...info, auth: { resource, verify }, tenant: (ctx) => ctx.header("x-tenant") });
// @ts-expect-error: a request may have no tenant.
sometimes.tool("g", {}, (_args, { tenant }) => tenant.trim());
// @ts-expect-error: the module needs a tenant.
sometimes.include(needsTenant);
// @ts-expect-error: the server has no tenants.
createServer(info).tool("h", {}, (_args, { tenant }) => tenant.trim());

declare const isShared: boolean;
const switched = createServer({ ...info, tenant: isShared ? (ctx) => ctx.method : undefined });
// @ts-expect-error: the server may have no tenants.
switched.tool("m", {}, (_args, { tenant }) => tenant.trim());
const spread = createServer({ ...info, auth: { resource, verify }, ...(isShared ? { tenant: () => "acme" } : {}) });
// @ts-expect-error: the server may have no tenants.
spread.tool("n", {}, (_args, { tenant }) => tenant.trim());

const optional = createServer({ ...info, auth: { resource, verify, optional: true }, tenant: () => "acme" });
optional.tool("i", {}, (_args, { auth, tenant }) => auth?.claims.plan ?? tenant);
// @ts-expect-error: the caller may have no token.
optional.tool("j", {}, (_args, { auth }) => auth.claims.plan);

const own = createServer({
  ...info,
  auth: {
    resource,
    verify: async (subject, { refuse }) =>
      subject ? { subject, scopes: [], audience: resource, expiresAt: 1, claims: { seats: 3 } } : refuse("it is empty"),
  },
  tenant: ({ auth }) => auth.claims.seats.toFixed(),
});
own.tool("k", {}, (_args, { auth, tenant }) => `${auth.claims.seats + 1} ${auth.claims.other} ${tenant.trim()}`);

const untyped = createServer({ ...info, auth: { resource, verify: jwtVerifier({ issuer: resource }) } });
untyped.tool("l", {}, (_args, { auth }) => `${auth.claims?.org}`);

const drafts = server.table<{ text: string }>("drafts");
(await drafts.get("a"))?.text.trim();
// @ts-expect-error: a draft has a text.
await drafts.put("a", { data: {}, ttlMs: 1 });
