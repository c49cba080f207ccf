import { sendable } from "../jsonrpc/well-formed.ts";
import { type MethodResult, Serialized } from "../protocol/method-result.ts";
import type { Result } from "../protocol/types.ts";
import { fromBase64 } from "../util/bytes.ts";
import type { JsonObject } from "../util/json.ts";

const LONG_BASE64 = 4096;

/** Padding may be left out. Decoding is native, and for long text far quicker than the pattern. */
export function isBase64(text: string): boolean {
  return (text.length > LONG_BASE64 && fromBase64(text) !== undefined) || /^[A-Za-z\d+/]*={0,2}$/.test(text);
}

/** Serializes a checked result whose list holds long Base64. That has nothing to escape, so it goes in unread. */
export function withBinaries(result: Result, list: "content" | "contents"): MethodResult {
  const items = result[list] as JsonObject[];
  if (result._meta !== undefined || result.isError || !items.some(binaryKeyOf)) return result;
  const parts = [`"${list}":[`];
  for (const item of items) {
    if (parts.length > 1) parts.push(",");
    addItem(parts, item);
  }
  const others = jsonWithout(result, list).slice(1, -1);
  parts.push(others === "" ? "]" : `],${others}`);
  return new Serialized(
    parts,
    Object.keys(result).filter((field) => result[field] !== undefined),
  );
}

function addItem(parts: string[], item: JsonObject): void {
  const key = binaryKeyOf(item);
  if (key === undefined) {
    parts.push(sendable(JSON.stringify(item)));
    return;
  }
  // A type or a URI is always there, ahead of the comma.
  parts.push(`${jsonWithout(item, key).slice(0, -1)},"${key}":`);
  if (key === "resource") addItem(parts, item.resource as JsonObject);
  else parts.push('"', item[key] as string, '"');
  parts.push("}");
}

function binaryKeyOf({ data, blob, resource }: JsonObject): string | undefined {
  if (typeof data === "string" && data.length > LONG_BASE64) return "data";
  if (typeof blob === "string" && blob.length > LONG_BASE64) return "blob";
  return resource !== undefined && binaryKeyOf(resource as JsonObject) ? "resource" : undefined;
}

function jsonWithout(object: JsonObject, key: string): string {
  return sendable(JSON.stringify({ ...object, [key]: undefined }));
}
