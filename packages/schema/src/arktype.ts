import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Issue, Validation } from "./issues.ts";
import { MAX_FAULTS } from "./issues.ts";
import type { MaybePromise } from "./maybe-promise.ts";

/** What ArkType gives a `narrow` as its context. */
interface Traversal {
  readonly root: unknown;
  /** Set inside a union, where ArkType keeps one fault and drops the rest. */
  readonly currentBranch: unknown;
  readonly errors: { readonly issues: readonly Issue[] };
  addError(error: unknown): unknown;
}

interface ArkType {
  readonly $?: { type?(definition: "unknown"): { narrow(check: Probe): (value: unknown) => unknown } };
}

type Probe = (value: unknown, traversal: Traversal) => boolean;

interface Watch {
  readonly value: unknown;
  readonly faults: Map<Traversal, number>;
}

class Enough {
  readonly issues: readonly Issue[];

  constructor(issues: readonly Issue[]) {
    this.issues = issues;
  }
}

const probedScopes = new WeakSet<object>();
const guardedClasses = new WeakSet<object>();
let watched: Watch | undefined;

/**
 * ArkType bounds recursion itself, but has no setting to stop at a number of faults. So the method that collects them
 * is wrapped, and does nothing new in a validation that is not ours.
 */
export function arkTypeValidator(
  standard: StandardSchemaV1.Props,
  schema: object,
): (value: unknown) => MaybePromise<Validation> {
  const { $: scope } = schema as ArkType;
  if (scope && !probedScopes.has(scope)) {
    probedScopes.add(scope);
    scope.type?.("unknown").narrow((_value, traversal) => addGuard(traversal))(null);
  }
  return (value) => {
    const outer = watched;
    watched = { value, faults: new Map() };
    try {
      return standard.validate(value);
    } catch (thrown) {
      if (thrown instanceof Enough) return { issues: thrown.issues };
      throw thrown;
    } finally {
      watched = outer;
    }
  };
}

function addGuard(holder: Traversal | null): true {
  if (holder === null || guardedClasses.has(holder)) return true;
  if (!Object.hasOwn(holder, "addError")) return addGuard(Object.getPrototypeOf(holder));
  guardedClasses.add(holder);
  const { addError } = holder;
  holder.addError = function (error) {
    if (watched && this.root === watched.value && !this.currentBranch) {
      const faults = watched.faults.get(this) ?? 0;
      if (faults >= MAX_FAULTS) throw new Enough(this.errors.issues);
      watched.faults.set(this, faults + 1);
    }
    return addError.call(this, error);
  };
  return true;
}
