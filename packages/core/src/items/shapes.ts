import * as z from "zod";
import { quote } from "../util/json.ts";
import { MAX_DELAY_MS } from "../util/timers.ts";

/** The schemas that options and results of several kinds share. */
export const shapes = {
  any: z.unknown().optional(),
  text: z.string().optional(),
  name: z.string().min(1),
  flag: z.boolean().optional(),
  callback: z.custom<() => unknown>((value) => typeof value === "function", "expected a function"),
  duration: z.int().positive().max(MAX_DELAY_MS).optional(),
  resultChars: z
    .custom<number>(
      (chars) => chars === Infinity || (Number.isInteger(chars) && (chars as number) > 0),
      "expected a positive integer",
    )
    .optional(),
  meta: z.record(z.string(), z.unknown()).optional(),
  icons: z.array(z.looseObject({ src: z.string() })).optional(),
  // The pattern is RFC 6749's scope-token, which is also safe inside a quoted header value.
  scopes: z.array(z.string().regex(/^[!#-[\]-~]+$/, "a scope is printable ASCII with no space, quote or backslash")),
  annotations: z
    .object({
      audience: z.array(z.enum(["user", "assistant"])).optional(),
      priority: z.number().min(0).max(1).optional(),
      lastModified: z.string().optional(),
    })
    .optional(),
  ttlMs: z.int().min(0).optional(),
  cacheScope: z.enum(["public", "private"]).optional(),
};

/** The shape of an options object. For a key that it does not know, its message lists those that it does. */
export function optionsShape<Fields extends z.ZodRawShape>(fields: Fields): z.ZodObject<Fields, z.core.$strict> {
  return z.strictObject(fields, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `Unrecognized key: ${issue.keys.map(quote).join(", ")}. Use ${Object.keys(fields).join(", ")}`
        : "expected an object of options",
  });
}
