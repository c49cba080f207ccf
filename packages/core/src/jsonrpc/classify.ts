import { isObject } from "../util/json.ts";
import type { Message, RequestId, RpcInvalid } from "./message.ts";

export function isRequestId(value: unknown): value is RequestId {
  return typeof value === "string" || Number.isSafeInteger(value);
}

/** Names the shape of any JSON value. What counts is whether `id` is present, not what it holds. */
export function classify(value: unknown): Message | RpcInvalid {
  if (Array.isArray(value)) {
    return value.length > 0 ? { kind: "batch", entries: value } : invalid(null, "it is an empty array");
  }
  if (!isObject(value)) return invalid(null, "it is not an object");

  const { method, params } = value;
  const id = isRequestId(value.id) ? value.id : null;
  if (value.jsonrpc !== "2.0") return invalid(id, '"jsonrpc" must be "2.0"');
  if (id === null && "id" in value) return invalid(null, '"id" must be a string or a safe integer');

  if (typeof method === "string") {
    return id === null ? { kind: "notification", method, params } : { kind: "request", id, method, params };
  }
  if (id !== null && !("method" in value) && ("result" in value || "error" in value)) {
    return { kind: "response", id, result: value.result, error: value.error };
  }
  return invalid(id, '"method" must be a string');
}

function invalid(id: RequestId | null, problem: string): RpcInvalid {
  return { kind: "invalid", id, problem };
}
