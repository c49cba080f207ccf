// Deno has this global, and its own types leave it to @types/node.
declare const process: import("@tripod-mcp/core/adapter").StdioProcess;
