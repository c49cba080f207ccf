import { TOKEN_EXPIRED } from "../../auth/resource-server.ts";
import type { Call, Outcome, Peer } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Sender } from "../../dispatch/request-view.ts";
import { requestMessage } from "../../jsonrpc/message.ts";
import type { Client } from "../../protocol/envelope.ts";
import { PING_ID_PREFIX, UNKNOWN_SESSION } from "../../protocol/session.ts";
import { event, primingEvent } from "../../protocol/sse.ts";
import { NotificationStream, type NotificationStreamParts } from "../../sessions/notification-stream.ts";
import { randomId } from "../../util/bytes.ts";
import type { Reply, Writer } from "./reply.ts";
import { withErrorStatus } from "./statuses.ts";

/** An event id is `feed.<stream>.<count>`, followed by `.<id of the subscription list>` while the session has one. */
export const GET_EVENT_ID_PREFIX = "feed.";
const LIST_IN_EVENT_ID = /^feed\.[\w-]+\.\d+\.([\w-]{12})$/;

/**
 * Carries a session's GET stream. It keeps no log: a client that resumes it is told that everything may have changed.
 * Its event ids name the session's subscription list, so that the client brings back proof of what it relies on.
 */
export class GetPeer implements Peer, Writer {
  readonly canStream = true;
  readonly canAnswer = true;
  readonly sender: Sender;
  readonly inFlight: InFlight;
  readonly #parts: NotificationStreamParts;
  readonly #reply: Reply;
  readonly #stream: NotificationStream;
  readonly #id = GET_EVENT_ID_PREFIX + randomId(9);
  #count = 0;
  /** The list that the client's last event id names. */
  #sentListId: string | undefined;

  constructor(parts: NotificationStreamParts, inFlight: InFlight, reply: Reply, client: Client) {
    this.sender = reply;
    this.inFlight = inFlight;
    this.#parts = parts;
    this.#reply = reply;
    this.#stream = new NotificationStream(parts, this, client);
  }

  start(lastEventId: string | undefined): void {
    this.#reply.handTo(this);
    this.#stream.open({
      isResumed: Boolean(lastEventId),
      expectedListId: LIST_IN_EVENT_ID.exec(lastEventId ?? "")?.[1],
      onOpen: () => {
        if (this.#isPrimed) this.#reply.write(this.#eventWithNewId());
        else this.#reply.open();
        this.#updateEventId();
      },
      onListLoaded: () => this.#updateEventId(),
    });
  }

  send(message: string): void {
    this.#reply.write(event(message, this.#nextEventId()));
  }

  finish({ client: { session } }: Call, outcome: Outcome): void {
    if (session && this.#parts.sessions.hasEnded(session, this.sender.auth)) this.#reply.fail(UNKNOWN_SESSION);
    else if (typeof outcome === "object") this.#reply.fail(withErrorStatus(outcome));
    else this.#reply.end(this.#isEventIdStale ? this.#eventWithNewId() : "");
  }

  idle(): void {
    this.#reply.keepAlive();
  }

  gone(): void {
    this.#stream.call.cancel("The client hung up");
  }

  expired(): void {
    this.#stream.call.stop(TOKEN_EXPIRED);
  }

  get #isPrimed(): boolean {
    return this.#stream.call.revision.primedStreams;
  }

  get #isEventIdStale(): boolean {
    return this.#sentListId !== this.#stream.listId;
  }

  /** Gives the client a new event id after its first subscription, and after it has dropped its last. */
  #updateEventId(): void {
    if (this.#reply.isStreaming && !this.#reply.isDone && this.#isEventIdStale)
      this.#reply.write(this.#eventWithNewId());
  }

  /** A revision without priming events has a message in every event, and a ping is the one that claims nothing. */
  #eventWithNewId(): string {
    const id = this.#nextEventId();
    return this.#isPrimed ? primingEvent(id) : event(requestMessage(PING_ID_PREFIX + id, "ping"), id);
  }

  #nextEventId(): string {
    const { listId } = this.#stream;
    this.#sentListId = listId;
    return `${this.#id}.${this.#count++}${listId === undefined ? "" : `.${listId}`}`;
  }
}
