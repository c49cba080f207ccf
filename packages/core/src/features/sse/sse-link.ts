import type { Ongoing } from "../../dispatch/in-flight.ts";
import type { Sender } from "../../dispatch/request-view.ts";
import type { RequestId } from "../../jsonrpc/message.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import type { Output } from "../../transports/duplex/connection.ts";
import type { SessionKeeper } from "../../transports/duplex/handshake.ts";

export const STREAM_CLOSED = failureRejection("The event stream closed before this finished");

/** Copies a request's sender, because Bun and Deno forget the client's address once the request is answered. */
export function lastingSender(request: Sender): Sender {
  const { transport, auth, remoteAddress } = request;
  return { transport, auth, remoteAddress, header: (name) => request.header(name) };
}

/** The ids of the responses that a POST is owed. An invalid entry of a batch may have none. */
export type OwedIds = readonly (RequestId | null)[];

/** What a POST of HTTP+SSE needs of its event stream, on this replica or another. */
export interface StreamLink extends Output, SessionKeeper {
  /** Whether the stream's replica is shutting down. */
  readonly isDraining: boolean;
  /** Resolves once the stream's replica knows what it was told of the session. */
  readonly told?: Promise<unknown> | undefined;
  /** The POST is stopped if the stream closes. */
  attach(post: Ongoing): void;
  /** The POST has written all that it will. */
  detach(post: Ongoing): void;
}

/** What the replica that runs a POST tells the one that holds its stream. */
export type Note =
  /** With no ids, it only asks for the session. */
  | { readonly kind: "open"; readonly ids: OwedIds }
  | { readonly kind: "begin"; readonly session: string }
  | { readonly kind: "settle"; readonly session: string; readonly isAccepted: boolean }
  /** A piece of the POST's lines. An empty one is a sign of life. */
  | { readonly kind: "piece"; readonly text?: string; readonly base64?: string }
  | { readonly kind: "close" };

export interface Relayed {
  readonly note: Note;
  /** Tells one POST from the others. */
  readonly post: string;
  /** The channel that takes the receipt, and the number to put on it. */
  readonly replyTo: string;
  readonly number: number;
}

/** The answer to a note. One with no number says, unasked, that the stream has closed. */
export interface Receipt {
  readonly post: string;
  readonly number?: number;
  readonly isOpen: boolean;
  readonly session?: string | undefined;
  readonly isDraining?: boolean;
}
