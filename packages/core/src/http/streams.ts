import { Table } from "../backplane/table.ts";
import type { Engine } from "../server/engine.ts";

/** A message of a resumable stream, with its place in the stream. */
export type Logged = readonly [place: number, message: string];

/** Asks a stream's owner for what follows a place, now and from now on. */
export interface Pull {
  readonly after: number;
  readonly replyTo: string;
}

/** The owner's answer: all that it has after a place. */
export interface Push {
  readonly after: number;
  readonly events: readonly Logged[];
  /** The stream has ended, or gone to another connection. */
  readonly isLast: boolean;
}

const EVENT_ID = /^([\w-]{22})\.(\d{1,16})$/;

export function eventId(streamId: string, place: number): string {
  return `${streamId}.${place}`;
}

export function readEventId(id: string): { streamId: string; place: number } | undefined {
  const [, streamId, place] = EVENT_ID.exec(id) ?? [];
  return streamId === undefined ? undefined : { streamId, place: Number(place) };
}

/** Where resumable streams are found: a channel to the owner while one runs, and a record after that. */
export class Streams {
  readonly engine: Engine;
  readonly records: Table<readonly Logged[]>;

  constructor(engine: Engine) {
    const { openCalls, resumeBytes } = engine.limits;
    this.engine = engine;
    this.records = new Table(engine.link, "streams", { maxRecords: openCalls, maxBytes: resumeBytes });
  }

  /** Both names hold the session's key, so that no other session can find the stream. */
  locate(sessionKey: string, streamId: string): { channel: string; key: string } {
    return { channel: this.engine.link.name("stream", sessionKey, streamId), key: `${streamId}:${sessionKey}` };
  }
}
