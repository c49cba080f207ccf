import { MODERN } from "@tripod-mcp/client-tests/connect";

/** A 2026-07-28 tool call, as the options of `fetch`. */
export function toolCall(name, args = {}, headers = {}) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": MODERN,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  return {
    method: "POST",
    headers: {
      "content-type": "application/json",
      "mcp-protocol-version": MODERN,
      "mcp-method": "tools/call",
      "mcp-name": name,
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args, _meta } }),
  };
}

export const bearer = (token) => ({ authorization: `Bearer ${token}` });
