import { isObject, type JsonObject, mapValues, own } from "../util/json.ts";
import { dereference, propertiesOf, typesOf } from "./walk.ts";

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The schema of one named argument. */
export function argumentSchema(schema: JsonObject, name: string): JsonObject {
  const property = own(propertiesOf(schema), name);
  return isObject(property) ? dereference(property, schema) : {};
}

/** Prompt arguments and template variables arrive as text. This gives each the type that its schema asks for. */
export function fromText(args: JsonObject, schema: JsonObject): JsonObject {
  return mapValues(args, (value, name) => {
    const types = typesOf(argumentSchema(schema, name));
    if (typeof value !== "string" || types.includes("string")) return value;
    const text = value.trim().toLowerCase();
    if ((types.includes("number") || types.includes("integer")) && NUMBER.test(text)) return Number(text);
    return types.includes("boolean") && (text === "true" || text === "false") ? text === "true" : value;
  });
}
