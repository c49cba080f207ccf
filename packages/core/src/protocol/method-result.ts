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

export type MethodResult = Result | Serialized;

export function asResult(result: MethodResult): Result {
  return result instanceof Serialized ? JSON.parse(`{${result.members}}`) : result;
}

export function isToolError(result: MethodResult | undefined): boolean {
  return !(result instanceof Serialized) && Boolean(result?.isError);
}
