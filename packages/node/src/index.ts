export * from "@tripod-mcp/core";
export { type NodeHandler, toNodeHandler } from "./node-handler.ts";
export { serve } from "./serve.ts";
export { serveStdio } from "./serve-stdio.ts";
