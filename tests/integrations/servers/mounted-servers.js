import { once } from "node:events";
import { createScenarioServer } from "@tripod-mcp/client-tests/scenario-server";
import { apiKeyVerifier } from "@tripod-mcp/core";
import { z } from "zod";
import { API_KEY, addWhoami } from "./whoami.js";

export function createOpenServer() {
  // No keep-alive comes, so a silent call's reply stays JSON.
  const server = createScenarioServer({ limits: { bodyBytes: 8192, jsonDepth: 16, keepAliveMs: 3_600_000 } });
  const input = z.object({ uri: z.string(), waits: z.boolean() });
  server.tool("watch", { description: "Update a resource at the start and on abort", input }, async (args, ctx) => {
    const aborted = once(ctx.signal, "abort").then(() => server.resourceUpdated(args.uri));
    server.resourceUpdated(args.uri);
    if (args.waits) await aborted;
    return "Done";
  });
  server.extend({
    id: "com.example/mirror",
    http: {
      needsToken: true,
      handler: async (request) =>
        new Response(await request.arrayBuffer().catch(String), { headers: { "x-url": request.url } }),
    },
  });
  return server;
}

export function createPrivateServer() {
  const auth = {
    resource: "https://mcp.example.com/api/v1/private",
    authorizationServers: ["https://login.example.com"],
    verify: apiKeyVerifier({ key: API_KEY, subject: "ada" }),
  };
  return addWhoami(createScenarioServer({ auth }));
}
