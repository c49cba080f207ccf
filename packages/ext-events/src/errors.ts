import { ErrorCode, ProtocolError, ToolError } from "@tripod-mcp/core";

/** The codes that the extension adds. */
export const EventsErrorCode = {
  NotFound: -32023,
  Forbidden: -32024,
  ResourceExhausted: -32025,
  Unsupported: -32026,
  CallbackEndpointError: -32027,
} as const;

export function invalidParams(problem: string): ProtocolError {
  return new ProtocolError(ErrorCode.InvalidParams, problem);
}

export function notFound(kind: "event" | "subscription"): ProtocolError {
  const message = kind === "event" ? "No such event type. See events/list" : "No such webhook subscription";
  return new ProtocolError(EventsErrorCode.NotFound, message, { kind });
}

export function forbidden(reason: string): ProtocolError {
  return new ProtocolError(EventsErrorCode.Forbidden, `Forbidden: ${reason}`, { reason });
}

export function schemaChanged(feature: "inputSchema" | "payloadSchema"): ProtocolError {
  const data = { feature, reason: "schema_changed" };
  return new ProtocolError(EventsErrorCode.Unsupported, `The ${feature} has changed. See events/list`, data);
}

export function unsupportedMode(value: string): ProtocolError {
  const data = { feature: "deliveryMode", value };
  return new ProtocolError(EventsErrorCode.Unsupported, "This delivery mode is not offered. See events/list", data);
}

/** Whether an error was thrown to turn the caller away. Any other error is taken for transient, and retried. */
export function isRefusal(error: unknown): error is Error {
  if (!(error instanceof ProtocolError)) return error instanceof ToolError;
  return error.code !== ErrorCode.InternalError && error.code !== EventsErrorCode.ResourceExhausted;
}
