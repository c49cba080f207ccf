import { isObject, type JsonObject, own } from "../json.ts";
import { type Holds, KEYWORDS, TYPES } from "./keywords.ts";
import { regExpOf, unicodePattern } from "./pattern.ts";

type Test = (value: unknown) => boolean;

const isSchema: Test = (value) => isObject(value) || typeof value === "boolean";
const isSchemas: Test = (value) => Array.isArray(value) && value.every(isSchema);
const isNames: Test = (value) => Array.isArray(value) && value.every((name) => typeof name === "string");
const isTypes: Test = (value) =>
  Array.isArray(value) ? value.length > 0 && value.every((type) => TYPES.includes(type)) : TYPES.includes(value);
const isMapOf = (value: unknown, test: Test): boolean => isObject(value) && Object.values(value).every(test);

const EXCLUSIVE_BOUNDS = Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" });

const EXPECTED: Record<Holds, [description: string, test: Test]> = {
  schema: ["a schema", isSchema],
  "schema or list": ["a schema", (value) => isSchema(value) || isSchemas(value)],
  "schema list": ["a list of schemas", isSchemas],
  "schema map": ['an object of schemas, such as { text: { type: "string" } }', (value) => isMapOf(value, isSchema)],
  "dependency map": [
    "an object of schemas or lists of names",
    (value) => isMapOf(value, (each) => isSchema(each) || isNames(each)),
  ],
  names: ["a list of names", isNames],
  "names map": ["an object of lists of names", (value) => isMapOf(value, isNames)],
  types: ["a JSON Schema type", isTypes],
  list: ["a list", Array.isArray],
  number: ["a number", (value) => typeof value === "number"],
  divisor: ["a number above 0", (value) => typeof value === "number" && value > 0],
  count: ["a whole number", (value) => Number.isInteger(value) && Number(value) >= 0],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  string: ["a string", (value) => typeof value === "string"],
  anything: ["anything", () => true],
};

/** Removes each keyword of one schema that has a fault, and says what the faults were. Old bounds are mended first. */
export function removeFaults(schema: JsonObject): string[] {
  modernizeBounds(schema);
  const faults: string[] = [];
  for (const keyword of Object.keys(schema)) {
    const fault = faultOf(keyword, schema[keyword]);
    if (fault === undefined) continue;
    faults.push(fault);
    delete schema[keyword];
  }
  return faults;
}

/** What is wrong with one keyword of a schema, if it would fail every call or let any value through. */
function faultOf(name: string, value: unknown): string | undefined {
  const keyword = own(KEYWORDS, name);
  if (!keyword || keyword.role === "identifier" || keyword.role === "annotation") return undefined;
  const [description, test] = EXPECTED[keyword.holds];
  if (!test(value)) {
    if (name !== "type") return `"${name}" must be ${description}`;
    return `${JSON.stringify(value)} is not ${description}. Use one of ${TYPES.join(", ")}`;
  }
  try {
    if (name === "pattern") regExpOf(value as string);
    if (name === "patternProperties")
      for (const source of Object.keys(value as JsonObject)) new RegExp(unicodePattern(source), "u");
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** OpenAPI 3.0 makes a bound exclusive with a flag, which no dialect that clients read allows. This edits the schema. */
function modernizeBounds(schema: JsonObject): void {
  for (const [flag, bound] of EXCLUSIVE_BOUNDS) {
    if (schema[flag] === false) delete schema[flag];
    if (schema[flag] !== true || !(bound in schema)) continue;
    schema[flag] = schema[bound];
    delete schema[bound];
  }
}
