import type { Call, Peer } from "../../dispatch/call.ts";
import { handshakeClient } from "../../protocol/envelope.ts";
import type { Session } from "../../protocol/session.ts";
import type { Kernel } from "../../server/kernel.ts";
import { NotificationStream } from "../../sessions/notification-stream.ts";

/** Keeps the session of a connection, whose messages do not name it. */
export interface SessionKeeper {
  readonly session: Session | undefined;
  /** Makes the session count from now, since a client may send its next request without waiting for the reply. */
  begin(session: Session): void;
  /** Says that `initialize` has been answered. If it failed, the session from before it holds again. */
  settle(session: Session, isAccepted: boolean): void;
}

/** A connection's session, and the notification stream that tells it of changes. */
export class Handshake implements SessionKeeper {
  session: Session | undefined;
  /** This call lasts as long as the notification stream. */
  notifications: Call | undefined;
  /** The notification stream counts toward this caller's share. */
  caller: string | undefined;
  readonly #kernel: Kernel;
  readonly #peer: Peer;

  constructor(kernel: Kernel, peer: Peer) {
    this.#kernel = kernel;
    this.#peer = peer;
  }

  begin(session: Session): void {
    this.session = session;
  }

  settle(session: Session, isAccepted: boolean): void {
    if (session.id !== this.session?.id) return;
    if (isAccepted) this.#openStream(session, false);
    else this.session = this.notifications?.client.session;
  }

  /** Takes up the session of an earlier connection. */
  resume(session: Session): void {
    this.session = session;
    this.#openStream(session, true);
  }

  #openStream(session: Session, isResumed: boolean): void {
    this.notifications?.cancel("The client initialized again");
    const stream = new NotificationStream(this.#kernel, this.#peer, handshakeClient(session.revision, session));
    stream.call.caller = this.caller;
    this.notifications = stream.call;
    stream.open({ isResumed, sharesConnection: true });
  }
}
