import { memoize } from "./memoize.ts";
import { isStandard, type RawSource, readSource } from "./raw/source.ts";
import type { Compiled, Schema, StandardSchema } from "./types.ts";

/** How many characters of raw schemas are cached. What is compiled from them takes several times as much memory. */
const MAX_TEXT = 2 * 1024 * 1024;
/** The characters charged for each schema besides its text. */
const OVERHEAD = 512;

/**
 * Compiles each schema once, though a provider may build its definitions for every request. A library's schema is cached
 * by identity, and a raw one by its text, of which the least recently used is dropped first.
 */
export function cached(
  compileStandard: (schema: StandardSchema) => Compiled,
  compileRaw: (source: RawSource) => Compiled,
): (schema: Schema) => Compiled {
  const byIdentity = memoize(compileStandard);
  const byText = new Map<string, Compiled>();
  let size = 0;
  return (schema) => {
    if (isStandard(schema)) return byIdentity(schema as StandardSchema);
    const source = readSource(schema);
    const text = `${source.isPortable} ${source.enforced} ${source.listed === source.enforced ? "" : source.listed}`;
    const compiled = byText.get(text) ?? compileRaw(source);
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
