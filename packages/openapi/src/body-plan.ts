import { mapValues, own } from "@tripod-mcp/schema";
import { BODY_KINDS, type BodyFormat, kindOf } from "./bodies.ts";
import type { Document } from "./document.ts";
import type { Input } from "./input.ts";
import { isJsonType, type Json, joinLines, listOf, objectOf } from "./json.ts";
import type { Schemas } from "./schemas.ts";
import { Section } from "./section.ts";

/** Files are looked for through this many lists and unions, which may be recursive. */
const MAX_DEPTH = 4;

/** What the parts of one operation's plan are made with. */
export interface Planning {
  readonly document: Document;
  readonly schemas: Schemas;
  readonly fileSchema: Json;
  readonly input: Input;
  /** The names of `bind` and `omit`. */
  readonly hiddenNames: readonly string[];
}

export interface BodyPlan extends BodyFormat {
  readonly section: Section;
  /** The one argument that is the body, or the argument of each field. */
  readonly from: string | ReadonlyMap<string, string>;
  /** Whether an object is sent when the model gives no field. */
  readonly isAlwaysSent: boolean;
  /** The required fields that have only one value. */
  readonly constants: Json;
  /** The examples of a body that is spread over arguments. */
  readonly examples: readonly unknown[];
  /** Those examples, as the arguments of a call. */
  readonly exampleArguments?: readonly Json[];
}

/** Chooses one of a request body's media types, and adds its arguments to the input. */
export function bodyPlanOf(requestBody: Json, method: string, planning: Planning): BodyPlan | undefined {
  const { document, schemas, fileSchema, input, hiddenNames } = planning;
  const isRequired = requestBody.required === true;
  const content = Object.entries(objectOf(requestBody.content));
  if (content.length === 0) return undefined;
  if (method === "GET" || method === "HEAD") {
    if (isRequired) throw new Error(`a ${method} request cannot have a body`);
    return undefined;
  }
  const [mediaType, written] = preferredOf(content, planning);
  const media = document.resolve(written);
  const declared = schemas.inline(schemas.convert(media.schema));
  const kind = mediaType === "*/*" && isFile(declared) ? "bytes" : kindOf(mediaType);
  const isMergePatch = mediaType.includes("merge-patch");
  const files = new Set<string>();
  const converted = kind === "multipart" ? withFiles(declared, files, planning) : declared;
  const section = new Section("body", schemas.bundle(converted), hiddenNames);
  const { $defs, ...shown } = section.hidden.schema;
  const offered = isMergePatch ? asMergePatch(shown) : shown;
  const takesFields = kind !== "text" && kind !== "bytes";
  const examples = [...schemas.examplesOf(media), ...listOf(declared.examples)].map((each) =>
    takesFields && declared.type !== "string" ? parsed(each) : each,
  );
  const isObject = [declared.type ?? (declared.properties && "object")].flat().includes("object") && takesFields;
  // Many APIs answer 415 to a write with no body. An empty object is no better where fields are required.
  const expectsBody = kind === "json" && /^(POST|PUT|PATCH)$/.test(method) && !declared.required && !declared.anyOf;
  const takesNulls = kind === "json" && (isMergePatch || method === "PUT" || method === "PATCH");
  const plan = { kind, mediaType, encoding: objectOf(media.encoding), files, section, constants: {}, examples: [] };
  const whole = (schema: Json): BodyPlan => {
    const description = joinLines(requestBody.description, schema.description);
    const described = { ...schema, description, examples: kind === "bytes" ? undefined : examples };
    const from = input.add({ name: "body", place: "request", schema: described, isRequired, takesNulls });
    return { ...plan, from, isAlwaysSent: isObject && expectsBody };
  };

  if (!takesFields) {
    const [hidden] = section.matched;
    if (hidden !== undefined)
      throw new Error(`the model writes its body as ${mediaType}, so "${hidden}" cannot be hidden`);
    return whole(kind === "bytes" ? fileSchema : { type: "string", description: `As ${mediaType}.` });
  }
  input.define(isMergePatch ? mapValues(objectOf($defs), (each) => asMergePatch(objectOf(each))) : $defs);
  if (!isObject || !isRecord(converted)) return whole(offered);
  // The body's own example may have fields that its schema forgets. They are taken as read-only ones are.
  const forgotten = examples
    .flatMap((example) => Object.keys(objectOf(example)))
    .filter((name) => !Object.hasOwn(objectOf(converted.properties), name))
    .map((name) => [name, { readOnly: true }]);
  const record = { ...offered, properties: { ...objectOf(offered.properties), ...Object.fromEntries(forgotten) } };
  const spread = spreadFields(record, { isRequired, takesNulls }, planning);
  const exampleArguments = examples.map((example) =>
    Object.fromEntries(Array.from(spread.from, ([name, argument]) => [argument, own(objectOf(example), name)])),
  );
  return { ...plan, ...spread, examples, exampleArguments, isAlwaysSent: isRequired || expectsBody };
}

