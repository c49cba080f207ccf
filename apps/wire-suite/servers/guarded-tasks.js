import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "@tripod-mcp/harness/adapter";
import { configuredServer, start } from "./plain/start.js";

const server = configuredServer({});

server.use(async (ctx, next) => {
  if (ctx.method !== "tools/call") return next();
  // The wait lets the reply with the task's handle go out first.
  if (ctx.taskId !== undefined) await sleep(20);
  const isChecked = ctx.taskId !== undefined || ctx.header("x-check") === "twice";
  if (isChecked && ctx.remoteAddress !== "127.0.0.1") throw new ToolError("Not from this address");
  return next();
});

server.tool("where", { task: { asksFirst: true } }, async (_args, ctx) => {
  await ctx.progress(1);
  await sleep(20);
  await ctx.startTask();
  return `${ctx.remoteAddress} ${ctx.header("x-check")}`;
});

await start(server);
