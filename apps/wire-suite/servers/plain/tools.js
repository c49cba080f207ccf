import process from "node:process";
import { z } from "zod";

export const mirrored = (schema, name) => schema.meta({ "x-mcp-header": name });

/** Tools that let a case decide when a call ends. A signal releases them, as it gets through where a call does not. */
export function addPlainTools(server) {
  const held = [];
  let releases = 0;
  process.on("SIGUSR2", () => {
    console.log(`release ${++releases}.`);
    for (const release of held.splice(0)) release();
  });

  server.tool("echo", { input: z.object({ text: z.string().default("echo") }) }, ({ text }) => text);
  server.tool("locate", { input: z.object({ region: mirrored(z.string(), "Region") }) }, ({ region }) => region);
  server.tool("ask", {}, async (_args, ctx) => `confirmed: ${await ctx.confirm("Go on?")}`);
  server.tool(
    "hold",
    { input: z.object({ key: z.string(), padding: z.int().default(0) }) },
    async ({ key, padding }, { signal, progress }) => {
      signal.addEventListener("abort", () => console.log(`aborted ${key}.`));
      progress(1);
      console.log(`holding ${key}.`);
      await new Promise((release) => held.push(release));
      server.listChanged("tools");
      return `${signal.aborted ? "aborted" : "released"} ${key}${"x".repeat(padding)}`;
    },
  );
}
