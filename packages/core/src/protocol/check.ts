import { describeIssues, guarded } from "@tripod-mcp/schema";
import type { z } from "zod";
import { Rejected } from "./errors.ts";
import { invalidParamsRejection } from "./rejections.ts";

/** Checks what a client sent, and refuses the request as having invalid params if it does not fit. */
export function checkParams<T>(schema: z.ZodType<T>, params: unknown, label = "params"): T {
  const result = guarded(schema).safeParse(params);
  if (result.success) return result.data;
  throw new Rejected(invalidParamsRejection(`Invalid ${label}: ${describeIssues(result.error.issues)}`));
}

/** Checks what the server's author passed or returned. */
export function checkUsage<T>(schema: z.ZodType<T>, value: unknown, label: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new TypeError(`${label}: ${describeIssues(result.error.issues)}`);
}

/** Runs `work`, and puts `label` in front of the message of any error, to say where the mistake is. */
export function explaining<T>(label: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new TypeError(`${label}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
