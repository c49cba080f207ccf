import type { StandardSchemaV1 } from "@standard-schema/spec";
import { shorten } from "./json.ts";

export type Issue = StandardSchemaV1.Issue;
export type Validation<T = unknown> = StandardSchemaV1.Result<T>;

/** Validation and repair stop after about this many faults, since each costs a library hundreds of bytes. */
export const MAX_FAULTS = 100;
const MAX_ISSUES = 10;
const MAX_ISSUE_LENGTH = 500;

/** Names each field and what is wrong with it, briefly enough for a model to read. */
export function describeIssues(issues: readonly Issue[]): string {
  const lines = Array.from(issues.slice(0, MAX_ISSUES), ({ path = [], message }) => {
    const field = Array.from(path, (segment) => String(typeof segment === "object" ? segment.key : segment)).join(".");
    return shorten(field === "" ? message : `${field}: ${message}`, MAX_ISSUE_LENGTH);
  });
  if (issues.length >= MAX_FAULTS) lines.push("and many more");
  else if (issues.length > MAX_ISSUES) lines.push(`and ${issues.length - MAX_ISSUES} more`);
  return lines.join("; ");
}
