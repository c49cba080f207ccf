// Reads the object that an author gave as raw JSON Schema. It may hold more than its JSON text shows.
import { canonicalJson, isObject, type JsonObject, own, throughJson } from "../json.ts";
import { propertiesOf } from "../json-schema/fields.ts";
import { KEYWORDS } from "../json-schema/keywords.ts";
import { rewrite } from "../listing/rewrite.ts";
import type { JsonSchema, Schema, Side } from "../types.ts";

/** `portableSchema` keeps the original under this key, which spreading copies and JSON leaves out. */
const ORIGIN: unique symbol = Symbol.for("tripod.portableSchema");
/** TypeBox before 1.0 keeps a `Transform` under this key. */
const TYPEBOX_TRANSFORM: unique symbol = Symbol.for("TypeBox.Transform");
const DIALECT = "https://json-schema.org/draft/2020-12/schema";

interface Origin {
  /** The JSON text of the schema that `portableSchema` was given. */
  readonly original: string;
  /** The JSON text of the schema that it returned. */
  readonly rewritten: string;
}

/** A raw schema as JSON text. */
export interface RawSource {
  /** The schema that values are checked against. */
  readonly enforced: string;
  /** The schema to list. It differs from `enforced` where a part came from `portableSchema`. */
  readonly listed: string;
  /** Whether the whole came from `portableSchema`, and so is rewritten when it is listed. */
  readonly isPortable: boolean;
}

/**
 * Gives a raw schema in the form that clients accept, which may be looser. As a tool's `input` or `output`, or as a part of
 * one, the result is listed in that form while the original is enforced. The same holds for a copy made by spreading.
 * `side` matters only where the result is listed as it is, as by a relayed tool.
 */
export function portableSchema<const S extends JsonSchema>(schema: S, side: Side = "input"): S {
  const original = enforcedText(schema).text;
  const rewritten = rewrite(JSON.parse(original), side);
  const origin: Origin = { original, rewritten: JSON.stringify(rewritten) };
  return Object.assign(rewritten, { [ORIGIN]: origin }) as JsonObject as S;
}

export function isStandard(schema: unknown): boolean {
  return (schema as Schema | undefined)?.["~standard"] !== undefined;
}

/** Throws for what is no raw schema, or holds a check that could not be enforced. */
export function readSource(schema: unknown): RawSource {
  if (!isObject(schema))
    throw new Error("it must be a schema, such as z.object({ text: z.string() }), or raw JSON Schema");
  if ([...Object.values(schema), ...Object.values(propertiesOf(schema))].some(isStandard))
    throw new Error("it is a plain object of schemas. Wrap it, as in z.object({ text: z.string() })");
  const { text, hasPortablePart } = enforcedText(schema);
  const isPortable = ORIGIN in schema;
  return { enforced: text, listed: hasPortablePart && !isPortable ? JSON.stringify(schema) : text, isPortable };
}

/** Copies a raw schema, so that later changes to the author's object have no effect. A library's schema is given back. */
export function copySchema(schema: Schema): Schema {
  if (isStandard(schema)) return schema;
  const copy = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(copy);
    if (!isObject(part) || typeof part.toJSON === "function") return throughJson(part);
    const members = Object.entries(part).map(([key, member]) => [key, copy(member)]);
    if (ORIGIN in part) members.push([ORIGIN, part[ORIGIN]]);
    return Object.fromEntries(members.filter(([, member]) => member !== undefined));
  };
  return copy(schema) as Schema;
}

/** The JSON text of a schema, with the original in place of each part that came from `portableSchema`. */
function enforcedText(schema: JsonObject): { text: string; hasPortablePart: boolean } {
  let count = 0;
  const text = JSON.stringify(schema, (key, part: unknown) => {
    if (!isObject(part)) return part;
    refuseTypeBoxCode(part, key);
    if (!(ORIGIN in part)) return part;
    const original = originalOf(part, part[ORIGIN] as Origin);
    if (part === schema) return original;
    // An id of its own makes the references in a nested original lead where they did before.
    return { $id: `schema://portable/${++count}/`, $schema: DIALECT, ...original };
  });
  return { text, hasPortablePart: count > 0 };
}

/** The original, with any annotation that the author has set since. A changed constraint has no place in the original. */
function originalOf(portable: JsonObject, origin: Origin): JsonObject {
  const [original, before, now] = [
    JSON.parse(origin.original),
    JSON.parse(origin.rewritten),
    throughJson(portable) as JsonObject,
  ];
  for (const keyword of new Set([...Object.keys(before), ...Object.keys(now)])) {
    if (canonicalJson(before[keyword]) === canonicalJson(now[keyword])) continue;
    if (own(KEYWORDS, keyword) || keyword === "nullable")
      throw new Error(
        `"${keyword}" was changed after portableSchema() had rewritten the schema, so the original cannot be enforced. Change the schema first, and wrap the result`,
      );
    original[keyword] = now[keyword];
  }
  return original;
}

/** TypeBox keeps functions in hidden keys of a schema. JSON has no place for them, so they would be skipped in silence. */
function refuseTypeBoxCode(part: JsonObject, key: string): void {
  const { "~refine": refinements, "~codec": codec } = part;
  const hasRefinement = Array.isArray(refinements) && refinements.some((each) => typeof each?.check === "function");
  const hasCodec = TYPEBOX_TRANSFORM in part || (isObject(codec) && typeof codec.decode === "function");
  if (!hasRefinement && !hasCodec) return;
  const what = hasRefinement ? "Refine" : "Codec, Decode, Encode or Transform";
  throw new Error(
    `it uses TypeBox's ${what}${key ? ` at "${key}"` : ""}, which is not JSON Schema and would not run. Do that step in the handler, or use a Standard Schema library such as Zod`,
  );
}
