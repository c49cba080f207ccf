import { choicesOf, isObject, type JsonObject, mapValues, own, propertiesOf } from "@tripod-mcp/schema";

/** Gives a part's replacement. `schemas` are all that may describe it, and `depth` counts the objects around it. */
export type Visit = (value: unknown, schemas: readonly JsonObject[], depth: number) => unknown;

/**
 * Copies a value, with each part replaced by what `visit` gives, from the inside out. It validates nothing, and follows
 * only references that are JSON Pointers into `root`.
 */
export function mapBySchema(value: unknown, root: JsonObject, visit: Visit): unknown {
  const map = (part: unknown, declared: unknown[], depth: number): unknown => {
    const schemas = schemasFor(part, declared, root);
    const mapItem = (item: unknown, index: number): unknown =>
      map(
        item,
        schemas.map((schema) => itemSchema(schema, index)),
        depth,
      );
    const mapMember = (member: unknown, key: string): unknown =>
      map(
        member,
        schemas.flatMap((schema) => memberSchemas(schema, key)),
        depth + 1,
      );
    const copy = Array.isArray(part) ? part.map(mapItem) : isPlain(part) ? mapValues(part, mapMember) : part;
    return visit(copy, schemas, depth);
  };
  return map(value, [root], 0);
}

/** Lists schemas with all that they refer to or combine, less the branches of a union that the value rules out. */
export function schemasFor(value: unknown, declared: readonly unknown[], root: JsonObject): JsonObject[] {
  const schemas = new Set(declared.filter(isObject));
  for (const schema of schemas) {
    const branches = [...listOf(schema.anyOf), ...listOf(schema.oneOf)];
    const possible = branches.filter((branch) => !rulesOut(value, branch, root));
    const parts = [...basesOf(schema, root), ...(possible.length > 0 ? possible : branches), schema.then, schema.else];
    for (const part of parts) if (isObject(part)) schemas.add(part);
  }
  return [...schemas];
}

/** Whether an object lacks the constant by which a branch is told from the others, such as `kind: "cat"`. */
function rulesOut(value: unknown, branch: unknown, root: JsonObject): boolean {
  if (!isObject(value) || !isObject(branch)) return false;
  const parts = new Set([branch]);
  for (const part of parts) for (const base of basesOf(part, root)) if (isObject(base)) parts.add(base);
  return [...parts].some((part) =>
    Object.entries(propertiesOf(part)).some(([name, property]) => {
      const choices = isObject(property) && !property.anyOf && !property.oneOf ? choicesOf(property) : [];
      return choices.length > 0 && typeof own(value, name) === "string" && !choices.includes(value[name]);
    }),
  );
}

function basesOf({ $ref, allOf }: JsonObject, root: JsonObject): unknown[] {
  if (typeof $ref !== "string" || !/^#(\/|$)/.test($ref)) return listOf(allOf);
  const keys = $ref.split("/").slice(1);
  const target = keys.reduce<unknown>(
    (node, key) => own(Object(node), decodeURIComponent(key).replaceAll("~1", "/").replaceAll("~0", "~")),
    root,
  );
  return [target, ...listOf(allOf)];
}

/** An instance of a class, such as a file, is passed on whole. */
function isPlain(value: unknown): value is JsonObject {
  return isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function itemSchema({ prefixItems, items }: JsonObject, index: number): unknown {
  return listOf(prefixItems ?? items)[index] ?? items;
}

function memberSchemas(schema: JsonObject, key: string): unknown[] {
  const declared = own(propertiesOf(schema), key);
  return declared ? [declared] : [schema.additionalProperties, ...Object.values(schema.patternProperties ?? {})];
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
