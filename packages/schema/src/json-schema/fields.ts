// Questions about a schema as it was written, with its annotations: its fields, their types and their choices.
import { isObject, type JsonObject, mapValues, own } from "../json.ts";
import { memoize } from "../memoize.ts";
import { References } from "./references.ts";

const referencesIn = memoize((root: JsonObject) => new References(root));

/** Gives a schema with the target of its `$ref`, if it has one, merged into what is written beside that. */
function dereference(schema: JsonObject, root: JsonObject): JsonObject {
  const { $ref, ...beside } = schema;
  const target = typeof $ref === "string" ? referencesIn(root).resolve($ref, schema) : undefined;
  if (!isObject(target)) return schema;
  // The target's id and anchors are left out, or they would name two schemas.
  const { $id: _id, $anchor: _anchor, $dynamicAnchor: _dynamicAnchor, ...base } = dereference(target, root);
  const whole = { ...base, ...beside };
  if (base.required && beside.required) whole.required = [...new Set([...requiredOf(base), ...requiredOf(beside)])];
  if (base.properties && beside.properties) {
    const properties = { ...propertiesOf(base), ...propertiesOf(beside) };
    for (const [name, first] of Object.entries(propertiesOf(base)))
      if (isObject(first) && isObject(properties[name])) properties[name] = { ...first, ...properties[name] };
    whole.properties = properties;
  }
  return whole;
}

/** The schema of one field, with the references in it and in its branches replaced by what they stand for. */
export function inline(schema: JsonObject, root: JsonObject): JsonObject {
  const { allOf, ...whole } = dereference(schema, root);
  const keyword = whole.anyOf ? "anyOf" : "oneOf";
  if (whole[keyword]) whole[keyword] = branchesOf(whole).map((branch) => inline(branch, root));
  return Object.assign({}, ...schemasIn(allOf).map((part) => inline(part, root)), whole);
}

/** The schema of one named argument. */
export function argumentSchema(schema: JsonObject, name: string): JsonObject {
  const property = own(propertiesOf(schema), name);
  return isObject(property) ? inline(property, schema) : {};
}

export function schemasIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

export function branchesOf(schema: JsonObject): JsonObject[] {
  return schemasIn(schema.anyOf ?? schema.oneOf);
}

export function propertiesOf(schema: JsonObject): JsonObject {
  return isObject(schema.properties) ? schema.properties : {};
}

export function requiredOf(schema: JsonObject): string[] {
  return Array.isArray(schema.required) ? schema.required : [];
}

/** The types that a schema allows besides null, which an optional argument often adds. */
export function typesOf(schema: JsonObject): unknown[] {
  const implied = (): unknown[] =>
    schema.enum || "const" in schema ? choicesOf(schema).map(typeOf) : branchesOf(schema).flatMap(typesOf);
  return [...new Set(schema.type === undefined ? implied() : [schema.type].flat())].filter((type) => type !== "null");
}

export function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** Whether a schema takes text that is not one of its choices. */
export function takesFreeText(schema: JsonObject): boolean {
  if (schema.enum || "const" in schema) return false;
  if (schema.type !== undefined && !typesOf(schema).includes("string")) return false;
  const branches = branchesOf(schema);
  return branches.length === 0 || branches.some(takesFreeText);
}

/** The values of an enum, however the schema spells it. */
export function choicesOf(schema: JsonObject): unknown[] {
  if (Array.isArray(schema.enum)) return schema.enum;
  return "const" in schema ? [schema.const] : branchesOf(schema).flatMap(choicesOf);
}

/** Whether an object's `properties` are all that it has, with none hidden in a union or an intersection. */
export function isFlat(schema: JsonObject): boolean {
  const hidesField = (part: JsonObject): boolean =>
    "$ref" in part || Object.keys(propertiesOf(part)).some((name) => !Object.hasOwn(propertiesOf(schema), name));
  return ![...branchesOf(schema), ...schemasIn(schema.allOf)].some(hidesField);
}

/** Gives the schema of an object what strict clients want at the root: its `type`, and `properties` that are all objects. */
export function objectForm(original: JsonObject): JsonObject {
  const json = dereference(original, original);
  if (!describesObject(json, original)) return json;
  const properties = mapValues(propertiesOf(json), (property) =>
    property === true ? {} : property === false ? { not: {} } : property,
  );
  return { type: "object", ...json, properties };
}

function describesObject(schema: JsonObject, root: JsonObject): boolean {
  if (schema.type !== undefined) return schema.type === "object";
  const isObjectPart = (part: JsonObject): boolean => describesObject(dereference(part, root), root);
  const branches = branchesOf(schema);
  return (
    "properties" in schema ||
    schemasIn(schema.allOf).some(isObjectPart) ||
    (branches.length > 0 && branches.every(isObjectPart))
  );
}
