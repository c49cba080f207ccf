import { isObject } from "../util/json.ts";
import { type TextPart, textOf } from "../util/long-text.ts";
import type { Result } from "./types.ts";

/** A result that is JSON already. */
export class Serialized {
  /** What stands between its braces, which must be `sendable`. It stays in parts, since joining long ones copies them. */
  readonly parts: readonly TextPart[];
  /** The names of the members. */
  readonly fields: readonly string[];

  constructor(parts: readonly TextPart[], fields: readonly string[]) {
    this.parts = parts;
    this.fields = fields;
  }

  /** Unlike `join`, this copies nothing until the text is read. */
  get members(): string {
    let members = "";
    for (const part of this.parts) members += textOf(part);
    return members;
  }
}

/** A tool's result that is one text and nothing else, as most are. */
export class TextResult {
  /** What stands before the text in JSON. */
  static readonly OPENING = '"content":[{"type":"text","text":';
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type MethodResult = Result | Serialized | TextResult;

export function asResult(result: MethodResult): Result {
  if (result instanceof TextResult) return { content: [{ type: "text", text: result.text }] };
  return result instanceof Serialized ? JSON.parse(`{${result.members}}`) : result;
}

/** The reverse of `asResult`, for a result that has one text and no other key anywhere. */
export function asTextResult(result: Result): TextResult | undefined {
  const { content } = result;
  if (!Array.isArray(content) || content.length !== 1 || countKeys(result) !== 1) return undefined;
  const block: unknown = content[0];
  const isBare = isObject(block) && block.type === "text" && countKeys(block) === 2;
  return isBare && typeof block.text === "string" ? new TextResult(block.text) : undefined;
}

function countKeys(object: object): number {
  let count = 0;
  for (const _key in object) count++;
  return count;
}

export function isToolError(result: MethodResult | undefined): boolean {
  return !(result instanceof Serialized || result instanceof TextResult) && Boolean(result?.isError);
}
