import { type TextPart, textOf } from "../util/long-text.ts";
import type { Result } from "./types.ts";

/** A result that is JSON already. */
export class Serialized {
  /** The parts make up the `sendable` JSON between the result's braces. They stay apart, since joining long ones copies them. */
  readonly parts: readonly TextPart[];
  /** The names of the members. */
  readonly fields: readonly string[];

  constructor(parts: readonly TextPart[], fields: readonly string[]) {
    this.parts = parts;
    this.fields = fields;
  }

  /** Gives the parts as one string. Unlike `join`, `+` copies nothing until the string is read. */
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
