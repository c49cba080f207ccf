import { type Expiring, ExpiringMap } from "../util/expiring-map.ts";
import type { Channels } from "./channels.ts";
import { type Row, Table, type TableOptions, type Write } from "./table.ts";

const RESTORE_BATCH = 200;

/** A table that every replica also holds in memory, so that reading it costs no round trip. */
export class ReplicatedMap {
  readonly #channels: Channels;
  readonly #channel: string;
  readonly #table: Table<string>;
  readonly #onSet: ((key: string) => void) | undefined;
  readonly #copy = new ExpiringMap();
  readonly #listener = {
    hear: (row: unknown): void => {
      this.#writes++;
      this.#keep(row as Row<string>);
    },
    catchUp: (): Promise<void> => this.#reconcile(),
  };
  #writes = 0;

  constructor(channels: Channels, name: string, options: TableOptions, onSet?: (key: string) => void) {
    this.#onSet = onSet;
    this.#channels = channels;
    this.#channel = channels.backplane.name(name);
    this.#table = new Table(channels.backplane, [name], options);
  }

  get isEmpty(): boolean {
    return this.#copy.size === 0;
  }

  async start(): Promise<void> {
    await this.#channels.replication.follow(this.#channel, this.#listener);
  }

  get(key: string): Expiring | undefined {
    return this.#copy.get(key);
  }

  /** Asks the backplane for what this replica may not have heard yet. */
  async fetch(key: string): Promise<string | undefined> {
    return this.get(key)?.value ?? (await this.#table.get(key));
  }

  /** Brings the copy of one record up to date, and keeps it for `ttlMs`. */
  async refresh(key: string, ttlMs: number): Promise<void> {
    const writes = this.#writes;
    const data = await this.#table.get(key);
    // What was set during the read is newer.
    if (data !== undefined && writes === this.#writes && data !== this.get(key)?.value)
      this.#keep({ key, data, ttlMs });
  }

  /** The record is in force on every replica by the time this resolves. */
  async set(key: string, write: Write<string>): Promise<void> {
    await this.#table.put(key, write);
    await this.#channels.replication.update(this.#channel, this.#listener, { key, ...write } satisfies Row<string>);
  }

  #keep({ key, data, ttlMs, holder }: Row<string>): void {
    this.#copy.set(key, data, ttlMs, holder);
    this.#copy.trim(this.#table.bounds.maxRecords, this.#table.bounds.maxBytes);
    this.#onSet?.(key);
  }

  /** Copies the backplane's records, and writes back those that it has lost. */
  async #reconcile(): Promise<void> {
    const before = new Map(this.#copy.list().map(({ key }) => [key, this.#copy.get(key)]));
    const stored = await this.#table.list();
    for (const row of stored.sort((a, b) => a.ttlMs - b.ttlMs)) {
      // A change that was heard during the listing is newer than the listed record.
      if (this.#copy.get(row.key) === before.get(row.key)) this.#keep(row);
    }
    const known = new Set(stored.map(({ key }) => key));
    const lost = this.#copy.list().filter(({ key }) => !known.has(key));
    while (lost.length > 0) {
      const batch = lost.splice(0, RESTORE_BATCH);
      await Promise.all(batch.map(({ value, ...row }) => this.#restore({ ...row, data: value })));
    }
  }

  async #restore(row: Row<string>): Promise<void> {
    if (await this.#table.putNew(row.key, row)) await this.#channels.broadcast(this.#channel, row);
  }
}
