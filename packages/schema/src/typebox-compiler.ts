import { Compile } from "typebox/schema";
import type { JsonObject } from "./json.ts";

/** Gives the check of a schema. TypeBox generates code for it, or interprets the schema if `eval` is forbidden. */
export function checkerOf(schema: JsonObject | boolean): (value: unknown) => boolean {
  const validator = Compile(schema);
  return (value) => validator.Check(value);
}
