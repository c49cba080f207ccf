import { ToolError } from "@tripod-mcp/harness/adapter";
import { Hono } from "hono";
import { setCookie } from "hono/cookie";
import { cors } from "hono/cors";
import { stream } from "hono/streaming";
import { mount } from "./plain/mount.js";
import { configuredServer, settings, start } from "./plain/start.js";
import { addPlainTools } from "./plain/tools.js";

const RESOURCE = "https://routes.test/mcp";
const verify = (subject) => ({ subject, scopes: [], audience: RESOURCE, expiresAt: Infinity });
const server = configuredServer({
  auth: { resource: RESOURCE, verify, authorizationServers: ["https://login.test"] },
  limits: { rateKey: ({ auth }) => auth.subject },
});
addPlainTools(server);
server.extend({ id: "com.example/own", http: { needsToken: true, handler: () => new Response("extension") } });

const app = new Hono();
app.use("/api/*", cors({ origin: "https://shop.example", allowMethods: ["PUT"] }));
app.post("/echo", (c) => c.body(c.req.raw.body));
app.post("/form", async (c) => {
  const { note, receipt } = await c.req.parseBody();
  return c.json({ note, name: receipt.name, size: receipt.size });
});
app.post("/upload", async (c) => {
  console.log(`${c.req.query("key")} has begun.`);
  return c.text(await c.req.text());
});
app.get("/callback", (c) => {
  setCookie(c, "session", "a", { expires: new Date(0) });
  setCookie(c, "state", "b");
  return c.redirect("/welcome");
});
app.get("/wait", async (c) => {
  console.log(`${c.req.query("key")} is waiting.`);
  await new Promise((resolve) => c.req.raw.signal.addEventListener("abort", resolve));
  console.log(`${c.req.query("key")} was aborted.`);
  return c.text("Too late");
});
app.get("/feed", (c) =>
  stream(c, async (body) => {
    await body.write("first");
    await new Promise((resolve) => body.onAbort(resolve));
    console.log(`${c.req.query("key")} was cancelled.`);
  }),
);
app.get("/host", (c) => {
  if (!("SETTINGS" in c.env)) return c.json(c.env);
  c.executionCtx.waitUntil(scheduler.wait(1).then(() => console.log("waitUntil has run.")));
  return c.json({ settings: c.env.SETTINGS, redirect: c.req.raw.redirect, cf: c.req.raw.cf });
});
app.get("/proxy", (c) => fetch(c.req.query("url")));
app.get("/throw", (c) => {
  throw new (c.req.query("as") === "ToolError" ? ToolError : Error)(`The password of ${c.req.query("as")} is hunter2`);
});
app.all("*", (c) => c.json({ method: c.req.method, url: c.req.url, authorization: c.req.header("authorization") }));
// Hono would answer an exception itself.
app.onError((error) => {
  throw error;
});

if (settings.mounted) await mount(server, { healthPath: "/health" });
else await start(server, { fallback: app.fetch, healthPath: "/health", ssePath: "/sse" });
