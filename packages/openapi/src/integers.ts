// A JSON number cannot hold every 64-bit id, so the model gives its digits as a string, and the API gets a number.
import { ToolError } from "@tripod-mcp/core";
import { mapBySchema } from "@tripod-mcp/core/shaping";
import type { Json } from "./json.ts";

export const LONG_DIGITS = "^-?[1-9][0-9]{15,}$";

export const hasType = ({ type }: Json, ...types: string[]): boolean =>
  Array.isArray(type) ? type.some((each) => types.includes(each)) : types.includes(type as string);
const isFloat = ({ format }: Json): boolean => format === "double" || format === "float";

/** Whether a schema takes integers too large for a number, and no text. */
export function mayBeLong(schema: Json): boolean {
  const isSmall = schema.enum || (schema.maximum ?? schema.exclusiveMaximum) !== undefined || schema.format === "int32";
  return hasType(schema, "integer", "number") && !hasType(schema, "string") && !isSmall && !isFloat(schema);
}

/** Gives a value with a `bigint` for each string of digits that stands where only a number can. */
export function withExactIntegers(value: unknown, schema: Json): unknown {
  return mapBySchema(value, schema, (part, schemas) => {
    if (typeof part === "number" && Math.abs(part) > Number.MAX_SAFE_INTEGER) {
      // A quantity was never exact, so nothing has been lost of it.
      if (schemas.some(isFloat)) return Math.abs(part) <= 2 ** 64 ? BigInt(part) : part;
      if (Math.abs(part) > 2 ** 64 && !schemas.some((each) => hasType(each, "integer"))) return part;
      // The number was rounded when the call was parsed, so it would name another record.
      throw new ToolError(`The number ${part} is too large to be exact. Send its digits as a string`);
    }
    if (typeof part !== "string" || !/^(0|-?[1-9]\d{0,999})$/.test(part)) return part;
    const takes = (...types: string[]): boolean => schemas.some((each) => hasType(each, ...types));
    return takes("integer", "number") && !takes("string") ? BigInt(part) : part;
  });
}

/** Gives JSON text in which each `bigint` is written as a number. */
export function exactJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // Only a value that holds a `bigint` gets a replacer, which is several times slower.
    const mark = crypto.randomUUID();
    const text = JSON.stringify(value, (_key, member) => (typeof member === "bigint" ? mark + member : member));
    return text.replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
  }
}
