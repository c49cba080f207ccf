import { canonicalJson, isObject, type JsonObject, mapValues, own } from "../json.ts";
import { choicesOf, propertiesOf, requiredOf, schemasIn } from "../json-schema/fields.ts";

/** Adds a line to the description, so that the model still learns of a keyword that was removed. */
export function addNote(schema: JsonObject, note: string): void {
  const { description } = schema;
  if (typeof description !== "string" || description === "") schema.description = note;
  else if (!description.includes(note)) schema.description = `${description}\n${note}`;
}

export function distinct<T>(values: readonly T[]): T[] {
  return [...new Map(values.map((value) => [canonicalJson(value), value])).values()];
}

/** One schema that takes whatever both take. Where they differ in a keyword, the second's stands. */
export function intersection(first: JsonObject, second: JsonObject): JsonObject {
  if (first.anyOf && second.anyOf && isUnionOfObjects(first)) return intersection(mergedUnion(first), second);
  const both = { ...first, ...second };
  if (first.required && second.required) both.required = distinct([...requiredOf(first), ...requiredOf(second)]);
  if (first.properties && second.properties) {
    both.properties = mapValues({ ...propertiesOf(first), ...propertiesOf(second) }, (property, name) => {
      const other = own(propertiesOf(first), name);
      return isObject(other) && isObject(property) && other !== property ? intersection(other, property) : property;
    });
  }
  return both;
}

/** One schema that takes whatever any of them takes. */
export function union(schemas: readonly unknown[]): JsonObject {
  const parts = schemas.filter((schema) => schema !== false).map((schema) => (isObject(schema) ? schema : {}));
  const branches = distinct(parts.flatMap((part) => (isBareUnion(part) ? schemasIn(part.anyOf) : [part])));
  if (branches.length <= 1) return { ...branches[0] };
  if (branches.some((branch) => Object.keys(branch).length === 0)) return {};
  if (!branches.every((branch) => branch.type === "string" && branch.enum)) return { anyOf: branches };
  const merged = { type: "string", enum: distinct(branches.flatMap(choicesOf)) };
  for (const branch of branches)
    if (branch.description) addNote(merged, `${choicesOf(branch).join(", ")}: ${branch.description}`);
  return merged;
}

function isBareUnion(schema: JsonObject): boolean {
  return "anyOf" in schema && Object.keys(schema).length === 1;
}

function isUnionOfObjects(schema: JsonObject): boolean {
  return schemasIn(schema.anyOf).every((branch) => branch.type === "object");
}

/** A union of objects as one object, whose description says which fields go together. */
export function mergedUnion({ anyOf, ...beside }: JsonObject): JsonObject {
  const branches = schemasIn(anyOf).flatMap(objectsOf);
  const names = distinct(branches.flatMap((branch) => Object.keys(propertiesOf(branch))));
  const properties = Object.fromEntries(names.map((name) => [name, fieldOf(name, branches)]));
  const required = requiredOf(branches[0] ?? {}).filter((name) => branches.every((b) => requiredOf(b).includes(name)));
  const merged: JsonObject = { type: "object", properties, ...(required.length > 0 && { required }) };
  if (branches.every((branch) => branch.additionalProperties === false)) merged.additionalProperties = false;
  const whole = intersection(merged, beside);
  const lines = distinct(branches.map(describeBranch));
  if (lines.length > 1) addNote(whole, `Send the fields of one of these:\n${lines.join("\n")}`);
  return whole;
}

function objectsOf({ anyOf, ...beside }: JsonObject): JsonObject[] {
  if (anyOf) return schemasIn(anyOf).flatMap((branch) => objectsOf(intersection(beside, branch)));
  return (beside.type ?? "object") === "object" ? [beside] : [];
}

function fieldOf(name: string, branches: readonly JsonObject[]): JsonObject {
  const field = union(
    branches.map((branch) => own(propertiesOf(branch), name) ?? branch.additionalProperties ?? false),
  );
  // The default is dropped, since a client might fill it in while it means a branch that lacks the field.
  if (branches.some((branch) => !Object.hasOwn(propertiesOf(branch), name))) delete field.default;
  return field;
}

function describeBranch(branch: JsonObject): string {
  const required = requiredOf(branch);
  const fields = distinct([...Object.keys(propertiesOf(branch)), ...required]).map((name) => {
    const property = own(propertiesOf(branch), name);
    const choices = isObject(property) ? choicesOf(property) : [];
    const value = choices.length === 1 ? ` = ${JSON.stringify(choices[0])}` : "";
    return `${name}${value}${required.includes(name) ? "" : " (optional)"}`;
  });
  return `- ${fields.join(", ") || "none"}${branch.description ? `: ${branch.description}` : ""}`;
}
