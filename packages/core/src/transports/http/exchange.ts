import type { HeaderSource } from "../../protocol/mirrored-headers.ts";
import type { Decoded } from "../../util/bytes.ts";
import type { Piece } from "../../util/long-text.ts";
import type { MaybePromise } from "../../util/maybe-promise.ts";

/** Headers by their names in lower case. Only `set-cookie` can be a list. */
export type ReplyHeaders = Readonly<Record<string, string | string[]>>;

/** Takes a request's body, and enforces its limits. Once it is closed, it drops whatever it is given. */
export interface BodyReceiver {
  /** This turns false once no more is wanted. The adapter must then discard the rest, so that the client gets to read the reply. */
  readonly isOpen: boolean;
  /** This is true if the declared length is so small that the runtime may gather the body itself. */
  readonly isSmall: boolean;
  /** This is true if a larger body has been charged in full. A runtime may gather that too, if it frees one that stalls. */
  readonly isReserved: boolean;
  push(chunk: Uint8Array): void;
  /** Only a whole body that is small or reserved may come decoded. */
  end(last?: Uint8Array | Decoded): void;
  /** Says that the body ended early. */
  fail(): void;
}

/** One HTTP request and the means to answer it: all that an adapter gives core. */
export interface Exchange extends HeaderSource {
  readonly method: string;
  /** The request target is a path with its query, or an absolute URL. */
  readonly url: string;
  /** This is true if the runtime has matched the target to the endpoint's own path, so that nobody need read it. */
  readonly isRouted?: boolean;
  readonly remoteAddress: string | undefined;
  /** This is set where a task cannot run. It forwards the request to where tasks do run, with `body` if that was read. */
  readonly handOver?: ((body?: string) => void) | undefined;
  /** What the runtime has put on its own `Request`, and a copy of that must keep. */
  readonly requestInit?: object;
  /** What the runtime gave its own handler after the request. The `fallback` gets the same. */
  readonly fallbackArguments?: readonly unknown[];
  /** Gives every header, with its name in lower case. */
  headerLines(): [name: string, value: string][];
  /** Reads the whole body as fast as it comes. A request is read either by this or by `readChunk`. */
  readBody(receiver: BodyReceiver): void;
  /** Reads the next chunk of the body, or undefined at its end. It rejects if the client leaves before that. */
  readChunk(): Promise<Uint8Array | undefined>;
  /** Drops what is left of the body, so that the client gets to read the reply. The reply ends only afterwards. */
  discardBody(): MaybePromise<void>;
  /** Calls back if the client leaves, or has left. It may also call back after the reply. */
  onHangUp(listener: () => void): void;
  /** This is true where `onHangUp` cannot be relied on, so that only a reply that has begun notices a hang-up. */
  readonly missesHangUps?: boolean;
  /** This is true where other code may detach the buffers of a reply, as a byte stream does. It then gets none that are shared. */
  readonly mayTakeBytes?: boolean;
  /** Says that the reply will take long, so the runtime's idle timeout must not cut it. */
  holdOpen?(): void;
  /** Sends a short reply whole. That may be an event stream that has ended already. */
  reply(status: number, headers: ReplyHeaders, body?: string | Uint8Array): void;
  /** Sends the head of an event stream or a long reply at once. The listener is not called before this returns. */
  stream(status: number, headers: ReplyHeaders, listener: SinkListener): Sink;
}

/** The body of a reply that goes out in pieces. Core keeps what the client is not ready for. */
export interface Sink {
  readonly isReady: boolean;
  write(piece: Piece): void;
  end(): void;
  /**
   * Closes the connection, where the runtime can. With `mustFail`, the body must not simply end instead, since its
   * client would then take it for a whole one.
   */
  abort(mustFail: boolean): void;
}

export interface SinkListener {
  /** The sink has become ready for more. */
  ready(): void;
  /** The client has left. It may also be called after the end. */
  gone(): void;
}
