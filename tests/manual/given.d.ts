// What a fragment of the manual can use without importing it.
import type * as tripod from "@tripod-mcp/node";
import type * as zod from "zod";

declare global {
  const server: tripod.Server;
  const z: typeof zod.z;
  const createServer: typeof tripod.createServer;
  const jwtVerifier: typeof tripod.jwtVerifier;
  const serve: typeof tripod.serve;
  const serveStdio: typeof tripod.serveStdio;
  const ToolError: typeof tripod.ToolError;
}
