import type { JsonObject } from "../util/json.ts";
import { subschemas } from "./walk.ts";

/**
 * The official 1.x client checks results as draft-07, which ignores `prefixItems` and holds every item to `items`.
 * This gives a schema whose tuples pass under both readings.
 */
export function withPortableTuples(original: JsonObject): JsonObject {
  const copy = structuredClone(original);
  for (const { schema } of [...subschemas(copy)]) {
    const { prefixItems, items, maxItems } = schema;
    if (!Array.isArray(prefixItems) || items === undefined) continue;
    if (items === false) schema.maxItems = Math.min(prefixItems.length, Number(maxItems ?? Infinity));
    delete schema.items;
  }
  return copy;
}
