// What the test servers get for an adapter on workerd: `serve` makes the Worker and the object that are exported.
import process from "node:process";
import { toDurableObject, toWorker } from "@tripod-mcp/workers";

export * from "@tripod-mcp/workers";
export let McpState;
let worker;

export function serveStdio() {
  throw new Error("Workers have no stdio");
}

export async function serve(server, { port, hostname, signals, idleTimeoutMs, ...options } = {}) {
  // As `serve` does on loopback.
  const made = toWorker(server, { allowedHosts: hostname === "0.0.0.0" ? undefined : [], ...options });
  worker ??= made;
  McpState ??= toDurableObject(server);
  return { url: `http://127.0.0.1:0${options.path ?? "/mcp"}`, port: 0 };
}

export default {
  fetch(request, env, ctx) {
    if (!request.url.endsWith("/harness/SIGUSR2")) return worker.fetch(request, env, ctx);
    process.emit("SIGUSR2");
    return new Response();
  },
};
