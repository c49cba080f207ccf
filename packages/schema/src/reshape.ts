import { dependentsOf, mayFit } from "./applicable.ts";
import { type JsonObject, setOwn, throughJson } from "./json.ts";
import { branchesFor, type Choose, type Layout, Layouts, type Place } from "./layout.ts";
import type { Rule } from "./link.ts";

/** What is deeper may hold itself, which `JSON.stringify` knows how to tell. */
const PLAIN_DEPTH = 32;

/** A key is kept if any rule that may hold declares it. */
const possible: Choose = (rule, value) => [
  ...branchesFor(rule, value).flat(),
  ...dependentsOf(rule, value),
  // An `if` that may fit may yet fail on a keyword that is not looked at here.
  ...(rule.if ? [mayFit(rule.if, value) ? rule.then : undefined, rule.else] : []),
];

/** A default counts only if its rule must hold. */
const certain: Choose = (rule, value) =>
  branchesFor(rule, value).flatMap((likely) => (likely.length === 1 ? likely : []));

/** Gives a value as JSON would carry it, without the keys that the schema does not declare. Only what changes is copied. */
export function stripper(rule: Rule): (value: unknown) => unknown {
  const root = new Layouts(possible).placeOf([rule]);
  return (value) => strip(value, root, false);
}

/** Gives a JSON value with each missing property set to its `default`. Only what changes is copied. */
export function filler(rule: Rule): (value: unknown) => unknown {
  const root = new Layouts(certain).placeOf([rule]);
  return (value) => fill(value, root, []);
}

function strip(value: unknown, place: Place, isJson: boolean): unknown {
  return isScalar(value) ? value : stripComposite(value, place, isJson);
}

function isScalar(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value === "string" || typeof value === "boolean" || value === null;
}

function stripComposite(value: unknown, place: Place, isJson: boolean): unknown {
  if (typeof value !== "object" || value === null) return throughJson(value);
  // Plain data takes this one pass. A branch can be chosen only by what will really be sent.
  if (!isJson && !(place.isFixed && isPlain(value))) return strip(asJson(value), place, true);
  const layout = place.layoutFor(value);
  if (Array.isArray(value)) return stripArray(value, layout, isJson);
  if (layout.namesKeys) return stripObject(value as JsonObject, layout, isJson);
  return isJson ? value : asJson(value);
}

function stripArray(array: unknown[], layout: Layout, isJson: boolean): unknown[] {
  let kept = array;
  for (let index = 0; index < array.length; index++) {
    const given = array[index];
    const item = isScalar(given) ? given : (stripComposite(given, layout.item(index), isJson) ?? null);
    if (item === given) continue;
    if (kept === array) kept = [...array];
    kept[index] = item;
  }
  return kept;
}

function stripObject(object: JsonObject, layout: Layout, isJson: boolean): JsonObject {
  let kept = object;
  let position = 0;
  for (const key in object) {
    const given = object[key];
    const inner = layout.keyAt(key, position++);
    if (inner !== null && kept === object && isScalar(given)) continue;
    const member = inner === null ? undefined : strip(given, inner, isJson);
    if (kept === object && member === given && member !== undefined) continue;
    if (kept === object) kept = copyOf(object, key);
    if (member !== undefined) setOwn(kept, key, member);
  }
  return kept;
}

/** Built key by key, since V8 is very slow to add a key to a copy that was spread. */
function copyOf(object: JsonObject, upTo?: string): JsonObject {
  const members: JsonObject = {};
  for (const key in object) {
    if (key === upTo) break;
    setOwn(members, key, object[key]);
  }
  return members;
}

/** `within` holds the defaults that are being filled, so that one which holds itself comes to an end. */
function fill(value: unknown, place: Place | null, within: readonly unknown[]): unknown {
  if (typeof value !== "object" || value === null || place === null) return value;
  const layout = place.layoutFor(value);
  if (Array.isArray(value)) {
    let items = value;
    for (let index = 0; index < value.length; index++) {
      const item = typeof value[index] === "object" ? fill(value[index], layout.item(index), within) : value[index];
      if (item === value[index]) continue;
      if (items === value) items = [...value];
      items[index] = item;
    }
    return items;
  }
  const object = value as JsonObject;
  let filled = object;
  for (const key in object) {
    const given = object[key];
    const member = typeof given === "object" ? fill(given, layout.key(key), within) : given;
    if (member === given) continue;
    if (filled === object) filled = copyOf(object);
    setOwn(filled, key, member);
  }
  for (const [key, fallback] of layout.defaults) {
    if (Object.hasOwn(filled, key)) continue;
    if (filled === object) filled = copyOf(object);
    if (typeof fallback !== "object") setOwn(filled, key, fallback);
    else {
      const inner = within.includes(fallback) ? null : layout.key(key);
      setOwn(filled, key, fill(structuredClone(fallback), inner, [...within, fallback]));
    }
  }
  return filled;
}

function asJson(value: unknown): unknown {
  return isJsonAlready(value, PLAIN_DEPTH) ? value : throughJson(value);
}

function isJsonAlready(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return isScalar(value);
  if (depth === 0 || !isPlain(value)) return false;
  if (Array.isArray(value)) {
    for (const item of value) if (!isJsonAlready(item, depth - 1)) return false;
  } else for (const key in value) if (!isJsonAlready((value as JsonObject)[key], depth - 1)) return false;
  return true;
}

function isPlain(value: object): boolean {
  return (
    (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) &&
    (value as JsonObject).toJSON === undefined
  );
}
