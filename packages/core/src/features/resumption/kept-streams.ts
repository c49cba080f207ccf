import type { Channels } from "../../backplane/channels.ts";
import { Table, TableFullError } from "../../backplane/table.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Limits } from "../../dispatch/limits.ts";
import type { Rejection } from "../../protocol/rejections.ts";
import { hookPoint } from "../../util/hooks.ts";
import type { Shares } from "../../util/shares.ts";
import { inBackground } from "../../util/timers.ts";

/** What resumption needs of an HTTP reply. */
export interface EventStream {
  readonly isDone: boolean;
  readonly isStreaming: boolean;
  open(): void;
  write(text: string, ifBackedUp?: "queue" | "drop" | "close"): void;
  keepAlive(): void;
  end(text?: string): void;
  empty(status: number): void;
  refuse(rejection: Rejection): void;
}

/** A message of a resumable stream, with its place in the stream. */
export type Logged = readonly [place: number, message: string];

/** Asks the replica that runs a stream for what follows a place, now and from now on. */
export interface Pull {
  readonly after: number;
  readonly replyTo: string;
  /** The client that pulled has hung up, and wants nothing more. */
  readonly hasLeft?: boolean;
}

/** The answer to a pull: all that the stream has after a place. */
export interface Push {
  readonly after: number;
  readonly events: readonly Logged[];
  /** The stream has ended, or gone to another connection. */
  readonly isLast: boolean;
  /** With `isLast`: the call goes on, and the client is to come back. */
  readonly isPause?: boolean;
}

/** A few of the intervals after which clients are told to come back. */
const COLLECTION_MS = 3000;
/** Places from here on hold the errors that say that a stream's replica has died. No real stream gets this far. */
export const LAST_PLACES = 10 ** 15;
const EVENT_ID = /^([\w-]{22})\.(\d{1,16})$/;

export function eventId(streamId: string, place: number): string {
  return `${streamId}.${place}`;
}

export function recordKey(sessionKey: string, streamId: string): string {
  return `${streamId}:${sessionKey}`;
}

export function readEventId(id: string): { streamId: string; place: number } | undefined {
  const [, streamId, place] = EVENT_ID.exec(id) ?? [];
  return streamId === undefined ? undefined : { streamId, place: Number(place) };
}

/** Where resumable streams are found: on a channel while their call runs, and in a record after that. */
export class KeptStreams {
  readonly channels: Channels;
  readonly resumeMs: number;
  /** What a stream holds before it is stored counts toward its caller's share of this. */
  readonly memory: Shares;
  /** Streams that are running, or whose end has reached nobody. */
  readonly #owed: Table<readonly Logged[]>;
  /** Streams that were written out whole. They are kept apart, so that they never push out one that is owed. */
  readonly #sent: Table<readonly Logged[]>;
  readonly #uncollected = new Map<string, () => void>();

  constructor(channels: Channels, { openCalls, resumeBytes, resumeMs }: Limits, memory: Shares) {
    this.memory = memory;
    this.channels = channels;
    this.resumeMs = resumeMs;
    this.#owed = new Table(channels.backplane, ["streams"], {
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

  async read(key: string): Promise<readonly Logged[] | undefined> {
    const [sent, owed] = await Promise.all([this.#sent.get(key), this.#owed.get(key)]);
    return sent ?? owed;
  }

  keepOwed(key: string, data: readonly Logged[], holder: string | undefined): Promise<void> {
    return this.#owed.put(key, { data, ttlMs: this.resumeMs, holder });
  }

  keepSent(key: string, data: readonly Logged[], holder: string | undefined): Promise<void> {
    return this.#sent.put(key, { data, ttlMs: this.resumeMs, holder }).catch((error: unknown) => {
      if (!(error instanceof TableFullError)) throw error;
    });
  }

  forgetOwed(key: string): Promise<void> {
    return this.#owed.delete(key);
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

export const KEPT_STREAMS = hookPoint<KeptStreams>();
