import { z } from "zod";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { Validation } from "./issues.ts";

/** Each fault costs Zod a few hundred bytes, so in a value of more parts than this it stops at the first. */
const MANY_PARTS = 1000;
const FIRST_FAULT = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;
/** Compiling takes milliseconds, which only a schema in heavy use wins back. */
const USES_BEFORE_COMPILING = 1000;
const WITH_USER_CODE = ["custom", "pipe", "promise", "transform"];

export function parseOptionsFor(value: unknown): typeof FIRST_FAULT | undefined {
  return partsLeft(value, MANY_PARTS) < 0 ? FIRST_FAULT : undefined;
}

/** Whether one part of a schema runs a function of the user's, which may be async. */
export function runsUserCode({ _zod: { def } }: z.core.$ZodType): boolean {
  return WITH_USER_CODE.includes(def.type) || (def.checks ?? []).some((check) => check._zod.def.check === "custom");
}

/**
 * Zod's Standard Schema `validate` tries without awaiting, and then starts again. An async refinement would run twice,
 * and a rejection of its first run would end the process.
 */
export function zodValidator(schema: z.ZodType, mayAwait: boolean): (value: unknown) => MaybePromise<Validation> {
  if (mayAwait) return (value) => schema.safeParseAsync(value, parseOptionsFor(value)).then(validationOf);
  let parser = schema;
  // A schema from another copy of Zod may have parts that ours does not know.
  let usesLeft = schema._zod.version === z.core.version ? USES_BEFORE_COMPILING : -1;
  return (value) => {
    if (usesLeft >= 0 && usesLeft-- === 0) parser = z.compile(schema);
    return validationOf(parser.safeParse(value, parseOptionsFor(value)));
  };
}

function validationOf(result: z.ZodSafeParseResult<unknown>): Validation {
  return result.success ? { value: result.data } : { issues: result.error.issues };
}

function partsLeft(value: unknown, budget: number): number {
  if (typeof value !== "object" || value === null) return budget;
  let left = budget;
  if (Array.isArray(value) && value.length > left) return -1;
  for (const key in value) {
    left = partsLeft((value as Record<string, unknown>)[key], left - 1);
    if (left < 0) break;
  }
  return left;
}
