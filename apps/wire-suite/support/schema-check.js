import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

/** A folder of `<revision>/schema.json`, as the specification's repository has under `schema/`. */
export const SCHEMA_DIR = process.env.MCP_SCHEMA_DIR;

const RESULTS = {
  "server/discover": "DiscoverResult",
  initialize: "InitializeResult",
  "tools/list": "ListToolsResult",
  "tools/call": "CallToolResult",
  "prompts/list": "ListPromptsResult",
  "prompts/get": "GetPromptResult",
  "resources/list": "ListResourcesResult",
  "resources/templates/list": "ListResourceTemplatesResult",
  "resources/read": "ReadResourceResult",
  "completion/complete": "CompleteResult",
  "subscriptions/listen": "SubscriptionsListenResult",
};
const loaded = new Map();

function load(version) {
  const schema = JSON.parse(readFileSync(join(SCHEMA_DIR, version, "schema.json"), "utf8"));
  const ajv = addFormats(new (schema.$defs ? Ajv2020 : Ajv)({ strict: false })).addSchema(schema, "mcp");
  return (name) => ajv.getSchema(`mcp#/${schema.$defs ? "$defs" : "definitions"}/${name}`);
}

function definitionsFor(message, method) {
  if (message.error) return [["JSONRPCMessage", { ...message, id: message.id ?? 0 }]];
  // The tasks extension has a schema of its own.
  if (message.method === "notifications/tasks" || message.result?.resultType === "task")
    return [["JSONRPCMessage", message]];
  // So has the files extension.
  if (message.result?.resultType === "upload_required") return [["JSONRPCMessage", message]];
  // So has an extension of the suite's own.
  if (message.method?.startsWith("notifications/example/")) return [["JSONRPCMessage", message]];
  if (message.method)
    return [
      ["JSONRPCMessage", message],
      ["id" in message ? "ServerRequest" : "ServerNotification", message],
    ];
  const name = message.result?.resultType === "input_required" ? "InputRequiredResult" : (RESULTS[method] ?? "Result");
  return [
    ["JSONRPCMessage", message],
    [name, message.result],
  ];
}

/** Throws unless a server's message fits its revision's schema. A null id in an error is the one exception. */
export function checkMessage(version, message, method) {
  if (!SCHEMA_DIR) return;
  if (!loaded.has(version)) loaded.set(version, load(version));
  for (const [name, value] of definitionsFor(message, method)) {
    const validate = loaded.get(version)(name);
    if (validate?.(value)) continue;
    throw new Error(
      `Not a ${name} of ${version}: ${JSON.stringify(value).slice(0, 2000)}\n${JSON.stringify(validate?.errors?.slice(0, 5))}`,
    );
  }
}

/** Checks all that was read of a reply, under the revision that its request spoke. */
export function checkReply({ request, messages }, versions) {
  const { headers = {}, body } = request ?? {};
  const stated = [headers["mcp-protocol-version"], String(headers["mcp-session-id"]).slice(2, 12)];
  for (const message of messages.flat().filter(({ jsonrpc }) => jsonrpc)) {
    const version = [message.result?.protocolVersion, ...stated, "2025-03-26"].find((each) => versions.includes(each));
    checkMessage(version, message, [body].flat().find((entry) => entry?.id === message.id)?.method);
  }
}
