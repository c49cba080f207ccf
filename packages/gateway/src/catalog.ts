import type { Defined } from "@tripod-mcp/core";
import { type Failure, failureOf, ignore, within } from "./failure.ts";

export interface Loaded<D> {
  readonly items: readonly D[];
  /** The upstream allows the list to be cached for this long. */
  readonly ttlMs: number;
}

export interface CatalogEvents {
  failed(failure: Failure): void;
  /** The list has loaded, after an earlier attempt failed. */
  recovered(): void;
}

/**
 * A call may look its item up in a list of this age, whatever the list's TTL, since the upstream checks the call
 * anyway.
 */
const LOOKUP_AGE_MS = 1000;
/** A request waits only this long for an upstream whose last list failed. */
const RETRY_WAIT_MS = 250;

/**
 * One of an upstream's lists. While the upstream is down, the last list is served, and calls of its items report the
 * outage.
 */
export class Catalog<D extends Pick<Defined, "name">> {
  readonly #load: () => Promise<Loaded<D>>;
  readonly #timeoutMs: number;
  readonly #events: CatalogEvents;
  #known: { items: readonly D[]; byName: Map<string, D> } | undefined;
  #loading: Promise<void> | undefined;
  #loadedAt = -Infinity;
  #ttlMs = 0;
  #failure: Failure | undefined;

  constructor(load: () => Promise<Loaded<D>>, timeoutMs: number, events: CatalogEvents) {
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

  async list(isLookUp: boolean): Promise<readonly D[]> {
    if (this.#isStale(isLookUp)) await this.#refresh();
    if (!this.#known) throw this.#failure;
    return this.#known.items;
  }

  async find(name: string): Promise<D | undefined> {
    const known = this.#known?.byName.get(name);
    if (known && this.#loadedAt > -Infinity) {
      if (this.#isStale(true)) this.#reload().catch(ignore);
      return known;
    }
    await this.list(true);
    return this.#known?.byName.get(name);
  }

  #isStale(isLookUp: boolean): boolean {
    const ageMs = performance.now() - this.#loadedAt;
    return ageMs >= Math.max(this.#ttlMs, isLookUp ? LOOKUP_AGE_MS : 0);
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
    const loading: Promise<void> = this.#load()
      .then(({ items, ttlMs }) => {
        // The list may lack a change that was announced while it was loading.
        const isCurrent = this.#loading === loading;
        if (!isCurrent && this.#loadedAt > -Infinity) return;
        this.#known = { items, byName: new Map(items.toReversed().map((item) => [item.name, item])) };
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
