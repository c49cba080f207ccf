import { Check } from "typebox/schema";
import type { JsonObject } from "./json.ts";

/** Stands in for `typebox-compiler.ts` on a runtime that forbids generated code, and so keeps 15 KB out of its bundle. */
export function checkerOf(schema: JsonObject | boolean): (value: unknown) => boolean {
  return (value) => Check(schema, value);
}
