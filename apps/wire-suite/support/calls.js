import { HANDSHAKE_VERSIONS, handshake, initialize, MODERN, modern, post } from "./requests.js";

export const NEWEST_HANDSHAKE = HANDSHAKE_VERSIONS[0];
/** One version of each era. */
export const ERAS = [MODERN, NEWEST_HANDSHAKE];
export const WITH_PROGRESS = { progressToken: "p" };

export function request(version, method, params, options) {
  return version === MODERN ? modern(method, params, options) : handshake(method, params, { version, ...options });
}

export function call(version, name, args, { _meta, ...options } = {}) {
  return request(version, "tools/call", { name, arguments: args, _meta }, options);
}

export function notification(method, params, headers) {
  return post({ jsonrpc: "2.0", method, params }, headers);
}

export function withHeaders(base, headers) {
  return { ...base, headers: { ...base.headers, ...headers } };
}

export async function openSession(wire, { version, capabilities, headers } = {}) {
  return (await wire.send(initialize(version, capabilities, headers))).headers["mcp-session-id"];
}

/** The request that opens an era's stream of change notifications. */
export function listening(version, { session, headers, notifications = { toolsListChanged: true } } = {}) {
  if (version === MODERN) return modern("subscriptions/listen", { notifications }, { headers });
  return { method: "GET", headers: { accept: "text/event-stream", "mcp-session-id": session, ...headers } };
}

/** Turns text into one chunk of a chunked body. An empty one ends the body. */
export function chunk(text) {
  return `${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`;
}
