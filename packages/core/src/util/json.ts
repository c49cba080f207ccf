import { isPlainObject } from "@tripod-mcp/schema";

// The schema package needs these too, and cannot import core.
export {
  canonicalJson,
  copyJson,
  isObject,
  isPlainObject,
  type JsonObject,
  mapValues,
  own,
  pick,
  quote,
  setOwn,
  shorten,
  throughJson,
} from "@tripod-mcp/schema";

/** Whether two values have the same members at every depth, in any order of keys. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSameJson(item, b[index]));
  if (!isPlainObject(a) || !isPlainObject(b)) return false;
  for (const key in a) if (!isSameJson(a[key], b[key])) return false;
  for (const key in b) if (!Object.hasOwn(a, key)) return false;
  return true;
}
