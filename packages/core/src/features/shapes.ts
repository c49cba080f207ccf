import { z } from "zod";

/** The schemas that options and results of several kinds share. */
export const shapes = {
  any: () => z.unknown(),
  text: () => z.string().optional(),
  name: () => z.string().min(1),
  flag: () => z.boolean().optional(),
  callback: () => z.custom<() => unknown>((value) => typeof value === "function", "expected a function"),
  meta: () => z.record(z.string(), z.unknown()).optional(),
  icons: () => z.array(z.looseObject({ src: z.string() })).optional(),
  // RFC 6749's scope-token, which is also safe inside a quoted header value.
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
};
