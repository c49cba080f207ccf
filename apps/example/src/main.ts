import process from "node:process";
import { server } from "./notebook.ts";

// A real server imports its one adapter. This one runs on all three.
const { serve, serveStdio } = await ("Bun" in globalThis
  ? import("@tripod-mcp/bun")
  : "Deno" in globalThis
    ? import("@tripod-mcp/deno")
    : import("@tripod-mcp/node"));

if (process.argv.includes("--stdio")) await serveStdio(server);
else {
  const { url } = await serve(server, { port: Number(process.env.PORT || 3000) });
  const call = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "add_note", arguments: { title: "Hello" } },
  };
  console.log(`The notebook is at ${url}\nTry it:\n`);
  console.log(`curl ${url} -H 'Content-Type: application/json' -d '${JSON.stringify(call)}'`);
}
