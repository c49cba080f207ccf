import { own, shorten } from "@tripod-mcp/schema";
import { hasType, LONG_DIGITS, mayBeLong } from "./integers.ts";
import { isObject, type Json, joinLines, listOf, objectOf } from "./json.ts";
import { DEFINITIONS, INHERITED } from "./schemas.ts";

/** The characters that one tool may spend on writing out what it has written before. */
const REPEAT_CHARS = 2000;
/** A definition up to this size is always written out, since a pointer to it would be no shorter. */
const SMALL_CHARS = 100;
const MAX_DEPTH = 32;
const MAX_EXAMPLES = 3;
/** The characters that the examples of one value may take. */
const EXAMPLE_CHARS = 1000;
/** Each of these keywords holds one schema, and adds this step to its path. */
const MEMBER_STEPS = Object.entries({ items: "[]", additionalProperties: ".*", propertyNames: ".*" });

/** Where a schema stands in the arguments. */
interface Place {
  readonly path: string;
  /** Its number among the branches of a union, from 1. */
  readonly alternative?: number | undefined;
  /** The definitions that are being written out around it. */
  readonly enclosing: readonly string[];
}

/**
 * Writes a tool's converted schema for a model. Clients refuse references, and writing each one out would multiply the
 * size. So a definition is written where it is nearest the top, and its other uses point there.
 */
export class Listing {
  readonly #definitions: Json;
  readonly #isHidden: (key: string) => boolean;
  readonly #firstUses = new Map<string, string>();
  readonly #pending: (() => void)[] = [];
  #spare = REPEAT_CHARS;

  /** The keys for which `isHidden` is true are left out of examples. */
  constructor(definitions: Json, isHidden: (key: string) => boolean) {
    this.#definitions = definitions;
    this.#isHidden = isHidden;
  }

