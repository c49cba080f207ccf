import { isObject, type JsonObject, own } from "../util/json.ts";
import { branchesOf, dereference, propertiesOf, requiredOf, resolveRef, schemasIn, typeOf } from "./walk.ts";

/** How far into a value to look for what tells the branches of a union apart. */
const DISCRIMINATOR_DEPTH = 2;

/** The schemas that bear on one value: those that must hold, and with `branches` those that may. */
function applicable(schemas: unknown[], value: unknown, root: JsonObject, branches: boolean): JsonObject[] {
  const found = new Set(schemas.filter(isObject));
  for (const schema of found) {
    const inner: unknown[] = schemasIn(schema.allOf);
    if (typeof schema.$ref === "string") inner.push(resolveRef(schema.$ref, root));
    const all = branchesOf(schema);
    const fitting = all.filter((branch) => mayFit(branch, value, root));
    if (branches) inner.push(...(fitting.length > 0 ? fitting : all), ...conditionalsOf(schema, value, root));
    else if (fitting.length === 1) inner.push(fitting[0]);
    for (const part of inner) if (isObject(part)) found.add(part);
  }
  return [...found];
}

function conditionalsOf(schema: JsonObject, value: unknown, root: JsonObject): unknown[] {
  const dependent = isObject(schema.dependentSchemas) && isObject(value) ? Object.entries(schema.dependentSchemas) : [];
  const triggered = dependent.filter(([key]) => Object.hasOwn(value as object, key)).map(([, part]) => part);
  if (!isObject(schema.if)) return triggered;
  // An `if` that may fit may yet fail on a keyword that is not looked at here.
  return mayFit(schema.if, value, root) ? [...triggered, schema.then, schema.else] : [...triggered, schema.else];
}

/** Rules a branch out by its types, its required keys or a discriminating constant. It never rules out one that fits. */
function mayFit(schema: unknown, value: unknown, root: JsonObject, depth = DISCRIMINATOR_DEPTH): boolean {
  if (!isObject(schema)) return schema !== false;
  const fits = (part: unknown): boolean => mayFit(part, value, root, depth);
  const branches = branchesOf(schema);
  if (typeof schema.$ref === "string" && !fits(resolveRef(schema.$ref, root))) return false;
  if (!schemasIn(schema.allOf).every(fits)) return false;
  if (branches.length > 0 && ![schema.anyOf ?? schema.oneOf].flat().some(fits)) return false;
  const type = typeOf(value);
  const allows = (each: unknown): boolean => each === type || (each === "integer" && Number.isInteger(value));
  if (schema.type !== undefined && ![schema.type].flat().some(allows)) return false;
  const choices = "const" in schema ? [schema.const] : schema.enum;
  const mayEqual = (choice: unknown): boolean =>
    choice === value || (typeof value === "object" && typeOf(choice) === type);
  if (Array.isArray(choices) && !choices.some(mayEqual)) return false;
  if (!isObject(value) || depth === 0) return true;
  return (
    requiredOf(schema).every((key) => Object.hasOwn(value, key)) &&
    Object.entries(propertiesOf(schema)).every(
      ([key, property]) => !Object.hasOwn(value, key) || mayFit(property, value[key], root, depth - 1),
    )
  );
}

function schemasOfItem(schemas: JsonObject[], index: number): unknown[] {
  return schemas.map((schema) => {
    const tuple = schema.prefixItems ?? schema.items;
    const rest = Array.isArray(schema.items) ? schema.additionalItems : schema.items;
    return (Array.isArray(tuple) ? tuple[index] : undefined) ?? rest;
  });
}

function schemasOfKey(schemas: JsonObject[], key: string): unknown[] {
  return schemas.flatMap((schema) => {
    const patterns = Object.entries(isObject(schema.patternProperties) ? schema.patternProperties : {});
    const matching = patterns.filter(([pattern]) => new RegExp(pattern, "u").test(key)).map(([, part]) => part);
    const declared = [own(propertiesOf(schema), key), ...matching].filter((part) => part !== undefined);
    const fallback = schema.additionalProperties ?? schema.unevaluatedProperties ?? requiredOf(schema).includes(key);
    return declared.length > 0 ? declared : [fallback];
  });
}

/** A copy of a JSON value without the keys that its schema does not declare. */
export function stripUndeclared(value: unknown, root: JsonObject, schemas: unknown[] = [root]): unknown {
  if (typeof value !== "object" || value === null) return value;
  const parts = applicable(schemas, value, root, true);
  if (Array.isArray(value)) return value.map((item, index) => stripUndeclared(item, root, schemasOfItem(parts, index)));
  // An object that names no keys at all is free-form.
  const namesKeys = parts.some((part) => part.properties ?? part.patternProperties ?? "additionalProperties" in part);
  if (!namesKeys) return value;
  const kept = Object.entries(value).flatMap(([key, member]) => {
    const declared = schemasOfKey(parts, key).filter(Boolean);
    return declared.length === 0 ? [] : [[key, stripUndeclared(member, root, declared)]];
  });
  return Object.fromEntries(kept);
}

/** A copy of a JSON value with each missing property set to its `default`. */
export function fillDefaults(value: unknown, root: JsonObject, schemas: unknown[] = [root]): unknown {
  if (typeof value !== "object" || value === null) return value;
  const parts = applicable(schemas, value, root, false);
  if (parts.length === 0) return value;
  if (Array.isArray(value)) return value.map((item, index) => fillDefaults(item, root, schemasOfItem(parts, index)));
  const defaults = parts
    .flatMap((part) => Object.entries(propertiesOf(part)))
    .flatMap(([key, property]) => {
      const target = isObject(property) && !Object.hasOwn(value, key) ? dereference(property, root) : {};
      // With no root to follow references into, the defaults inside a recursive default come to an end.
      return "default" in target ? [[key, fillDefaults(structuredClone(target.default), {}, [target])]] : [];
    });
  const given = Object.entries(value).map(([key, member]) => [
    key,
    fillDefaults(member, root, schemasOfKey(parts, key)),
  ]);
  return Object.fromEntries([...given, ...defaults]);
}

/** Every array in a value, with its path and the schemas that must hold for it. */
export function* arraysIn(
  value: unknown,
  root: JsonObject,
  schemas: unknown[] = [root],
  path: string[] = [],
): Generator<{ items: unknown[]; parts: JsonObject[]; path: string[] }> {
  if (typeof value !== "object" || value === null) return;
  const parts = applicable(schemas, value, root, false);
  if (Array.isArray(value)) yield { items: value, parts, path };
  for (const [key, member] of Object.entries(value)) {
    if (typeof member !== "object") continue;
    const inner = Array.isArray(value) ? schemasOfItem(parts, Number(key)) : schemasOfKey(parts, key);
    yield* arraysIn(member, root, inner, [...path, key]);
  }
}
