import type { Listener } from "../../backplane/channels.ts";
import { TableFullError } from "../../backplane/table.ts";
import type { Call } from "../../dispatch/call.ts";
import { errorMessage } from "../../jsonrpc/message.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import { event, primingEvent, RETRY } from "../../protocol/sse.ts";
import { sessionKeyOf } from "../../sessions/session-key.ts";
import type { Reply } from "../../transports/http/reply.ts";
import type { ResumableStream } from "../../transports/http/resumable.ts";
import { randomId } from "../../util/bytes.ts";
import { ignore } from "../../util/maybe-promise.ts";
import type { Reservation } from "../../util/shares.ts";
import { afterThisTurn, inBackground } from "../../util/timers.ts";
import {
  ERROR_POSITIONS,
  eventId,
  type LoggedEvent,
  type Pull,
  type Push,
  recordKey,
  type StreamStore,
} from "./stream-store.ts";

/** The oldest progress and log messages are not replayed past this size, or when memory is short. Questions and results always are. */
const NOTIFICATION_BUDGET = 256 * 1024;

const REPLICA_DIED = "The replica that ran this call stopped before it finished";
const NOT_KEPT = "The call has run, but there was no room to keep its result (limits.resumeBytes)";

/** Writes a POST's event stream on the replica that runs its calls, and remembers what it sent for a client that resumes. */
export class StreamLog implements Listener, ResumableStream {
  readonly #store: StreamStore;
  readonly #reply: Reply;
  readonly #calls: readonly [Call, ...Call[]];
  readonly #id = randomId();
  readonly #sessionKey: string;
  #channel: string | undefined;
  readonly #key: string;
  readonly #reservation: Reservation;
  readonly #essential: LoggedEvent[] = [];
  readonly #notifications: LoggedEvent[] = [];
  readonly #cancelMakeFindable: () => void;
  /** This resolves once other replicas can find the stream. */
  #findable: Promise<void> | undefined;
  #notificationBytes = 0;
  #position = 0;
  /** The follower is the GET that has resumed the stream, named by the channel on which it listens. */
  #follower: string | undefined;
  #ending: "sent" | "undelivered" | undefined;

