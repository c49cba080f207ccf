import type { RpcError } from "../jsonrpc/message.ts";
import { quote } from "../util/json.ts";
import type { Revision } from "./revisions.ts";
import type { ClientCapabilities } from "./types.ts";

/** The error codes of JSON-RPC and of MCP. */
export const ErrorCode = {
  ParseError: -32700,
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  InternalError: -32603,
  ResourceNotFound: -32002,
  HeaderMismatch: -32020,
  MissingRequiredClientCapability: -32021,
  UnsupportedProtocolVersion: -32022,
} as const;

/** Why a message was turned down. HTTP maps each reason to a status. */
export type Reason =
  /** The request was taken, and ended in an error. Its status is 200. */
  | "call-failed"
  | "malformed"
  | "unauthorized"
  | "forbidden"
  | "insufficient-scope"
  | "not-found"
  | "method-not-allowed"
  | "not-acceptable"
  | "too-slow"
  | "too-large"
  | "unsupported-media-type"
  | "rate-limited"
  | "broken"
  | "unavailable";

/** The check that turned a request down. It is the `kind` of the log's line, and the `tripod.rung` of the metric. */
export type Check =
  | "path"
  | "origin"
  | "host"
  | "token"
  | "http-method"
  | "media-type"
  | "body"
  | "json"
  | "shape"
  | "version"
  | "session"
  | "accept"
  | "envelope"
  | "headers"
  | "rate"
  | "room"
  | "method"
  | "scope"
  | "params"
  | "capability"
  | "unavailable"
  /** The call was taken, and the server stopped it. */
  | "unfinished";

const USUAL_CHECKS: Readonly<Partial<Record<Reason, Check>>> = {
  malformed: "shape",
  unauthorized: "token",
  forbidden: "host",
  "insufficient-scope": "scope",
  "not-found": "session",
  "method-not-allowed": "http-method",
  "not-acceptable": "accept",
  "too-slow": "body",
  "too-large": "body",
  "unsupported-media-type": "media-type",
  "rate-limited": "rate",
  unavailable: "unavailable",
};

export interface Rejection extends RpcError {
  readonly kind: "rejection";
  readonly reason: Reason;
  /** This is undefined for an error that a handler raised, which is not logged. */
  readonly check?: Check | undefined;
  /** The log shows this in place of a message that says too little or holds an argument. No client sees it. */
  readonly cause?: string | undefined;
  /** A challenge names these as the scopes that would be enough. */
  readonly scopes?: readonly string[];
  /** The token was granted these scopes, which a challenge asks for again. */
  readonly heldScopes?: readonly string[] | undefined;
  /** This is set on a 401 for a request that had no token at all. */
  readonly lacksToken?: boolean;
  readonly retryAfterSeconds?: number;
}

export function rejection(reason: Reason, code: number, message: string, data?: unknown): Rejection {
  return { kind: "rejection", reason, code, message, data };
}

function failedCheck(check: Check | undefined, ...parts: Parameters<typeof rejection>): Rejection {
  return { ...rejection(...parts), check };
}

/** Makes a refusal for which MCP has no code of its own. */
export function refusal(reason: Reason, message: string, check = USUAL_CHECKS[reason]): Rejection {
  return failedCheck(check, reason, ErrorCode.InvalidRequest, message);
}

/** This is the one source of -32022, whatever the transport and whatever the message. */
export function unsupportedProtocolVersionRejection(requested: string, supported: readonly string[]): Rejection {
  const message = `Unsupported protocol version ${quote(requested)}. This server speaks ${supported.join(", ")} (its versions option)`;
  return failedCheck("version", "malformed", ErrorCode.UnsupportedProtocolVersion, message, { supported, requested });
}

export function parseErrorRejection(problem: string): Rejection {
  return failedCheck("json", "malformed", ErrorCode.ParseError, `Parse error: the message is ${problem}`);
}

export function invalidMessageRejection(problem: string, revision: Revision | undefined): Rejection {
  const rule = revision?.modern ? ". The body must be a single JSON-RPC request or notification object" : "";
  return refusal("malformed", `Invalid JSON-RPC message: ${problem}${rule}`);
}

export function tooLargeRejection(maxBytes: number): Rejection {
  return refusal("too-large", `The message is larger than ${maxBytes} bytes (limits.bodyBytes)`);
}

/** Only the client is told the header's value, since it may be an argument, which the log must not hold. */
export function headerMismatchRejection(problem: string, withValue = problem): Rejection {
  const rejected = failedCheck("headers", "malformed", ErrorCode.HeaderMismatch, `Header mismatch: ${withValue}`);
  return { ...rejected, cause: `Header mismatch: ${problem}` };
}

export function invalidEnvelopeRejection(problem: string): Rejection {
  return failedCheck("envelope", "malformed", ErrorCode.InvalidParams, `Invalid params._meta: ${problem}`);
}

export function methodNotFoundRejection(method: string, revision: Revision): Rejection {
  const message = `Method not found: this server has no ${quote(method)} under ${revision.version}`;
  return failedCheck("method", revision.modern ? "not-found" : "call-failed", ErrorCode.MethodNotFound, message);
}

/** The text after the message's first colon may quote arguments, so by default the log leaves it out. */
export function invalidParamsRejection(message: string, cause = message.split(": ", 1)[0]): Rejection {
  return { ...failedCheck("params", "call-failed", ErrorCode.InvalidParams, message), cause };
}

export function resourceNotFoundRejection(uri: string, revision: Revision): Rejection {
  const code = revision.resourceNotFoundCode ? ErrorCode.ResourceNotFound : ErrorCode.InvalidParams;
  return { ...invalidParamsRejection(`Resource not found: ${quote(uri)}`), code, data: { uri } };
}

export function missingCapabilityRejection(need: string, requiredCapabilities: ClientCapabilities): Rejection {
  const message = `Missing required client capability: ${need}`;
  return failedCheck("capability", "malformed", ErrorCode.MissingRequiredClientCapability, message, {
    requiredCapabilities,
  });
}

export function tokenRejection(problem: string): Rejection {
  return refusal("unauthorized", `Unauthorized: ${problem}`);
}

export function insufficientScopeRejection(scopes: readonly string[], hint = ""): Rejection {
  return { ...refusal("insufficient-scope", `Insufficient scope: this needs ${scopes.join(", ")}${hint}`), scopes };
}

/** The call was begun and could not be finished, so a retry may repeat its work. */
export function failureRejection(message: string): Rejection {
  return failedCheck("unfinished", "call-failed", ErrorCode.InternalError, message);
}

export function internalErrorRejection(reference: string): Rejection {
  return rejection("call-failed", ErrorCode.InternalError, `Internal error (reference ${reference})`);
}

/** Nothing was done, so the request is safe to send again, here or to another replica. */
export function unavailableRejection(message: string, check: Check = "unavailable"): Rejection {
  return { ...failedCheck(check, "unavailable", ErrorCode.InternalError, message), retryAfterSeconds: 1 };
}

export const MAY_HAVE_TAKEN_EFFECT = "The call may have taken effect, so check before you repeat it";

/** A 503 tells proxies and models that nothing was done, which is no longer so once a handler has run. */
export function notRetryable(rejection: Rejection): Rejection {
  if (rejection.reason !== "unavailable") return rejection;
  return failureRejection(`${rejection.message.replace(/\. Try again.*/, "")}. ${MAY_HAVE_TAKEN_EFFECT}`);
}