  write(root: Json): Json {
    const listed = this.#queue(root, { path: "", enclosing: [] });
    for (const write of this.#pending) write();
    return listed as Json;
  }

  /** Words examples as a line of a description, or gives undefined for none. */
  examples(values: readonly unknown[], label = "Example"): string | undefined {
    if (values.length === 0) return undefined;
    const texts = [...new Set(values.flatMap((value) => this.#exampleText(value) ?? []))].slice(0, MAX_EXAMPLES);
    while (texts.length > 1 && texts.join().length > EXAMPLE_CHARS) texts.pop();
    const text = texts.join(", ");
    if (text === "") return undefined;
    return `${label}: ${text.length > EXAMPLE_CHARS ? `${shorten(text, EXAMPLE_CHARS)}…` : text}`;
  }

  #exampleText(value: unknown): string | undefined {
    try {
      return JSON.stringify(value, (key, member) => (key !== "" && this.#isHidden(key) ? undefined : member));
    } catch {
      // A YAML alias can make an example contain itself.
      return undefined;
    }
  }

  /** Gives the object that a schema will be written to. Schemas are written breadth first. */
  #queue(schema: unknown, place: Place): unknown {
    if (!isObject(schema)) return schema;
    const listed: Json = {};
    this.#pending.push(() => Object.assign(listed, this.#described(this.#follow(schema, place))));
    return listed;
  }

  #targetOf({ $ref }: Json): Json {
    return objectOf(own(this.#definitions, String($ref).slice(DEFINITIONS.length)));
  }

  #follow(schema: Json, place: Place): Json {
    const { $ref, ...beside } = schema;
    if (typeof $ref !== "string") return this.#withParts(schema, place);
    const target = this.#targetOf(schema);
    const first = this.#firstUses.get($ref);
    const isWritten =
      place.enclosing.length < MAX_DEPTH &&
      (first === undefined || (!place.enclosing.includes($ref) && this.#affords(JSON.stringify(target))));
    if (!isWritten) {
      const description = joinLines(beside.description, first && `Has the same form as ${first}.`);
      return { type: this.#typeOf(target), nullable: target.nullable, ...beside, description };
    }
    if (first === undefined) this.#firstUses.set($ref, nameOf(place));
    const whole = { ...target, ...beside, description: joinLines(beside.description, target.description) };
    return this.#withParts(whole, { ...place, enclosing: [...place.enclosing, $ref] });
  }

  #affords(text: string): boolean {
    if (text.length <= SMALL_CHARS && !text.includes(DEFINITIONS)) return true;
    if (text.length > this.#spare) return false;
    this.#spare -= text.length;
    return true;
  }

  #typeOf(schema: Json): unknown {
    const ownType = (each: Json): unknown => each.type ?? (each.properties ? "object" : undefined);
    const branches = listOf(schema.anyOf).map(objectOf);
    const types = new Set(branches.flatMap((each) => ownType(each.$ref ? this.#targetOf(each) : each)));
    return ownType(schema) ?? (types.size === 0 || types.has(undefined) ? undefined : [...types]);
  }

  #withParts(schema: Json, place: Place): Json {
    const { [INHERITED]: _inherited, ...listed } = schema;
    const below = (step: string): Place => ({ path: place.path + step, enclosing: place.enclosing });
    for (const [keyword, step] of MEMBER_STEPS)
      if (keyword in schema) listed[keyword] = this.#queue(schema[keyword], below(step));
    if (schema.prefixItems)
      listed.prefixItems = listOf(schema.prefixItems).map((each) => this.#queue(each, below("[]")));
    if (schema.allOf) listed.allOf = listOf(schema.allOf).map((each) => this.#queue(each, place));
    if (schema.patternProperties) {
      const entries = Object.entries(objectOf(schema.patternProperties));
      listed.patternProperties = Object.fromEntries(
        entries.map(([key, each]) => [key, this.#queue(each, below(".*"))]),
      );
    }
    if (schema.anyOf) {
      const branches = listOf(schema.anyOf);
      const isChoice = branches.filter((each) => objectOf(each).type !== "null").length > 1;
      listed.anyOf = branches.map((each, index) =>
        this.#queue(each, isChoice ? { ...place, alternative: index + 1 } : place),
      );
    }
    return schema.properties ? { ...listed, ...this.#fields(schema, place) } : listed;
  }

  #fields(schema: Json, place: Place): Json {
    const offered = Object.entries(objectOf(schema.properties)).filter(([, field]) => !objectOf(field).readOnly);
    const inherited = offered.filter(([name]) => listOf(schema[INHERITED]).includes(name));
    const text = JSON.stringify(inherited);
    const first = this.#firstUses.get(text);
    if (first === undefined) this.#firstUses.set(text, nameOf(place));
    const skipped = first === undefined || this.#affords(text) ? [] : inherited.map(([name]) => name);
    const properties = offered
      .filter(([name]) => !skipped.includes(name))
      .map(([name, field]) => {
        const path = place.path === "" ? name : `${place.path}.${name}`;
        return [name, this.#queue(field, { path, enclosing: place.enclosing })];
      });
    const required = listOf(schema.required).filter((name) => !skipped.includes(String(name)));
    return {
      type: schema.type ?? "object",
      properties: Object.fromEntries(properties),
      required: required.length > 0 ? required : undefined,
      ...(skipped.length > 0 && {
        additionalProperties: undefined,
        description: joinLines(schema.description, `Also has these fields of ${first}: ${skipped.join(", ")}.`),
      }),
    };
  }

  /** Moves into the description what a client would act on, and the API may not agree with. */
  #described(schema: Json): Json {
    const { default: fallback, examples, deprecated, contentMediaType, nullable, description, ...rest } = schema;
    const isText = hasType(rest, "string");
    const hasWordClass = /\\[wb]/i.test(String(rest.pattern));
    const isTelling = (example: unknown): boolean => example !== fallback && !listOf(rest.enum).includes(example);
    const text = joinLines(
      deprecated === true ? "Deprecated." : undefined,
      description,
      isText && rest.format ? `Format: ${rest.format}.` : undefined,
      hasWordClass ? `Pattern: ${rest.pattern}` : undefined,
      fallback === undefined || fallback === null ? undefined : `Default: ${JSON.stringify(fallback)}.`,
      this.examples(listOf(examples).filter(isTelling)),
    );
    const isLong = mayBeLong(rest) && /^u?int64$/.test(String(rest.format));
    if (isText) delete rest.format;
    if (hasWordClass) delete rest.pattern;
    const { anyOf, ...beside } = rest;
    const isBareUnion = anyOf && Object.values(beside).every((value) => value === undefined);
    const others = [
      ...(isLong ? [{ type: "string", pattern: LONG_DIGITS }] : []),
      ...(nullable && rest.type !== "null" ? [{ type: "null" }] : []),
    ];
    if (others.length === 0) return { ...rest, description: text };
    return { description: text, anyOf: [...(isBareUnion ? listOf(anyOf) : [withoutNull(rest)]), ...others] };
  }
}

function nameOf({ path, alternative }: Place): string {
  return `${alternative ? `alternative ${alternative} of ` : ""}"${path}"`;
}

function withoutNull(schema: Json): Json {
  const types = [schema.type].flat().filter((type) => type !== "null");
  const choices = listOf(schema.enum).filter((choice) => choice !== null);
  return { ...schema, type: types.length > 1 ? types : types[0], enum: choices.length > 0 ? choices : undefined };
}
