/** An event as it is stored. */
export interface Event {
  readonly eventId: string;
  readonly timestamp: string;
  readonly data: unknown;
  /** The digest of the payload schema that `data` was validated against. */
  readonly schema?: string;
  /** Null stands for the callers that have no tenant. An event that lacks the field is for all tenants. */
  readonly tenant?: string | null | undefined;
  /** True if `emit` said nothing of tenants, which only a server without the `tenant` option allows. */
  readonly isUnaddressed?: true | undefined;
  readonly _meta?: Record<string, unknown> | undefined;
}

/** A validated event, with the length of its JSON. */
export interface SizedEvent {
  readonly event: Event;
  readonly bytes: number;
}

export interface Entry {
  readonly event: Event;
  /** Reading from this cursor resumes after the event. */
  readonly cursor: string;
  /** Identifies the event's place in its log or source. Unlike the cursor, it is the same for every reader. */
  readonly position: string;
}

/** The events that follow a cursor. */
export interface Batch<E = Entry> {
  /** The batch begins here: at the cursor that was given, unless there was none or `truncated` is true. */
  readonly from: string;
  readonly entries: readonly E[];
  /** The batch ends here. */
  readonly cursor: string;
  readonly truncated: boolean;
  readonly hasMore: boolean;
}

export interface ReadRequest {
  /** Null means now. */
  readonly cursor: string | null;
  /** Events from before this time, in Unix milliseconds, are not wanted. */
  readonly since?: number | undefined;
}

export function emptyAt(cursor: string, truncated: boolean): Batch<never> {
  return { from: cursor, entries: [], cursor, truncated, hasMore: false };
}

export function sinceOf(maxAgeMs: number | null | undefined): number | undefined {
  return typeof maxAgeMs === "number" ? Math.max(0, Date.now() - maxAgeMs) : undefined;
}
