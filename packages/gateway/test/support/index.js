import { fileURLToPath } from "node:url";
import { upstream } from "@tripod-mcp/gateway";
import { startServer } from "@tripod-mcp/harness";
import { createServer, testClient } from "@tripod-mcp/node";
import { onTestFinished, vi } from "vitest";

export const MODERN = "2026-07-28";
export const HANDSHAKE = "2025-11-25";
export const ERAS = [MODERN, HANDSHAKE];
export const SHOP = new URL("shop.js", import.meta.url);

export const program = (file, ...args) => ({
  command: process.execPath,
  args: [fileURLToPath(new URL(file, import.meta.url)), ...args],
});

export const EVERYTHING = program("../../node_modules/@modelcontextprotocol/server-everything/dist/index.js", "stdio");

export const startShop = (version, port = 0) =>
  startServer("node", SHOP, { args: ["http", version], env: { PORT: String(port) } });

export function gateway(upstreams, options) {
  const server = createServer({ name: "gateway", version: "1.0.0", log: "silent", ...options });
  for (const each of [upstreams].flat()) server.provide(upstream({ connectTimeoutMs: 30_000, ...each }));
  return server;
}

export function clientOf(server, options) {
  const client = testClient(server, options);
  onTestFinished(() => client.close());
  return client;
}

export const json = async (client, tool) => JSON.parse((await client.call(tool)).text);

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export const AUTH = { auth: { resource: "http://localhost/mcp", verify: () => undefined } };
export const names = (items) => items.map(({ name }) => name);
export const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });

/** Gives a client of a gateway, and the lines that the gateway logs. */
export function loggedClientOf(upstreams, serverOptions, clientOptions) {
  const lines = [];
  const server = gateway(upstreams, { log: ({ message }) => lines.push(message), ...serverOptions });
  return { server, client: clientOf(server, clientOptions), log: () => lines.join("\n") };
}
