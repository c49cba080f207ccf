import process from "node:process";
import { apiKeyVerifier, createServer, jwtVerifier, serve } from "@tripod-mcp/harness/adapter";
import * as v from "valibot";
import { z } from "zod";
import { configuredServer, start } from "./plain/start.js";
import { mirrored } from "./plain/tools.js";

const fresh = (options) => createServer({ name: "mistaken", version: "1", ...options });
const addTool = (definition, name = "tool", to = fresh()) => to.tool(name, definition, () => "");
const withInput = (shape) => addTool({ input: z.object(shape) });

const mistakes = {
  "a duplicate name": () => addTool({}, "commit", server),
  "an invalid name": () => addTool({}, "two words"),
  "no handler": () => fresh().tool("tool", () => ""),
  "a misspelt field": () => addTool({ inputSchema: z.object({}) }),
  "an unknown version": () => fresh({ versions: ["2025-01-01"] }),
  "no versions": () => fresh({ versions: [] }),
  "a limit of zero": () => fresh({ limits: { bodyBytes: 0 } }),
  "an input that is no object": () => addTool({ input: z.string() }),
  "a bare shape as input": () => addTool({ input: { text: z.string() } }),
  "a schema that cannot be listed": () => withInput({ when: z.date() }),
  "an unwrapped Valibot schema": () => addTool({ input: v.object({}) }),
  "an empty x-mcp-header": () => withInput({ a: mirrored(z.string(), "") }),
  "an x-mcp-header that is no token": () => withInput({ a: mirrored(z.string(), "My Region") }),
  "an x-mcp-header used twice": () => withInput({ a: mirrored(z.string(), "A"), b: mirrored(z.string(), "a") }),
  "an x-mcp-header on a number": () => withInput({ a: mirrored(z.number(), "A") }),
  "an x-mcp-header in an array": () => withInput({ a: z.array(mirrored(z.string(), "A")) }),
  "scopes without auth": () => addTool({ scopes: ["read"] }),
  "an API key that is not set": () => apiKeyVerifier({ key: undefined, subject: "ci" }),
  "a shared-secret algorithm": () => jwtVerifier({ issuer: "https://issuer.example.test", algorithms: ["HS256"] }),
  "a port in use": () => serve(fresh(), { port: running.port }),
  "a port out of range": () => serve(fresh(), { port: 70_000 }),
  "a path with no slash": () => serve(fresh(), { port: 0, path: "mcp" }),
  "a URL in allowedHosts": () => serve(fresh(), { port: 0, allowedHosts: ["https://mcp.example.test"] }),
};

const server = configuredServer();
server.tool("commit", { input: z.object({ mistake: z.enum(Object.keys(mistakes)) }) }, async ({ mistake }) => {
  const listeners = process.listenerCount("SIGTERM");
  try {
    await mistakes[mistake]();
    return "accepted";
  } catch (error) {
    return process.listenerCount("SIGTERM") === listeners ? error.message : "left a signal listener behind";
  }
});

const running = await start(server);
