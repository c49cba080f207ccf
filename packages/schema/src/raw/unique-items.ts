import type { JsonObject } from "../json.ts";

/** A fingerprint longer than this is replaced by a number, so that no part is written out again for each list around it. */
const MAX_LENGTH = 128;

/** Tells JSON values apart in time that is linear in their size, however they are nested. */
export class Fingerprints {
  readonly #numbers = new Map<string, string>();
  readonly #known = new Map<object, string>();

  areUnique(items: unknown[]): boolean {
    const [scalars, others] = [new Set<unknown>(), new Set<unknown>()];
    return items.every((item, index) => {
      if (typeof item === "object" && item !== null) others.add(this.#of(item));
      else scalars.add(item);
      return scalars.size + others.size > index;
    });
  }

  #of(value: unknown): string {
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    const known = this.#known.get(value);
    if (known) return known;
    const member = (key: string): string => JSON.stringify(key) + this.#of((value as JsonObject)[key]);
    const text = Array.isArray(value)
      ? `[${value.map((item) => this.#of(item))}]`
      : `{${Object.keys(value).sort().map(member)}}`;
    if (text.length <= MAX_LENGTH) return text;
    const number = this.#numbers.get(text) ?? `#${this.#numbers.size}`;
    this.#numbers.set(text, number);
    this.#known.set(value, number);
    return number;
  }
}
