import { type BackplaneConnection, type BackplaneRecord, type BackplaneTable, memoryBackplane } from "@tripod-mcp/core";

type Dropped = Pick<BackplaneRecord, "key" | "holder">;

export interface Written {
  readonly outcome: Awaited<ReturnType<BackplaneConnection["put"]>>;
  readonly evicted: Dropped[];
}

type Part = { key: string; part: number; value: ArrayBuffer; expires_at: number; holder: string | null };

/** An isolate has 128 MB, and the tables are in it. */
const MAX_BYTES = 24 * 1024 * 1024;
const MAX_RECORDS = 50_000;
/** A row holds 2 MB at most. */
const PART_BYTES = 1024 * 1024;
const CLEAN_UP_MS = 3_600_000;
/** Cloudflare may evict an object that has had no request or alarm for 70 seconds. */
const WAKE_MS = 30_000;

// Format 1. A record is its parts, as UTF-8. The rowid keeps the order of writing, which eviction goes by.
const SCHEMA = `CREATE TABLE IF NOT EXISTS tripod_records_1 (
  name TEXT NOT NULL, key TEXT NOT NULL, part INTEGER NOT NULL, value BLOB NOT NULL, expires_at INTEGER NOT NULL, holder TEXT,
  PRIMARY KEY (name, key, part))`;

/** The object's tables. Core's memory backplane decides what fits, and SQLite keeps each change across an eviction. */
export class StoredTables {
  readonly #storage: DurableObjectStorage;
  readonly #memory: Promise<BackplaneConnection>;
  readonly #loaded = new Map<string, Promise<unknown>>();
  #evicted: Dropped[] = [];
  #lastWrite: Promise<unknown> = Promise.resolve();
  #hasAlarm = false;
  #cleanUpAt = 0;
  #wokenAt = 0;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    storage.sql.exec(SCHEMA);
    const evicted = (_table: BackplaneTable, record: Dropped): void => void this.#evicted.push(record);
    this.#memory = memoryBackplane().connect({ message() {}, lost() {}, recovered() {}, evicted });
  }

  async get(table: BackplaneTable, key: string): Promise<string | undefined> {
    return (await this.#open(table)).get(table, key);
  }

  async list(table: BackplaneTable): Promise<BackplaneRecord[]> {
    return (await this.#open(table)).list(table);
  }

  /** Writes run one at a time, so that SQLite gets them in the order in which the memory took them. */
  put(table: BackplaneTable, record: BackplaneRecord, expected?: string | null): Promise<Written> {
    const written = this.#lastWrite.then(() => this.#write(table, record, expected));
    this.#lastWrite = written.catch(() => {});
    return written;
  }

  /** It awaits no I/O, so the runtime commits all of it at once, and before any answer leaves the object. */
  async #write(table: BackplaneTable, record: BackplaneRecord, expected?: string | null): Promise<Written> {
    const memory = await this.#open(table);
    const evicted: Dropped[] = [];
    this.#evicted = evicted;
    const maxBytes = Math.min(table.maxBytes, MAX_BYTES);
    const bounds = { ...table, maxBytes, maxRecords: Math.min(table.maxRecords, MAX_RECORDS) };
    const outcome = await memory.put(bounds, record, expected);
    if (outcome !== "stored") return { outcome, evicted };
    const present = this.#delete(table, record.key);
    if (record.ttlMs > 0) this.#insert(table, { ...record, holder: record.holder ?? present });
    for (const { key } of evicted) this.#delete(table, key);
    return { outcome, evicted };
  }

  /**
   * Call it for each write from inside the object, such as the renewal of a running task's lease. Before the compatibility
   * date 2026-10-01 pending work does not keep an object from being evicted, and an alarm does.
   */
  async stayAwake(): Promise<void> {
    if (Date.now() - this.#wokenAt < WAKE_MS) return;
    this.#wokenAt = Date.now();
    this.#hasAlarm = true;
    await this.#storage.setAlarm(Date.now());
  }

  /** Removes expired records, unless the alarm has only come to keep the object awake. */
  async onAlarm(): Promise<void> {
    const { sql } = this.#storage;
    if (Date.now() >= this.#cleanUpAt) {
      sql.exec("DELETE FROM tripod_records_1 WHERE expires_at <= ?", Date.now());
      this.#cleanUpAt = Date.now() + CLEAN_UP_MS;
    }
    this.#hasAlarm = sql.exec("SELECT 1 FROM tripod_records_1 LIMIT 1").toArray().length > 0;
    if (this.#hasAlarm) await this.#storage.setAlarm(this.#cleanUpAt);
  }

  async #open(table: BackplaneTable): Promise<BackplaneConnection> {
    const memory = await this.#memory;
    const loading = this.#loaded.get(table.name) ?? this.#load(memory, table);
    this.#loaded.set(table.name, loading);
    await loading;
    return memory;
  }

  async #load(memory: BackplaneConnection, table: BackplaneTable): Promise<void> {
    const now = Date.now();
    const query = "SELECT * FROM tripod_records_1 WHERE name = ? AND expires_at > ? ORDER BY rowid";
    // A record that was once accepted is loaded, though its holder's share may have shrunk since.
    const unbounded = { ...table, maxRecords: Number.MAX_SAFE_INTEGER, maxBytes: Number.MAX_SAFE_INTEGER };
    const decoder = new TextDecoder();
    let text = "";
    for (const { key, part, value, expires_at, holder } of this.#storage.sql.exec<Part>(query, table.name, now)) {
      text += decoder.decode(value, { stream: part > 0 });
      if (part > 0) continue;
      await memory.put(unbounded, { key, value: text, ttlMs: expires_at - now, holder: holder ?? undefined });
      text = "";
    }
  }

  /** Parts count down, so that 0 is the last. */
  #insert({ name }: BackplaneTable, { key, value, ttlMs, holder }: BackplaneRecord): void {
    const bytes = new TextEncoder().encode(value);
    const count = Math.max(1, Math.ceil(bytes.length / PART_BYTES));
    for (let index = 0; index < count; index++) {
      const { buffer } = bytes.slice(index * PART_BYTES, (index + 1) * PART_BYTES);
      const row = [name, key, count - 1 - index, buffer, Date.now() + ttlMs, holder ?? null];
      this.#storage.sql.exec("INSERT INTO tripod_records_1 VALUES (?, ?, ?, ?, ?, ?)", ...row);
    }
    if (!this.#hasAlarm) void this.#ensureAlarm();
  }

  async #ensureAlarm(): Promise<void> {
    this.#hasAlarm = true;
    if ((await this.#storage.getAlarm()) === null) await this.#storage.setAlarm(Date.now() + CLEAN_UP_MS);
  }

  /** Returns the holder that the record had, unless it had expired. */
  #delete({ name }: BackplaneTable, key: string): string | undefined {
    const query = "DELETE FROM tripod_records_1 WHERE name = ? AND key = ? RETURNING holder, expires_at";
    const [row] = this.#storage.sql.exec<Part>(query, name, key).toArray();
    return row && row.expires_at > Date.now() ? (row.holder ?? undefined) : undefined;
  }
}
