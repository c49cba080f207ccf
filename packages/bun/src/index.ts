export * from "@tripod-mcp/core";
export { toFetchHandler } from "./fetch-handler.ts";
export { serve } from "./serve.ts";
export { serveStdio } from "./serve-stdio.ts";
