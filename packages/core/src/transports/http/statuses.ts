import type { Reason, Rejection } from "../../protocol/rejections.ts";

/** This is the only place that gives a rejection its HTTP status. */
export const STATUSES: Readonly<Record<Reason, number>> = {
  "call-failed": 200,
  malformed: 400,
  unauthorized: 401,
  forbidden: 403,
  "insufficient-scope": 403,
  "not-found": 404,
  "method-not-allowed": 405,
  "not-acceptable": 406,
  "too-slow": 408,
  "too-large": 413,
  "unsupported-media-type": 415,
  "rate-limited": 429,
  broken: 500,
  unavailable: 503,
};

/** Makes a failed call a 500. Outside the answer to a JSON-RPC request, a 200 could not carry an error. */
export function withErrorStatus(rejection: Rejection): Rejection {
  return rejection.reason === "call-failed" ? { ...rejection, reason: "broken" } : rejection;
}
