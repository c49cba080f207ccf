import { expect, test } from "vitest";
import { featureSuite } from "../../support/feature-suite.js";
import { ALL_VERSIONS, HANDSHAKE_VERSIONS } from "../../support/requests.js";
import { SCHEMA_DIR } from "../../support/schema-check.js";
import { running } from "../../support/steps.js";
import { unknownFields } from "../../support/unknown-fields.js";

const rule = featureSuite();

/** The revision that brought each field, from the specification's change logs. */
const SINCE = { title: "2025-06-18", _meta: "2025-06-18", icons: "2025-11-25" };

function expectFields(item, version, always, since = SINCE) {
  const gained = Object.keys(since).filter((field) => version >= since[field]);
  expect(Object.keys(item).sort()).toEqual([...always, ...gained].sort());
}

test.skipIf(!SCHEMA_DIR).for(ALL_VERSIONS)("the check for unknown fields finds them under %s", (version) => {
  const messages = (extra) => [
    { id: 1, result: { tools: [], ...extra } },
    { id: 1, result: { tools: [{ name: "a", inputSchema: { type: "object" }, ...extra }] } },
    { id: 1, result: { content: [{ type: "text", text: "a", ...extra }] } },
    { method: "notifications/progress", params: { progressToken: 1, progress: 1, ...extra } },
  ];
  const found = (extra) => messages(extra).map((message) => unknownFields(version, message).length > 0);
  expect(found({})).toEqual([false, false, false, false]);
  expect(found({ stray: 1 })).toEqual([true, true, true, true]);
});

rule("initialize gives only the revision's capabilities and server fields", HANDSHAKE_VERSIONS, async (client) => {
  const { capabilities, serverInfo } = client.initialized.json.result;
  expectFields(capabilities, client.version, ["tools", "prompts", "resources", "logging"], {
    completions: "2025-03-26",
  });
  expect(capabilities.resources).toEqual({ subscribe: true, listChanged: true });
  expectFields(serverInfo, client.version, ["name", "version"], {
    title: "2025-06-18",
    icons: "2025-11-25",
    description: "2025-11-25",
    websiteUrl: "2025-11-25",
  });
});

rule("a listed item has only the revision's fields", ALL_VERSIONS, async (client) => {
  const { version } = client;
  const listed = async (method, field, wanted) => {
    const result = await client.result(method);
    const modernOnly = ["ttlMs", "cacheScope", "resultType", "_meta"];
    expectFields(result, version, client.isModern ? [field, ...modernOnly] : [field], {});
    return result[field].find(({ name }) => name === wanted);
  };
  const named = ["name", "description"];
  expectFields(await listed("tools/list", "tools", "structured"), version, [...named, "inputSchema"], {
    ...SINCE,
    annotations: "2025-03-26",
    outputSchema: "2025-06-18",
  });
  expectFields(await listed("prompts/list", "prompts", "review"), version, [...named, "arguments"]);
  const template = await listed("resources/templates/list", "resourceTemplates", "note");
  expectFields(template, version, [...named, "uriTemplate", "mimeType"]);
  expectFields(await listed("resources/list", "resources", "second"), version, [...named, "uri", "mimeType"]);
  const { annotations } = await listed("resources/list", "resources", "readme");
  expectFields(annotations, version, ["audience", "priority"], { lastModified: "2025-06-18" });
});

rule("content that a revision lacks comes as text, from tools and prompts alike", ALL_VERSIONS, async (client) => {
  const { content } = await client.result("tools/call", { name: "blocks" });
  const audio = client.version >= "2025-03-26" ? "audio" : "text";
  const link = client.version >= "2025-06-18" ? "resource_link" : "text";
  expect(content.map(({ type }) => type)).toEqual(["text", "image", audio, link, "resource"]);
  expect(content[3].uri ?? content[3].text).toContain("docs://readme");
  expectFields(content[4].resource, client.version, ["uri", "text"], { _meta: SINCE._meta });
  const { messages } = await client.result("prompts/get", { name: "blocks" });
  expect(messages.map((message) => message.content)).toEqual(content);
});

rule("structured content is sent where the revision has it, and always as text", ALL_VERSIONS, async (client) => {
  const { content, structuredContent } = await client.result("tools/call", { name: "structured" });
  expect(content).toEqual([{ type: "text", text: '{"sum":3}' }]);
  expect(structuredContent).toEqual(client.version >= "2025-06-18" ? { sum: 3 } : undefined);
});

rule("progress has a message from 2025-03-26 on", ALL_VERSIONS, async (client) => {
  const { messages } = await client.send("tools/call", running([["progress", 1, 2, "half"]]));
  expectFields(messages[0].params, client.version, ["progressToken", "progress", "total"], { message: "2025-03-26" });
});

rule("a read has no cache hints for a handshake client", HANDSHAKE_VERSIONS, async (client) => {
  expect(Object.keys(await client.result("resources/read", { uri: "docs://folder" }))).toEqual(["contents"]);
});
