import { isObject, type JsonObject, quote } from "../util/json.ts";
import { propertiesOf, resolveRef, schemasIn, subschemas } from "./walk.ts";

const TYPES: unknown[] = ["object", "array", "string", "number", "integer", "boolean", "null"];
const LISTS = ["required", "enum", "allOf", "anyOf", "oneOf"];

/** Finds at start-up the mistakes in a raw JSON Schema that would fail its calls, or let anything through. */
export function checkRawSchema(root: JsonObject): void {
  for (const { schema } of subschemas(root)) {
    checkKeywords(schema, root);
    checkEnds(schema, root, []);
  }
}

function checkKeywords(schema: JsonObject, root: JsonObject): void {
  const { $ref, type, pattern, properties, patternProperties } = schema;
  if ("$dynamicRef" in schema) throw new Error("$dynamicRef is not supported. Use $ref");
  if (typeof $ref === "string" && resolveRef($ref, root) === undefined) {
    throw new Error(`the $ref ${quote($ref)} is not in the schema, and nothing is fetched. Put it under $defs`);
  }
  if (type !== undefined && ![type].flat().every((each) => TYPES.includes(each))) {
    throw new Error(`${JSON.stringify(type)} is not a JSON Schema type. Use one of ${TYPES.join(", ")}`);
  }
  const unlisted = LISTS.find((keyword) => keyword in schema && !Array.isArray(schema[keyword]));
  if (unlisted) throw new Error(`"${unlisted}" must be a list`);
  const isSchema = (value: unknown): boolean => isObject(value) || typeof value === "boolean";
  if (properties !== undefined && !(isObject(properties) && Object.values(propertiesOf(schema)).every(isSchema)))
    throw new Error('"properties" must be an object of schemas, such as { text: { type: "string" } }');
  for (const source of [pattern, ...Object.keys(patternProperties ?? {})])
    if (typeof source === "string") new RegExp(source, "u");
}

/** A schema may hold itself in a property or an item, but not as a rule for the very same value. */
function checkEnds(schema: JsonObject, root: JsonObject, trail: readonly JsonObject[]): void {
  if (trail.includes(schema)) throw new Error("a $ref leads back to itself with no property or item in between");
  const { $ref, allOf, anyOf, oneOf, not, if: condition, then, else: otherwise } = schema;
  const target = typeof $ref === "string" ? resolveRef($ref, root) : undefined;
  for (const part of schemasIn([target, allOf, anyOf, oneOf, not, condition, then, otherwise].flat()))
    checkEnds(part, root, [...trail, schema]);
}
