import type { z } from "zod";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { Validation } from "./issues.ts";

/** Each fault costs Zod a few hundred bytes, so in a value of more parts than this it stops at the first. */
const MANY_PARTS = 1000;
const FIRST_FAULT = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;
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
  return (value) => validationOf(schema.safeParse(value, parseOptionsFor(value)));
}

function validationOf(result: z.ZodSafeParseResult<unknown>): Validation {
  return result.success ? { value: result.data } : { issues: result.error.issues };
}

function partsLeft(value: unknown, budget: number): number {
  if (typeof value !== "object" || value === null) return budget;
  const parts = Array.isArray(value) ? value : Object.values(value);
  let left = budget - parts.length;
  for (let index = 0; index < parts.length && left >= 0; index++) left = partsLeft(parts[index], left);
  return left;
}
