import { throughJson } from "../util/json.ts";
import { ErrorCode, invalidParamsRejection, type Rejection, rejection } from "./rejections.ts";

/** A failure for the model to read and act on. Its message becomes an `isError` result. */
export class ToolError extends Error {
  override readonly name = "ToolError";
}

/** Answers the request with exactly this JSON-RPC error. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    if (!Number.isInteger(code)) throw new TypeError("A ProtocolError takes an integer code first, then its message");
    this.code = code;
    // Data that is not JSON fails here, in the handler, and not while the reply is written.
    this.data = throughJson(data);
  }
}

/** A rejection as an exception, so that it can pass up through middleware and keep its HTTP status. */
export class Rejected extends ProtocolError {
  readonly rejection: Rejection;

  constructor(rejection: Rejection) {
    super(rejection.code, rejection.message, rejection.data);
    this.rejection = rejection;
  }
}

/** The log gets `cause`, so give one if the message quotes what the caller sent. */
export function invalidParams(message: string, cause = message): Rejected {
  return new Rejected(invalidParamsRejection(message, cause));
}

/** Gives the rejection that an error stands for, if it was thrown on purpose. */
export function rejectionOf(error: unknown): Rejection | undefined {
  if (error instanceof Rejected) return error.rejection;
  if (error instanceof ToolError) return rejection("call-failed", ErrorCode.InvalidParams, error.message);
  if (!(error instanceof ProtocolError)) return undefined;
  const reason = error.code === ErrorCode.MissingRequiredClientCapability ? "malformed" : "call-failed";
  return rejection(reason, error.code, error.message, error.data);
}
