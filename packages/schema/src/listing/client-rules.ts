import { isObject, type JsonObject, mapValues, pick } from "../json.ts";
import { choicesOf, propertiesOf, requiredOf, schemasIn, typeOf } from "../json-schema/fields.ts";
import { keywordsWhere, REFERENCES } from "../json-schema/keywords.ts";
import { isUnicodePattern } from "../json-schema/pattern.ts";
import type { Side } from "../types.ts";
import { addNote, distinct, intersection, mergedUnion, union } from "./merge.ts";

/** Something that a client or a model API refuses in a schema. */
export interface ClientRule {
  readonly name: string;
  readonly problem: string;
  readonly refusedBy: string;
  /** By default a rule holds for every part of input and output schemas. Model APIs see only input schemas. */
  readonly scope?: "input" | "input root";
  /** Whether the rule is applied only once the whole schema is merged, since another part may yet supply what is missing. */
  readonly isLast?: boolean;
  finds(schema: JsonObject): unknown;
  /** Makes the schema looser or leaves its meaning, never stricter. Its parts have been mended already. */
  mend?(schema: JsonObject): void;
}

const CONDITIONS = keywordsWhere(({ isConditional }) => isConditional);
/** Lookaround, named groups, backreferences and Unicode properties, which RE2 or Python's `re` lacks. */
const RARE_SYNTAX = /\(\?[=!<]|\\[1-9kpP]|\\u\{/;

/** The rules, in the order in which they are applied. docs/internals/compatibility.md has a row for each. */
export const CLIENT_RULES: readonly ClientRule[] = [
  // `expand` has mended these two before any other rule runs.
  {
    name: "dialect",
    problem: "a $schema other than 2020-12",
    refusedBy: "Claude",
    finds: ({ $schema }) => typeof $schema === "string" && !$schema.includes("2020-12"),
  },
  {
    name: "reference",
    problem: "a $ref",
    refusedBy: "Gemini, Copilot Studio",
    finds: having(...REFERENCES),
  },
  {
    // These keywords are all dropped, since a part that is rewritten to be looser could make one of them stricter.
    name: "condition",
    problem: "not, if, contains or their kin",
    refusedBy: "Gemini, Copilot",
    finds: having(...CONDITIONS),
    mend(schema) {
      if (isObject(schema.not) && Object.keys(schema.not).length === 0) addNote(schema, "Leave this out.");
      take(schema, ...CONDITIONS);
    },
  },
  {
    name: "key-pattern",
    problem: "propertyNames or patternProperties",
    refusedBy: "Gemini",
    finds: having("propertyNames", "patternProperties"),
    mend(schema) {
      const { propertyNames, patternProperties } = take(schema, "propertyNames", "patternProperties");
      const { type: _type, ...names } = isObject(propertyNames) ? propertyNames : ({} as JsonObject);
      if (Object.keys(names).length > 0) addNote(schema, `Keys: ${JSON.stringify(names.enum ?? names)}.`);
      if (!isObject(patternProperties)) return;
      addNote(schema, `Key patterns: ${Object.keys(patternProperties).join(", ")}`);
      schema.additionalProperties = union([...Object.values(patternProperties), schema.additionalProperties]);
    },
  },
  {
    name: "tuple",
    problem: "a tuple",
    refusedBy: "Copilot, OpenAI, Gemini",
    finds: ({ prefixItems, items }) => prefixItems || Array.isArray(items) || items === false,
    mend(schema) {
      const { prefixItems = [], items, additionalItems } = take(schema, "prefixItems", "items", "additionalItems");
      const [first, rest] = (Array.isArray(items) ? [items, additionalItems] : [prefixItems, items]) as [
        JsonObject[],
        unknown,
      ];
      if (rest === false) schema.maxItems = Math.min(first.length, Number(schema.maxItems ?? Infinity));
      schema.items = union(Number(schema.maxItems) <= first.length ? first : [...first, rest]);
      if (distinct(first).length > 1)
        addNote(schema, `In order: ${first.map((item) => item.description ?? item.type ?? "any").join(", ")}.`);
    },
  },
  {
    name: "one-of",
    problem: "oneOf",
    refusedBy: "Gemini",
    finds: having("oneOf"),
    mend: (schema) => replace(schema, intersection({ anyOf: take(schema, "oneOf").oneOf }, schema)),
  },
  {
    name: "nullable",
    problem: "nullable, which JSON Schema lacks",
    refusedBy: "validators that ignore it",
    finds: having("nullable"),
    mend(schema) {
      if (take(schema, "nullable").nullable !== true) return;
      if (schema.type !== undefined) schema.type = distinct([schema.type, "null"].flat());
      else replace(schema, { ...take(schema, "description", "default"), anyOf: [{ ...schema }, { type: "null" }] });
    },
  },
  {
    name: "all-of",
    problem: "allOf",
    refusedBy: "Claude, OpenAI, Gemini",
    finds: having("allOf"),
    mend: (schema) => replace(schema, [...schemasIn(take(schema, "allOf").allOf), schema].reduce(intersection)),
  },
  {
    name: "constant",
    problem: "const, or an enum with no type or with repeats",
    refusedBy: "Gemini, Copilot",
    scope: "input",
    finds: (schema) =>
      "const" in schema ||
      (Array.isArray(schema.enum) && (!schema.type || distinct(schema.enum).length < schema.enum.length)),
    mend(schema) {
      const choices = distinct(choicesOf(take(schema, "const", "enum")));
      if (choices.length === 0) return;
      const types = distinct(choices.map(typeOf));
      Object.assign(schema, { type: schema.type ?? (types.length === 1 ? types[0] : types), enum: choices });
    },
  },
  {
    name: "type-list",
    problem: "a list of types",
    refusedBy: "Copilot Studio, Gemini",
    finds: ({ type }) => Array.isArray(type),
    mend(schema) {
      const types = take(schema, "type").type as string[];
      if (schema.anyOf) return;
      const keywords = take(schema, "enum", ...keywordsWhere(({ type }) => type));
      const branches = types.flatMap((type): JsonObject[] => {
        const jsonType = type.replace("integer", "number");
        const ownKeywords = keywordsWhere((keyword) => keyword.type === jsonType);
        const branch = { type, ...pick(keywords, ownKeywords) };
        if (!keywords.enum) return [branch];
        const choices = choicesOf(keywords).filter((choice) => typeOf(choice) === jsonType);
        return choices.length > 0 ? [{ ...branch, enum: choices }] : [];
      });
      Object.assign(schema, branches.length > 1 ? { anyOf: branches } : branches[0]);
    },
  },
  {
    name: "enum-value",
    problem: "an enum that holds anything but text, or an empty string",
    refusedBy: "Gemini",
    scope: "input",
    finds: ({ enum: choices }) => Array.isArray(choices) && choices.some((each) => typeof each !== "string" || !each),
    mend(schema) {
      const choices = choicesOf(take(schema, "enum")).map((choice) => JSON.stringify(choice));
      if (schema.type !== "null") addNote(schema, `Must be ${choices.join(" or ")}.`);
    },
  },
  {
    name: "exclusive-bound",
    problem: "exclusiveMinimum or exclusiveMaximum",
    refusedBy: "Copilot Studio, Gemini",
    finds: having("exclusiveMinimum", "exclusiveMaximum"),
    mend(schema) {
      const { exclusiveMinimum: low, exclusiveMaximum: high } = take(schema, "exclusiveMinimum", "exclusiveMaximum");
      const isWhole = schema.type === "integer";
      if (typeof low === "number") {
        schema.minimum = Math.max(isWhole ? Math.floor(low) + 1 : low, Number(schema.minimum ?? -Infinity));
        if (!isWhole) addNote(schema, `Greater than ${low}.`);
      }
      if (typeof high === "number") {
        schema.maximum = Math.min(isWhole ? Math.ceil(high) - 1 : high, Number(schema.maximum ?? Infinity));
        if (!isWhole) addNote(schema, `Less than ${high}.`);
      }
    },
  },
  {
    name: "rare-keyword",
    problem: "multipleOf or uniqueItems",
    refusedBy: "Gemini",
    scope: "input",
    finds: having("multipleOf", "uniqueItems"),
    mend(schema) {
      const { multipleOf, uniqueItems } = take(schema, "multipleOf", "uniqueItems");
      if (multipleOf) addNote(schema, `A multiple of ${multipleOf}.`);
      if (uniqueItems) addNote(schema, "No item twice.");
    },
  },
  {
    name: "format",
    problem: "a format of text other than date-time",
    refusedBy: "Gemini",
    scope: "input",
    finds: ({ type, format }) => type === "string" && format !== undefined && format !== "date-time",
    mend: (schema) => addNote(schema, `Format: ${take(schema, "format").format}.`),
  },
  {
    name: "pattern",
    problem: "a pattern with lookaround or other rare syntax",
    refusedBy: "OpenAI",
    scope: "input",
    finds: ({ pattern }) =>
      typeof pattern === "string" && (RARE_SYNTAX.test(pattern.replaceAll("\\\\", "")) || !isUnicodePattern(pattern)),
    mend: (schema) => take(schema, "pattern"),
  },
  {
    name: "array-items",
    problem: "an array with no items",
    refusedBy: "Copilot, OpenAI, Gemini",
    finds: ({ type, items, prefixItems }) => type === "array" && !prefixItems && (items ?? true) === true,
    mend: (schema) => Object.assign(schema, { items: {} }),
  },
  {
    name: "root-union",
    problem: "a union at the root",
    refusedBy: "Claude, OpenAI, Copilot",
    scope: "input root",
    finds: having("anyOf", "oneOf"),
    mend: (schema) => replace(schema, mergedUnion(schema)),
  },
  {
    name: "root-properties",
    problem: "no properties at the root",
    refusedBy: "OpenAI",
    scope: "input root",
    finds: ({ type, properties }) => type === "object" && !properties,
    mend: (schema) => Object.assign(schema, { properties: {} }),
  },
  {
    name: "undeclared-field",
    problem: "a field that is required or named, but has no schema object",
    refusedBy: "Copilot, Gemini",
    scope: "input",
    finds: (schema) =>
      schema.type === "object" &&
      [...requiredOf(schema), ...Object.keys(propertiesOf(schema))].some(
        (name) => !isObject(propertiesOf(schema)[name]),
      ),
    mend(schema) {
      const implied = requiredOf(schema).map((name) => [name, schema.additionalProperties]);
      schema.properties = mapValues({ ...Object.fromEntries(implied), ...propertiesOf(schema) }, (part) =>
        union([part]),
      );
    },
  },
  {
    name: "untyped-field",
    problem: "a field with no type",
    refusedBy: "Gemini",
    scope: "input",
    isLast: true,
    finds: (schema) => Object.values(propertiesOf(schema)).some(isUntyped),
    mend(schema) {
      for (const field of Object.values(propertiesOf(schema)).filter(isUntyped))
        field.type = ["string", "number", "boolean", "object", "array", "null"];
    },
  },
];

const OUTPUT_RULES = CLIENT_RULES.filter(({ scope }) => !scope);
const INPUT_PART_RULES = CLIENT_RULES.filter(({ scope }) => scope !== "input root");

export function rulesFor(side: Side, isRoot: boolean): readonly ClientRule[] {
  if (side === "output") return OUTPUT_RULES;
  return isRoot ? CLIENT_RULES : INPUT_PART_RULES;
}

function isUntyped(field: unknown): field is JsonObject {
  return isObject(field) && !having("type", "enum", "const", "anyOf", "oneOf", "allOf", "$ref")(field);
}

function having(...keywords: string[]): (schema: JsonObject) => boolean {
  return (schema) => {
    for (const keyword of keywords) if (keyword in schema) return true;
    return false;
  };
}

/** Removes keywords, and gives what they held. */
function take(schema: JsonObject, ...keywords: string[]): JsonObject {
  const taken = pick(schema, keywords);
  for (const keyword of keywords) delete schema[keyword];
  return taken;
}

function replace(schema: JsonObject, next: JsonObject): void {
  const keywords = { ...next };
  take(schema, ...Object.keys(schema));
  Object.assign(schema, keywords);
}
