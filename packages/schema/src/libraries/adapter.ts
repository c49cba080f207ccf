import type { JsonObject } from "../json.ts";
import type { StandardSchema, Validate } from "../types.ts";
import type { FlaggedPatterns } from "./flagged-patterns.ts";

/**
 * What is special about one schema library. Its guard bounds the work of validating a large or faulty value. No library
 * has a setting for that, so each guard relies on internals, and must check that it has really attached.
 */
export interface Adapter {
  readonly name: string;
  handles(schema: StandardSchema): boolean;
  /** Called before a schema is converted to JSON Schema. The adapter notes each pattern that has flags. */
  prepare(schema: StandardSchema, flagged: FlaggedPatterns): Conversion;
}

export interface Conversion {
  /** Options for the library's converter, through which the adapter sees each part of the schema. */
  readonly libraryOptions?: JsonObject;
  /** Called once the schema has been converted. */
  finish(): { validate: Validate; isGuarded: boolean };
}

/** Runs a check of a guard. Internals that have changed may as well throw as give the wrong answer. */
export function passes(check: () => boolean): boolean {
  try {
    return check();
  } catch {
    return false;
  }
}
