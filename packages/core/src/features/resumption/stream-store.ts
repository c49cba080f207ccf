import type { Channels } from "../../backplane/channels.ts";
import { Table, TableFullError } from "../../backplane/table.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Limits } from "../../dispatch/limits.ts";
import type { Shares } from "../../util/shares.ts";
import { inBackground } from "../../util/timers.ts";

/** A message of a resumable stream, with its position in the stream. */
export type LoggedEvent = readonly [position: number, message: string];

/** A pull asks the replica that runs a stream for the events after a position, and for all that come later. */
export interface Pull {
  readonly after: number;
  readonly replyTo: string;
  /** The client that pulled has hung up, and wants nothing more. */
  readonly hasLeft?: boolean;
}

/** A push answers a pull with all that the stream has after a position. */
export interface Push {
  readonly after: number;
  readonly events: readonly LoggedEvent[];
  /** The stream has ended, or gone to another connection. */
  readonly isLast: boolean;
  /** This comes with `isLast` when the call goes on, and the client is to come back. */
  readonly isPause?: boolean;
}

/** Shutdown waits this long for a client that is away, which is three times the `retry` that clients are given. */
const COLLECTION_MS = 3000;
/** Positions from here on hold the errors that stand in for lost responses. No real stream gets this far. */
export const ERROR_POSITIONS = 10 ** 15;
const EVENT_ID = /^([\w-]{22})\.(\d{1,16})$/;

export function eventId(streamId: string, position: number): string {
  return `${streamId}.${position}`;
}

export function recordKey(sessionKey: string, streamId: string): string {
  return `${streamId}:${sessionKey}`;
}

export function readEventId(id: string): { streamId: string; position: number } | undefined {
  const [, streamId, position] = EVENT_ID.exec(id) ?? [];
  return streamId === undefined ? undefined : { streamId, position: Number(position) };
}

/** Finds resumable streams from any replica: on a channel while their call runs, and in a record after that. */
export class StreamStore {
  readonly channels: Channels;
  readonly resumeMs: number;
  /** A stream that is not yet stored is charged to its caller's share of this budget. */
  readonly memory: Shares;
  /** This table holds the streams that are running, and those whose responses have reached nobody. */
  readonly #undelivered: Table<readonly LoggedEvent[]>;
  /** Streams that were written out whole have a table of their own, so that they never evict an undelivered one. */
  readonly #sent: Table<readonly LoggedEvent[]>;
  readonly #uncollected = new Map<string, () => void>();

  constructor(channels: Channels, { openCalls, resumeBytes, resumeMs }: Limits, memory: Shares) {
    this.memory = memory;
    this.channels = channels;
    this.resumeMs = resumeMs;
    this.#undelivered = new Table(channels.backplane, ["streams"], {
      maxRecords: 2 * openCalls,
      maxBytes: Math.ceil((resumeBytes * 3) / 4),
      contents: "results that wait for their client (limits.resumeBytes)",
    });
    this.#sent = new Table(channels.backplane, ["sent-streams"], {
      maxRecords: openCalls,
      maxBytes: Math.ceil(resumeBytes / 4),
      contents: "copies of results that were sent (limits.resumeBytes)",
      isCache: true,
    });
  }

  /** Both names hold the session's key, so that no other session can find the stream. */
  locate(sessionKey: string, streamId: string): { channel: string; key: string } {
    return {
      channel: this.channels.backplane.name("stream", sessionKey, streamId),
      key: recordKey(sessionKey, streamId),
    };
  }

  async read(key: string): Promise<readonly LoggedEvent[] | undefined> {
    const [sent, undelivered] = await Promise.all([this.#sent.get(key), this.#undelivered.get(key)]);
    return sent ?? undelivered;
  }

  keepUndelivered(key: string, data: readonly LoggedEvent[], holder: string | undefined): Promise<void> {
    return this.#undelivered.put(key, { data, ttlMs: this.resumeMs, holder });
  }

  keepSent(key: string, data: readonly LoggedEvent[], holder: string | undefined): Promise<void> {
    return this.#sent.put(key, { data, ttlMs: this.resumeMs, holder }).catch((error: unknown) => {
      if (!(error instanceof TableFullError)) throw error;
    });
  }

  forgetUndelivered(key: string): Promise<void> {
    return this.#undelivered.delete(key);
  }

  /** A record in memory dies with the process, so shutdown gives a client that is away time to fetch its result. */
  awaitCollection(key: string, { calls }: InFlight): void {
    if (!this.channels.backplane.isAlone) return;
    const result = {
      stop: (): void => {
        this.#uncollected.delete(key);
        membership.end();
      },
    };
    this.#uncollected.set(key, result.stop);
    const membership = calls.add(result);
    inBackground(setTimeout(result.stop, COLLECTION_MS));
  }

  collected(key: string): void {
    this.#uncollected.get(key)?.();
  }
}
