import { sendable, sendableString } from "../jsonrpc/well-formed.ts";
import { Serialized } from "../protocol/method-result.ts";
import type { Result } from "../protocol/types.ts";
import { toBase64 } from "../util/bytes.ts";
import { isObject, type JsonObject } from "../util/json.ts";

const STRUCTURED_FIELDS = ["content", "structuredContent"];
/** What stands in JSON before the text of a result's first block. */
export const BEFORE_TEXT = '"content":[{"type":"text","text":';

export function textResult(text: string): Result {
  return { content: [{ type: "text", text }] };
}

/** The text of a result that has nothing else, as `textResult` makes it. */
export function soleText(result: Result): string | undefined {
  const { content } = result;
  return Array.isArray(content) && content.length === 1 && countKeys(result) === 1 ? bareTextOf(content[0]) : undefined;
}

/** A copy of a result of bare text and images, which every revision takes as they are. Anything else is left to the full check. */
export function plainContent(returned: unknown): Result | undefined {
  if (!isObject(returned) || !Array.isArray(returned.content)) return undefined;
  const { structuredContent, isError, _meta } = returned;
  if (structuredContent !== undefined || _meta !== undefined || (isError !== undefined && typeof isError !== "boolean"))
    return undefined;
  const content: JsonObject[] = [];
  for (const block of returned.content) {
    const text = bareTextOf(block);
    const copy = text === undefined ? bareImageOf(block) : { type: "text", text };
    if (copy === undefined) return undefined;
    content.push(copy);
  }
  return isError === undefined ? { content } : { content, isError };
}

/** A tool's output, with its text for clients that show only that. */
export function structuredResult(json: string): Serialized {
  return new Serialized(
    [BEFORE_TEXT, sendableString(json), '}],"structuredContent":', sendable(json)],
    STRUCTURED_FIELDS,
  );
}

function bareTextOf(block: unknown): string | undefined {
  const isBare = isObject(block) && block.type === "text" && countKeys(block) === 2;
  return isBare && typeof block.text === "string" ? block.text : undefined;
}

function bareImageOf(block: unknown): JsonObject | undefined {
  if (!isObject(block) || block.type !== "image" || countKeys(block) !== 3) return undefined;
  const { data, mimeType } = block;
  const isBare = data instanceof Uint8Array && typeof mimeType === "string";
  return isBare ? { type: "image", data: toBase64(data), mimeType } : undefined;
}

function countKeys(object: JsonObject): number {
  let count = 0;
  for (const _key in object) count++;
  return count;
}
