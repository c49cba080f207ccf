import type { HeaderSource } from "../protocol/mirrored-headers.ts";

export type ReplyHeaders = Readonly<Record<string, string>>;

/** A body, or why there is none. */
export type Body = Uint8Array | "too-large" | "broken";

/** One HTTP request and the means to answer it: all that an adapter gives core. */
export interface Exchange extends HeaderSource {
  readonly method: string;
  /** The request target: a path with its query, or an absolute URL. */
  readonly url: string;
  readonly remoteAddress: string | undefined;
  /** Calls back once. Past `maxBytes` it keeps nothing, and lets the client read the reply. */
  readBody(maxBytes: number, done: (body: Body) => void): void;
  /** Calls back if the client leaves, or has left. It may also call back after the reply. */
  onHangUp(listener: () => void): void;
  /** True where `onHangUp` cannot be relied on, so that only a reply that has begun notices. */
  readonly missesHangUps?: boolean;
  /** The reply will take long, so the runtime's idle timeout must not cut it. */
  holdOpen?(): void;
  reply(status: number, headers: ReplyHeaders, body?: string): void;
  /** Sends a 200 and its headers at once. `onGone` is called if the client leaves before the end. */
  stream(headers: ReplyHeaders, onGone: () => void): Sink;
}

/** The body of a streamed reply. */
export interface Sink {
  /** How much is written and has not yet gone to the client. */
  readonly buffered: number;
  write(text: string): void;
  end(): void;
  /** Ends it, and drops what is buffered. */
  abort(): void;
}
