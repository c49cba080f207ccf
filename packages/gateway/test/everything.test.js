import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { testClient } from "@tripod-mcp/node";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { clientOf, ERAS, EVERYTHING, gateway } from "./support/index.js";

const capabilities = { elicitation: { form: {}, url: {} }, sampling: { tools: {}, context: {} } };
const server = gateway(EVERYTHING);
const keeper = testClient(server);
const direct = new Client({ name: "direct", version: "1.0.0" }, { capabilities });

beforeAll(() =>
  Promise.all([keeper.list("tools"), direct.connect(new StdioClientTransport({ ...EVERYTHING, stderr: "ignore" }))]),
);
afterAll(() => Promise.all([keeper.close(), direct.close()]));

describe.for(ERAS)("server-everything, to a %s caller", (version) => {
  test("lists what it lists itself", async () => {
    const client = clientOf(server, { version });
    const tools = (await direct.listTools()).tools.map(({ execution: _execution, ...tool }) => tool);
    expect(await client.list("tools")).toEqual(tools);
    expect(await client.list("resources")).toEqual((await direct.listResources()).resources);
    expect(await client.list("templates")).toEqual((await direct.listResourceTemplates()).resourceTemplates);
    expect(await client.list("prompts")).toMatchObject((await direct.listPrompts()).prompts);
  });

  test.for([
    ["get-tiny-image", {}],
    ["get-structured-content", { location: "Chicago" }],
    ["get-annotated-message", { messageType: "error", includeImage: true }],
    ["get-resource-links", { count: 2 }],
    ["get-sum", { a: "one" }],
  ])("gives the result of %s whole", async ([name, args]) => {
    const result = await clientOf(server, { version }).request("tools/call", { name, arguments: args });
    expect(result).toMatchObject(await direct.callTool({ name, arguments: args }));
  });

  test("asks, samples and reports progress", async () => {
    const client = clientOf(server, { version, answers: { form: { name: "Ada" }, sampling: "Forty-two" } });
    expect((await client.call("trigger-elicitation-request")).text).toContain("Ada");
    expect((await client.call("trigger-sampling-request", { prompt: "?" })).text).toContain("Forty-two");
    await client.call("trigger-long-running-operation", { duration: 0.05, steps: 2 });
    expect(client.progress.map(({ progress }) => progress)).toEqual([1, 2]);
  });

  test("reads, completes and follows a resource", async () => {
    const client = clientOf(server, { version });
    const uri = "demo://resource/dynamic/text/1";
    expect((await client.read(uri)).text).toContain("Resource 1");
    expect(await client.complete("completable-prompt", "department", "E")).toEqual(["Engineering"]);
    const work = async (changes) => {
      await client.call("toggle-subscriber-updates");
      await vi.waitFor(() => expect(changes).toContain(uri), { timeout: 20_000 });
      await client.call("toggle-subscriber-updates");
    };
    await client.listen(work, { uris: [uri] });
  });
});

test("portableSchemas mends what the log says that clients refuse", async () => {
  const lines = [];
  const client = clientOf(
    gateway({ ...EVERYTHING, portableSchemas: true }, { log: ({ message }) => lines.push(message) }),
  );
  const { inputSchema } = (await client.list("tools")).find(({ name }) => name === "get-sum");
  expect(Object.keys(inputSchema).toSorted()).toEqual(["properties", "required", "type"]);
  expect((await client.call("get-sum", { a: 1, b: 2 })).text).toContain("3");
  expect(lines.filter((line) => line.includes("refuse"))).toEqual([]);
  expect((await client.call("get-structured-content", { location: "Chicago" })).output).toHaveProperty("humidity");
});