  constructor(store: StreamStore, reply: Reply, calls: readonly [Call, ...Call[]]) {
    this.#sessionKey = sessionKeyOf(calls[0]);
    this.#store = store;
    this.#reply = reply;
    this.#calls = calls;
    this.#reservation = store.memory.reserve(calls[0].caller);
    this.#key = recordKey(this.#sessionKey, this.#id);
    // A stream that ends within this turn needs no channel, since no client can come back for it in that time.
    this.#cancelMakeFindable = afterThisTurn(() => this.#makeFindable());
    if (calls[0].revision.primedStreams) reply.write(primingEvent(eventId(this.#id, 0)));
    else reply.open();
  }

  get isResumable(): boolean {
    return this.#calls[0].revision.primedStreams || this.#position > 0;
  }

  append(message: string, isEssential: boolean): void {
    const logged = this.#remember(message, isEssential);
    this.#reply.write(event(message, eventId(this.#id, this.#position)), isEssential ? "queue" : "drop");
    this.#push({ after: this.#position - 1, events: [logged], isLast: false });
  }

  finish(responses: readonly string[]): void {
    const { channels, resumeMs } = this.#store;
    const after = this.#position;
    const events = responses.map((response) => this.#remember(response, true));
    const isUndelivered = this.#reply.isDone && events.length > 0;
    this.#ending = isUndelivered ? "undelivered" : "sent";
    if (isUndelivered && this.#follower === undefined)
      this.#store.awaitCollection(this.#key, this.#calls[0].peer.inFlight);
    this.#reply.end(events.map(([position, message]) => event(message, eventId(this.#id, position))).join(""));
    this.#push({ after, events, isLast: true });
    this.#cancelMakeFindable();
    const findable = isUndelivered ? this.#makeFindable() : this.#findable;
    const kept = findable ? findable.catch(ignore).then(() => this.#keepEnding()) : this.#keepEnding();
    // If the backplane is down, an undelivered result stays here until it is back, or until it could no longer be resumed.
    kept.catch(() => (isUndelivered ? inBackground(setTimeout(() => this.#close(), resumeMs)) : this.#close()));
    channels.backplane.inBackground(kept);
  }

  /** The connection is closed only once the backplane can lead the client back here. */
  disconnect(): boolean {
    if (!this.#calls[0].hosting.runsAfterReply) return false;
    this.#makeFindable().then(() => {
      this.#reply.end(RETRY);
      this.#releaseFollower(true);
      this.#setPresence(false);
    }, ignore);
    return true;
  }

  hear(message: unknown): void {
    const { after, replyTo, hasLeft } = message as Pull;
    if (hasLeft) {
      this.#loseFollower(replyTo);
      return;
    }
    this.#reply.end();
    if (replyTo !== this.#follower) this.#releaseFollower();
    this.#follower = replyTo;
    this.#setPresence(true);
    this.#push({ after, events: this.#after(after), isLast: this.#ending !== undefined });
  }

  catchUp(): Promise<void> {
    return this.#ending ? this.#keepEnding() : this.#keepPlaceholder();
  }

  #makeFindable(): Promise<void> {
    if (this.#findable) return this.#findable;
    const { channels } = this.#store;
    this.#channel = this.#store.locate(this.#sessionKey, this.#id).channel;
    this.#findable = channels.listen(this.#channel, this).then(() => this.#keepPlaceholder());
    channels.backplane.inBackground(this.#findable);
    return this.#findable;
  }

  /** If this replica dies, a client that resumes finds this record. The stream's real end replaces it. */
  async #keepPlaceholder(): Promise<void> {
    if (this.#ending || this.#store.channels.backplane.isAlone) return;
    await this.#store.keepUndelivered(this.#key, this.#errors(REPLICA_DIED), this.#calls[0].caller);
  }

  /** Stores the whole stream. Until that is done, clients that resume are served from memory. */
  async #keepEnding(): Promise<void> {
    const { caller } = this.#calls[0];
    if (this.#ending === "sent") {
      await this.#store.keepSent(this.#key, this.#after(0), caller);
      if (this.#findable) await this.#store.forgetUndelivered(this.#key);
    } else {
      await this.#store.keepUndelivered(this.#key, this.#after(0), caller).catch((error: unknown) => {
        if (!(error instanceof TableFullError)) throw error;
        return this.#store.keepUndelivered(this.#key, this.#errors(NOT_KEPT), caller);
      });
    }
    this.#close();
  }

  #close(): void {
    if (this.#channel !== undefined) this.#store.channels.unlisten(this.#channel, this);
    this.#reservation.release();
  }

  #errors(message: string): LoggedEvent[] {
    return this.#calls.map(({ id }, index) => [ERROR_POSITIONS + index, errorMessage(id, failureRejection(message))]);
  }

  #remember(message: string, isEssential: boolean): LoggedEvent {
    const logged: LoggedEvent = [++this.#position, message];
    this.#reservation.grow(message.length);
    if (isEssential) this.#essential.push(logged);
    else {
      this.#notifications.push(logged);
      this.#notificationBytes += message.length;
      while (this.#notificationBytes > NOTIFICATION_BUDGET || !this.#store.memory.hasRoom(this.#calls[0].caller, 0)) {
        const oldest = this.#notifications.shift();
        if (oldest === undefined) break;
        this.#notificationBytes -= oldest[1].length;
        this.#reservation.shrink(oldest[1].length);
      }
    }
    return logged;
  }

  #after(position: number): LoggedEvent[] {
    return this.#notifications
      .concat(this.#essential)
      .filter((each) => each[0] > position)
      .sort((a, b) => a[0] - b[0]);
  }

  #setPresence(isPresent: boolean): void {
    for (const call of this.#calls) call.onPresence?.(call, isPresent);
  }

  #releaseFollower(isPause = false): void {
    this.#push({ after: 0, events: [], isLast: true, isPause });
    this.#follower = undefined;
  }

  #loseFollower(follower: string): void {
    if (this.#follower !== follower) return;
    this.#follower = undefined;
    this.#setPresence(false);
  }

  #push(push: Push): void {
    const { channels } = this.#store;
    const follower = this.#follower;
    if (follower === undefined) return;
    channels.backplane.inBackground(
      channels.send(follower, push).then((isHeard) => isHeard || this.#loseFollower(follower)),
    );
  }
}
