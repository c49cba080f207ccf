import { isObject, type JsonObject } from "./json.ts";
import { regExpOf, unicodePattern } from "./pattern.ts";

type Test = (value: unknown) => boolean;

const TYPES: unknown[] = ["object", "array", "string", "number", "integer", "boolean", "null"];

const isSchema: Test = (value) => isObject(value) || typeof value === "boolean";
const isSchemas: Test = (value) => Array.isArray(value) && value.every(isSchema);
const isNames: Test = (value) => Array.isArray(value) && value.every((name) => typeof name === "string");
const isMapOf = (value: unknown, test: Test): boolean => isObject(value) && Object.values(value).every(test);

/** What keywords must hold. */
const FORMS: [keywords: string, form: string, test: Test][] = [
  ["required", "a list of names", isNames],
  ["enum", "a list", Array.isArray],
  ["allOf anyOf oneOf prefixItems", "a list of schemas", isSchemas],
  [
    "properties patternProperties dependentSchemas",
    'an object of schemas, such as { text: { type: "string" } }',
    (value) => isMapOf(value, isSchema),
  ],
  ["dependentRequired", "an object of lists of names", (value) => isMapOf(value, isNames)],
  [
    "dependencies",
    "an object of schemas or lists of names",
    (value) => isMapOf(value, (each) => isSchema(each) || isNames(each)),
  ],
  ["items", "a schema", (value) => isSchema(value) || isSchemas(value)],
  ["not if then else contains propertyNames additionalItems additionalProperties", "a schema", isSchema],
  ["unevaluatedItems unevaluatedProperties", "a schema", isSchema],
  ["minimum maximum exclusiveMinimum exclusiveMaximum", "a number", (value) => typeof value === "number"],
  ["multipleOf", "a number above 0", (value) => typeof value === "number" && value > 0],
  [
    "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
    "a whole number",
    (value) => Number.isInteger(value) && Number(value) >= 0,
  ],
  ["uniqueItems", "true or false", (value) => typeof value === "boolean"],
  ["pattern format $ref $dynamicRef $recursiveRef", "a string", (value) => typeof value === "string"],
];

/** Mends what has one meaning in a raw schema, and throws for what would fail its calls or let anything through. */
export function prepareKeywords(schema: JsonObject): void {
  modernizeBounds(schema);
  for (const [, problem] of faultsOf(schema)) throw new Error(problem);
}

export function dropFaultyKeywords(schema: JsonObject): void {
  modernizeBounds(schema);
  for (const [keyword] of faultsOf(schema)) delete schema[keyword];
}

function* faultsOf(schema: JsonObject): Generator<[keyword: string, problem: string]> {
  const types = [schema.type].flat();
  if (schema.type !== undefined && !(types.length > 0 && types.every((each) => TYPES.includes(each))))
    yield ["type", `${JSON.stringify(schema.type)} is not a JSON Schema type. Use one of ${TYPES.join(", ")}`];
  for (const [keywords, form, test] of FORMS)
    for (const keyword of keywords.split(" "))
      if (keyword in schema && !test(schema[keyword])) yield [keyword, `"${keyword}" must be ${form}`];
  try {
    if (typeof schema.pattern === "string") regExpOf(schema.pattern);
  } catch (error) {
    yield ["pattern", (error as Error).message];
  }
  try {
    for (const source of Object.keys(schema.patternProperties ?? {})) new RegExp(unicodePattern(source), "u");
  } catch (error) {
    yield ["patternProperties", (error as Error).message];
  }
}

/** OpenAPI 3.0 makes a bound exclusive with a flag, which no dialect that clients read allows. */
export function modernizeBounds(schema: JsonObject): void {
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" })) {
    if (schema[flag] === false) delete schema[flag];
    if (schema[flag] !== true || !(bound in schema)) continue;
    schema[flag] = schema[bound];
    delete schema[bound];
  }
}
