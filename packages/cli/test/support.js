import { once } from "node:events";
import { createServer } from "node:http";
import { startServer } from "@tripod-mcp/harness";
import { onTestFinished } from "vitest";

export const findings = (checks) => checks.filter(({ status }) => status === "warn" || status === "fail");
export const named = (checks, name) => checks.find((check) => check.name === name);

/** Starts a server's file for the length of a test, and resolves to its URL. */
export async function started(runtime, file, env) {
  const server = await startServer(runtime, file, { env });
  onTestFinished(() => server.stop());
  return server.url;
}

/** Serves a request listener on loopback for the length of a test, and resolves to the URL of its `/mcp`. */
export async function mock(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}/mcp`;
}
