import { createServer, jwtVerifier, testClient } from "@tripod-mcp/core";

export async function use() {
  const server = createServer({ name: "bundled", version: "1.0.0" });
  const input = { type: "object", properties: { word: { type: "string" } }, required: ["word"] };
  server.tool("echo", { input }, ({ word }) => word);
  // Core loads jose here, and the validator below, on first use.
  await jwtVerifier({ issuer: "http://127.0.0.1" })("not a token", { resource: "http://127.0.0.1" });
  return (await testClient(server).call("echo", { word: "works" })).text;
}
