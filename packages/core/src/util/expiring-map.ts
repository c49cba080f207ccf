export interface Expiring {
  readonly value: string;
  readonly expiresAt: number;
}

const PURGE_INTERVAL_MS = 60_000;

/** Text that expires, in the order in which it was last written. */
export class ExpiringMap {
  readonly #entries = new Map<string, Expiring>();
  #bytes = 0;
  #purgeAt = 0;

  get size(): number {
    return this.#entries.size;
  }

  /** Counted in UTF-16 units, which is near enough for a budget. */
  get bytes(): number {
    return this.#bytes;
  }

  get(key: string): Expiring | undefined {
    const now = Date.now();
    this.#purgeIfDue(now);
    const entry = this.#entries.get(key);
    return entry !== undefined && entry.expiresAt > now ? entry : undefined;
  }

  set(key: string, value: string, ttlMs: number): void {
    this.#purgeIfDue(Date.now());
    this.#delete(key);
    if (ttlMs <= 0) return;
    this.#entries.set(key, { value, expiresAt: Date.now() + ttlMs });
    this.#bytes += value.length;
  }

  /** Drops the oldest entries, but never the newest, until the rest fit. */
  trim(maxEntries: number, maxBytes: number): void {
    for (const key of this.#entries.keys()) {
      if (this.size === 1 || (this.size <= maxEntries && this.#bytes <= maxBytes)) return;
      this.#delete(key);
    }
  }

  purge(): void {
    const now = Date.now();
    this.#purgeAt = now + PURGE_INTERVAL_MS;
    for (const [key, entry] of this.#entries) if (entry.expiresAt <= now) this.#delete(key);
  }

  list(): { key: string; value: string; ttlMs: number }[] {
    const now = Date.now();
    this.purge();
    return Array.from(this.#entries, ([key, { value, expiresAt }]) => ({ key, value, ttlMs: expiresAt - now }));
  }

  #delete(key: string): void {
    this.#bytes -= this.#entries.get(key)?.value.length ?? 0;
    this.#entries.delete(key);
  }

  /** Use drives this, so that no timer outlives a server. */
  #purgeIfDue(now: number): void {
    if (now >= this.#purgeAt) this.purge();
  }
}
