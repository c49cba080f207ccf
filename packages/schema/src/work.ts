import type { Validation } from "./issues.ts";

/** Libraries start every asynchronous check at once, and each holds memory until the last has ended. */
const MAX_AWAITED = 250_000;

export const TOO_MANY_AWAITED = `The value needs more than ${MAX_AWAITED} asynchronous checks. Send fewer items`;

/** What one validation has spent and learned. Every library's guard keeps its books here. */
export class Work {
  faults = 0;
  awaited = 0;
  #visits = 0;
  #known: Map<object, Map<object, unknown>> | undefined;

  get isSpent(): boolean {
    return this.awaited > MAX_AWAITED;
  }

  /** Judges one part of a value by one rule only once. Each branch of a recursive union would else do it anew. */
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

  /** A validation that was cut short counts for nothing, even if a fallback in the schema hid that. */
  outcome(validation: Validation): Validation {
    return this.isSpent ? { issues: [{ message: TOO_MANY_AWAITED }] } : validation;
  }
}
