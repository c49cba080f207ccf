import process from "node:process";
import { createServer, serve } from "@tripod-mcp/harness/adapter";

/** What a case adds to the options of `createServer` and `serve`. */
export const settings = JSON.parse(process.env.SETTINGS ?? "{}");

export function configuredServer({ limits, auth, ...options } = {}) {
  return createServer({
    name: "wire",
    version: "1.0.0",
    ...options,
    ...settings.server,
    limits: { ...limits, ...settings.limits },
    auth: auth && { ...auth, ...settings.auth },
  });
}

export async function start(server, options) {
  const running = await serve(server, { port: Number(process.env.PORT), ...options, ...settings.serve });
  console.log(running.url);
  return running;
}
