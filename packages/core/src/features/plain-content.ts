import { sendable, sendableString } from "../jsonrpc/well-formed.ts";
import { type MethodResult, Serialized } from "../protocol/method-result.ts";
import type { Result } from "../protocol/types.ts";
import { toBase64 } from "../util/bytes.ts";
import { isObject, type JsonObject } from "../util/json.ts";

export const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

const CONTENT_FIELDS = ["content"];
const STRUCTURED_FIELDS = ["content", "structuredContent"];
/** What stands in JSON before the text of a result's first block. */
export const BEFORE_TEXT = '"content":[{"type":"text","text":';

export function textResult(text: string): Result {
  return { content: [{ type: "text", text }] };
}

/** The text of a result that has nothing else, as `textResult` makes it. */
export function soleText(result: Result): string | undefined {
  const { content } = result;
  if (!Array.isArray(content) || content.length !== 1 || countKeys(result) !== 1) return undefined;
  const block: unknown = content[0];
  const isBare = isObject(block) && block.type === "text" && countKeys(block) === 2;
  return isBare && typeof block.text === "string" ? block.text : undefined;
}

function countKeys(object: JsonObject): number {
  let count = 0;
  for (const _key in object) count++;
  return count;
}

/** A tool's output, with its text for clients that show only that. */
export function structuredResult(json: string): Serialized {
  return new Serialized(
    [BEFORE_TEXT, sendableString(json), '}],"structuredContent":', sendable(json)],
    STRUCTURED_FIELDS,
  );
}

/** A result of bare text and images, which every revision takes as they are. Anything else is left to the full check. */
export function plainContent(returned: unknown): MethodResult | undefined {
  if (!isObject(returned) || !Array.isArray(returned.content)) return undefined;
  const text = soleText(returned);
  const { content, structuredContent, isError, _meta } = returned;
  if (structuredContent !== undefined || isError !== undefined || _meta !== undefined) return undefined;
  if (text !== undefined) return textResult(text);
  const parts = ['"content":['];
  for (const block of content) {
    if (parts.length > 1) parts.push(",");
    if (!addBlock(parts, block)) return undefined;
  }
  parts.push("]");
  return new Serialized(parts, CONTENT_FIELDS);
}

function addBlock(parts: string[], block: unknown): boolean {
  if (!isObject(block) || block.annotations !== undefined || block._meta !== undefined) return false;
  const { type, text, data, mimeType } = block;
  if (type === "text" && typeof text === "string") parts.push('{"type":"text","text":', sendableString(text), "}");
  else if (type === "image" && typeof mimeType === "string") {
    const base64 = data instanceof Uint8Array ? toBase64(data) : typeof data === "string" && BASE64.test(data) && data;
    if (!base64) return false;
    // Base64 has nothing to escape.
    parts.push('{"type":"image","data":"', base64, `","mimeType":${sendableString(mimeType)}}`);
  } else return false;
  return true;
}
