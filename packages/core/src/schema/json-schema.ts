import type { OutputUnit, SchemaDraft, Validator } from "@cfworker/json-schema";
import { canonicalJson, type JsonObject, quote } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import type { Issue, Validation } from "./issues.ts";
import { arraysIn } from "./reshape.ts";
import { tune } from "./tuning.ts";
import { keyOfPointer } from "./walk.ts";

const DIALECTS: Record<string, SchemaDraft> = {
  "json-schema.org/draft/2020-12/schema": "2020-12",
  "json-schema.org/draft/2019-09/schema": "2019-09",
  "json-schema.org/draft-07/schema": "7",
};

/** The check for a raw JSON Schema. Its validator is loaded when it is first needed. */
export function jsonSchemaValidator(schema: JsonObject): (value: unknown) => MaybePromise<Validation> {
  const draft = draftOf(schema);
  const { tuned, liftsUniqueness } = tune(schema);
  let loaded: Validator | undefined;
  const load = async (): Promise<Validator> => {
    const { Validator } = await import("@cfworker/json-schema");
    loaded ??= new Validator(tuned, draft);
    return loaded;
  };
  return (value) =>
    andThen(loaded ?? load(), (validator) => {
      const issues = faultsIn(value, validator) ?? (liftsUniqueness ? duplicatesIn(value, schema) : undefined);
      return issues ? { issues } : { value };
    });
}

function faultsIn(value: unknown, validator: Validator): Issue[] | undefined {
  try {
    const { valid, errors } = validator.validate(value);
    return valid ? undefined : issuesOf(errors);
  } catch (error) {
    // The validator writes each key into a URI, and spreads its errors over the stack.
    if (error instanceof URIError) return [{ message: "A key is not well-formed Unicode." }];
    if (error instanceof RangeError) return [{ message: "The value is too large, or has too many faults, to check." }];
    throw error;
  }
}

function draftOf({ $schema }: JsonObject): SchemaDraft {
  const draft = $schema === undefined ? "2020-12" : DIALECTS[String($schema).replace(/^https?:\/\/|#$/g, "")];
  if (draft) return draft;
  throw new Error(
    `the dialect ${quote(String($schema))} is not supported. Use JSON Schema 2020-12, 2019-09 or draft-07`,
  );
}

function duplicatesIn(value: unknown, schema: JsonObject): Issue[] | undefined {
  for (const { items, parts, path } of arraysIn(value, schema)) {
    if (parts.some((part) => part.uniqueItems) && new Set(items.map(canonicalJson)).size < items.length) {
      return [{ path, message: "Items must be unique." }];
    }
  }
  return undefined;
}

/** The validator reports each enclosing keyword too. Only the innermost says what is wrong. */
function issuesOf(errors: OutputUnit[]): Issue[] {
  const enclosing = ["properties", "patternProperties", "items", "prefixItems", "allOf", "$ref", "if", "false"];
  const innermost = errors.filter(({ keyword }) => !enclosing.includes(keyword));
  return (innermost.length > 0 ? innermost : errors).map(({ instanceLocation, error }) => ({
    path: instanceLocation.split("/").slice(1).map(keyOfPointer),
    message: error,
  }));
}
