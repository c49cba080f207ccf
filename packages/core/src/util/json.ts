import { isObject, type JsonObject } from "@tripod-mcp/schema";

// The schema package needs these too, and cannot import core.
export {
  canonicalJson,
  isObject,
  type JsonObject,
  mapValues,
  own,
  pick,
  quote,
  setOwn,
  shorten,
  throughJson,
} from "@tripod-mcp/schema";

/** Copies plain objects and arrays at every depth. Unlike a trip through JSON, it shares strings, which may be long. */
export function copyJson<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyJson) as T;
  if (!isPlain(value)) return value;
  const copy = { ...value } as JsonObject;
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = copyJson(copy[key]);
  return copy as T;
}

/** Whether two values have the same members at every depth, in any order of keys. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  if (!isPlain(a) || !isPlain(b)) return false;
  for (const key in a) if (!isSameJson(a[key], b[key])) return false;
  for (const key in b) if (!Object.hasOwn(a, key)) return false;
  return true;
}

export function isPlain(value: unknown): value is JsonObject {
  return isObject(value) && (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype;
}
