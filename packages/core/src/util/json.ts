import { isPlainObject, type JsonObject, own } from "@tripod-mcp/schema";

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
  if (typeof a !== "object" || a === b) return Object.is(a, b);
  if (Array.isArray(a)) return Array.isArray(b) && hasSameItems(a, b);
  return isPlainObject(a) && isPlainObject(b) && hasSameMembers(a, b);
}

// These two are kept out of `isSameJson` so that engines can inline that function, and a scalar then costs no call.
function hasSameItems(a: unknown[], b: unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!isSameJson(a[index], b[index])) return false;
  return true;
}

function hasSameMembers(a: JsonObject, b: JsonObject): boolean {
  const keys = Object.keys(b);
  let index = 0;
  for (const key in a) {
    // The keys are nearly always in the same order, and then none has to be looked up.
    const isInOrder = key === keys[index];
    if (isInOrder) index++;
    if (!isSameJson(a[key], isInOrder ? b[key] : own(b, key))) return false;
  }
  for (; index < keys.length; index++) if (!Object.hasOwn(a, keys[index] as string)) return false;
  return true;
}
