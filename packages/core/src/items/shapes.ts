import { describeIssues, type Issue, memoize } from "@tripod-mcp/schema";
import * as z from "zod";
import { isObject, type JsonObject, mapValues, quote } from "../util/json.ts";
import { lazyProperties } from "../util/lazy.ts";
import { MAX_DELAY_MS } from "../util/timers.ts";

/** The schemas that options and results of several kinds share. Each is built on first use. */
export const shapes = lazyProperties({
  any: () => z.unknown().optional(),
  text: () => z.string().optional(),
  name: () => z.string().min(1),
  flag: () => z.boolean().optional(),
  callback: () => z.custom<() => unknown>((value) => typeof value === "function", "expected a function"),
  duration: () => z.int().positive().max(MAX_DELAY_MS).optional(),
  resultChars: () =>
    z
      .custom<number>(
        (chars) => chars === Infinity || (Number.isInteger(chars) && (chars as number) > 0),
        "expected a positive integer",
      )
      .optional(),
  meta: () => z.record(z.string(), z.unknown()).optional(),
  icons: () => z.array(z.looseObject({ src: z.string() })).optional(),
  // The pattern is RFC 6749's scope-token, which is also safe inside a quoted header value.
  scopes: () =>
    z.array(z.string().regex(/^[!#-[\]-~]+$/, "a scope is printable ASCII with no space, quote or backslash")),
  annotations: () =>
    z
      .object({
        audience: z.array(z.enum(["user", "assistant"])).optional(),
        priority: z.number().min(0).max(1).optional(),
        lastModified: z.string().optional(),
      })
      .optional(),
  ttlMs: () => z.int().min(0).optional(),
  cacheScope: () => z.enum(["public", "private"]).optional(),
});

const NO_OPTIONS = "expected an object of options";

function describeUnknown(keys: readonly string[], fields: object): string {
  return `Unrecognized key: ${keys.map(quote).join(", ")}. Use ${Object.keys(fields).join(", ")}`;
}

/** The shape of an options object. For a key that it does not know, its message lists those that it does. */
export function optionsShape<Shapes extends z.ZodRawShape>(fields: Shapes): z.ZodObject<Shapes, z.core.$strict> {
  return z.strictObject(fields, {
    error: (issue) => (issue.code === "unrecognized_keys" ? describeUnknown(issue.keys, fields) : NO_OPTIONS),
  });
}

/** A function that builds the shape of one option. The option may be left out, unless the function is `required`. */
export type Field = (() => z.ZodType) & { readonly isRequired?: true };
export type Fields = Readonly<Record<string, Field>>;

export function required(field: Field): Field {
  return Object.assign(() => field(), { isRequired: true } as const);
}

export function shapesOf<Name extends string>(fields: Readonly<Record<Name, Field>>): Record<Name, z.ZodType> {
  return mapValues(fields as Fields, (field) => (field.isRequired ? field() : field().optional())) as Record<
    Name,
    z.ZodType
  >;
}

const shapeOf = memoize((field: Field) => field());

/**
 * Checks an options object, and gives a copy. It builds shapes only for the options that are given or required, since
 * most are never given, and building them all would take much of a server's start.
 */
export function checkOptions<Options>(fields: Fields, options: Options, label: string): Options {
  if (!isObject(options)) throw new TypeError(`${label}: ${NO_OPTIONS}`);
  const checked: JsonObject = {};
  const issues: Issue[] = [];
  for (const name in fields) {
    const field = fields[name] as Field;
    const given = options[name];
    if (given === undefined && !field.isRequired) continue;
    // Options are checked too seldom for it to pay that Zod compiles their shape.
    const { data, error } = shapeOf(field).safeParse(given, { jitless: true });
    for (const { message, path } of error?.issues ?? []) issues.push({ message, path: [name, ...path] });
    checked[name] = data;
  }
  const unknown: string[] = [];
  for (const name in options) if (!Object.hasOwn(fields, name)) unknown.push(name);
  if (unknown.length > 0) issues.push({ message: describeUnknown(unknown, fields) });
  if (issues.length > 0) throw new TypeError(`${label}: ${describeIssues(issues)}`);
  return checked as Options;
}
