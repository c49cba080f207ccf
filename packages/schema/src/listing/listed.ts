import { isObject, type JsonObject, own, throughJson } from "../json.ts";
import { propertiesOf } from "../json-schema/fields.ts";
import { CONSTRAINTS, subschemas } from "../json-schema/keywords.ts";
import { isUnicodePattern } from "../json-schema/pattern.ts";
import { memoize } from "../memoize.ts";
import type { Compiled } from "../types.ts";
import { rewrite } from "./rewrite.ts";

/** The formats on which clients' validators agree with schema libraries. Zod's URLs, for one, may hold spaces. */
const SAFE_FORMATS: unknown[] = ["date", "date-time", "email", "ipv4", "ipv6", "uuid"];

/**
 * A raw input schema may hold, under this key, another one to list in its place. Values are still checked and repaired by
 * the outer one, which can so take more than the model is offered.
 */
export const LISTED_AS = "~listedAs";

/** An input schema as it is listed. What is left out is still validated. */
export const listedInput: (compiled: Compiled) => JsonObject = memoize(({ json, isRewritten }) => {
  if (isObject(json[LISTED_AS])) return rewrite(json[LISTED_AS], "input");
  if (isRewritten) return rewrite(json, "input");
  return edited(withoutDialect(json), (schema) => {
    // A client that compiles the schema would throw.
    if (typeof schema.pattern === "string" && !isUnicodePattern(schema.pattern)) delete schema.pattern;
  });
});

/** Clients check each result again, so a listed output schema may be looser than ours, but never stricter. */
export const listedOutput: (compiled: Compiled) => JsonObject = memoize(({ json, isRewritten }) =>
  edited(isRewritten ? rewrite(json, "output") : withoutDialect(json), (schema) => {
    loosenTuple(schema);
    // Clients check `multipleOf` by dividing, and 0.07 / 0.01 is not a whole number in floating point.
    if (!Number.isInteger(schema.multipleOf)) delete schema.multipleOf;
    if (!isRewritten) return;
    // A client that has kept a closed schema would refuse every result once the server adds a field.
    if (schema.additionalProperties === false) delete schema.additionalProperties;
    // A client may read a pattern otherwise than the library does.
    delete schema.pattern;
    if (!SAFE_FORMATS.includes(schema.format)) delete schema.format;
    // A field that takes anything may be undefined, which JSON leaves out, so it cannot be listed as required.
    const takesAnything = (key: string): boolean => {
      const property = own(propertiesOf(schema), key);
      return isObject(property) && Object.keys(property).every((keyword) => keyword === "description");
    };
    if (Array.isArray(schema.required)) schema.required = schema.required.filter((key) => !takesAnything(key));
  }),
);

/** Claude refuses a schema that names an older dialect, so `$schema` is left out if 2020-12 reads the schema alike. */
function withoutDialect(json: JsonObject): JsonObject {
  const { $schema, ...rest } = json;
  if (typeof $schema !== "string" || $schema.includes("2020-12")) return json;
  const differs = (schema: JsonObject): boolean =>
    Array.isArray(schema.items) ||
    "dependencies" in schema ||
    "$recursiveRef" in schema ||
    /#./.test(String(schema.$id)) ||
    ($schema.includes("draft-07") && "$ref" in schema && [...CONSTRAINTS, "$id"].some((keyword) => keyword in schema));
  return [...subschemas(json)].some(({ schema }) => differs(schema)) ? json : rest;
}

/** The official 1.x client reads draft-07, which ignores `prefixItems` and holds every item to `items`. */
function loosenTuple(schema: JsonObject): void {
  const { prefixItems, items, maxItems } = schema;
  if (!Array.isArray(prefixItems)) return;
  if (items === false) schema.maxItems = Math.min(prefixItems.length, Number(maxItems ?? Infinity));
  delete schema.items;
}

function edited(json: JsonObject, edit: (schema: JsonObject) => void): JsonObject {
  const copy = throughJson(json) as JsonObject;
  for (const { schema } of [...subschemas(copy)]) edit(schema);
  return copy;
}
