import { isObject, type JsonObject, own } from "../util/json.ts";

const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"];
const SCHEMA_SLOTS = [
  ...["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contentSchema"],
  ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"],
  ...["additionalProperties", "unevaluatedProperties", "propertyNames"],
];

export interface Subschema {
  readonly schema: JsonObject;
  /** The keywords and names that lead to it from the root. */
  readonly location: readonly string[];
}

/** The schema and every schema inside it. Data, such as a `default`, is not entered. */
export function* subschemas(schema: unknown, location: readonly string[] = []): Generator<Subschema> {
  if (!isObject(schema)) return;
  yield { schema, location };
  for (const [keyword, value] of Object.entries(schema)) {
    const isSlot = SCHEMA_SLOTS.includes(keyword);
    if (isSlot && isObject(value)) yield* subschemas(value, [...location, keyword]);
    else if ((isSlot && Array.isArray(value)) || (SCHEMA_MAPS.includes(keyword) && isObject(value))) {
      for (const [name, member] of Object.entries(value)) yield* subschemas(member, [...location, keyword, name]);
    }
  }
}

/** Finds what a `$ref` names within the same document. Nothing is ever fetched. */
export function resolveRef(ref: string, root: JsonObject): unknown {
  const [address = "", fragment = ""] = ref.split("#");
  const find = (from: unknown, keyword: string, name: string): unknown => {
    for (const { schema } of subschemas(from)) if (schema[keyword] === name) return schema;
    return undefined;
  };
  const document = address === "" ? root : find(root, "$id", address);
  if (fragment === "") return document;
  if (!fragment.startsWith("/")) return find(document, "$anchor", fragment);
  const keys = fragment.split("/").slice(1);
  return keys.reduce<unknown>((node, key) => own((node ?? undefined) as JsonObject, keyOfPointer(key)), document);
}

/** The key that one step of a JSON Pointer in a URI stands for. */
export function keyOfPointer(step: string): string {
  return decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
}

/** The schema itself, or what it stands for if it is a `$ref`. */
export function dereference(schema: JsonObject, root: JsonObject): JsonObject {
  const { $ref, ...beside } = schema;
  const target = typeof $ref === "string" ? resolveRef($ref, root) : undefined;
  return isObject(target) ? { ...dereference(target, root), ...beside } : schema;
}

/** The schema of one field, with the references in it and in its branches replaced by what they stand for. */
export function inline(schema: JsonObject, root: JsonObject): JsonObject {
  const { allOf, ...whole } = dereference(schema, root);
  const keyword = whole.anyOf ? "anyOf" : "oneOf";
  if (whole[keyword]) whole[keyword] = branchesOf(whole).map((branch) => inline(branch, root));
  return Object.assign({}, ...schemasIn(allOf).map((part) => inline(part, root)), whole);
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
