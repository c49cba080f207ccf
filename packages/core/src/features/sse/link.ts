import type { Ongoing } from "../../dispatch/in-flight.ts";
import type { RequestId } from "../../jsonrpc/message.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import type { Output } from "../../transports/duplex/connection.ts";
import type { SessionKeeper } from "../../transports/duplex/handshake.ts";

export const STREAM_CLOSED = failureRejection("The event stream closed before this finished");

/** The ids of the responses that a POST is owed. An invalid entry of a batch may have none. */
export type OwedIds = readonly (RequestId | null)[];

/** What a POST of HTTP+SSE needs of its event stream, on this replica or another. */
export interface StreamLink extends Output, SessionKeeper {
  /** Whether the stream's replica is shutting down. */
  readonly isDraining: boolean;
  /** This resolves once the stream's replica has the session that the POST began. */
  readonly sessionSent?: Promise<unknown> | undefined;
  /** Has the POST stopped if the stream closes. */
  attach(post: Ongoing): void;
  /** Says that the POST has written all that it will. */
  detach(post: Ongoing): void;
}

/** What the replica that runs a POST tells the one that holds its stream. */
export type Note =
  /** A POST has come. With no ids it only asks for the session. `onStop` is where to say that its calls must stop. */
  | { readonly kind: "open"; readonly ids: OwedIds; readonly onStop: string }
  | { readonly kind: "begin"; readonly session: string }
  | { readonly kind: "settle"; readonly session: string; readonly isAccepted: boolean }
  /** This carries a piece of the POST's lines. An empty one is a heartbeat, and the last one ends the POST. */
  | { readonly kind: "piece"; readonly text?: string; readonly base64?: string; readonly isLast?: boolean };

/** A note as it crosses the backplane. */
export interface PostNote {
  /** This random id tells one POST from the others. */
  readonly post: string;
  readonly note: Note;
}

/** The answer to a note. */
export interface StreamStatus {
  /** This is false if the stream's replica no longer waits for the POST. */
  readonly isOpen: boolean;
  readonly session?: string | undefined;
  readonly isDraining?: boolean;
}
