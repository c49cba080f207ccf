import { isObject, type JsonObject, own } from "../util/json.ts";
import { propertiesOf, subschemas } from "./walk.ts";

/** The formats on which clients' validators agree with schema libraries. Zod's URLs, for one, may hold spaces. */
const SAFE_FORMATS: unknown[] = ["date", "date-time", "email", "ipv4", "ipv6", "uuid"];

/** An input schema that clients can compile. What is left out is still validated. */
export function portableInput(json: JsonObject): JsonObject {
  return edited(json, (schema) => {
    if (typeof schema.pattern === "string" && !isUnicodePattern(schema.pattern)) delete schema.pattern;
  });
}

/** Clients check each result again, so a listed output schema may be looser than ours, but never stricter. */
export function portableOutput(json: JsonObject, isConverted: boolean): JsonObject {
  return edited(json, (schema) => {
    loosenTuple(schema);
    // Validators divide, and 0.07 / 0.01 is not whole.
    if (!Number.isInteger(schema.multipleOf)) delete schema.multipleOf;
    if (!isConverted) return;
    // Conversion loses a regular expression's flags.
    delete schema.pattern;
    if (!SAFE_FORMATS.includes(schema.format)) delete schema.format;
    // A field that takes anything takes undefined, which JSON leaves out.
    const takesAnything = (key: string): boolean => {
      const property = own(propertiesOf(schema), key);
      return isObject(property) && Object.keys(property).every((keyword) => keyword === "description");
    };
    if (Array.isArray(schema.required)) schema.required = schema.required.filter((key) => !takesAnything(key));
  });
}

/** The official 1.x client reads draft-07, which ignores `prefixItems` and holds every item to `items`. */
function loosenTuple(schema: JsonObject): void {
  const { prefixItems, items, maxItems } = schema;
  if (!Array.isArray(prefixItems)) return;
  if (items === false) schema.maxItems = Math.min(prefixItems.length, Number(maxItems ?? Infinity));
  delete schema.items;
}

function isUnicodePattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}

function edited(json: JsonObject, edit: (schema: JsonObject) => void): JsonObject {
  const copy: JsonObject = JSON.parse(JSON.stringify(json));
  for (const { schema } of [...subschemas(copy)]) edit(schema);
  return copy;
}
