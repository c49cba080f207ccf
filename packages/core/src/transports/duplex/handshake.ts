import type { Call, Peer } from "../../dispatch/call.ts";
import { handshakeClient } from "../../protocol/envelope.ts";
import type { Session } from "../../protocol/session.ts";
import type { Kernel } from "../../server/kernel.ts";
import { NotificationStream } from "../../sessions/notification-stream.ts";

/** Keeps the session of a connection, whose messages do not name it. */
export interface SessionKeeper {
  readonly session: Session | undefined;
  /** The session counts from now, since a client may send its next request without waiting for the reply. */
  begin(session: Session): void;
  /** `initialize` has been answered. If it failed, the session from before it holds again. */
  settle(session: Session, isAccepted: boolean): void;
}

/** A connection's session, and the feed that tells it of changes. */
export class Handshake implements SessionKeeper {
  session: Session | undefined;
  feed: Call | undefined;
  /** Whose share the feed counts toward. */
  caller: string | undefined;
  readonly #parts: Kernel;
  readonly #peer: Peer;

  constructor(parts: Kernel, peer: Peer) {
    this.#parts = parts;
    this.#peer = peer;
  }

  begin(session: Session): void {
    this.session = session;
  }

  settle(session: Session, isAccepted: boolean): void {
    if (session.id !== this.session?.id) return;
    if (isAccepted) this.#openFeed(session, false);
    else this.session = this.feed?.client.session;
  }

  /** Takes up the session of an earlier connection. */
  resume(session: Session): void {
    this.session = session;
    this.#openFeed(session, true);
  }

  #openFeed(session: Session, isResumed: boolean): void {
    this.feed?.cancel("The client initialized again");
    const feed = new NotificationStream(this.#parts, this.#peer, handshakeClient(session.revision, session));
    feed.call.caller = this.caller;
    this.feed = feed.call;
    feed.open({ isResumed, sharesConnection: true });
  }
}
