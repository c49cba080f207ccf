import { isObject } from "./json.ts";
import type { Schema } from "./types.ts";
import { propertiesOf } from "./walk.ts";

/** How much JSON text of raw schemas is remembered, in characters. What is compiled from it is some times larger. */
const MAX_TEXT = 2 * 1024 * 1024;
/** Even the shortest schema costs this much. */
const OVERHEAD = 512;

/**
 * Compiles each schema once, though a provider may build its definitions for every request. A library's schema is
 * known by identity. A raw one is known by its text, and `compile` gets a copy that is its own.
 */
export function cached<T>(compile: (schema: Schema) => T): (schema: Schema) => T {
  const byIdentity = new WeakMap<Schema, T>();
  const byText = new Map<string, T>();
  let size = 0;
  return (schema) => {
    if (isStandard(schema)) {
      if (!byIdentity.has(schema)) byIdentity.set(schema, compile(schema));
      return byIdentity.get(schema) as T;
    }
    const text = textOf(schema);
    const compiled = byText.get(text) ?? compile(JSON.parse(text));
    if (!byText.delete(text)) size += text.length + OVERHEAD;
    for (const oldest of byText.keys()) {
      if (size <= MAX_TEXT) break;
      byText.delete(oldest);
      size -= oldest.length + OVERHEAD;
    }
    byText.set(text, compiled);
    return compiled;
  };
}

function isStandard(schema: unknown): boolean {
  return (schema as Schema | undefined)?.["~standard"] !== undefined;
}

function textOf(schema: unknown): string {
  if (!isObject(schema))
    throw new Error("it must be a schema, such as z.object({ text: z.string() }), or raw JSON Schema");
  if ([...Object.values(schema), ...Object.values(propertiesOf(schema))].some(isStandard))
    throw new Error("it is a plain object of schemas. Wrap it, as in z.object({ text: z.string() })");
  return JSON.stringify(schema);
}
