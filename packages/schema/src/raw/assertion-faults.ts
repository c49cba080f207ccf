import type { JsonObject } from "../json.ts";

type Describe = (expected: never, value: never) => string | string[];

const bound = (comparison: string) => (limit: number) => `must be ${comparison} ${limit}`;
const size = (side: string, things: string) => (limit: number) => `must not have ${side} than ${limit} ${things}`;
const lacking = (names: string[], value: JsonObject): string[] => names.filter((name) => !(name in value));

/**
 * What to say of a value that an assertion refuses, by keyword, in the order in which faults are listed. TypeBox's own
 * reporter walks every keyword, and would add 10 KB to a Worker's bundle for the few that are needed here.
 */
export const ASSERTION_FAULTS: Readonly<Record<string, Describe>> = {
  type: (type: string | string[]) => `must be ${typeof type === "string" ? type : `either ${type.join(" or ")}`}`,
  required: (names: string[], value: JsonObject) => `must have required properties ${lacking(names, value).join(", ")}`,
  dependentRequired: (needs: Record<string, string[]>, value: JsonObject) =>
    Object.entries(needs)
      .filter(([name, others]) => name in value && lacking(others, value).length > 0)
      .map(([name, others]) => `must have properties ${others.join(", ")} when property ${name} is present`),
  minProperties: size("fewer", "properties"),
  maxProperties: size("more", "properties"),
  minItems: size("fewer", "items"),
  maxItems: size("more", "items"),
  minLength: size("fewer", "characters"),
  maxLength: size("more", "characters"),
  format: (format: string) => `must match format "${format}"`,
  exclusiveMinimum: bound(">"),
  exclusiveMaximum: bound("<"),
  minimum: bound(">="),
  maximum: bound("<="),
  multipleOf: (factor: number) => `must be multiple of ${factor}`,
  const: (constant: unknown) => `must be ${JSON.stringify(constant)}`,
  enum: (choices: unknown[]) => `must be one of ${JSON.stringify(choices)}`,
};
