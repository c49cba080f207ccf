import type { Reply, Sent } from "./http.ts";
import {
  type Changes,
  type Dialect,
  envelope,
  FUTURE,
  HANDSHAKE,
  headersOf,
  initialize,
  MODERN,
  messageOf,
  post,
  request,
  SESSION,
  VERSION,
} from "./requests.ts";

/** A probe is one request, and the rule that its reply must follow. */
export interface Probe {
  readonly name: string;
  /**
   * The rule says MUST only where the specification does. Breaking such a rule is a failure, and any other a warning.
   */
  readonly rule: string;
  /** Returns undefined if the rule does not apply to this server. */
  request(dialect: Dialect): Sent | undefined;
  holds(reply: Reply): boolean;
}

type Test = Probe["holds"];

const probe = (name: string, rule: string, sent: Probe["request"] | Changes, holds: Test): Probe => ({
  name,
  rule,
  request: typeof sent === "function" ? sent : (dialect) => request(dialect, sent),
  holds,
});

const hasStatus = (status: number) => (reply: Reply) => reply.status === status;
const hasCode = (code: number) => (reply: Reply) => messageOf(reply).error?.code === code;
const refuses = (status: number, code: number) => (reply: Reply) => reply.status === status && hasCode(code)(reply);
const isAcknowledged: Test = ({ status, text }) => status === 202 && text === "";
const isHttpError: Test = ({ status }) => status >= 400;
const isRefused: Test = (reply) => isHttpError(reply) || messageOf(reply).error !== undefined;
export const isServed: Test = (reply) => reply.status === 200 && messageOf(reply).result instanceof Object;

const echoes = (id: unknown) => (reply: Reply) => isServed(reply) && messageOf(reply).id === id;

const namesVersions: Test = (reply) => {
  const supported = messageOf(reply).error?.data?.supported;
  return refuses(400, -32022)(reply) && Array.isArray(supported) && supported.length > 0;
};

const cancellation = (dialect: Dialect): Sent =>
  post({ method: "notifications/cancelled", params: { requestId: "tripod-check" } }, headersOf(dialect));

const get = (dialect: Dialect): Sent => ({
  method: "GET",
  headers: { accept: "text/event-stream", ...headersOf(dialect) },
});

/** Makes a request whose `Mcp-Name` differs from its body. It calls no tool, and names an item that does not exist. */
function misnamed(dialect: Dialect): Sent | undefined {
  const headers = { "mcp-name": "other" };
  const { prompts, resources } = dialect.capabilities;
  if (prompts) return request(dialect, { method: "prompts/get", params: { name: "tripod-check-absent" }, headers });
  if (resources) return request(dialect, { method: "resources/read", params: { uri: "tripod-check:absent" }, headers });
  return undefined;
}

/** A public server may accept every origin. A local server must not, since the rule protects it from DNS rebinding. */
export function originProbe(isLocal: boolean): Probe {
  const rule = isLocal
    ? "A foreign Origin MUST get 403, or any web page can reach a local server"
    : "A foreign Origin should get 403, unless every web page is meant to call this server";
  return probe("origin", rule, { headers: { origin: "https://tripod-check.invalid" } }, hasStatus(403));
}

const IN_BOTH: readonly Probe[] = [
  probe("id-zero", "The response to the id 0 MUST have that id", { members: { id: 0 } }, echoes(0)),
  probe(
    "id-string",
    'The response to the id "1" MUST have that id, as a string',
    { members: { id: "1" } },
    echoes("1"),
  ),
  probe(
    "id-null",
    "A null id should get an error, and not pass for a notification",
    { members: { id: null } },
    isRefused,
  ),
  probe(
    "notification",
    "A notification should get 202, since some clients give up on a refusal",
    cancellation,
    hasStatus(202),
  ),
  probe(
    "notification-reply",
    "A notification MUST get either 202 with no body or an HTTP error",
    cancellation,
    (reply) => isAcknowledged(reply) || isHttpError(reply),
  ),
  probe(
    "charset",
    "application/json with a charset, as many HTTP libraries send it, should be served",
    { headers: { "content-type": "application/json; charset=utf-8" } },
    isServed,
  ),
  probe(
    "media-type",
    "text/plain should be refused, since a web page can post it with no preflight",
    { headers: { "content-type": "text/plain" } },
    isHttpError,
  ),
  probe(
    "parse-error",
    "A body that is not JSON should get -32700",
    (dialect) => ({ ...request(dialect), body: '{"jsonrpc":"2.0",' }),
    hasCode(-32700),
  ),
  probe(
    "invalid-request",
    "A message that is not JSON-RPC 2.0 should be refused",
    { members: { jsonrpc: "1.0" } },
    isRefused,
  ),
];

