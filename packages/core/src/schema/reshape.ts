import { isObject, type JsonObject, own } from "../util/json.ts";
import { branchesOf, propertiesOf, requiredOf, resolveRef, schemasIn } from "./walk.ts";

/** The schemas that bear on one value: those that must hold, and with `branches` those that may. */
function applicable(schemas: unknown[], value: unknown, root: JsonObject, branches: boolean): JsonObject[] {
  const found = new Set(schemas.filter(isObject));
  for (const schema of found) {
    const inner: unknown[] = schemasIn(schema.allOf);
    if (typeof schema.$ref === "string") inner.push(resolveRef(schema.$ref, root));
    if (branches) {
      const all = branchesOf(schema);
      const fitting = all.filter((branch) =>
        applicable([branch], value, root, false).every((part) => mayFit(part, value)),
      );
      inner.push(...(fitting.length > 0 ? fitting : all), ...conditionalsOf(schema, value));
    }
    for (const part of inner) if (isObject(part)) found.add(part);
  }
  return [...found];
}

function conditionalsOf(schema: JsonObject, value: unknown): unknown[] {
  const dependent = isObject(schema.dependentSchemas) && isObject(value) ? Object.entries(schema.dependentSchemas) : [];
  const triggered = dependent.filter(([key]) => Object.hasOwn(value as object, key)).map(([, part]) => part);
  if (!isObject(schema.if)) return triggered;
  // An `if` that may fit may yet fail on a keyword that is not looked at here.
  return mayFit(schema.if, value) ? [...triggered, schema.then, schema.else] : [...triggered, schema.else];
}

/** Rules a branch out by its type, its required keys or a discriminating constant. */
function mayFit(schema: JsonObject, value: unknown): boolean {
  const type = Array.isArray(value) ? "array" : "object";
  if (schema.type !== undefined && ![schema.type].flat().includes(type)) return false;
  if (!isObject(value)) return true;
  if (requiredOf(schema).some((key) => own(value, key) === undefined)) return false;
  return Object.entries(propertiesOf(schema)).every(([key, property]) => {
    const member = own(value, key);
    if (!isObject(property) || member === undefined || typeof member === "object") return true;
    return "const" in property
      ? property.const === member
      : !Array.isArray(property.enum) || property.enum.includes(member);
  });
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
    .flatMap(([key, property]) =>
      isObject(property) && "default" in property && !Object.hasOwn(value, key)
        ? [[key, structuredClone(property.default)]]
        : [],
    );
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
