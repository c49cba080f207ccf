import { z } from "zod";
import type { Revision } from "../protocol/revisions.ts";
import type { Icon, Result } from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { Context, RequestContext } from "./context.ts";

/** Who may use a tool, a resource or a prompt. */
export interface Access<C = unknown> {
  /** A token needs all of these. Without them the item stays listed, and using it gets a 403 challenge. */
  scopes?: readonly string[] | undefined;
  /** For a caller who gets false, the item does not exist. Look slow things up in `context`. */
  visible?: ((ctx: RequestContext<C>) => boolean | undefined) | undefined;
}

/** What tools, resources and prompts all take. */
export interface Definition<C = unknown> extends Access<C> {
  title?: string;
  description?: string;
  icons?: Icon[];
  _meta?: JsonObject;
}

/** Something registered, ready to list. */
export interface Entry extends Access {
  /** Its name, URI or URI template. */
  readonly key: string;
  describe(revision: Revision): JsonObject;
}

/** A handler with its validation, ready to run. It runs once in each round. */
export interface Job {
  readonly key: string;
  readonly scopes?: readonly string[] | undefined;
  readonly timeoutMs?: number | undefined;
  readonly task?: TaskPolicy | undefined;
  invoke(params: JsonObject, ctx: Context, revision: Revision): MaybePromise<Result>;
}

export interface TaskPolicy {
  /** Refuses clients without the tasks extension, where the default is to run inline for them. */
  required: boolean;
  /** The task starts at `await ctx.startTask()`, where the default is at once. */
  asksFirst: boolean;
  /** How long the task may run, and then how long its result is kept. Default: an hour. */
  ttlMs: number;
  /** Default: a second. */
  pollIntervalMs: number;
}

export const DESCRIPTIVE_FIELDS = ["title", "description", "icons", "_meta"];

/** The checks that options of several kinds share. */
export const shapes = lazy(() => {
  const callback = z.custom<() => unknown>((value) => typeof value === "function", "expected a function");
  const meta = z.record(z.string(), z.unknown()).optional();
  const icons = z.array(z.looseObject({ src: z.string() })).optional();
  const text = z.string().optional();
  // RFC 6749's scope-token, which is also safe inside a quoted header value.
  const scopes = z.array(
    z.string().regex(/^[!#-[\]-~]+$/, "a scope is printable ASCII with no space, quote or backslash"),
  );
  const annotations = z
    .object({
      audience: z.array(z.enum(["user", "assistant"])).optional(),
      priority: z.number().min(0).max(1).optional(),
      lastModified: text,
    })
    .optional();
  const cache = { ttlMs: z.int().min(0).optional(), cacheScope: z.enum(["public", "private"]).optional() };
  const definition = {
    title: text,
    description: text,
    icons,
    _meta: meta,
    scopes: scopes.optional(),
    visible: callback.optional(),
  };
  return { callback, meta, icons, text, scopes, annotations, cache, definition, schema: z.unknown().optional() };
});

export function checkHandler(handler: unknown, label: string): void {
  if (typeof handler !== "function") throw new TypeError(`${label}: pass a definition and then a handler function`);
}
