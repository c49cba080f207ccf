import { createHash } from "node:crypto";

export type Json = Record<string, unknown>;

export function isObject(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Gives undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function objectsIn(list: unknown): Json[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

/** Many servers write `null` for an optional field that they do not have. */
export function withoutNulls(object: Json): Json {
  const kept = { ...object };
  for (const key in kept) if (kept[key] === null || kept[key] === undefined) delete kept[key];
  return kept;
}

/** Gives the members whose keys do not match, or undefined if there are none. */
export function withoutKeys(object: unknown, pattern: RegExp): Json | undefined {
  if (!isObject(object)) return undefined;
  let kept: [string, unknown][] | undefined;
  for (const key in object) {
    if (pattern.test(key)) continue;
    kept ??= [];
    kept.push([key, object[key]]);
  }
  return kept && Object.fromEntries(kept);
}
