import type { StandardSchemaV1 } from "@standard-schema/spec";
import { type Issue, MAX_FAULTS } from "../issues.ts";
import { memoize } from "../memoize.ts";
import type { Validate } from "../types.ts";
import { type Adapter, passes } from "./adapter.ts";

/** What ArkType gives a `narrow` as its context. */
interface Traversal {
  readonly root: unknown;
  /** This is set inside a union, where ArkType keeps one fault and drops the rest. */
  readonly currentBranch: unknown;
  readonly errors: { readonly issues: readonly Issue[] };
  /** The method that collects a fault. ArkType 2 calls it `errorFromContext`. */
  addError?(error: unknown): unknown;
  errorFromContext?(error: unknown): unknown;
}

interface Scope {
  type(definition: string): StandardSchemaV1 & {
    narrow(check: (value: unknown, traversal: Traversal) => boolean): (value: unknown) => unknown;
  };
}

/** The value that is being validated, and the number of faults that each traversal of it has found. */
interface Running {
  readonly value: unknown;
  readonly faults: Map<Traversal, number>;
}

/** The guard throws this to end a validation. */
class TooManyFaults {
  readonly issues: readonly Issue[];

  constructor(issues: readonly Issue[]) {
    this.issues = issues;
  }
}

const guardedClasses = new WeakSet<object>();
let running: Running | undefined;

/**
 * ArkType bounds recursion itself, but has no setting to stop at a number of faults. So the method that collects them
 * is wrapped, and does nothing new in a validation that is not ours.
 */
export const arkTypeAdapter: Adapter = {
  name: "ArkType",
  handles: (schema) => schema["~standard"].vendor === "arktype",
  prepare(schema, flagged) {
    const { $: scope, json } = schema as object as { $: Scope; json: unknown };
    JSON.stringify(json, (_key, part: unknown) => {
      flagged.note(part);
      return part;
    });
    return { finish: () => ({ isGuarded: passes(() => attach(scope)), validate: validator(schema["~standard"]) }) };
  },
};

/** Reaches the class of traversals through a `narrow`, and then checks that a list of faults is left before its end. */
const attach = memoize((scope: Scope): boolean => {
  scope.type("unknown").narrow((_value, traversal) => addGuard(traversal))(null);
  const result = validator(scope.type("null[]")["~standard"])(Array(MAX_FAULTS + 1).fill(0));
  return "issues" in result && result.issues?.length === MAX_FAULTS;
});

function validator(standard: StandardSchemaV1.Props): Validate {
  return (value) => {
    const outer = running;
    running = { value, faults: new Map() };
    try {
      return standard.validate(value);
    } catch (thrown) {
      if (thrown instanceof TooManyFaults) return { issues: thrown.issues };
      throw thrown;
    } finally {
      running = outer;
    }
  };
}

/** Wraps the method that collects faults, on the prototype that holds it. */
function addGuard(holder: Traversal | null): true {
  if (holder === null || guardedClasses.has(holder)) return true;
  const method = "addError" in holder ? "addError" : "errorFromContext";
  const collect = holder[method];
  if (!collect || !Object.hasOwn(holder, method)) return addGuard(Object.getPrototypeOf(holder));
  guardedClasses.add(holder);
  holder[method] = function (this: Traversal, error: unknown) {
    if (running && this.root === running.value && !this.currentBranch) {
      const faults = running.faults.get(this) ?? 0;
      if (faults >= MAX_FAULTS) throw new TooManyFaults(this.errors.issues);
      running.faults.set(this, faults + 1);
    }
    return collect.call(this, error);
  };
  return true;
}
