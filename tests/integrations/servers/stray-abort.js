// An application that mounts a server and has one call abort a lookup. Then a rejection of its own goes unhandled.
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import process from "node:process";
import { createServer, toFetchHandler, toNodeHandler } from "@tripod-mcp/node";
import { modern } from "../../../apps/wire-suite/support/requests.js";
import { CAN_ANSWER } from "../../../apps/wire-suite/support/steps.js";

const { MOUNT, LISTENER, REPLACES_EMIT } = process.env;
const nextTurns = () => new Promise((resolve) => setTimeout(resolve, 20));
const { emit } = process;

if (LISTENER)
  process.on(LISTENER, ({ message }) => {
    console.log(`heard ${message}`);
    if (LISTENER === "unhandledRejection") process.exit(128);
  });

const server = createServer({ name: "mounted", version: "1.0.0" });
server.tool("pay", {}, async (_args, ctx) => {
  const lookup = new Promise((_, reject) => ctx.signal.addEventListener("abort", () => reject(ctx.signal.reason)));
  return (await ctx.confirm("Pay?")) ? lookup : "kept";
});

async function ask(send, url) {
  const { headers, body } = modern("tools/call", { name: "pay" }, { capabilities: CAN_ANSWER });
  const response = await send(new Request(url, { method: "POST", headers, body: JSON.stringify(body) }));
  if ((await response.json()).result.resultType !== "input_required") throw new Error("The tool did not ask");
  await nextTurns();
}

if (MOUNT === "toFetchHandler") {
  const handler = toFetchHandler(server);
  await ask(handler, "http://localhost/mcp");
  if (REPLACES_EMIT) {
    process.emit = (...args) => emit.apply(process, args);
    await ask(handler, "http://localhost/mcp");
  }
} else if (MOUNT === "toNodeHandler") {
  const listener = createHttpServer(toNodeHandler(server));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  await ask(fetch, `http://127.0.0.1:${listener.address().port}/mcp`);
}
console.log("alive");
// The message is joined, since a runtime that reports the error may also print this line.
setTimeout(() => {
  void Promise.reject(new Error(["the", "host's", "own"].join(" ")));
  nextTurns().then(() => console.log("survived") ?? process.exit());
});
