import type { Validation } from "./issues.ts";

/** Libraries start every asynchronous check at once, and each holds memory until the last has ended. */
const MAX_AWAITED = 250_000;

export const TOO_MANY_AWAITED = `The value needs more than ${MAX_AWAITED} asynchronous checks. Send fewer items`;

/** The counters and remembered verdicts of one validation, by which each library's guard bounds its work. */
export class ValidationState {
  faults = 0;
  /** The number of asynchronous checks that have been started. */
  awaited = 0;
  #visits = 0;
  #known: Map<object, Map<object, unknown>> | undefined;

  get isOverLimit(): boolean {
    return this.awaited > MAX_AWAITED;
  }

  /** Judges one part of a value by one rule only once. Otherwise each branch of a recursive union would do it again. */
  once<T>(rule: object, value: unknown, judge: (value: unknown) => T): T {
    if (typeof value !== "object" || value === null) return judge(value);
    const known = this.#known?.get(rule)?.get(value);
    const visits = ++this.#visits;
    if (known !== undefined) return known as T;
    const verdict = judge(value);
    // Leaves are not remembered: they are most of a tree, and judging one again takes constant time.
    if (this.#visits === visits && !(verdict instanceof Promise)) return verdict;
    this.#known ??= new Map();
    this.#known.set(rule, (this.#known.get(rule) ?? new Map()).set(value, verdict));
    return verdict;
  }

  /** Fails a validation that was cut short, even if a fallback in the schema made it succeed. */
  outcome(validation: Validation): Validation {
    return this.isOverLimit ? { issues: [{ message: TOO_MANY_AWAITED }] } : validation;
  }
}
