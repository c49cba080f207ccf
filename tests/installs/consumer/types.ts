import { createServer, type Running, serve, serveStdio, ToolError, toFetchHandler } from "@tripod-mcp/node";
import { z } from "zod";

/** Tells `any` from every other type, as assignment cannot. */
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

const server = createServer({ name: "invoices", version: "1.0.0", context: () => ({ tenant: "acme" }) });
const input = z.object({ id: z.string(), copies: z.number().default(1) });
const output = z.object({ voided: z.boolean() });

server.tool("void_invoice", { input, output }, async (args, ctx) => {
  true satisfies Same<typeof args.copies, number>;
  true satisfies Same<typeof ctx.context.tenant, string>;
  const voided = await ctx.confirm(`Void ${args.id}?`);
  true satisfies Same<typeof voided, boolean>;
  if (args.id === "") throw new ToolError("No such invoice");
  return { voided };
});

// @ts-expect-error The result does not fit `output`.
server.tool("wrong_result", { input, output }, () => ({ voided: "yes" }));

server.resource("invoice://all/{id}", { name: "invoice" }, ({ id }) => {
  true satisfies Same<typeof id, string>;
  return id;
});

// @ts-expect-error A port is a number.
await serve(server, { port: "3000" });

const running = await serve(server, { port: 3000 });
true satisfies Same<typeof running, Running>;
await serveStdio(server);

const response = await toFetchHandler(server)(new Request(running.url));
true satisfies Same<typeof response.status, number>;
