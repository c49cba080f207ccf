import { type Failure, failureOf, ignore, within } from "./failure.ts";

export interface Loaded<T> {
  readonly list: T;
  /** The upstream allows the list to be cached for this long. */
  readonly ttlMs: number;
}

export interface CatalogEvents {
  failed(failure: Failure): void;
  /** The list has loaded, after an earlier attempt failed. */
  recovered(): void;
}

/** A look-up that finds nothing loads the list again, unless the list is younger than this. */
const MISS_AGE_MS = 1000;
/** A request waits only this long for an upstream whose last list failed. */
const RETRY_WAIT_MS = 250;

/**
 * One of an upstream's lists. While the upstream is down, the last list is served, and calls of its items report the
 * outage.
 */
export class Catalog<T> {
  readonly #load: (last: T | undefined) => Promise<Loaded<T>>;
  readonly #timeoutMs: number;
  readonly #events: CatalogEvents;
  #known: T | undefined;
  #loading: Promise<void> | undefined;
  #loadedAt = -Infinity;
  #ttlMs = 0;
  #failure: Failure | undefined;

  constructor(load: (last: T | undefined) => Promise<Loaded<T>>, timeoutMs: number, events: CatalogEvents) {
    this.#load = load;
    this.#timeoutMs = timeoutMs;
    this.#events = events;
  }

  invalidate(): void {
    this.#loadedAt = -Infinity;
    this.#loading = undefined;
  }

  /** Loads the list again, if the last attempt failed. */
  async recover(): Promise<void> {
    if (this.#failure) await this.#reload();
  }

  /** Gives the list. It is loaded again if it is older than both its TTL and `ageMs`. */
  async list(ageMs = 0): Promise<T> {
    if (this.#isOlderThan(ageMs)) await this.#refresh();
    if (this.#known === undefined) throw this.#failure;
    return this.#known;
  }

  /**
   * Gives a list to look an item up in. One that has the item serves at any age, since the upstream checks the request
   * anyway, and is loaded again in the background once it is older than `hitAgeMs`.
   */
  lookUp(hasItem: (list: T) => boolean, hitAgeMs: number): T | Promise<T> {
    const known = this.#known;
    if (known === undefined || this.#loadedAt === -Infinity || !hasItem(known)) return this.list(MISS_AGE_MS);
    if (this.#isOlderThan(hitAgeMs)) this.#reload().catch(ignore);
    return known;
  }

  #isOlderThan(ageMs: number): boolean {
    return performance.now() - this.#loadedAt >= Math.max(this.#ttlMs, ageMs);
  }

  async #refresh(): Promise<void> {
    const problem = this.#failure?.message ?? `gave no list within ${this.#timeoutMs} ms (connectTimeoutMs)`;
    try {
      await within(this.#failure ? RETRY_WAIT_MS : this.#timeoutMs, this.#reload(), problem);
    } catch (error) {
      this.#failure = failureOf(error);
      this.#events.failed(this.#failure);
    }
  }

  #reload(): Promise<void> {
    if (this.#loading) return this.#loading;
    const loading: Promise<void> = this.#load(this.#known)
      .then(({ list, ttlMs }) => {
        // The list may lack a change that was announced while it was loading.
        const isCurrent = this.#loading === loading;
        if (!isCurrent && this.#loadedAt > -Infinity) return;
        this.#known = list;
        this.#ttlMs = ttlMs;
        if (isCurrent) this.#loadedAt = performance.now();
        if (this.#failure) this.#events.recovered();
        this.#failure = undefined;
      })
      .finally(() => {
        if (this.#loading === loading) this.#loading = undefined;
      });
    this.#loading = loading;
    return loading;
  }
}
