import { once } from "node:events";
import { toNodeHandler } from "@tripod-mcp/node";
import compression from "compression";
import express from "express";

const MIDDLEWARE = {
  bare: [],
  json: [express.json()],
  raw: [express.raw({ type: "*/*" })],
  compression: [express.urlencoded(), compression({ threshold: 0 })],
};

export async function mountIn({ setup, open, secured, options, controlsFor }) {
  const handler = toNodeHandler(open, options);
  const securedHandler = toNodeHandler(secured);
  const app = express();
  for (const middleware of MIDDLEWARE[setup]) app.use(middleware);
  app.all("/mcp", handler);
  app.use("/api/v1", express.Router().use("/private", securedHandler));
  app.use("/.well-known/oauth-protected-resource", securedHandler);
  app.get("/control/:name", async (request, response) =>
    response.json(await controlsFor(handler)[request.params.name]()),
  );

  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  return listener.address();
}
