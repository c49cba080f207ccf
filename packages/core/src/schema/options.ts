import type { z } from "zod";
import { isObject, mapValues, own, quote } from "../util/json.ts";
import { lazy } from "../util/lazy.ts";
import { describeIssues, type Issue } from "./issues.ts";

/** How to make the schema of each option. */
export type Fields = Readonly<Record<string, () => z.ZodType>>;

/** Makes a check of an options object. A schema is made only for an option that is given, which keeps start-up short. */
export function optionsCheck(
  fields: Fields,
  required: readonly string[] = [],
): (options: unknown, label: string) => void {
  const schemas = mapValues(fields, lazy);
  const issuesOf = (name: string, value: unknown): Issue[] => {
    const schema = own(schemas, name);
    if (schema === undefined)
      return [{ message: `Unrecognized key: ${quote(name)}. Use ${Object.keys(fields).join(", ")}` }];
    if (value === undefined && !required.includes(name)) return [];
    return (
      schema()
        .safeParse(value)
        .error?.issues.map(({ path, message }) => ({ path: [name, ...path], message })) ?? []
    );
  };
  return (options, label) => {
    if (!isObject(options)) throw new TypeError(`${label}: expected an object of options`);
    const issues = [...new Set([...required, ...Object.keys(options)])].flatMap((name) =>
      issuesOf(name, options[name]),
    );
    if (issues.length > 0) throw new TypeError(`${label}: ${describeIssues(issues)}`);
  };
}
