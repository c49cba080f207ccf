import { isObject, type JsonObject } from "./json.ts";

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
