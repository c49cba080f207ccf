import { isObject, type JsonObject, mapValues, pick, quote } from "../json.ts";
import {
  branchesOf,
  choicesOf,
  inline,
  isFlat,
  propertiesOf,
  requiredOf,
  takesFreeText,
  typesOf,
} from "../json-schema/fields.ts";
import { LABELS } from "../json-schema/keywords.ts";

const FORMATS: unknown[] = ["email", "uri", "date", "date-time"];

export interface Form extends JsonObject {
  type: "object";
  properties: Record<string, JsonObject>;
  required: string[];
}

/** Narrows a JSON Schema to the flat subset that clients can draw. What is left out is still validated. */
export function formOf(schema: JsonObject): Form {
  if (!isFlat(schema)) throw new Error("a form is one object of fields, not a union or an intersection");
  const properties = mapValues(propertiesOf(schema), (property, name) => {
    const field = isObject(property) ? fieldOf(inline(property, schema), schema) : undefined;
    if (field) return field.default === null ? { ...field, default: undefined } : field;
    throw new Error(
      `the field ${quote(name)} cannot be in a form. Use a string, number, boolean, enum or array of enum`,
    );
  });
  return { type: "object", properties, required: requiredOf(schema) };
}

/** The same form for 2025-06-18, or undefined if it needs multiple choice, which that revision lacks. */
export function basicFormOf(form: Form): Form | undefined {
  if (Object.values(form.properties).some((field) => field.type === "array")) return undefined;
  const properties = mapValues(form.properties, (field) => {
    const { default: _default, oneOf, ...basic } = field;
    if (field.type === "boolean") return field;
    return oneOf ? { ...basic, enum: choicesOf(field), enumNames: branchesOf(field).map(({ title }) => title) } : basic;
  });
  return { ...form, properties };
}

function fieldOf(schema: JsonObject, root: JsonObject): JsonObject | undefined {
  const choices = stringChoices(schema, "oneOf");
  if (choices) return { type: "string", ...pick(schema, [...LABELS, "enumNames"]), ...choices };
  const [type, ...otherTypes] = typesOf(schema);
  if (otherTypes.length > 0) return undefined;
  // A nullable field keeps its keywords in the branch that is not null.
  const keywords = { ...branchesOf(schema).find((branch) => branch.type === type), ...schema };
  switch (type) {
    case "string":
      return {
        type,
        ...pick(keywords, [
          ...LABELS,
          "minLength",
          "maxLength",
          ...(FORMATS.includes(keywords.format) ? ["format"] : []),
        ]),
      };
    case "number":
    case "integer":
      return { type, ...pick(keywords, [...LABELS, "minimum", "maximum"]) };
    case "boolean":
      return { type, ...pick(keywords, LABELS) };
    case "array": {
      const items = isObject(keywords.items) ? stringChoices(inline(keywords.items, root), "anyOf") : undefined;
      return (
        items && {
          type,
          ...pick(keywords, [...LABELS, "minItems", "maxItems"]),
          items: items.enum ? { type: "string", ...items } : items,
        }
      );
    }
    default:
      return undefined;
  }
}

function stringChoices(schema: JsonObject, titledKeyword: "oneOf" | "anyOf"): JsonObject | undefined {
  const choices = choicesOf(schema).filter((choice) => choice !== null);
  if (takesFreeText(schema) || choices.length === 0 || !choices.every((choice) => typeof choice === "string"))
    return undefined;
  if (typesOf(schema).length > 1) return undefined;
  const branches = branchesOf(schema);
  if (!branches.some((branch) => "const" in branch && branch.title !== undefined)) return { enum: choices };
  const titleOf = (choice: string): unknown => branches.find((branch) => branch.const === choice)?.title ?? choice;
  return { [titledKeyword]: choices.map((choice) => ({ const: choice, title: titleOf(choice) })) };
}
