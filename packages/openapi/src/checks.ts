import { isUnicodePattern, mapValues } from "@tripod-mcp/schema";
import { LONG_DIGITS, mayBeLong } from "./integers.ts";
import { isObject, listOf, objectOf } from "./json.ts";

/** Python, .NET and Rust read these classes for all of Unicode, and JavaScript for ASCII alone. */
const UNICODE_CLASS = /\\[wdbs]/i;
const SCHEMA_KEYWORDS = ["items", "prefixItems", "additionalProperties", "propertyNames", "anyOf", "allOf"];

/**
 * Gives the JSON Schema that a converted schema's values are checked against. It takes more than the listing offers:
 * whatever a reply may have held. An optional field takes null, and if `takesNulls`, every field does.
 */
export function checkOf(converted: unknown, takesNulls: boolean): unknown {
  if (!isObject(converted)) return converted;
  // The API applies its own defaults, since one that was filled in here would overwrite what a PATCH left out. In
  // OpenAPI a `format` does not validate.
  const {
    default: _default,
    format: _format,
    examples: _examples,
    description: _text,
    nullable,
    ...schema
  } = converted;
  const check = (part: unknown): unknown => checkOf(part, takesNulls);
  for (const keyword of SCHEMA_KEYWORDS) {
    const held = schema[keyword];
    if (held !== undefined) schema[keyword] = Array.isArray(held) ? held.map(check) : check(held);
  }
  const field = (part: unknown, isNullable = takesNulls): unknown =>
    check(isNullable && isObject(part) ? { ...part, nullable: true } : part);
  if (isObject(converted.additionalProperties)) schema.additionalProperties = field(converted.additionalProperties);
  if (isObject(schema.properties))
    schema.properties = mapValues(schema.properties, (part, name) =>
      field(part, takesNulls || !listOf(schema.required).includes(name)),
    );
  if (isObject(schema.patternProperties)) {
    const isReadable = Object.keys(schema.patternProperties).every(isUnicodePattern);
    if (isReadable) schema.patternProperties = mapValues(schema.patternProperties, (part) => field(part));
    else Object.assign(schema, { patternProperties: undefined, additionalProperties: undefined });
  }
  // A field that is required and has a default contradicts itself.
  if (schema.required)
    schema.required = listOf(schema.required).filter(
      (name) => objectOf(objectOf(converted.properties)[String(name)]).default === undefined,
    );
  // A decimal step is not exact in floating point.
  if (!Number.isInteger(schema.multipleOf)) delete schema.multipleOf;
  if (UNICODE_CLASS.test(String(schema.pattern))) schema.pattern = `${schema.pattern}|[^\\x00-\\x7f]`;
  // A list of types gives plainer messages than a union does.
  const isListable = nullable && schema.type !== undefined && !(schema.$ref || schema.anyOf || schema.allOf);
  if (isListable) schema.type = [...new Set([schema.type, "null"].flat())];
  if (isListable && schema.enum) schema.enum = [...new Set([...listOf(schema.enum), null])];
  if (mayBeLong(converted)) {
    // The condition adds nothing to the check. It makes the message for other text say that a number is wanted.
    Object.assign(schema, { if: { type: ["string", "null"], pattern: LONG_DIGITS }, else: { type: converted.type } });
    Object.assign(schema, { type: [schema.type, "string"].flat(), pattern: LONG_DIGITS });
  }
  return nullable && !isListable ? { anyOf: [schema, { type: "null" }] } : schema;
}
