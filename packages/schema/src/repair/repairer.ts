import type { Issue } from "../issues.ts";
import type { JsonObject } from "../json.ts";
import { linkLeniently } from "../json-schema/link.ts";
import { ruleSetOf } from "../json-schema/rule-set.ts";
import { memoize } from "../memoize.ts";
import { mayBeCoerced, withCoercions } from "./coercions.ts";
import { KeyRepair, misspellingTest } from "./keys.ts";
import { ValueRepair } from "./values.ts";

export interface RepairOptions {
  /** How many levels the arguments may have, once the JSON text in them is parsed. */
  readonly maxDepth: number;
  /** Whether a blank for an optional number, boolean, enum or date is taken for no value. */
  readonly dropsBlanks: boolean;
  /** These keys are refused where they are misspelt, and never renamed. */
  readonly refusedKeys?: ReadonlySet<string> | undefined;
}

export interface Repaired {
  /** The very object that was given, if nothing was repaired. The given object is never changed. */
  readonly value: JsonObject;
  /** Reasons to refuse the call even if `value` is valid: a misspelt key that was not renamed, or text past a limit. */
  readonly refusals: readonly Issue[];
  /** Advice to give beside the validator's issues if `value` is invalid: the blanks that were not dropped. */
  readonly hints: readonly Issue[];
}

/** Repairs arguments by their JSON Schema alone. It validates nothing, and passes over keywords that it cannot read. */
export interface Repairer {
  /** Renames misspelt keys, or refuses them if `isStrict`. It is cheap, and has to run on valid calls too. */
  keys(args: JsonObject, isStrict: boolean, refusedKeys?: ReadonlySet<string>): Repaired;
  /** Renames misspelt keys, gives text the type that the schema asks for, and drops what stands for no value. */
  all(args: JsonObject, options: RepairOptions): Repaired;
  /** Gives valid arguments with each value that the schema does not list replaced by what a library coerced it to. */
  coerced(args: JsonObject, output: unknown): JsonObject;
}

const NO_ISSUES: readonly Issue[] = [];

/** A repairer is kept for as long as its schema, which must not be changed afterwards. */
export const repairerOf: (schema: JsonObject) => Repairer = memoize((schema) => {
  const rule = linkLeniently(schema);
  const root = ruleSetOf(rule);
  const mayBeMisspelt = misspellingTest(rule);
  return {
    keys(args, isStrict, refusedKeys) {
      if (!mayBeMisspelt(args)) return { value: args, refusals: NO_ISSUES, hints: NO_ISSUES };
      const keys = new KeyRepair(isStrict, mayBeMisspelt, refusedKeys);
      return {
        value: keys.repairSuspect(args, root.variants, []) as JsonObject,
        refusals: keys.refusals,
        hints: NO_ISSUES,
      };
    },
    all(args, { maxDepth, dropsBlanks, refusedKeys }) {
      const keys = new KeyRepair(false, mayBeMisspelt, refusedKeys);
      const values = new ValueRepair(dropsBlanks, keys);
      const value = values.value(keys.repair(args, root.variants, []), root.variants, maxDepth) as JsonObject;
      const { refusal } = values.texts;
      return { value, refusals: refusal ? [{ message: refusal }] : keys.refusals, hints: values.hints };
    },
    coerced: (args, output) =>
      mayBeCoerced(args, output) ? (withCoercions(args, output, root.variants) as JsonObject) : args,
  };
});
