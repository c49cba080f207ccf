import { PGlite } from "@electric-sql/pglite";
import { serve } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import { createServer, jwtVerifier, toFetchHandler } from "@tripod-mcp/core";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { AUTH_PATH, authorizationServer } from "./authorization-server.ts";
import { dialectOf } from "./database.ts";
import { pages } from "./pages.ts";
import { readSettings } from "./settings.ts";

const METADATA_PATH = "/.well-known/oauth-authorization-server";

const settings = readSettings(process.env);
const { origin, PORT: port } = settings;
const resource = `${origin}/mcp`;
const issuer = origin + AUTH_PATH;

const database = await PGlite.create(settings.DATA_DIR);
const auth = await authorizationServer(settings, resource, dialectOf(database));

// The keys come from this same process, which may not be able to reach its public address.
const verifyJwt = jwtVerifier({ issuer, jwksUri: `http://127.0.0.1:${port}${AUTH_PATH}/jwks` });

const server = createServer({
  name: "sign-in",
  version: "1.0.0",
  auth: {
    resource,
    authorizationServers: [issuer],
    scopes: ["tools"],
    // A JWT stays valid after its user has pressed Deny, so the grant is looked up too.
    async verify(...given) {
      const caller = await verifyJwt(...given);
      if (!caller) return undefined;
      const issuedAt = new Date(Number(caller.claims?.iat) * 1000);
      return (await auth.isGranted(`${caller.subject}`, `${caller.clientId}`, issuedAt)) ? caller : undefined;
    },
  },
});
server.tool("whoami", { description: "Say who is signed in" }, (_args, ctx) => `${ctx.auth.claims?.email}`);
const tripod = toFetchHandler(server, { allowedHosts: [new URL(origin).host] });

const app = new Hono()
  .on("ALL", ["/mcp", "/.well-known/oauth-protected-resource/*"], (c) => tripod(c.req.raw))
  // Better Auth limits requests by this header alone, so the socket's address is added as the last hop.
  .use((c, next) => {
    c.req.raw.headers.append("x-forwarded-for", getConnInfo(c).remote.address ?? "");
    return next();
  })
  // Clients of 2025-03-26 look for the authorization server at the root of this origin.
  .get(METADATA_PATH, () => auth.handler(new Request(issuer + METADATA_PATH)))
  .on("ALL", [`${AUTH_PATH}/*`, "/.well-known/*"], bodyLimit({ maxSize: 65_536 }), (c) => auth.handler(c.req.raw))
  .route("/", pages(settings, auth));

serve({ fetch: app.fetch, port, hostname: "127.0.0.1" }, () => console.log(`Serving ${resource}`));

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, async () => {
    await tripod.close();
    await database.close();
    process.exit();
  });
}
