// Deno has these modules, and its own types leave them to @types/node.
declare module "node:process" {
  const process: import("@tripod-mcp/core/adapter").StdioProcess;
  export default process;
}

declare module "node:console" {
  export const Console: new (stream: object) => object;
}
