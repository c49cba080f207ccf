import { isObject, type JsonObject, propertiesOf, quote, requiredOf, setOwn, subschemas } from "@tripod-mcp/schema";
import type { Context, MaybeAuth } from "../items/context.ts";
import { ToolError } from "../protocol/errors.ts";
import { mapBySchema, schemasFor } from "./walk.ts";

/** Gives an argument's value for one call. It may be asynchronous. */
export type Binding<C = unknown, A extends MaybeAuth = MaybeAuth> = (ctx: Context<C, A>) => unknown;
export type Bindings<C = unknown, A extends MaybeAuth = MaybeAuth> = Readonly<Record<string, Binding<C, A>>>;

/** Servers read names loosely: Go and .NET ignore case, and PHP takes a dot or a space for `_`. */
function fold(name: string): string {
  return (
    name
      .normalize("NFKC")
      .toUpperCase()
      .replace(/[^\p{L}\p{N}]/gu, "") || name
  );
}

/**
 * Gives the value of each of `names` that is bound. A call with a missing value fails, since an API may take a missing
 * tenant for every tenant.
 */
export async function boundValues(
  bind: Bindings,
  names: Iterable<string>,
  ctx: Context,
): Promise<Map<string, unknown>> {
  const values = new Map<string, unknown>();
  for (const name of names) {
    if (!Object.hasOwn(bind, name)) continue;
    const value = await bind[name]?.(ctx);
    if (value === undefined || value === null)
      throw new ToolError(`The server has no value of ${quote(name)} for this caller, so nothing was sent`);
    values.set(name, value);
  }
  return values;
}

/**
 * The names of `bind` and `omit`, applied to one schema. A name matches a field at any depth, whatever its case and
 * punctuation. A nested `id` is the exception, since it names the nested record.
 */
export class HiddenArguments {
  /** The schema to list, without the hidden fields. */
  readonly schema: JsonObject;
  /** Those of the names that the schema declares. */
  readonly matched: Set<string> = new Set();
  readonly #original: JsonObject;
  readonly #names: ReadonlyMap<string, string>;

  /** Of two names that match one field, the later applies. */
  constructor(original: JsonObject, names: readonly string[]) {
    this.#original = original;
    this.#names = new Map(names.map((name) => [fold(name), name]));
    this.schema = names.length === 0 ? original : this.#withoutHidden(JSON.parse(JSON.stringify(original)));
  }

  /** Refuses arguments that spell a hidden name, and gives the rest with the values that `boundValues` gave. */
  apply(args: unknown, values: ReadonlyMap<string, unknown>): unknown {
    if (this.#names.size === 0) return args;
    return mapBySchema(args, this.#original, (value, schemas, depth) => {
      if (typeof value === "string" && this.matched.size > 0) refuseJsonText(value, schemas);
      if (!isObject(value)) return value;
      const declared = new Set(schemas.flatMap((schema) => Object.keys(propertiesOf(schema))));
      for (const key of Object.keys(value)) {
        // Many servers read `tenant[]`, `filter[tenant]` and `tenant__in` as further values of `tenant`.
        const spellings = declared.has(key) ? [key] : [key, ...key.split(/[[\].]|__/)];
        if (spellings.some((each) => this.#nameOf(each, depth === 0) !== undefined))
          throw new ToolError(`${quote(key)} is decided by the server, so leave it out`);
      }
      for (const key of declared) {
        const name = this.#nameOf(key, depth === 0);
        if (name !== undefined && values.has(name)) setOwn(value, key, values.get(name));
      }
      return value;
    });
  }

  #nameOf(key: string, isOutermost: boolean): string | undefined {
    const folded = fold(key);
    return folded === "ID" && !isOutermost ? undefined : this.#names.get(folded);
  }

  #withoutHidden(root: JsonObject): JsonObject {
    const whole = schemasFor(undefined, [root], root);
    const items = whole.map((schema) => schema.items);
    const outermost = new Set([...whole, ...schemasFor(undefined, items, root)]);
    for (const { schema } of subschemas(root)) {
      const nameOf = (key: string): string | undefined => this.#nameOf(key, outermost.has(schema));
      const properties = propertiesOf(schema);
      for (const key of Object.keys(properties)) {
        const name = nameOf(key);
        if (name === undefined) continue;
        this.matched.add(name);
        delete properties[key];
      }
      if (Array.isArray(schema.required))
        schema.required = requiredOf(schema).filter((key) => nameOf(String(key)) === undefined);
    }
    return root;
  }
}

/** Some servers parse text where they expect an object, and a hidden field inside that text would get through. */
function refuseJsonText(text: string, schemas: readonly JsonObject[]): void {
  const takesText = schemas.some(({ type }) => [type].flat().includes("string"));
  if (!takesText && schemas.some(({ properties, items }) => properties || items) && /^\s*[[{]/.test(text))
    throw new ToolError(`Send ${quote(text)} as JSON, and not as text`);
}
