import { isObject, type JsonObject, throughJson } from "../json.ts";
import { keywordsWhere, mapSchemas, subschemas } from "../json-schema/keywords.ts";
import type { Side } from "../types.ts";
import { rulesFor } from "./client-rules.ts";
import { expand } from "./expand.ts";

/** The keywords whose schemas are rewritten. Conditional keywords and `propertyNames` are dropped whole instead. */
const PARTS = keywordsWhere(
  ({ role, isConditional }) => ["in place", "members", "legacy"].includes(role) && !isConditional,
).filter((keyword) => keyword !== "propertyNames");

/** Gives a schema in the form that clients accept. It may be looser than the original, but is never stricter. */
export function rewrite(json: JsonObject, side: Side): JsonObject {
  // The trip through JSON separates an object that is used in two places, so that each place is rewritten by itself.
  return mendWhole(expand(throughJson(json) as JsonObject), side);
}

function mendWhole(json: JsonObject, side: Side): JsonObject {
  const merged = mend(json, side, true) as JsonObject;
  const lastRules = rulesFor(side, false).filter(({ isLast }) => isLast);
  const faults = [...subschemas(merged)].flatMap(({ schema }) =>
    lastRules.filter((rule) => rule.finds(schema)).map((rule) => ({ rule, schema })),
  );
  for (const { rule, schema } of faults) rule.mend?.(schema);
  // A rule's output may break another rule, so the result is checked again.
  return faults.length > 0 ? mendWhole(merged, side) : merged;
}

function mend(schema: unknown, side: Side, isRoot: boolean): unknown {
  if (!isObject(schema)) return schema;
  const mendParts = (keywords: string[]): JsonObject =>
    Object.assign(
      schema,
      mapSchemas(schema, keywords, (part) => mend(part, side, false)),
    );
  mendParts(PARTS);
  for (const rule of rulesFor(side, isRoot && describesArguments(schema))) {
    if (rule.isLast || !rule.finds(schema)) continue;
    const { anyOf } = schema;
    rule.mend?.(schema);
    // A rule may move keywords into branches of its own making.
    if (schema.anyOf !== anyOf) mendParts(["anyOf"]);
  }
  return schema;
}

/** `portableSchema` also takes the schema of one field, whose union of strings and numbers must stay one. */
function describesArguments(schema: unknown): boolean {
  if (!isObject(schema)) return false;
  if (schema.type !== undefined || schema.properties) return (schema.type ?? "object") === "object";
  const { anyOf, oneOf, allOf = [] } = schema as Record<string, unknown[] | undefined>;
  return allOf.some(describesArguments) || ((anyOf ?? oneOf)?.every(describesArguments) ?? false);
}
