import { ProtocolError, ToolError } from "@tripod-mcp/harness/adapter";
import { configuredServer, start } from "./plain/start.js";
import { addPlainTools } from "./plain/tools.js";

const seen = [];

/** The header `x-<place>` says how a hook misbehaves. */
function misbehave(request, place) {
  const how = request.header(`x-${place}`);
  if (how === "crash") throw new Error(`secret of ${place}`);
  if (how === "protocol-error") throw new ProtocolError(4001, `refused by ${place}`, { place });
  if (how === "tool-error") throw new ToolError(`refused by ${place}`);
  return how;
}

const server = configuredServer({
  async context(request) {
    seen.push(`context ${request.method}`);
    misbehave(request, "context");
    return { tenant: request.header("X-Tenant") };
  },
  onError(error, { reference, method }) {
    console.log(`onError ${reference} ${method} ${error.message}.`);
    if (error.message.includes("inner")) throw new Error("the logger is down");
  },
});

server.use(async (ctx, next) => {
  seen.push("outer in");
  const how = misbehave(ctx, "outer");
  if (how === "short-cut") return { content: [{ type: "text", text: "cached" }] };
  if (how === "forget") return undefined;
  if (how === "rescue") return next().catch((error) => ({ content: [{ type: "text", text: error.message }] }));
  const result = await next();
  seen.push("outer out");
  return how === "stamp" ? { ...result, _meta: { "example.test/tenant": ctx.context.tenant } } : result;
});

server.use(async (ctx, next) => {
  seen.push("inner in");
  misbehave(ctx, "inner");
  await next();
  seen.push("inner out");
});

addPlainTools(server);
server.tool("mark", {}, () => {
  seen.push("handler");
  return "marked";
});
server.tool("whoami", {}, (_args, { context, id, protocolVersion, transport, remoteAddress, header }) =>
  JSON.stringify({ context, id, protocolVersion, transport, remoteAddress, tags: header("x-tag"), odd: header("a b") }),
);
// What the hooks saw between the last call of this tool and this one.
server.tool("seen", {}, () => JSON.stringify(seen.splice(0).slice(2, -3)));

await start(server);
