import { KEYWORDS, own, subschemas } from "@tripod-mcp/schema";
import { mendDialect } from "./dialects.ts";
import type { Document } from "./document.ts";
import { isObject, type Json, joinLines, listOf, objectOf, textOf } from "./json.ts";

/** A converted schema names under this key the fields that it has from a base, so that a listing need not repeat them. */
export const INHERITED = "x-inherited";
export const DEFINITIONS = "#/$defs/";

const MEMBER_KEYWORDS = ["items", "prefixItems", "additionalProperties", "propertyNames"];

/**
 * Converts a document's schemas to one plain form, from which both the check and the listing of a tool are made. That
 * form has `allOf` merged, `anyOf` for every union, `nullable`, `readOnly` and `examples`, and no conditions.
 */
export class Schemas {
  readonly #document: Document;
  readonly #refs = new Map<Json, string>();
  readonly #sources = new Map<string, Json>();
  readonly #definitions = new Map<string, { schema: Json; refs: string[] }>();
  readonly #overrides = new Map<unknown, Map<unknown, Json>>();
  readonly #open = new Set<Json>();
  #subtypes: Map<Json, Map<string, Json>> | undefined;

  constructor(document: Document) {
    this.#document = document;
  }

  convert(written: unknown): Json | boolean {
    if (!isObject(written)) return written === false ? false : {};
    const target = this.#wrappedBy(written);
    if (target) return { $ref: this.#define(target), ...this.#annotationsOf([...listOf(written.allOf), written]) };
    // A record is converted once, wherever it stands, since a dereferenced document or a YAML alias shares it without a $ref.
    const isShared = written.properties || written.allOf || written.$ref || this.#open.has(written);
    return isShared ? { $ref: this.#define(written) } : this.#merge(written);
  }

  /** Gives a converted schema with the definition that it refers to merged in. */
  inline(converted: unknown): Json {
    const { $ref, ...beside } = objectOf(converted);
    return typeof $ref === "string" ? { ...this.#definition($ref).schema, ...beside } : beside;
  }

  /** Gives a converted schema with the definitions that it uses. */
  bundle(converted: Json): Json {
    const refs = new Set(refsIn(converted));
    const $defs: Json = {};
    for (const ref of refs) {
      const definition = this.#definition(ref);
      $defs[ref.slice(DEFINITIONS.length)] = definition.schema;
      for (const further of definition.refs) refs.add(further);
    }
    return { ...converted, $defs };
  }

  /** Gives the examples of a parameter, a media type or a schema. */
  examplesOf({ example, examples, "x-example": extension }: Json): unknown[] {
    const unwrap = (named: unknown): unknown => {
      const { value, dataValue } = this.#document.resolveOrIgnore(named);
      return dataValue ?? value;
    };
    const several = Array.isArray(examples) ? examples : Object.values(objectOf(examples)).map(unwrap);
    return [example, extension, ...several].filter((each) => each !== undefined && each !== null);
  }

  #define(written: Json): string {
    const ref = this.#refs.get(written) ?? `${DEFINITIONS}d${this.#refs.size}`;
    this.#refs.set(written, ref);
    this.#sources.set(ref, written);
    return ref;
  }

  #definition(ref: string): { schema: Json; refs: string[] } {
    const known = this.#definitions.get(ref);
    if (known) return known;
    const schema = this.#merge(this.#sources.get(ref) as Json);
    const definition = { schema, refs: refsIn(schema) };
    this.#definitions.set(ref, definition);
    return definition;
  }

  /** Gives the target of a schema that only refers to it and annotates it. */
  #wrappedBy(written: Json): Json | undefined {
    const pieces = [written, ...listOf(written.allOf).map(objectOf)];
    const [only, ...others] = pieces.filter(({ $ref }) => typeof $ref === "string");
    const constrains = (piece: Json): boolean =>
      Object.keys(piece).some(
        (key) => own(KEYWORDS, key) && key !== "$ref" && key !== "type" && !(key === "allOf" && piece === written),
      );
    if (!only || others.length > 0 || pieces.some(constrains)) return undefined;
    // An alias is followed here, so that it stands for its target's subtypes too.
    const chain = new Set([only]);
    for (const each of chain)
      if (typeof each.$ref === "string" && (each === only || Object.keys(each).length === 1))
        chain.add(objectOf(this.#document.target(each.$ref)));
    return [...chain].at(-1);
  }

  /** Lists every schema that one extends through `$ref` or `allOf`, with the bases first and itself last. */
  #partsOf(written: unknown, seen: Set<unknown> = new Set()): Json[] {
    if (!isObject(written) || seen.has(written)) return [];
    seen.add(written);
    const target = typeof written.$ref === "string" ? this.#document.target(written.$ref) : undefined;
    return [...[target, ...listOf(written.allOf)].flatMap((base) => this.#partsOf(base, seen)), written];
  }

  /** Makes one schema of a schema's parts. Where they contradict each other, the more derived one stands. */
  #merge(written: Json): Json {
    this.#open.add(written);
    try {
      const parts = this.#partsOf(written);
      const schema: Json = {};
      for (const [keyword, value] of parts.flatMap((part) => Object.entries(part))) {
        if (value === undefined || (value === null && keyword !== "const")) continue;
        const { role, isConditional } = own(KEYWORDS, keyword) ?? {};
        if (MEMBER_KEYWORDS.includes(keyword))
          schema[keyword] = Array.isArray(value) ? value.map((each) => this.convert(each)) : this.convert(value);
        else if (keyword === "patternProperties") schema[keyword] = this.#convertAll(Object.entries(objectOf(value)));
        else if (role === "assertion" && !isConditional && keyword !== "required") schema[keyword] = value;
      }
      // The fields that a condition declares are not listed, so any field must be allowed.
      if (parts.some((part) => part.then || part.else || part.dependentSchemas)) schema.additionalProperties = {};
      const unions = this.#unionsOf(parts);
      const fields =
        unions.length > 0 && unions.every(({ extendsParent }) => extendsParent) ? {} : this.#objectOf(parts);
      const [first, ...further] = unions.map(({ anyOf }) => ({ anyOf }));
      Object.assign(schema, fields, first, further.length > 0 && { allOf: further }, this.#annotationsOf(parts));
      if (unions.length === 0) this.#addSubtypes(schema, written, parts);
      return mendDialect(schema);
    } finally {
      this.#open.delete(written);
    }
  }

  #convertAll(entries: Iterable<[string, unknown]>): Json {
    return Object.fromEntries(Array.from(entries, ([name, written]) => [name, this.convert(written)]));
  }

  #annotationsOf(pieces: readonly unknown[]): Json {
    const annotations: Json = {};
    for (const piece of pieces.map(objectOf)) {
      const examples = this.examplesOf(piece);
      if (examples.length > 0) annotations.examples = examples;
      const description = textOf(piece.description) ?? ("const" in piece ? textOf(piece.title) : undefined);
      if (description) annotations.description = description;
      if (piece.nullable === true || piece["x-nullable"] === true) annotations.nullable = true;
      for (const key of ["default", "deprecated", "contentEncoding", "contentMediaType"])
        if (piece[key] !== undefined) annotations[key] = piece[key];
    }
    return annotations;
  }

  #fieldsOf(parts: readonly Json[]): Map<string, unknown> {
    const fields = new Map<string, unknown>();
    for (const [name, later] of parts.flatMap((part) => Object.entries(objectOf(part.properties))))
      fields.set(name, fields.has(name) ? this.#override(fields.get(name), later) : later);
    return fields;
  }

  /** The same two schemas always give the same object, so that converting a recursive one comes to an end. */
  #override(earlier: unknown, later: unknown): Json {
    const byLater = this.#overrides.get(earlier) ?? new Map<unknown, Json>();
    const both = byLater.get(later) ?? { allOf: [earlier, later] };
    this.#overrides.set(earlier, byLater.set(later, both));
    return both;
  }

