import { isObject, type JsonObject, own, pick, setOwn, throughJson } from "../json.ts";
import type { Rule } from "../json-schema/link.ts";
import { type Conditional, listOf, type RuleSet } from "../json-schema/rule-set.ts";
import { fillDefaults } from "./defaults.ts";
import { isJson, isPlain, isScalar, JsonViews } from "./json-view.ts";
import { holds } from "./validator.ts";

export interface Stripped {
  readonly value: unknown;
  /** Whether some part matches no branch of its union. That part keeps the keys of each branch that it resembles. */
  readonly hasMismatch: boolean;
}

/** The outcome of stripping one value by one guess at its branch. */
type Attempt = Stripped | { readonly error: unknown };

/**
 * Gives a value as JSON would carry it, with only the keys that are declared by rules which really apply to it. Only what
 * changes is copied. If the schema has a union or a condition, this must run inside `withValidator`.
 *
 * Without a discriminator that only an `if` declares, a value may fall under the other outcome, and break that.
 * `keepsDiscriminators` keeps such a key where this happens.
 */
export function strip(value: unknown, rules: RuleSet, keepsDiscriminators = false): Stripped {
  const pass = new StripPass(keepsDiscriminators);
  try {
    return { value: pass.value(value, rules, false), hasMismatch: pass.hasMismatch };
  } catch (error) {
    // A recursive schema follows a cycle until the stack is full.
    throw error instanceof RangeError && error.message.includes("call stack") ? CYCLE.error : error;
  }
}

/** In each method, `isKnownJson` says that the value has been found to be JSON at every depth. */
class StripPass {
  hasMismatch = false;
  #views: JsonViews | undefined;
  #attempts: Map<string, Map<object, Attempt>> | undefined;
  readonly #keepsDiscriminators: boolean;

  constructor(keepsDiscriminators: boolean) {
    this.#keepsDiscriminators = keepsDiscriminators;
  }

  value(given: unknown, rules: RuleSet, isKnownJson: boolean): unknown {
    if (typeof given !== "object" || given === null) return isScalar(given) ? given : throughJson(given);
    if (isKnownJson || isPlain(given)) {
      const narrowed = rules.isDecided ? rules : rules.discriminate(given);
      if (isKnownJson || narrowed.isDecided) return this.#composite(given, narrowed, isKnownJson);
    }
    // The validator must judge a branch by what will be sent, such as the text of a date.
    if (!this.#views?.isView(given) && isJson(given)) return this.#composite(given, rules, true);
    this.#views ??= new JsonViews();
    const view = this.#views.of(given);
    if (typeof view !== "object" || view === null) return this.value(view, rules, false);
    return this.#composite(view, rules.discriminate(view), false);
  }

  #composite(value: object, rules: RuleSet, isKnownJson: boolean): unknown {
    if (!rules.isDecided) return this.#byValidating(value, rules, isKnownJson);
    if (Array.isArray(value)) return this.#array(value, rules, isKnownJson);
    if (!rules.isFreeForm) return this.#object(value as JsonObject, rules, isKnownJson);
    return isKnownJson || isJson(value) ? value : throughJson(value);
  }

