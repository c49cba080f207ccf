import type { OutputUnit, SchemaDraft, Validator } from "@cfworker/json-schema";
import { canonicalJson, isObject, type JsonObject, quote } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import type { Issue, Validation } from "./issues.ts";
import { arraysIn } from "./reshape.ts";
import { resolveRef, subschemas } from "./walk.ts";

const DIALECTS: Record<string, SchemaDraft> = {
  "json-schema.org/draft/2020-12/schema": "2020-12",
  "json-schema.org/draft/2019-09/schema": "2019-09",
  "json-schema.org/draft-07/schema": "7",
};
const TYPES: unknown[] = ["object", "array", "string", "number", "integer", "boolean", "null"];
const CONDITIONAL = /^(anyOf|oneOf|not|if|then|else|contains|dependen.*|unevaluated.*|\$defs|definitions)$/;

/** Checks a raw JSON Schema now, and loads its validator when it is first needed. */
export function jsonSchemaValidator(schema: JsonObject): (value: unknown) => MaybePromise<Validation> {
  const draft = draftOf(schema);
  for (const part of subschemas(schema)) checkKeywords(part.schema, schema);
  const { rest, lifted } = liftUniqueItems(schema);
  let loaded: Validator | undefined;
  const load = async (): Promise<Validator> => {
    const { Validator } = await import("@cfworker/json-schema");
    loaded ??= new Validator(rest, draft);
    return loaded;
  };
  return (value) =>
    andThen(loaded ?? load(), (validator) => {
      const { valid, errors } = validator.validate(value);
      const issues = valid ? (lifted ? duplicatesIn(value, schema) : []) : issuesOf(errors);
      return valid && issues.length === 0 ? { value } : { issues };
    });
}

function draftOf({ $schema }: JsonObject): SchemaDraft {
  const draft = $schema === undefined ? "2020-12" : DIALECTS[String($schema).replace(/^https?:\/\/|#$/g, "")];
  if (draft) return draft;
  throw new Error(
    `the dialect ${quote(String($schema))} is not supported. Use JSON Schema 2020-12, 2019-09 or draft-07`,
  );
}

function checkKeywords(schema: JsonObject, root: JsonObject): void {
  const { $ref, type, pattern, required, properties } = schema;
  if ("$dynamicRef" in schema) throw new Error("$dynamicRef is not supported. Use $ref");
  if (typeof $ref === "string" && resolveRef($ref, root) === undefined) {
    throw new Error(`the $ref ${quote($ref)} is not in the schema, and nothing is fetched. Put it under $defs`);
  }
  if (type !== undefined && ![type].flat().every((each) => TYPES.includes(each))) {
    throw new Error(`${JSON.stringify(type)} is not a JSON Schema type. Use one of ${TYPES.join(", ")}`);
  }
  if (required !== undefined && !Array.isArray(required))
    throw new Error('"required" must be a list of property names');
  if (properties !== undefined && !isObject(properties)) throw new Error('"properties" must be an object of schemas');
  if (typeof pattern === "string") new RegExp(pattern, "u");
}

/** The validator compares every pair of items. Where uniqueness always holds, we check it in linear time instead. */
function liftUniqueItems(schema: JsonObject): { rest: JsonObject; lifted: boolean } {
  const rest = structuredClone(schema);
  const parts = [...subschemas(rest)];
  const referred = new Set(parts.map(({ schema: { $ref } }) => typeof $ref === "string" && resolveRef($ref, rest)));
  const shared = new Set([...referred].flatMap((target) => [...subschemas(target)].map((part) => part.schema)));
  const liftable = parts.filter(
    (part) =>
      part.schema.uniqueItems && !shared.has(part.schema) && !part.location.some((step) => CONDITIONAL.test(step)),
  );
  for (const part of liftable) delete part.schema.uniqueItems;
  return { rest, lifted: liftable.length > 0 };
}

function duplicatesIn(value: unknown, schema: JsonObject): Issue[] {
  for (const { items, parts, path } of arraysIn(value, schema)) {
    if (parts.some((part) => part.uniqueItems) && new Set(items.map(canonicalJson)).size < items.length) {
      return [{ path, message: "Items must be unique." }];
    }
  }
  return [];
}

/** The validator reports each enclosing keyword too. Only the innermost says what is wrong. */
function issuesOf(errors: OutputUnit[]): Issue[] {
  const enclosing = ["properties", "patternProperties", "items", "prefixItems", "allOf", "$ref", "if", "false"];
  const innermost = errors.filter(({ keyword }) => !enclosing.includes(keyword));
  return (innermost.length > 0 ? innermost : errors).map(({ instanceLocation, error }) => ({
    path: instanceLocation.split("/").slice(1).map(decodeURI),
    message: error,
  }));
}
