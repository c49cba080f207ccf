export const MODERN = "2026-07-28";
export const HANDSHAKE_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
export const ALL_VERSIONS = [MODERN, ...HANDSHAKE_VERSIONS];

export const POST_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

const NAMING_PARAMS = { "tools/call": "name", "prompts/get": "name", "resources/read": "uri" };

export function envelope(capabilities = {}, version = MODERN) {
  return {
    "io.modelcontextprotocol/protocolVersion": version,
    "io.modelcontextprotocol/clientCapabilities": capabilities,
  };
}

/** Any body, with the headers that every POST has. */
export function post(body, headers = {}) {
  return { headers: { ...POST_HEADERS, ...headers }, body };
}

/** A well-formed 2026-07-28 request. */
export function modern(method, params = {}, { id = 1, capabilities, headers } = {}) {
  const name = params[method.startsWith("tasks/") ? "taskId" : NAMING_PARAMS[method]];
  const body = {
    jsonrpc: "2.0",
    id,
    method,
    params: { ...params, _meta: { ...envelope(capabilities), ...params._meta } },
  };
  return post(body, { "mcp-protocol-version": MODERN, "mcp-method": method, "mcp-name": name, ...headers });
}

/** A well-formed handshake-era request. */
export function handshake(method, params, { id = 1, version = HANDSHAKE_VERSIONS[0], session, headers } = {}) {
  return post(
    { jsonrpc: "2.0", id, method, params },
    { "mcp-protocol-version": version, "mcp-session-id": session, ...headers },
  );
}

export function initialize(version = HANDSHAKE_VERSIONS[0], capabilities = {}, headers = {}) {
  const params = { protocolVersion: version, capabilities, clientInfo: { name: "wire-suite", version: "1" } };
  return post({ jsonrpc: "2.0", id: 0, method: "initialize", params }, headers);
}
