import type * as z from "zod";
import { version } from "zod/v4/core";
import { compileZod } from "#zod-compiler";
import type { Validation } from "./issues.ts";
import type { MaybePromise } from "./maybe-promise.ts";
import { Work } from "./work.ts";
import { guarded, isRecursive } from "./zod-guard.ts";

/** Compiling takes milliseconds, which only a schema in heavy use wins back. */
const USES_BEFORE_COMPILING = 1000;
/** A parse of a large value counts as one more use for each of these that it takes. */
const MS_PER_USE = 0.05;

/**
 * Zod's Standard Schema `validate` tries without awaiting, and then starts again. An async refinement would run twice,
 * and a rejection of its first run would end the process.
 */
export function zodValidator(schema: z.ZodType, mayAwait: boolean): (value: unknown) => MaybePromise<Validation> {
  if (mayAwait) {
    return async (value) => {
      const work = new Work();
      return work.outcome(validationOf(await guarded(schema).safeParseAsync(value, { work } as object)));
    };
  }
  let parser: z.ZodType | undefined;
  // A schema from another copy of Zod may have parts that ours does not know.
  let usesLeft = schema._zod.version === version ? USES_BEFORE_COMPILING : 0;
  return (value) => {
    parser ??= guarded(schema);
    if (usesLeft <= 0) return validationOf(parser.safeParse(value));
    const startedAt = performance.now();
    const result = parser.safeParse(value);
    usesLeft -= 1 + Math.floor((performance.now() - startedAt) / MS_PER_USE);
    if (usesLeft <= 0 && !isRecursive(schema)) parser = compileZod(parser);
    return validationOf(result);
  };
}

function validationOf(result: z.ZodSafeParseResult<unknown>): Validation {
  return result.success ? { value: result.data } : { issues: result.error.issues };
}