function preferredOf(content: [string, unknown][], planning: Planning): [mediaType: string, media: unknown] {
  const rankOf = ([type, media]: [string, unknown]): number => {
    const kind = kindOf(type);
    // Django REST framework offers JSON and forms beside multipart, though only that can carry a file.
    if (
      content.length > 1 &&
      (kind === "json" || kind === "form") &&
      requiresFile(planning.document.resolve(media).schema, planning)
    )
      return BODY_KINDS.indexOf("multipart") + (kind === "json" ? 0.1 : 0.2);
    // Kubernetes gives every kind of patch one schema, an object, which as a JSON Patch is never right.
    return type === "application/json" ? -1 : type.includes("/json-patch") ? 0.5 : BODY_KINDS.indexOf(kind);
  };
  return content.reduce((best, each) => (rankOf(each) < rankOf(best) ? each : best));
}

/** Adds an argument for each field of a body. */
function spreadFields(
  record: Json,
  { isRequired, takesNulls }: { isRequired: boolean; takesNulls: boolean },
  { schemas, input }: Planning,
): { from: Map<string, string>; constants: Json } {
  const from = new Map<string, string>();
  const constants: [string, unknown][] = [];
  const fields = Object.entries(objectOf(record.properties));
  const isReadOnly = ([, schema]: [string, unknown]): boolean => objectOf(schema).readOnly === true;
  for (const [name, schema] of fields.filter((field) => !isReadOnly(field))) {
    const isNeeded = listOf(record.required).includes(name);
    const choices = isNeeded ? listOf(schemas.inline(schema).enum) : [];
    if (choices.length === 1) constants.push([name, choices[0]]);
    const argument = { name, place: "body", schema, takesNulls };
    from.set(name, input.add({ ...argument, isRequired: isRequired && isNeeded && choices.length !== 1 }));
  }
  // A read-only field is not listed. It is taken under its own name, so that what GET gave can be sent back.
  for (const [name, schema] of fields.filter(isReadOnly))
    if (!input.has(name)) from.set(name, input.add({ name, place: "body", schema, isRequired: false }));
  return { from, constants: Object.fromEntries(constants) };
}

/** Whether an object has only its declared fields, which can then be spread over arguments. */
function isRecord(schema: Json): boolean {
  const names = Object.keys(objectOf(schema.properties));
  const isOpen = schema.anyOf || schema.patternProperties || schema.additionalProperties;
  return !isOpen && names.length > 0 && listOf(schema.required).every((name) => names.includes(String(name)));
}

/** A merge patch needs no field, and removes one with null. */
function asMergePatch({ required: _required, ...schema }: Json): Json {
  if (!schema.properties) return schema;
  const nullable = (field: unknown): Json => ({ ...objectOf(field), nullable: true });
  return { ...schema, properties: mapValues(objectOf(schema.properties), nullable) };
}

/** Some documents give the example of a JSON body as text. */
function parsed(example: unknown): unknown {
  try {
    return typeof example === "string" ? JSON.parse(example) : example;
  } catch {
    return example;
  }
}

function isFile({ format, contentMediaType, contentEncoding }: Json): boolean {
  const isRaw = typeof contentMediaType === "string" && contentEncoding === undefined && !isJsonType(contentMediaType);
  return format === "binary" || isRaw;
}

function requiresFile(written: unknown, planning: Planning): boolean {
  const { schemas } = planning;
  const files = new Set<string>();
  const { required } = withFiles(schemas.inline(schemas.convert(written)), files, planning);
  return listOf(required).some((name) => files.has(String(name)));
}

/** Gives a multipart body's schema with the form of a file wherever it takes one, and adds those fields to `files`. */
function withFiles(form: Json, files: Set<string>, planning: Planning, depth = 0): Json {
  const { schemas, fileSchema } = planning;
  const replace = (converted: unknown, name: string, level: number): unknown => {
    const schema = schemas.inline(converted);
    if (isFile(schema)) {
      files.add(name);
      return {
        ...fileSchema,
        description: joinLines(schema.description, fileSchema.description),
        nullable: schema.nullable,
      };
    }
    if (level === MAX_DEPTH || !(schema.items || schema.anyOf)) return converted;
    const inner = (part: unknown): unknown => replace(part, name, level + 1);
    const replaced = schema.items ? { items: inner(schema.items) } : { anyOf: listOf(schema.anyOf).map(inner) };
    return files.has(name) ? { ...schema, ...replaced } : converted;
  };
  const branch = (each: unknown): Json => withFiles(schemas.inline(each), files, planning, depth + 1);
  return {
    ...form,
    ...(form.properties
      ? { properties: mapValues(objectOf(form.properties), (each, name) => replace(each, name, 0)) }
      : {}),
    ...(form.anyOf && depth < MAX_DEPTH ? { anyOf: listOf(form.anyOf).map(branch) } : {}),
  };
}
