import { compileOutput, describeIssues } from "../dist/index.js";

export const object = (properties, rest) => ({ type: "object", properties, ...rest });
export const array = (items, rest) => ({ type: "array", items, ...rest });

// biome-ignore lint/suspicious/noThenProperty: JSON Schema names the keyword so.
export const when = (condition, whenTrue, whenFalse) => ({ if: condition, then: whenTrue, else: whenFalse });

/** The JSON that is sent for what a handler returns. */
export async function sent(schema, returned) {
  const { value, issues } = await compileOutput(schema).validate(returned);
  if (issues) throw new Error(`Refused: ${describeIssues(issues)}`);
  return JSON.parse(JSON.stringify(value));
}
