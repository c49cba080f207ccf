import { isUnicodePattern, KEYWORDS, own, TYPES } from "@tripod-mcp/schema";
import type { Document } from "./document.ts";
import { isObject, type Json, listOf, objectOf, textOf } from "./json.ts";

/** These annotations are kept, besides the keywords that check a value. */
const ANNOTATIONS = ["description", "contentEncoding"];

/** The properties of a plain object schema, which can be spread over a tool's arguments. */
export interface Fields {
  properties: Map<string, unknown>;
  required: Set<unknown>;
}

/** Turns a document's schemas into JSON Schema for the requests of one tool, and gathers the definitions that they use. */
export class RequestSchemas {
  readonly #document: Document;
  readonly #names = new Map<unknown, string>();
  readonly #open = new Set<Json>();

  constructor(document: Document) {
    this.#document = document;
  }

  /** Call this last. Converting a definition may add further ones, which the loop then reaches. */
  definitions(): Json {
    const definitions: Json = {};
    for (const [schema, name] of this.#names) definitions[name] = this.convert(schema);
    return definitions;
  }

  convert(written: unknown, inherited: readonly string[] = []): Json | boolean {
    if (!isObject(written)) return written === false ? false : {};
    // A schema can contain itself, if it was dereferenced already or uses a YAML alias.
    if (this.#open.has(written)) return { $ref: this.#define(written) };
    this.#open.add(written);
    const readOnly = [...inherited, ...this.#readOnlyIn(written)];
    const schema: Json = {};
    for (const [keyword, value] of Object.entries(written)) {
      if (value === undefined || (value === null && keyword !== "const")) continue;
      const { role, holds } = own(KEYWORDS, keyword) ?? {};
      const appliesSchemas = role === "in place" || role === "members";
      if (keyword === "$ref") schema.$ref = this.#define(this.#document.target(String(value)));
      else if (keyword === "required") {
        if (Array.isArray(value)) schema.required = value.map(String).filter((name) => !readOnly.includes(name));
      } else if (role === "assertion" || ANNOTATIONS.includes(keyword)) schema[keyword] = value;
      else if (appliesSchemas && holds !== "schema map") {
        const convert = (part: unknown): unknown => this.convert(part, keyword.endsWith("Of") ? readOnly : []);
        schema[keyword] = Array.isArray(value) ? value.map(convert) : convert(value);
      } else if (appliesSchemas) {
        const writable = Object.entries(objectOf(value)).filter(([name]) => !readOnly.includes(name));
        schema[keyword] = Object.fromEntries(writable.map(([name, part]) => [name, this.convert(part)]));
      }
    }
    this.#open.delete(written);
    return correctMistakes(schema, written);
  }

  /** Returns undefined for a union, a map or anything else that cannot be spread over arguments. */
  fieldsOf(written: unknown): Fields | undefined {
    const parts = this.#partsOf(written);
    const isPlain = (part: Json): boolean =>
      [part.type ?? "object"].flat().includes("object") &&
      !["anyOf", "oneOf", "patternProperties", "additionalProperties"].some((keyword) => part[keyword]);
    if (!parts.every(isPlain)) return undefined;
    const properties = new Map<string, unknown>();
    for (const [name, schema] of parts.flatMap((part) => Object.entries(objectOf(part.properties))))
      properties.set(name, properties.has(name) ? { allOf: [properties.get(name), schema] } : schema);
    const required = new Set(parts.flatMap((part) => listOf(part.required)));
    if (properties.size === 0 || [...required].some((name) => !properties.has(String(name)))) return undefined;
    for (const name of this.#readOnlyIn(written)) properties.delete(name);
    return { properties, required };
  }

  /** Lists a schema and every schema that it extends through `allOf`. */
  #partsOf(written: unknown): Json[] {
    const parts = new Set([objectOf(written)]);
    for (const { $ref, allOf } of parts) {
      if (typeof $ref === "string") parts.add(objectOf(this.#document.target($ref)));
      for (const part of listOf(allOf)) parts.add(objectOf(part));
    }
    return [...parts];
  }

  #readOnlyIn(written: unknown): string[] {
    return this.#partsOf(written)
      .flatMap((part) => Object.entries(objectOf(part.properties)))
      .filter(([, schema]) => objectOf(schema).readOnly || this.#partsOf(schema).some((part) => part.readOnly === true))
      .map(([name]) => name);
  }

  #define(schema: unknown): string {
    if (!this.#names.has(schema)) this.#names.set(schema, `d${this.#names.size}`);
    return `#/$defs/${this.#names.get(schema)}`;
  }
}

/**
 * Corrects common mistakes in a document's schema. The API validates the request anyway, so this errs on the loose
 * side.
 */
function correctMistakes(schema: Json, written: Json): Json {
  if (schema.type !== undefined && ![schema.type].flat().every((type) => TYPES.includes(type))) delete schema.type;
  // Documents hold patterns for Java, Ruby and Go too, which JavaScript refuses or reads otherwise.
  if (typeof schema.pattern !== "string" || !isUnicodePattern(schema.pattern)) delete schema.pattern;
  // Unquoted YAML turns these strings into numbers.
  if (schema.type === "string" && Array.isArray(schema.enum))
    schema.enum = schema.enum.map((each) => (each === null ? each : String(each)));
  // Kubernetes writes a union of integer and string in this way.
  if (schema.format === "int-or-string") schema.type = ["string", "integer"];
  // `oneOf` becomes `anyOf`, since branches often overlap, and are told apart by a discriminator or not at all.
  if (schema.oneOf && !schema.anyOf) {
    schema.anyOf = schema.oneOf;
    delete schema.oneOf;
  }
  // The API applies its own defaults. One that was filled in here would overwrite what a PATCH left out.
  const note = written.default === undefined ? undefined : `Default: ${JSON.stringify(written.default)}.`;
  const description = [textOf(schema.description), note].filter(Boolean).join("\n");
  if (description) schema.description = description;
  else delete schema.description;
  if (written.nullable !== true && written["x-nullable"] !== true) return schema;
  const { description: _, ...rest } = schema;
  return { ...(description && { description }), anyOf: [rest, { type: "null" }] };
}
