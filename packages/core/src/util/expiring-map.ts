import { utf8Length } from "./bytes.ts";
import { Heap } from "./heap.ts";
import { type Held, Holdings, type Measure } from "./holdings.ts";

export interface Expiring {
  readonly key: string;
  readonly value: string;
  /** This goes by `performance.now()`, which a step of the wall clock does not move. */
  readonly expiresAt: number;
  readonly holder: string | undefined;
  readonly bytes: number;
}

interface NewEntry {
  readonly key: string;
  readonly value: string;
  readonly ttlMs: number;
  readonly holder?: string | undefined;
}

interface Entry extends Expiring, Held {
  heapIndex: number;
}

/** At most this many expired entries are removed at a time, so that no single use takes long. */
const SWEEP = 500;

/** Gives the size that an entry counts for. It is in UTF-8, as a store outside the process would count it. */
export function sizeOf(key: string, value: string): number {
  return utf8Length(key) + utf8Length(value);
}

/** Keeps texts that expire, in the order in which they were last written, and counts them by their holders. */
export class ExpiringMap {
  readonly #entries = new Map<string, Entry>();
  readonly #expiry = new Heap<"heapIndex", Entry>("heapIndex", (a, b) => a.expiresAt < b.expiresAt);
  readonly #holdings = new Holdings<Entry>();
  #newest: Entry | undefined;
  #bytes = 0;
  #writes = 0;

  get size(): number {
    return this.#entries.size;
  }

  get bytes(): number {
    return this.#bytes;
  }

  heldBy(holder: string | undefined, measure: Measure): number {
    return this.#holdings.heldBy(holder, measure);
  }

  get(key: string): Expiring | undefined {
    const now = performance.now();
    this.sweep(now);
    const entry = this.#entries.get(key);
    if (entry === undefined || entry.expiresAt > now) return entry;
    this.#delete(entry);
    return undefined;
  }

  /** An entry that is written with no holder keeps the one that it has. */
  set(key: string, value: string, ttlMs: number, holder?: string): void {
    this.replace(this.get(key), { key, value, ttlMs, holder }, sizeOf(key, value));
  }

  /** Does what `set` does, for a caller who has just looked the key up and measured the entry. */
  replace(present: Expiring | undefined, { key, value, ttlMs, holder }: NewEntry, bytes: number): void {
    if (!(ttlMs > 0)) {
      if (present) this.#delete(present as Entry);
      return;
    }
    const entry: Entry = {
      key,
      value,
      expiresAt: performance.now() + ttlMs,
      holder: holder ?? present?.holder,
      bytes,
      serial: this.#writes++,
      older: undefined,
      newer: undefined,
      heapIndex: 0,
    };
    this.#entries.set(key, entry);
    this.#expiry.add(entry);
    this.#holdings.add(entry);
    this.#bytes += entry.bytes;
    this.#newest = entry;
    // The old entry goes last, so that a key which is rewritten often does not leave and join two maps each time.
    if (present) this.#forget(present as Entry);
  }

  /** Says whether `trim` would keep a new entry of this size, which takes the place of `replaced`. */
  wouldKeep(holder: string | undefined, bytes: number, replaced: Expiring | undefined, maxBytes: number): boolean {
    let others = this.#bytes - this.heldBy(holder, "bytes");
    if (replaced && replaced.holder !== holder) others -= replaced.bytes;
    const fits = (): boolean => others === 0 || others + bytes <= maxBytes;
    if (fits()) return true;
    for (const entry of this.#holdings.surplus(bytes, holder, replaced as Entry | undefined)) {
      others -= entry.bytes;
      if (fits()) return true;
    }
    return false;
  }

  /**
   * Drops the oldest entry of the heaviest holder until the rest fit, and returns what it dropped. If that would come
   * to the newest entry, it alone is dropped, unless nobody else holds anything.
   */
  trim(maxEntries: number, maxBytes: number): Expiring[] {
    const isOver = (): boolean => this.size > maxEntries || this.#bytes > maxBytes;
    while (isOver() && this.sweep());
    const newest = this.#newest;
    const dropped: Entry[] = [];
    const drop = (entry: Entry): void => {
      this.#delete(entry);
      dropped.push(entry);
    };
    if (newest && !this.wouldKeep(newest.holder, newest.bytes, newest, maxBytes)) drop(newest);
    while (isOver()) {
      const victim = this.#holdings.oldestOfHeaviest(this.#bytes > maxBytes ? "bytes" : "records");
      if (victim === undefined || victim === newest) break;
      drop(victim);
    }
    return dropped;
  }

  /** Removes some of what has expired, and says whether there was any. Reads and writes call it, so that no timer outlives a server. */
  sweep(now: number = performance.now()): boolean {
    let swept = 0;
    for (let next = this.#expiry.first; next && next.expiresAt <= now && swept < SWEEP; next = this.#expiry.first) {
      this.#delete(next);
      swept++;
    }
    return swept > 0;
  }

  list(): { key: string; value: string; ttlMs: number; holder: string | undefined }[] {
    const now = performance.now();
    while (this.sweep(now));
    const entries = [...this.#entries.values()].sort((a, b) => a.serial - b.serial);
    return entries.map(({ key, value, expiresAt, holder }) => ({
      key,
      value,
      ttlMs: Math.ceil(expiresAt - now),
      holder,
    }));
  }

  #delete(entry: Entry): void {
    this.#entries.delete(entry.key);
    this.#forget(entry);
  }

  #forget(entry: Entry): void {
    this.#expiry.remove(entry);
    this.#holdings.remove(entry);
    this.#bytes -= entry.bytes;
    if (this.#newest === entry) this.#newest = undefined;
  }
}
