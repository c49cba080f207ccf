import { once } from "node:events";
import { toNodeHandler } from "@tripod-mcp/node";
import compression from "compression";
import express from "express";
import onHeaders from "on-headers";

/** What older middleware does. This release of on-headers, which morgan 1.10.0 brings, misreads a flat header list. */
function meddle(request, response, next) {
  onHeaders(response, () => response.setHeader("x-served-by", "express"));
  request.setEncoding("utf8").pause();
  setImmediate(next);
}

const MIDDLEWARE = {
  bare: [],
  meddling: [meddle],
  json: [express.json()],
  raw: [express.raw({ type: "*/*" })],
  compression: [express.urlencoded(), compression({ threshold: 0 })],
};

export async function mountIn({ setup, open, secured, options, controlsFor }) {
  const handler = toNodeHandler(open, options);
  const securedHandler = toNodeHandler(secured);
  const app = express();
  for (const middleware of MIDDLEWARE[setup]) app.use(middleware);
  app.use("/mcp", handler);
  app.use("/api/v1", express.Router().use("/private", securedHandler));
  app.use("/.well-known/oauth-protected-resource", securedHandler);
  app.get("/control/:name", async (request, response) =>
    response.json(await controlsFor(handler)[request.params.name]()),
  );

  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  return listener.address();
}
