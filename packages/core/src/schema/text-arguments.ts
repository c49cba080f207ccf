import { isObject, type JsonObject, own } from "../util/json.ts";
import { branchesOf, choicesOf, inline, propertiesOf, takesFreeText, typesOf } from "./walk.ts";

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The schema of one named argument. */
export function argumentSchema(schema: JsonObject, name: string): JsonObject {
  const property = own(propertiesOf(schema), name);
  return isObject(property) ? inline(property, schema) : {};
}

/** Prompt arguments and template variables arrive as text. This gives each the type that its schema asks for. */
export function fromText(args: JsonObject, schema: JsonObject): JsonObject {
  const converted = Object.entries(args).flatMap(([name, value]) => {
    const field = argumentSchema(schema, name);
    if (Array.isArray(value)) return [[name, value.map(converterFor(itemSchema(field, schema)))]];
    // A form sends a box that was left empty.
    if (value === "" && !takesFreeText(field) && !choicesOf(field).includes("")) return [];
    return [[name, converterFor(field)(value)]];
  });
  return Object.fromEntries(converted);
}

function itemSchema(field: JsonObject, root: JsonObject): JsonObject {
  const items = [field, ...branchesOf(field)].map((part) => part.items).find(isObject);
  return items ? inline(items, root) : {};
}

function converterFor(field: JsonObject): (value: unknown) => unknown {
  if (takesFreeText(field)) return (value) => value;
  const types = typesOf(field);
  const choices = choicesOf(field);
  return (value) => {
    if (typeof value !== "string" || choices.includes(value)) return value;
    const text = value.trim().toLowerCase();
    if ((types.includes("number") || types.includes("integer")) && NUMBER.test(text)) return Number(text);
    return types.includes("boolean") && (text === "true" || text === "false") ? text === "true" : value;
  };
}
