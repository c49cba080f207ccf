import { sendable, sendableString } from "../jsonrpc/well-formed.ts";
import { type MethodResult, Serialized, TextResult } from "../protocol/method-result.ts";
import { toBase64 } from "../util/bytes.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { withBinaries } from "./binary-content.ts";

const STRUCTURED_FIELDS = ["content", "structuredContent"];

/** A result of bare text and images, which every revision takes as they are. Anything else is left to the full check. */
export function plainContent(returned: unknown): MethodResult | undefined {
  if (!isObject(returned)) return undefined;
  const { content, structuredContent, isError, _meta } = returned;
  if (!Array.isArray(content) || structuredContent !== undefined || _meta !== undefined) return undefined;
  if (isError === undefined && content.length === 1) {
    const block: unknown = content[0];
    if (isBare(block) && block.type === "text" && typeof block.text === "string") return new TextResult(block.text);
  }
  if (isError !== undefined && typeof isError !== "boolean") return undefined;
  const blocks = Array.from(content, copyOf);
  if (blocks.includes(undefined)) return undefined;
  return withBinaries(isError === undefined ? { content: blocks } : { content: blocks, isError }, "content");
}

/** A tool's output, with its text for clients that show only that. */
export function structuredResult(json: string): Serialized {
  return new Serialized(
    [TextResult.OPENING, sendableString(json), '}],"structuredContent":', sendable(json)],
    STRUCTURED_FIELDS,
  );
}

function isBare(block: unknown): block is JsonObject {
  return isObject(block) && block.annotations === undefined && block._meta === undefined;
}

function copyOf(block: unknown): JsonObject | undefined {
  if (!isBare(block)) return undefined;
  const { type, text, data, mimeType } = block;
  if (type === "text" && typeof text === "string") return { type, text };
  const isImage = type === "image" && data instanceof Uint8Array && typeof mimeType === "string";
  return isImage ? { type, data: toBase64(data), mimeType } : undefined;
}
