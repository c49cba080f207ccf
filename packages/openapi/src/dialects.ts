// A document is a generator's guess at an API. What is doubtful in it, or contradicts itself, is left for the API to judge.
import { isUnicodePattern, KEYWORDS, TYPES } from "@tripod-mcp/schema";
import { isObject, type Json, joinLines, listOf, objectOf } from "./json.ts";

const RANGES = [
  ["minimum", "maximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
  ["minProperties", "maxProperties"],
] as const;
const NUMERIC_KEYWORDS = Object.keys(KEYWORDS).filter((name) =>
  ["number", "count", "divisor"].includes(String(KEYWORDS[name]?.holds)),
);
/** JavaScript compiles these too, but with another meaning: a literal's slashes, and classes of Java and POSIX. */
const FOREIGN_SYNTAX = /^\/.*\/[a-z]*$|&&|\[:\^?[a-z]+:]/s;

/** Corrects one converted schema in place, and errs on the loose side. */
export function mendDialect(schema: Json): Json {
  mergeConstants(schema);
  mendType(schema);
  mendChoices(schema);
  mendBounds(schema);
  mendPattern(schema);
  if (typeof schema.format !== "string") delete schema.format;
  if (typeof schema.uniqueItems !== "boolean") delete schema.uniqueItems;
  if (!Array.isArray(schema.prefixItems)) delete schema.prefixItems;
  for (const keyword of ["additionalProperties", "propertyNames"])
    if (Array.isArray(schema[keyword])) delete schema[keyword];
  // Generators write a list with one schema where they mean the schema of every item.
  if (Array.isArray(schema.items)) schema.items = schema.items.length > 0 ? { anyOf: schema.items } : {};
  const namesOthers =
    schema.anyOf || listOf(schema.required).some((name) => !Object.hasOwn(objectOf(schema.properties), String(name)));
  // Swashbuckle closes an object that declares no field, and means any object by it.
  if (schema.additionalProperties === false && (namesOthers || !(schema.properties || schema.patternProperties)))
    delete schema.additionalProperties;
  return schema;
}

/** Gives the values that the document itself calls valid. */
function samplesOf(schema: Json): unknown[] {
  return [...listOf(schema.examples), schema.default].filter((each) => each !== undefined && each !== null);
}

/** A union of constants is an enum whose values have descriptions. Beside an enum, a union says no more. */
function mergeConstants(schema: Json): void {
  const branches = listOf(schema.anyOf).map(objectOf);
  const hasChoices = schema.enum || "const" in schema;
  if (!hasChoices) {
    if (branches.length === 0 || !branches.every((branch) => listOf(branch.enum).length === 1 && !branch.nullable))
      return;
    const lines = branches.map(
      (each) => each.description && `${JSON.stringify(listOf(each.enum)[0])}: ${each.description}`,
    );
    schema.enum = branches.flatMap((branch) => branch.enum);
    schema.description = joinLines(schema.description, lines.filter(Boolean).join("\n"));
  }
  delete schema.anyOf;
}

function mendType(schema: Json): void {
  if (schema.type === "file") Object.assign(schema, { type: "string", format: "binary" });
  // Kubernetes writes a union of integer and string in this way.
  if (schema.format === "int-or-string") schema.type = ["string", "integer"];
  // Unquoted YAML reads the type "null" as null.
  const types = schema.type === undefined ? [] : [schema.type].flat().map((type) => String(type).toLowerCase());
  const mismatches = (keyword: string, type: string): boolean => keyword in schema && !types.includes(type);
  const isDoubtful = !types.every((type) => TYPES.includes(type)) || mismatches("properties", "object");
  const hasTypedBranch = listOf(schema.anyOf).some((branch) => objectOf(branch).type ?? objectOf(branch).$ref);
  // Spring gives the type "object" or "string" to a union of anything.
  if (types.length === 0 || isDoubtful || (hasTypedBranch && !schema.properties)) delete schema.type;
  else schema.type = types.length === 1 ? types[0] : types;
  if (types.length > 1 && types.includes("null")) schema.nullable = true;
}

function mendChoices(schema: Json): void {
  const written = "const" in schema ? [schema.const] : listOf(schema.enum);
  delete schema.const;
  delete schema.enum;
  if (written.length === 0) return;
  if (schema.type === "array" && !written.some(Array.isArray)) {
    schema.items = mendDialect({ ...objectOf(schema.items), enum: written });
    return;
  }
  const choices = written.map((each) => asType(each, schema.type));
  const fits = (value: unknown): boolean =>
    value === null || typeof value === String(schema.type).replace("integer", "number");
  if (["string", "integer", "number", "boolean"].includes(String(schema.type)) && !choices.every(fits)) {
    // .NET lists the names of an enum that it takes as numbers.
    schema.description = joinLines(schema.description, `Values: ${JSON.stringify(written)}.`);
    delete schema.type;
    return;
  }
  if (choices.includes(null)) schema.nullable = true;
  // A list that lacks the document's own default or example is not whole.
  const samples = samplesOf(schema).map((each) => asType(each, schema.type));
  schema.enum = [...new Set([...choices, ...samples.filter((each) => each !== "" && fits(each) && !isObject(each))])];
}

/** Unquoted YAML turns strings into numbers, and generators quote numbers and booleans. */
function asType(value: unknown, type: unknown): unknown {
  if (value === null || typeof value === "object") return value;
  if (type === "string") return String(value);
  if (type === "boolean" && /^(true|false)$/.test(String(value))) return String(value) === "true";
  const isNumeral = /^-?\d{1,15}(\.\d+)?$/.test(String(value));
  return (type === "integer" || type === "number") && isNumeral ? Number(value) : value;
}

function mendBounds(schema: Json): void {
  for (const [flag, bound] of Object.entries({ exclusiveMinimum: "minimum", exclusiveMaximum: "maximum" })) {
    if (typeof schema[flag] !== "boolean") continue;
    if (schema[flag] && bound in schema) {
      schema[flag] = schema[bound];
      delete schema[bound];
    } else delete schema[flag];
  }
  for (const keyword of NUMERIC_KEYWORDS) {
    const written = schema[keyword];
    const value = typeof written === "string" && written.trim() !== "" ? Number(written) : written;
    if (typeof value !== "number" || Number.isNaN(value)) {
      if (keyword in schema) delete schema[keyword];
      continue;
    }
    const { holds } = KEYWORDS[keyword] ?? {};
    const isHuge = Math.abs(value) > Number.MAX_SAFE_INTEGER;
    // Such a bound was rounded when the document was parsed. All that it says is that the integer has 64 bits.
    if (isHuge && holds === "number" && [schema.type].flat().includes("integer")) schema.format = "int64";
    const isFaulty = holds === "count" ? !Number.isInteger(value) || value < 0 : holds === "divisor" && value <= 0;
    if (isHuge || isFaulty) delete schema[keyword];
    else schema[keyword] = value;
  }
  const sizeOf = (value: unknown, low: string): number => {
    if (low === "minimum") return typeof value === "number" ? value : Number.NaN;
    return low === "minLength" && typeof value === "string" && value ? [...value].length : Number.NaN;
  };
  for (const [low, high] of RANGES) {
    const sizes = samplesOf(schema).map((sample) => sizeOf(sample, low));
    const [least, most] = [Number(schema[low]), Number(schema[high])];
    if (least > most || sizes.some((size) => size < least)) delete schema[low];
    if (least > most || sizes.some((size) => size > most)) delete schema[high];
  }
  if (samplesOf(schema).includes(schema.exclusiveMinimum)) delete schema.exclusiveMinimum;
  if (samplesOf(schema).includes(schema.exclusiveMaximum)) delete schema.exclusiveMaximum;
}

/** A pattern that JavaScript would refuse or misread is only described. */
function mendPattern(schema: Json): void {
  const { pattern } = schema;
  delete schema.pattern;
  if (typeof pattern !== "string" || pattern === "") return;
  const isSound =
    isUnicodePattern(pattern) &&
    !FOREIGN_SYNTAX.test(pattern) &&
    [...samplesOf(schema), ...listOf(schema.enum)].every(
      (each) => typeof each !== "string" || each === "" || new RegExp(pattern, "u").test(each),
    );
  if (isSound) schema.pattern = pattern;
  else schema.description = joinLines(schema.description, `Pattern: ${pattern}`);
}
