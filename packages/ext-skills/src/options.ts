import type { Access, CacheHints, MaybeAuth } from "@tripod-mcp/core";
import * as z from "zod";
import type { Skill } from "./types.ts";

/** `scopes` and `visible` cover every skill. */
export interface SkillsOptions<C = unknown, A extends MaybeAuth = MaybeAuth> extends Access<C, A> {
  /** A folder that holds skills at any depth, or is one itself. It is read once. */
  directory?: string | URL | undefined;
  /** Files by their paths, such as "refunds/SKILL.md". They need no file system. */
  files?: Readonly<Record<string, string | Uint8Array | ArrayBuffer>> | undefined;
  /**
   * Returns the access rules of one skill, on top of `scopes` and `visible`. It is called once for each, at start-up.
   */
  access?: ((skill: Skill) => Access<C, A> | undefined) | undefined;
  /** How long clients may keep entries and files. Default: not at all. */
  cache?: CacheHints | undefined;
  /** How many skills, or children of a directory, a page holds. Default: 100. */
  pageSize?: number | undefined;
}

const callback = z.custom((value) => typeof value === "function", "expected a function").optional();
const contents = z.union([z.string(), z.instanceof(Uint8Array), z.instanceof(ArrayBuffer)], "expected text or bytes");

export const accessShape = z.strictObject({ scopes: z.array(z.string()).optional(), visible: callback });

export const optionsShape = accessShape
  .extend({
    directory: z.union([z.string().min(1), z.instanceof(URL)], "expected a path or a file URL").optional(),
    files: z.record(z.string(), contents).optional(),
    access: callback,
    cache: z
      .strictObject({ ttlMs: z.int().min(0).optional(), cacheScope: z.enum(["public", "private"]).optional() })
      .optional(),
    pageSize: z.int().positive().optional(),
  })
  .refine(({ directory, files }) => directory ?? files, "give it a directory, or files");
