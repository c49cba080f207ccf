// One script runs against an upstream directly and through the gateway, and must see the same.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { serve } from "@tripod-mcp/node";
import { expect, onTestFinished, test } from "vitest";
import { EVERYTHING, gateway } from "./support/index.js";
import { startVersion1, startVersion2 } from "./support/official.js";

const call = (name, args) => (client) => client.callTool({ name, arguments: args });
const LISTS = [
  (client) => client.listTools(),
  (client) => client.listPrompts(),
  (client) => client.listResources(),
  (client) => client.listResourceTemplates(),
];
const SHOPPING = [
  ...LISTS,
  async (client) => (await Promise.all(["a", "b", "c"].map((item) => call("add", { item })(client)))).length,
  call("show", {}),
  call("fail", {}),
  call("add", { item: 7 }),
  (client) => client.readResource({ uri: "shop://terms" }),
  (client) => client.getPrompt({ name: "praise", arguments: { item: "tea" } }),
];
const ASKING = [
  (client) => Promise.all(["x", "y", "z"].map((item) => call("ask", { item })(client))),
  call("ask_session", { item: "w" }),
];
const TOUR = [
  call("echo", { message: "héllo 🌍" }),
  call("get-tiny-image", {}),
  call("get-resource-links", { count: 3 }),
  call("gzip-file-as-resource", { name: "a.gz", data: "data:text/plain,hello" }),
  (client) => client.readResource({ uri: "demo://resource/session/a.gz" }),
  (client) => client.listResources(),
  (client) => client.getPrompt({ name: "args-prompt", arguments: { city: "Oslo" } }),
  (client) =>
    client.complete({
      ref: { type: "ref/prompt", name: "completable-prompt" },
      argument: { name: "department", value: "" },
    }),
];

/** The gateway has its own name and cache hints, and runs no tasks. */
const OWN_FIELDS = ["io.modelcontextprotocol/serverInfo", "ttlMs", "cacheScope", "execution"];
const comparable = (key, value) =>
  OWN_FIELDS.includes(key) || (key === "_meta" && Object.keys(value ?? {}).every((each) => OWN_FIELDS.includes(each)))
    ? undefined
    : value;

async function transcriptOf(script, target, mode) {
  const options = { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode } };
  const client = new Client({ name: "script", version: "1.0.0" }, options);
  client.setRequestHandler("elicitation/create", ({ params }) => ({
    action: "accept",
    content: { word: `re ${params.message}` },
  }));
  await client.connect(
    target.url
      ? new StreamableHTTPClientTransport(new URL(target.url))
      : new StdioClientTransport({ ...target, stderr: "ignore" }),
  );
  const transcript = [];
  for (const step of script) transcript.push(await step(client));
  await client.close();
  return JSON.parse(JSON.stringify(transcript, comparable));
}

test.for([
  ["the 1.x SDK", "legacy", startVersion1, [...SHOPPING, ...ASKING]],
  ["the 1.x SDK", "auto", startVersion1, [...SHOPPING, ...ASKING]],
  ["the 2.x SDK", "legacy", startVersion2, SHOPPING],
  ["the 2.x SDK", "auto", startVersion2, SHOPPING],
  ["server-everything", "legacy", () => EVERYTHING, TOUR],
])("%s is the same through the gateway, to a client in %s mode", async ([, mode, start, script]) => {
  const direct = await transcriptOf(script, await start(), mode);
  const target = await start();
  const front = await serve(gateway(target.url ? { url: target.url } : target), { port: 0, signals: false });
  onTestFinished(() => front.close());
  expect(await transcriptOf(script, front, mode)).toEqual(direct);
});
