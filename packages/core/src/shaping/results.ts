import { isObject } from "@tripod-mcp/schema";
import type { Context, MaybeAuth } from "../items/context.ts";
import type { ToolResult } from "../protocol/types.ts";

/** Gets a successful reply's JSON, or else its text, and gives what the model is shown. It may be asynchronous. */
// biome-ignore lint/suspicious/noExplicitAny: The reply's type is known only to the author, who may annotate it.
export type ResultTrimmer<C = unknown, A extends MaybeAuth = MaybeAuth> = (reply: any, ctx: Context<C, A>) => unknown;

/** Gives a value as text and as structured content, which must be an object before 2026-07-28. */
export function jsonResult(value: unknown, text: string = JSON.stringify(value)): ToolResult {
  return { content: [{ type: "text", text }], structuredContent: isObject(value) ? value : { result: value } };
}

/** Makes the result from what `trim` gives for a reply. Nothing else of the reply is in it. */
export async function trimmedResult(trim: ResultTrimmer, reply: unknown, ctx: Context): Promise<ToolResult> {
  const value = await trim(reply, ctx);
  if (value === undefined) return { content: [{ type: "text", text: "The call succeeded" }] };
  return typeof value === "string" ? { content: [{ type: "text", text: value }] } : jsonResult(value);
}
