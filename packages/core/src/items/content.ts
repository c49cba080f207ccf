import * as z from "zod";
import type { Result } from "../protocol/types.ts";
import { fromBase64, toBase64 } from "../util/bytes.ts";
import { isObject } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import { LONG_BASE64 } from "./serialized-results.ts";
import { shapes } from "./shapes.ts";

/** The shapes of what handlers return. Parsing drops stray fields, and turns bytes into Base64. */
export const resultShapes = lazy(() => {
  const { text, meta, annotations } = shapes;
  // This uses `overwrite`, because after a `transform` V8 would keep each long text alive until a full collection.
  const binary = z
    .custom<Uint8Array | string>(
      (data) => data instanceof Uint8Array || (typeof data === "string" && isBase64(data)),
      "expected bytes or Base64",
    )
    .overwrite((data) => (typeof data === "string" ? data : toBase64(data))) as z.ZodType<string, Uint8Array | string>;
  const annotated = { annotations, _meta: meta };
  const located = { uri: z.string(), mimeType: text, _meta: meta };
  const contents = z.union(
    [z.object({ ...located, text: z.string() }), z.object({ ...located, blob: binary })],
    "expected a uri, and a text or a blob",
  );
  const resource = z.object({
    ...located,
    name: z.string(),
    title: text,
    description: text,
    size: z.int().optional(),
    icons: shapes.icons,
    annotations,
  });
  const block = z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: z.string(), ...annotated }),
    z.object({ type: z.enum(["image", "audio"]), data: binary, mimeType: z.string(), ...annotated }),
    z.object({ type: z.literal("resource"), resource: contents, ...annotated }),
    resource.extend({ type: z.literal("resource_link") }),
  ]);

  return {
    beside: z.strictObject({ text, content: z.array(block).optional(), _meta: meta }),
    resources: z.array(resource),
    tool: z.object({
      content: z.array(block),
      structuredContent: z.unknown().optional(),
      isError: z.boolean().optional(),
      _meta: meta,
    }),
    prompt: z.object({
      description: text,
      messages: z.array(z.object({ role: z.enum(["user", "assistant"]), content: block })),
      _meta: meta,
    }),
    read: z.object({
      contents: z.array(contents),
      _meta: meta,
      ttlMs: shapes.ttlMs,
      cacheScope: shapes.cacheScope,
    }),
  };
});

/**
 * Gives the text of a result that holds only one plain text block. Such a result needs no parsing by `resultShapes`.
 */
export function loneTextOf(returned: unknown): string | undefined {
  if (!isObject(returned)) return undefined;
  const { content, structuredContent, isError, _meta } = returned;
  if (structuredContent !== undefined || isError !== undefined || _meta !== undefined) return undefined;
  const block: unknown = Array.isArray(content) && content.length === 1 && content[0];
  if (!isObject(block) || block.annotations !== undefined || block._meta !== undefined) return undefined;
  const { type, text } = block;
  return type === "text" && typeof text === "string" ? text : undefined;
}

export function textResult(text: string): Result {
  return { content: [{ type: "text", text }] };
}

/**
 * Whether text is Base64, with or without padding. Long text is decoded, which is far quicker than matching a pattern.
 */
function isBase64(text: string): boolean {
  return (text.length > LONG_BASE64 && fromBase64(text) !== undefined) || /^[A-Za-z\d+/]*={0,2}$/.test(text);
}
