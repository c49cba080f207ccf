import { setTimeout as delay } from "node:timers/promises";
import { ProtocolError, ToolError } from "@tripod-mcp/harness/adapter";
import { z } from "zod";
import { configuredServer, start } from "./plain/start.js";
import { addPlainTools, mirrored } from "./plain/tools.js";

const icons = [{ src: "https://example.test/icon.png" }];
const server = configuredServer({ title: "Wire", description: "A server", icons, instructions: "Call echo" });
const text = z.object({ text: z.string() });
const anything = z.object({ value: z.unknown().optional() });
addPlainTools(server);

const described = { title: "Described", description: "Has every field", icons, _meta: { "example.test/a": 1 } };
server.tool("described", { ...described, annotations: { readOnlyHint: true }, output: text }, () => ({ text: "a" }));
server.tool("count", { output: z.array(z.int()) }, () => [1, 2]);
server.tool("give", { input: anything }, ({ value }) => value);
server.tool("bytes", {}, () => ({
  content: [{ type: "image", mimeType: "image/png", data: new Uint8Array([9, 0, 255, 254, 9]).subarray(1, 4) }],
}));

const routing = z.object({
  text: mirrored(z.string(), "Text").optional(),
  count: mirrored(z.int(), "Count").optional(),
  flag: mirrored(z.boolean(), "Flag").optional(),
  tier: mirrored(z.enum(["free", "paid"]), "Tier").default("free"),
  place: z.object({ zone: mirrored(z.string(), "Zone") }).optional(),
});
server.tool("route", { input: routing }, () => "routed");

const thrown = {
  tool: (message) => new ToolError(message),
  protocol: (message) => new ProtocolError(4001, message, { retry: false }),
  error: (message) => new Error(message, { cause: new RangeError("the root cause") }),
  string: (message) => message,
  object: (message) => ({ code: -32602, message }),
  abort: (message) => new DOMException(message, "AbortError"),
  nothing: () => undefined,
};
const failure = text.extend({ kind: z.enum(Object.keys(thrown)) });
server.tool("throw", { input: failure }, ({ kind, text }) => {
  throw thrown[kind](text);
});
server.tool("reject", { input: failure, output: text }, async ({ kind, text }, ctx) => {
  ctx.progress(1);
  await delay(1);
  throw thrown[kind](text);
});

server.tool("overrun", { input: text, timeoutMs: 30 }, async ({ text }, { signal }) => {
  signal.addEventListener("abort", () => console.log(`aborted ${text}.`));
  await new Promise(() => {});
});
server.tool("punctual", { timeoutMs: 600_000 }, async () => "in time");

const signals = [];
server.tool("keep-signal", {}, async (_args, ctx) => {
  signals.push(ctx.signal);
  ctx.progress(1);
  await delay(1);
  return "kept";
});
server.tool("kept-signals", {}, () => JSON.stringify(signals.splice(0).map(({ aborted }) => aborted)));

for (let index = 0; index < 300; index++) server.tool(`filler-${index}`, {}, () => `${index}`);

await start(server);
