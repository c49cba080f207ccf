import type { ExtensionHost, SharedTable } from "../../extensions/extension.ts";
import type { Answers, ReplayState } from "../../runs/replay-state.ts";
import type { JsonObject } from "../../util/json.ts";
import type { StoredRequest } from "./stored-request.ts";
import type { TaskRecord } from "./task-record.ts";

/** One entry of a durable task's journal, in format 1: its request, a worker's start, a checkpoint or a round of questions. */
export interface JournalEntry {
  /** Which start of the task wrote it. The request has 0. */
  readonly by: number;
  readonly request?: StoredRequest;
  readonly callId?: string;
  /** Results of `ctx.once`, beside those of earlier entries. */
  readonly values?: [key: string, json: string | null][];
  /** All answers so far. */
  readonly answers?: Answers;
  readonly rounds?: number;
  /** The questions that the task now waits for. */
  readonly asked?: [key: string, id: string][];
}

export type JournalTable = SharedTable<JournalEntry>;

/** Bytes assumed for each entry. It is less than any takes, so that the limit on bytes is reached before that on the count. */
const ENTRY_BYTES = 32;
/** A journal outlasts its task's time by this much, for a replica whose clock is behind. */
const CLOCK_SKEW_MS = 60_000;
const MAX_READS_AT_ONCE = 64;

export function journalTable(host: ExtensionHost): JournalTable {
  return host.table("task-journals", {
    maxRecords: Math.ceil(host.limits.taskBytes / ENTRY_BYTES),
    maxBytes: host.limits.taskBytes,
    whenFull: "refuse",
    contents: "durable tasks and their checkpoints (limits.taskBytes)",
  });
}

/**
 * All that a durable task needs to start again. Entries are numbered and never rewritten, so a checkpoint costs only its
 * own size. Each worker begins by adding one, so that a worker which it has replaced finds its next number taken.
 */
export class Journal {
  readonly #table: JournalTable;
  readonly #record: TaskRecord;
  readonly #entries: JournalEntry[] = [];
  readonly #writes = new Set<Promise<unknown>>();
  /** How many keys may hold an entry. A write that seemed to fail may have been made. */
  #keysWritten = 0;

  constructor(table: JournalTable, record: TaskRecord) {
    this.#table = table;
    this.#record = record;
  }

  /** The request that started the task. It is undefined if the backplane has lost the journal. */
  get request(): StoredRequest | undefined {
    return this.#entries[0]?.request;
  }

  /** The keys that the task's questions have had. */
  get usedKeys(): string[] {
    return this.#entries.flatMap(({ asked = [] }) => asked.map(([key]) => key));
  }

  /** The state to replay the handler from, with these responses to its last questions. */
  replay(responses: Record<string, JsonObject>): ReplayState {
    const entries = this.#entries;
    const last = <Field extends keyof JournalEntry>(field: Field): JournalEntry[Field] | undefined =>
      entries.findLast((entry) => entry[field] !== undefined)?.[field];
    const answers = new Map(last("answers"));
    for (const [key, id] of last("asked") ?? [])
      if (Object.hasOwn(responses, key)) answers.set(id, responses[key] as JsonObject);
    const values = new Map(entries.flatMap((entry) => entry.values ?? []));
    return { callId: last("callId") as string, rounds: last("rounds") ?? 0, answers, values };
  }

  async read(): Promise<void> {
    for (let count = 2; ; count = Math.min(2 * count, MAX_READS_AT_ONCE)) {
      const keys = Array.from({ length: count }, (_, offset) => this.#keyOf(this.#entries.length + offset));
      for (const entry of await Promise.all(keys.map((key) => this.#table.get(key)))) {
        if (entry === undefined) return;
        this.#entries.push(entry);
      }
    }
  }

  /**
   * Adds an entry, or resolves to false if a later start of the task has written. Calls must not overlap, and one that
   * rejects can be repeated.
   */
  async append(entry: JournalEntry): Promise<boolean> {
    while ((this.#entries.at(-1)?.by ?? 0) <= entry.by) {
      const index = this.#entries.length;
      const stored = (await this.#put(entry, index)) ? entry : await this.#table.get(this.#keyOf(index));
      if (stored === undefined) continue;
      this.#entries.push(stored);
      // A write that seemed to fail may have been made.
      if (stored === entry || JSON.stringify(stored) === JSON.stringify(entry)) return true;
    }
    return false;
  }

  /** Stores again whatever the backplane has lost. */
  async restore(): Promise<void> {
    await Promise.all(this.#entries.map((entry, index) => this.#put(entry, index)));
  }

  async erase(): Promise<void> {
    const length = Math.max(this.#entries.length, this.#keysWritten);
    // The last entry goes first, so that what a crash leaves can still be found from the start.
    await Promise.all(Array.from({ length }, (_, index) => this.#table.delete(this.#keyOf(length - 1 - index))));
  }

  /** Resolves when no write is on its way. */
  async idle(): Promise<void> {
    while (this.#writes.size > 0) await Promise.allSettled(this.#writes);
  }

  #put(data: JournalEntry, index: number): Promise<boolean> {
    const { createdAt, ttlMs, durable } = this.#record;
    const leftMs = createdAt + ttlMs + CLOCK_SKEW_MS - Date.now();
    const write = this.#table
      .putNew(this.#keyOf(index), { data, ttlMs: leftMs, holder: durable?.caller })
      .finally(() => this.#writes.delete(write));
    this.#writes.add(write);
    this.#keysWritten = Math.max(this.#keysWritten, index + 1);
    return write;
  }

  #keyOf(index: number): string {
    return `${this.#record.taskId}.${index}`;
  }
}
