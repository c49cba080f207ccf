import { setTimeout as sleep } from "node:timers/promises";
import { toolResult } from "@tripod-mcp/harness/adapter";
import { configuredServer, start } from "./plain/start.js";

const server = configuredServer({
  auth: {
    resource: "https://mcp.example.test/mcp",
    verify: (subject, { resource }) => ({ subject, scopes: [], audience: resource, expiresAt: Infinity }),
  },
  limits: { resultChars: 200 },
  // The entry is written after the reply has gone, so the host must keep the hook running.
  async onCall({ callId, name, auth, outcome }) {
    if (name === "entries") return;
    await sleep(5);
    await entries.update(auth.subject, (all = []) => ({ data: [...all, { callId, name, outcome }], ttlMs: 600_000 }));
  },
});
const entries = server.table("entries");

server.tool("entries", { resultChars: Infinity }, async (_args, { auth }) =>
  JSON.stringify((await entries.get(auth.subject)) ?? []),
);
server.tool("approve", { scopes: ["approve"] }, () => "approved");
server.tool("scan", { quota: { calls: 4, perMs: 600_000 } }, () => "scanned");
server.tool("pay", { task: { asksFirst: true }, quota: { calls: 1, perMs: 600_000 } }, async (_args, ctx) => {
  await ctx.confirm("Pay?");
  await ctx.startTask();
  return "paid";
});
server.tool("text", {}, () => "é".repeat(1000));
const output = { type: "object", properties: { rows: { type: "string" } } };
server.tool("rows", { output }, () => ({ rows: "é".repeat(1000) }));
server.tool("summary", { output }, () => toolResult({ rows: "é" }, { text: "1 row" }));

await start(server);
