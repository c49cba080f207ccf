const adapter = globalThis.Bun ? "@tripod-mcp/bun" : globalThis.Deno ? "@tripod-mcp/deno" : "@tripod-mcp/node";

export * from "@tripod-mcp/core";
export const { serve, serveStdio, toFetchHandler } = await import(adapter);
