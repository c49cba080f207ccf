import { expect } from "vitest";
import { request } from "../../support/calls.js";
import { expectRefusal, resultOf } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { ALL_VERSIONS, HANDSHAKE_VERSIONS, handshake, initialize, MODERN, modern } from "../../support/requests.js";

const wireCase = suiteWith("tools.js");
const CAPABILITIES = { tools: { listChanged: true }, logging: {} };

/** The fields that a version has, of those given with the version that brought each. */
const fieldsIn = (version, since) => Object.keys(since).filter((field) => since[field] <= version);
const toolsOf = async (wire, version) => resultOf(await wire.send(request(version, "tools/list"))).tools;

wireCase("server/discover gives versions, identity, and only the capabilities that are there", async (wire) => {
  expect(resultOf(await wire.send(modern("server/discover")))).toEqual({
    resultType: "complete",
    supportedVersions: ALL_VERSIONS,
    capabilities: CAPABILITIES,
    instructions: "Call echo",
    ttlMs: 0,
    cacheScope: "private",
    _meta: { "io.modelcontextprotocol/serverInfo": expect.objectContaining({ name: "wire", title: "Wire" }) },
  });
});

for (const version of HANDSHAKE_VERSIONS) {
  wireCase(`${version}: initialize gives a session, and the fields that the version has`, async (wire) => {
    const reply = await wire.send(initialize(version));
    const { serverInfo, ...rest } = resultOf(reply);
    expect(rest).toEqual({ protocolVersion: version, capabilities: CAPABILITIES, instructions: "Call echo" });
    const since = { description: "2025-11-25", icons: "2025-11-25", name: "", title: "2025-06-18", version: "" };
    expect(Object.keys(serverInfo).sort()).toEqual(fieldsIn(version, since));
    expect(reply.headers["mcp-session-id"]).toMatch(/^[!-~]+$/);
  });

  wireCase(`${version}: ping gets an empty result`, async (wire) => {
    expect(resultOf(await wire.send(handshake("ping", undefined, { version })))).toEqual({});
  });
}

wireCase("an initialize with no version is refused, and gets no session", async (wire) => {
  const reply = await wire.send(handshake("initialize", { capabilities: {} }));
  expectRefusal(reply, 200, { code: -32602, naming: "protocolVersion" });
  expect(reply.headers).not.toHaveProperty("mcp-session-id");
});

for (const version of ALL_VERSIONS) {
  wireCase(`${version}: 300 tools come on one page, in the order they were added`, async (wire) => {
    const { tools, ...rest } = resultOf(await wire.send(request(version, "tools/list")));
    expect(tools.slice(-300).map(({ name }) => name)).toEqual(Array.from({ length: 300 }, (_, n) => `filler-${n}`));
    expect(Object.keys(rest).sort()).toEqual(version === MODERN ? ["_meta", "cacheScope", "resultType", "ttlMs"] : []);
  });

  wireCase(`${version}: a tool is listed with the fields that the version has`, async (wire) => {
    const tools = await toolsOf(wire, version);
    const fieldsOf = (wanted) => Object.keys(tools.find(({ name }) => name === wanted)).sort();
    expect(fieldsOf("described")).toEqual(
      fieldsIn(version, {
        _meta: "2025-06-18",
        annotations: "2025-03-26",
        description: "",
        icons: "2025-11-25",
        inputSchema: "",
        name: "",
        outputSchema: "2025-06-18",
        title: "2025-06-18",
      }),
    );
    expect(fieldsOf("count")).toEqual(fieldsIn(version, { inputSchema: "", name: "", outputSchema: MODERN }));
  });
}

wireCase("a tool with no input lists an object schema, and x-mcp-header marks are listed", async (wire) => {
  const schemas = Object.fromEntries((await toolsOf(wire, MODERN)).map((tool) => [tool.name, tool.inputSchema]));
  expect(schemas.count).toMatchObject({ type: "object", properties: {} });
  expect(schemas.locate.properties.region).toEqual({ type: "string", "x-mcp-header": "Region" });
});