  #field(written: unknown): Json | boolean {
    const isReadOnly = objectOf(written).readOnly || this.#partsOf(written).some((part) => part.readOnly === true);
    return isReadOnly ? { readOnly: true } : this.convert(written);
  }

  #objectOf(parts: readonly Json[]): Json {
    const fields = this.#fieldsOf(parts);
    const properties = Object.fromEntries(Array.from(fields, ([name, written]) => [name, this.#field(written)]));
    const required = [...new Set(parts.flatMap((part) => listOf(part.required).map(String)))].filter(
      (name) => !objectOf(own(properties, name)).readOnly,
    );
    const bases = parts.filter(({ $ref }) => typeof $ref === "string").flatMap(({ $ref }) => this.#partsOf({ $ref }));
    const inherited = [...this.#fieldsOf(bases).keys()];
    return {
      ...(fields.size > 0 && { properties }),
      ...(required.length > 0 && { required }),
      ...(inherited.length > 0 && { [INHERITED]: inherited }),
    };
  }

  /** `oneOf` becomes `anyOf`, since branches often overlap, and are told apart by a discriminator or not at all. */
  #unionsOf(parts: readonly Json[]): { anyOf: unknown[]; extendsParent: boolean }[] {
    return parts.flatMap((part) =>
      [listOf(part.anyOf), listOf(part.oneOf)]
        // A subtype does not inherit the union in which its parent lists it.
        .filter((branches) => branches.length > 0 && !this.#leadsTo(branches, parts))
        .map((branches) => ({
          anyOf: branches.map((branch) => this.#branch(branch, objectOf(part.discriminator))),
          extendsParent: part === parts.at(-1) && branches.every((branch) => this.#partsOf(branch).includes(part)),
        })),
    );
  }

  #leadsTo(branches: readonly unknown[], parts: readonly Json[]): boolean {
    const reached = new Set(branches.filter(isObject));
    const targets = new Set<Json>();
    for (const branch of reached) {
      const target = this.#wrappedBy(branch) ?? branch;
      targets.add(target);
      for (const further of [...listOf(target.anyOf), ...listOf(target.oneOf)].filter(isObject)) reached.add(further);
    }
    return parts.some((part) => targets.has(part));
  }

  /** Converts a branch, and says which value of the discriminator picks it, unless the branch says so itself. */
  #branch(written: unknown, { propertyName, mapping }: Json): Json | boolean {
    const converted = this.convert(written);
    const { $ref } = objectOf(written);
    if (typeof propertyName !== "string" || typeof $ref !== "string") return converted;
    const field = this.#partsOf(this.#fieldsOf(this.#partsOf(written)).get(propertyName));
    if (field.some((part) => "const" in part || listOf(part.enum).length === 1)) return converted;
    const note = `With ${propertyName} ${tagsOf(String($ref.split("/").at(-1)), mapping)}.`;
    return { ...objectOf(converted), description: joinLines(objectOf(converted).description, note) };
  }

  /** A schema with a discriminator also stands for those that extend it, so it takes their fields too. */
  #addSubtypes(schema: Json, written: Json, parts: readonly Json[]): void {
    const discriminator = parts.findLast((part) => part.discriminator)?.discriminator;
    // Swagger 2.0 gives only the field's name.
    const { propertyName = discriminator, mapping } = objectOf(discriminator);
    if (typeof propertyName !== "string") return;
    const subtypes = this.#subtypesOf(written);
    if (subtypes.size === 0) return;
    const base = this.#fieldsOf(parts);
    const variants = new Map<string, Map<unknown, string[]>>();
    for (const [type, subtype] of subtypes)
      for (const [name, field] of this.#fieldsOf(this.#partsOf(subtype))) {
        if (base.has(name) || name === propertyName) continue;
        const tags = variants.get(name) ?? new Map<unknown, string[]>();
        variants.set(name, tags.set(field, [...(tags.get(field) ?? []), tagsOf(type, mapping)]));
      }
    const described = (field: unknown, note: string): Json => ({
      ...objectOf(field),
      description: joinLines(objectOf(field).description, note),
    });
    const added = Array.from(variants, ([name, tags]): [string, unknown] => {
      const fields = Array.from(tags, ([field, types]) =>
        described(this.#field(field), `Only with ${propertyName} ${types.join(" or ")}.`),
      );
      return [name, fields.length === 1 ? fields[0] : { anyOf: fields }];
    });
    const all = Array.from(subtypes.keys(), (type) => tagsOf(type, mapping)).join(", ");
    const tag = described(own(objectOf(schema.properties), propertyName) ?? { type: "string" }, `Subtypes: ${all}.`);
    schema.properties = { ...objectOf(schema.properties), [propertyName]: tag, ...Object.fromEntries(added) };
  }

  #subtypesOf(base: Json): Map<string, Json> {
    if (!this.#subtypes) {
      this.#subtypes = new Map();
      const { components, definitions } = this.#document.root;
      for (const [name, schema] of Object.entries(objectOf(objectOf(components).schemas ?? definitions)))
        try {
          for (const part of objectOf(schema).allOf ? this.#partsOf(schema).slice(0, -1) : [])
            this.#subtypes.set(part, (this.#subtypes.get(part) ?? new Map()).set(name, schema));
        } catch {
          // A schema with a broken reference affects only the operations that name it.
        }
    }
    return this.#subtypes.get(base) ?? new Map();
  }
}

function refsIn(converted: Json): string[] {
  return Array.from(subschemas(converted), ({ schema }) => schema.$ref).filter((ref) => typeof ref === "string");
}

/** Gives the values of a discriminator that pick the schema of one name. */
function tagsOf(name: string, mapping: unknown): string {
  const mapped = Object.entries(objectOf(mapping)).filter(([, ref]) => String(ref).split("/").at(-1) === name);
  return (mapped.length > 0 ? mapped.map(([tag]) => tag) : [name]).map((tag) => JSON.stringify(tag)).join(" or ");
}
