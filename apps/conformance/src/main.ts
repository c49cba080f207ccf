import process from "node:process";
import { conformanceServer } from "./server.ts";

const { serve } = await ("Bun" in globalThis
  ? import("@tripod-mcp/bun")
  : "Deno" in globalThis
    ? import("@tripod-mcp/deno")
    : import("@tripod-mcp/node"));

const { url } = await serve(conformanceServer(), { port: Number(process.env.PORT || 3000) });
console.log(`Listening at ${url}`);
