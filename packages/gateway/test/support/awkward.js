import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/** A handshake program with the fault that its first argument names. It adds its pid to the file in STARTS. */
const [fault] = process.argv.slice(2);
if (process.env.STARTS) appendFileSync(process.env.STARTS, `${process.pid}\n`);
if (fault === "launcher") spawn(process.execPath, [process.argv[1], "stubborn"], { stdio: "inherit" });
else await serve();

async function serve() {
  if (fault === "stubborn") process.on("SIGTERM", () => {}) && setInterval(() => {}, 1000);
  if (fault === "slow") await sleep(500);
  console.log("A banner");
  let isHung = false;
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    if (method === "server/discover" && fault === "exits") process.exit(1);
    isHung ||= method === "server/discover" && fault === "hangs";
    if (id === undefined || isHung || (method === "server/discover" && fault === "silent")) continue;
    const { size = 0, isIdLast } = params.arguments ?? {};
    const result = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} } },
      "tools/list": { tools: [{ name: "fill", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "x".repeat(size) }] },
    }[method];
    console.log(JSON.stringify(isIdLast ? { result, jsonrpc: "2.0", id } : { jsonrpc: "2.0", id, result }));
  }
}