  #array(array: unknown[], rules: RuleSet, isKnownJson: boolean): unknown[] {
    let kept = array;
    for (let index = 0; index < array.length; index++) {
      const given = array[index];
      const item = isScalar(given) ? given : (this.value(given, rules.item(index), isKnownJson) ?? null);
      if (item === given) continue;
      if (kept === array) kept = [...array];
      kept[index] = item;
    }
    return kept;
  }

  #object(object: JsonObject, rules: RuleSet, isKnownJson: boolean): JsonObject {
    let kept = object;
    let position = 0;
    for (const key in object) {
      const inner = rules.keyAt(key, position++);
      const given = inner.isUndeclared ? undefined : object[key];
      if (kept === object && isScalar(given)) continue;
      const member = given === undefined || isScalar(given) ? given : this.value(given, inner, isKnownJson);
      if (kept === object && member === given && member !== undefined) continue;
      if (kept === object) kept = membersBefore(key, object);
      if (member !== undefined) setOwn(kept, key, member);
    }
    return kept;
  }

  #byValidating(value: object, rules: RuleSet, isKnownJson: boolean): unknown {
    const branches = rules.unions[0]?.branches;
    if (!branches) return this.#byConditions(value, rules, isKnownJson);
    const matching = branches.filter((branch) => matches(branch, value));
    if (matching.length > 0) return this.#composite(value, rules.decide(matching), isKnownJson);
    return this.#byClosestBranch(value, rules, rules.likelyBranches(branches, value), isKnownJson);
  }

  #byConditions(value: object, rules: RuleSet, isKnownJson: boolean): unknown {
    const outcomes = rules.conditionals.flatMap((conditional) => outcomeOf(conditional, value));
    const kept = this.#composite(value, rules.decide(outcomes), isKnownJson);
    if (!this.#keepsDiscriminators || !isObject(kept)) return kept;
    const discriminators = rules.conditionals
      .filter((conditional) =>
        outcomeOf(conditional, kept).some((rule) => !outcomes.includes(rule) && !holds(rule, kept)),
      )
      .flatMap(({ condition }) => {
        const tested = rules.only(condition);
        return [...tested.properties].filter(
          (key) => tested.key(key).choices && isScalar(own(value as JsonObject, key)),
        );
      });
    return discriminators.length > 0 ? { ...pick(value, discriminators), ...kept } : kept;
  }

  /**
   * A value with extra keys matches no branch that forbids them, so each branch is tried on the value as that branch would
   * strip it. Of those that then match, the one that keeps the most is used.
   */
  #byClosestBranch(value: object, rules: RuleSet, branches: readonly Rule[], isKnownJson: boolean): unknown {
    const results = branches.flatMap((branch) => {
      const decided = rules.decide([branch]);
      const attempt = this.#attempt(value, decided, isKnownJson);
      if ("error" in attempt || attempt.hasMismatch) return [];
      const isMatch = matches(branch, attempt.value) || matches(branch, fillDefaults(attempt.value, decided));
      return isMatch ? [attempt.value] : [];
    });
    if (results.length > 0)
      return results.reduce((best, next) => (JSON.stringify(next).length > JSON.stringify(best).length ? next : best));
    const attempt = this.#attempt(value, rules.decide(branches), isKnownJson);
    if ("error" in attempt) throw attempt.error;
    this.hasMismatch = true;
    return attempt.value;
  }

  /** Attempts are remembered, or a recursive union would strip each part once for every way that leads to it. */
  #attempt(value: object, rules: RuleSet, isKnownJson: boolean): Attempt {
    this.#attempts ??= new Map();
    const attempts = this.#attempts.get(rules.id) ?? new Map<object, Attempt>();
    this.#attempts.set(rules.id, attempts);
    let attempt = attempts.get(value);
    if (attempt) return attempt;
    attempts.set(value, CYCLE);
    const hadMismatch = this.hasMismatch;
    this.hasMismatch = false;
    try {
      attempt = { value: this.#composite(value, rules, isKnownJson), hasMismatch: this.hasMismatch };
    } catch (error) {
      attempt = { error };
    }
    this.hasMismatch = hadMismatch;
    attempts.set(value, attempt);
    return attempt;
  }
}

function membersBefore(end: string, object: JsonObject): JsonObject {
  const members: JsonObject = {};
  for (const key in object) {
    if (key === end) break;
    setOwn(members, key, object[key]);
  }
  return members;
}

/** The `then` or `else` that applies to a value, as a list that may be empty. */
function outcomeOf({ condition, whenTrue, whenFalse }: Conditional, value: unknown): Rule[] {
  return listOf(holds(condition, value) ? whenTrue : whenFalse);
}

/** The outcome of an attempt that meets its own value again. */
const CYCLE = {
  get error() {
    return new TypeError("The value holds itself in a field that its schema declares, or is nested too deeply");
  },
};

/** The validator throws if it reaches a BigInt or a cycle, as under `uniqueItems`. Stripping may yet remove that. */
function matches(branch: Rule, value: unknown): boolean {
  try {
    return holds(branch, value);
  } catch {
    return false;
  }
}
