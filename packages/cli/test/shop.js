// A server with one of everything. RELEASE=2 changes it in a way of each severity, and ORDER=reverse changes nothing.
import { createServer } from "@tripod-mcp/core";
import { serve, serveStdio } from "@tripod-mcp/harness/adapter";
import * as z from "zod";
import { apps } from "../../ext-apps/dist/index.js";
import { events } from "../../ext-events/dist/index.js";

const { RELEASE, ORDER, VERSION, PORT } = process.env;
const isNext = RELEASE === "2";
const server = createServer({
  name: "shop",
  version: isNext ? "2.0.0" : "1.0.0",
  versions: VERSION && [VERSION],
  pageSize: 1,
});
const ui = apps();
const feed = events();
feed.define("sold", { description: "A sale", payload: z.object({ total: isNext ? z.number() : z.int() }) });
server.extend(ui);
server.extend(feed);

const cart = ui.view("ui://shop/cart", { html: `<!doctype html><title>Cart ${isNext}</title>` });
const input = z.object({ limit: z.int().max(isNext ? 50 : 100), ...(isNext && { sort: z.string().optional() }) });
const tools = [
  ["search", cart.link({ input, annotations: { readOnlyHint: !isNext } })],
  ["refresh", ui.appOnly({})],
  ["checkout", isNext ? ui.appOnly({}) : {}],
  [isNext ? "return" : "refund", {}],
];
for (const [name, definition] of ORDER ? tools.reverse() : tools) server.tool(name, definition, () => "Done");
server.prompt("pitch", { input: z.object({ tone: isNext ? z.string() : z.string().optional() }) }, () => "Sell it");
server.resource("shop://orders/{id}", { name: "order" }, () => "An order");

if (PORT) console.log((await serve(server, { port: Number(PORT) })).url);
else await serveStdio(server);
