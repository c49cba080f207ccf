import { expect } from "vitest";
import { HANDSHAKE_VERSIONS, handshake, initialize, MODERN, modern, post } from "./requests.js";
import { wireSuite } from "./suite.js";

export const NEWEST_HANDSHAKE = HANDSHAKE_VERSIONS[0];
/** One version of each era. */
export const ERAS = [MODERN, NEWEST_HANDSHAKE];
export const WITH_PROGRESS = { progressToken: "p" };

/** A suite for a server that reads `servers/plain/start.js`'s settings. */
export function suiteWith(file, settings = {}, options = {}) {
  const env = () => ({ SETTINGS: JSON.stringify(typeof settings === "function" ? settings() : settings) });
  return wireSuite(file, { env, ...options });
}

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

/** Starts a call of the tool `hold`, and resolves once it runs, to the connection that its reply will come on. */
export async function hold(wire, version, key, { padding, ...options } = {}) {
  const connection = (await wire.connect()).write(call(version, "hold", { key, padding }, options));
  await wire.server.printed(`holding ${key}\\.`);
  return connection;
}

export function release(wire) {
  wire.server.child.kill("SIGUSR2");
}

export async function replyOn(connection) {
  return (await connection.response()).whole();
}

export function resultOf(reply) {
  expect({ status: reply.status, error: reply.json?.error }).toEqual({ status: 200 });
  return reply.json.result;
}

/** The text of a tool's result, which must not be an error. */
export function textOf(reply) {
  const { content, isError } = resultOf(reply);
  expect(isError, content[0].text).toBeFalsy();
  return content[0].text;
}

/** The text of a tool's result, which must be an error. */
export function failureOf(reply) {
  expect(resultOf(reply)).toMatchObject({ isError: true });
  return reply.json.result.content[0].text;
}

/** A JSON-RPC error under a status. `naming` is what its message must mention. */
export function expectRefusal(reply, status, { code = expect.any(Number), naming = /\S/, ...rest } = {}) {
  expect({ status: reply.status, type: reply.headers["content-type"], body: reply.json }).toMatchObject({
    status,
    type: "application/json",
    body: { jsonrpc: "2.0", error: { code }, ...rest },
  });
  expect(reply.json.error.message).toMatch(naming);
}

export function expectAcknowledged({ status, text, headers }) {
  expect({ status, text, length: headers["content-length"], type: headers["content-type"] }).toEqual({
    status: 202,
    text: "",
    length: "0",
  });
}

/** Turns text into one chunk of a chunked body. An empty one ends the body. */
export function chunk(text) {
  return `${Buffer.byteLength(text).toString(16)}\r\n${text}\r\n`;
}
