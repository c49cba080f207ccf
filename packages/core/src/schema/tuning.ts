import { isObject, type JsonObject } from "../util/json.ts";
import { dereference, propertiesOf, resolveRef, schemasIn, subschemas } from "./walk.ts";

/** Keywords whose schemas need not hold for a value that is valid, or that `arraysIn` does not enter. */
const CONDITIONAL = [
  ...["not", "if", "then", "else", "contains", "dependentSchemas", "dependencies"],
  ...["unevaluatedItems", "unevaluatedProperties"],
];

/** A copy of a schema for the validator, without the forms on which a caller could make it take very long. */
export function tune(schema: JsonObject): { tuned: JsonObject; liftsUniqueness: boolean } {
  const tuned = structuredClone(schema);
  const parts = Array.from(subschemas(tuned), (part) => part.schema);
  const conditional = conditionalParts(parts, tuned);
  // The validator compares every pair of items. Where uniqueness always holds, we check it in linear time instead.
  const lifted = parts.filter((part) => part.uniqueItems && !conditional.has(part));
  for (const part of lifted) delete part.uniqueItems;
  for (const part of parts) {
    // JSON Schema has no such format, and the validator's pattern for it takes exponential time.
    if (part.format === "url") part.format = "uri";
    if (part.properties) part.properties = discriminatorsFirst(propertiesOf(part), tuned);
  }
  return { tuned, liftsUniqueness: lifted.length > 0 };
}

/** The validator stops at the first wrong property. Were that the last, each branch would walk the whole subtree. */
function discriminatorsFirst(properties: JsonObject, root: JsonObject): JsonObject {
  const rank = ([, property]: [string, unknown]): number => {
    const target = isObject(property) ? dereference(property, root) : {};
    return "const" in target || "enum" in target ? 0 : 1;
  };
  return Object.fromEntries(Object.entries(properties).sort((a, b) => rank(a) - rank(b)));
}

function conditionalParts(parts: readonly JsonObject[], root: JsonObject): Set<JsonObject> {
  const found = new Set<JsonObject>();
  const mark = (start: unknown): void => {
    for (const { schema } of subschemas(start)) {
      if (found.has(schema)) continue;
      found.add(schema);
      if (typeof schema.$ref === "string") mark(resolveRef(schema.$ref, root));
    }
  };
  for (const part of parts) {
    const keywords = isPlainUnion(part) ? CONDITIONAL : [...CONDITIONAL, "anyOf", "oneOf"];
    mark(Object.fromEntries(keywords.map((keyword) => [keyword, part[keyword]])));
  }
  return found;
}

/** An array or an object has one branch at most to go to, as in a schema that is merely nullable. */
function isPlainUnion({ anyOf, oneOf }: JsonObject): boolean {
  const branches = [anyOf ?? [], oneOf ?? []].flat();
  const scalars = schemasIn(branches).filter(({ type }) => typeof type === "string" && !/array|object/.test(type));
  return !(anyOf && oneOf) && branches.length - scalars.length <= 1;
}
