import process from "node:process";
import { toFetchHandler } from "@tripod-mcp/harness/adapter";

/** Mounts a server in the runtime's own HTTP server, and prints its URL. SIGTERM closes the handler. */
export async function mount(server, options) {
  const address = { hostname: "127.0.0.1", port: 0 };
  const isNode = !globalThis.Bun && !globalThis.Deno;
  const handler = (isNode ? (await import("@tripod-mcp/node")).toNodeHandler : toFetchHandler)(server, options);
  process.once("SIGTERM", () => handler.close().then(() => console.log("closed.")));
  let port;
  if (globalThis.Bun) ({ port } = Bun.serve({ ...address, fetch: handler }));
  else if (globalThis.Deno) ({ port } = Deno.serve({ ...address, onListen() {} }, handler).addr);
  else {
    const listener = process.getBuiltinModule("node:http").createServer(handler);
    await new Promise((resolve) => listener.listen(0, address.hostname, resolve));
    ({ port } = listener.address());
  }
  console.log(`http://127.0.0.1:${port}/mcp`);
}