const MISMATCH = refuses(400, -32020);

export const MODERN_PROBES: readonly Probe[] = [
  probe(
    "discover",
    "server/discover MUST be served, and list the supported versions",
    { method: "server/discover" },
    (reply) => Array.isArray(messageOf(reply).result?.supportedVersions),
  ),
  probe("result-fields", "A list or a discovery MUST have resultType, ttlMs and cacheScope", {}, (reply) => {
    const { resultType, ttlMs, cacheScope } = messageOf(reply).result ?? {};
    return resultType === "complete" && typeof ttlMs === "number" && ttlMs >= 0 && typeof cacheScope === "string";
  }),
  ...IN_BOTH,
  probe(
    "unsupported-version",
    "A version that is not served MUST get 400 and -32022, with the supported versions",
    (dialect) => request({ ...dialect, version: FUTURE }),
    namesVersions,
  ),
  probe(
    "unsupported-version-no-envelope",
    "A version header that is not served MUST get 400 and -32022, with the supported versions, even with no envelope",
    (dialect) => request({ ...dialect, version: FUTURE }, { members: { params: {} } }),
    namesVersions,
  ),
  probe(
    "no-envelope",
    "A request with no envelope MUST get 400 and -32602",
    { members: { params: {} } },
    refuses(400, -32602),
  ),
  probe(
    "no-client-info",
    "clientInfo is optional, so a request without it should be served",
    { params: { _meta: { ...envelope(MODERN), "io.modelcontextprotocol/clientInfo": undefined } } },
    isServed,
  ),
  probe(
    "version-mismatch",
    "A version header that differs from the envelope MUST get 400 and -32020",
    { params: { _meta: envelope(HANDSHAKE) } },
    // The server may not support the envelope's version either, and then both errors are correct.
    (reply) => MISMATCH(reply) || namesVersions(reply),
  ),
  probe(
    "no-method-header",
    "A missing Mcp-Method MUST get 400 and -32020",
    { headers: { "mcp-method": undefined } },
    MISMATCH,
  ),
  probe(
    "method-mismatch",
    "An Mcp-Method that differs from the body MUST get 400 and -32020",
    { headers: { "mcp-method": "prompts/list" } },
    MISMATCH,
  ),
  probe("name-mismatch", "An Mcp-Name that differs from the body MUST get 400 and -32020", misnamed, MISMATCH),
  probe(
    "unknown-method",
    "An unknown method MUST get 404 and -32601",
    { method: "nothing/here" },
    refuses(404, -32601),
  ),
  probe(
    "response",
    "A posted response should be refused, since this revision has none",
    (dialect) => post({ id: "tripod-check", result: {} }, headersOf(dialect)),
    isHttpError,
  ),
  probe(
    "session-ignored",
    "A session id should be ignored, and none issued",
    { headers: { [SESSION]: "tripod-check" } },
    (reply) => isServed(reply) && reply.headers[SESSION] === undefined,
  ),
];

export const HANDSHAKE_PROBES: readonly Probe[] = [
  probe("ping", "A ping MUST get a result", { method: "ping" }, isServed),
  ...IN_BOTH,
  probe(
    "negotiation",
    "initialize with an unknown version should be answered with one that is served",
    () => initialize(FUTURE),
    (reply) => isServed(reply) && messageOf(reply).result?.protocolVersion !== FUTURE,
  ),
  probe(
    "unsupported-version",
    "A version header that is not served MUST get 400",
    (dialect) =>
      dialect.version < "2025-06-18" ? undefined : request(dialect, { headers: { [VERSION]: "1999-01-01" } }),
    hasStatus(400),
  ),
  probe("unknown-method", "An unknown method should get -32601", { method: "nothing/here" }, hasCode(-32601)),
  probe(
    "unknown-session",
    "An unknown session should get 404, on which a client starts a new one",
    (dialect) => (dialect.session ? request({ ...dialect, session: "tripod-check" }) : undefined),
    hasStatus(404),
  ),
  probe(
    "get",
    "A GET MUST get either an event stream or 405",
    get,
    ({ status, headers }) => status === 405 || /^text\/event-stream/i.test(headers["content-type"] ?? ""),
  ),
];
