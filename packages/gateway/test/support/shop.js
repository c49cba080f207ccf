import { once } from "node:events";
import { createServer, ProtocolError, serve, serveStdio } from "@tripod-mcp/node";
import * as z from "zod";

/** An upstream that counts what it does. Its arguments are a transport and the one revision that it speaks. */
const [transport, version] = process.argv.slice(2);
const server = createServer({ name: "shop", version: "1.0.0", versions: [version], log: "silent" });
const counts = {};
const count = (key) => {
  counts[key] = (counts[key] ?? 0) + 1;
};
const input = z.object({ id: z.string() });

server.tool("order", { input }, async ({ id }, ctx) => {
  await ctx.once("reserve", () => count(`reserved ${id}`));
  const { content } = await ctx.elicit("size", { message: `Size of ${id}?`, schema: z.object({ size: z.string() }) });
  if (!(await ctx.confirm(`Order ${id}?`))) return "Kept";
  ctx.progress(1, 1, `Charging ${id}`);
  count(`charged ${id}`);
  return `${id} in ${content.size}`;
});
server.tool("hang", { input }, async ({ id }, ctx) => {
  count(`began ${id}`);
  ctx.progress(1);
  await once(ctx.signal, "abort");
  count(`cancelled ${id}`);
  return "Cancelled";
});
server.tool("echo", { input: z.object({ text: z.string() }) }, ({ text }) => text);
server.tool("late", {}, async (_args, ctx) => String(await ctx.confirm("Go on?")));
server.tool("counts", { annotations: { readOnlyHint: true } }, () => JSON.stringify(counts));
server.tool("whoami", {}, (_args, ctx) =>
  JSON.stringify({ pid: process.pid, key: ctx.header("x-key") ?? process.env.KEY, token: ctx.header("authorization") }),
);
server.tool("crash", {}, async (_args, ctx) => {
  ctx.progress(1);
  await new Promise(() => setTimeout(() => process.exit(1), 20));
});
server.tool("refuse", {}, () => {
  throw new ProtocolError(-31999, "Out of stock", { left: 0 });
});
server.tool("mimic", {}, () => {
  throw new ProtocolError(-32603, "The stream ended with no response");
});
server.tool("region", { input: z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) }) }, (a) => a.region);
server.tool("touch", {}, () => server.resourceUpdated("shop://stock").then(() => "Touched"));
server.tool("grow", { input }, ({ id }) => {
  server.tool(id, {}, () => id);
  return "Grown";
});
server.resource("shop://stock", { name: "stock" }, () => "7");
server.resource("shop://{shelf}", { name: "shelf", complete: { shelf: ["top", "bottom"] } }, ({ shelf }) =>
  shelf === "none" ? undefined : `Shelf ${shelf}`,
);
server.prompt("advise", { input: z.object({ tone: z.enum(["calm", "brisk"]) }) }, async ({ tone }, ctx) =>
  (await ctx.confirm("Advise?")) ? `Be ${tone}` : "No advice",
);

if (transport === "stdio") await serveStdio(server);
else console.log(`Listening at ${(await serve(server, { port: Number(process.env.PORT) })).url} `);
