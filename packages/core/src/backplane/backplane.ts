/** What the replicas of one server share: channels to talk on, and tables of records that expire. */
export interface Backplane {
  /** Rejects at once if the service cannot be reached. Each call gives a connection of its own. */
  connect(events: BackplaneEvents): Promise<BackplaneConnection>;
}

/** What a connection tells its replica. */
export interface BackplaneEvents {
  /** A message on a subscribed channel, the connection's own included, in the order published. */
  message(channel: string, message: string): void;
  /** The connection was lost. Until it recovers, every operation must reject without delay. */
  lost(error: unknown): void;
  /** The connection is back, with its subscriptions. Messages may have been missed, and records lost. */
  recovered(): void;
  /** A write on this connection dropped another record to make room. */
  evicted?(table: BackplaneTable, record: Pick<BackplaneRecord, "key" | "holder">): void;
  /** Writes a line to the server's log, about something that the operator should mend. Repeats of a `kind` are counted. */
  warn?(kind: string, message: string): void;
}

/** A rewrite to a value of at most this many bytes is always stored, so that a failure can be recorded in a full table. */
export const SMALL_VALUE = 2048;

/** A bounded set of records. */
export interface BackplaneTable {
  readonly name: string;
  readonly maxRecords: number;
  /** A budget for the total length of the keys and values, in UTF-8. */
  readonly maxBytes: number;
  /**
   * `evict` drops the oldest record of the heaviest holder until the table fits, and refuses a record that would
   * itself be dropped. `refuse` drops nothing: it turns away a new key, or growth past 2 KiB, beyond its holder's share.
   */
  readonly whenFull: "evict" | "refuse";
}

export interface BackplaneRecord {
  readonly key: string;
  readonly value: string;
  /** How long the record has left. Writing a record with 0 deletes it. */
  readonly ttlMs: number;
  /** The caller whose share of the table it counts toward. A rewrite that names none keeps the present one. */
  readonly holder?: string | undefined;
}

export interface BackplaneConnection {
  /** True while no other replica can be connected, so that nothing need be stored or awaited for one. */
  readonly isAlone?: boolean;
  /** Resolves once messages on the channel are sure to arrive. */
  subscribe(channel: string): Promise<void>;
  unsubscribe(channel: string): Promise<void>;
  /** Resolves to the number of connections that subscribe to the channel, this one included. */
  publish(channel: string, message: string): Promise<number>;
  get(table: BackplaneTable, key: string): Promise<string | undefined>;
  list(table: BackplaneTable): Promise<BackplaneRecord[]>;
  /** Atomic. With `expected`, it writes only if that is the present value (`null`: only if there is none). */
  put(
    table: BackplaneTable,
    record: BackplaneRecord,
    expected?: string | null,
  ): Promise<"stored" | "conflict" | "full">;
  close(): Promise<void>;
}
