import { toFetchHandler } from "@tripod-mcp/harness/adapter";
import { Hono } from "hono";

export async function mountIn({ setup, open, secured, options, controlsFor }) {
  const handler = toFetchHandler(open, options);
  const securedHandler = toFetchHandler(secured);
  const securedRoute = (c) => securedHandler(c.req.raw);
  const app = new Hono();
  // Middleware that sets a header makes Hono build the response anew.
  app.use(async (c, next) => {
    await next();
    c.header("x-served-by", "hono");
  });
  app.all("/mcp/*", (c) => handler(c.req.raw));
  app.route("/api/v1", new Hono().all("/private", securedRoute));
  app.all("/.well-known/oauth-protected-resource/*", securedRoute);
  app.get("/control/:name", async (c) => c.json(await controlsFor(handler)[c.req.param("name")]()));

  const address = { port: 0, hostname: "127.0.0.1" };
  if (globalThis.Bun) return Bun.serve({ ...address, fetch: app.fetch, idleTimeout: 0 });
  if (globalThis.Deno) return Deno.serve({ ...address, onListen() {} }, app.fetch).addr;
  const { serve } = await import("@hono/node-server");
  const overrideGlobalObjects = setup !== "native";
  return new Promise((resolve) => serve({ ...address, fetch: app.fetch, overrideGlobalObjects }, resolve));
}
