import { toNodeHandler } from "@tripod-mcp/node";
import fastify from "fastify";

const routeTo = (handler) => (request, reply) => {
  reply.hijack();
  handler(request.raw, reply.raw, request.body);
};

export async function mountIn({ setup, open, secured, options, controlsFor }) {
  const handler = toNodeHandler(open, options);
  const securedRoute = routeTo(toNodeHandler(secured));
  const app = fastify();
  if (setup === "unparsed") {
    app.removeAllContentTypeParsers();
    app.addContentTypeParser("*", (_request, _payload, done) => done(null));
  }
  app.all("/mcp", routeTo(handler));
  app.all("/mcp/*", { onRequest: routeTo(handler) }, routeTo(handler));
  app.register(async (api) => api.all("/private", securedRoute), { prefix: "/api/v1" });
  app.all("/.well-known/oauth-protected-resource/*", securedRoute);
  app.get("/control/:name", async (request) => controlsFor(handler)[request.params.name]());

  await app.listen({ port: 0, host: "127.0.0.1" });
  return app.server.address();
}
