import type { Listener } from "../../backplane/channels.ts";
import { TableFullError } from "../../backplane/table.ts";
import type { Call } from "../../dispatch/call.ts";
import { errorMessage } from "../../jsonrpc/message.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import { event, primingEvent, RETRY } from "../../protocol/sse.ts";
import { sessionKeyOf } from "../../sessions/session-key.ts";
import { randomId } from "../../util/bytes.ts";
import { ignore } from "../../util/maybe-promise.ts";
import type { Reservation } from "../../util/shares.ts";
import { afterThisTurn, inBackground } from "../../util/timers.ts";
import {
  type EventStream,
  eventId,
  type KeptStreams,
  LAST_PLACES,
  type Logged,
  type Pull,
  type Push,
  recordKey,
} from "./kept-streams.ts";

/** Past this, or with no room in memory, the oldest progress and log messages are not replayed. Questions and results always are. */
const NOTIFICATION_BUDGET = 256 * 1024;

const REPLICA_DIED = "The replica that ran this call stopped before it finished";
const NOT_KEPT = "The call has run, but there was no room to keep its result (limits.resumeBytes)";

/** A session's stream, on the replica that runs its calls. It remembers what was sent, for a client that resumes. */
export class StreamLog implements Listener {
  readonly #streams: KeptStreams;
  readonly #reply: EventStream;
  readonly #calls: readonly [Call, ...Call[]];
  readonly #id = randomId();
  readonly #sessionKey: string;
  #channel: string | undefined;
  readonly #key: string;
  readonly #reservation: Reservation;
  readonly #essential: Logged[] = [];
  readonly #notifications: Logged[] = [];
  readonly #callOffAnnouncing: () => void;
  /** Resolves once other replicas can find the stream. */
  #findable: Promise<void> | undefined;
  #notificationBytes = 0;
  #place = 0;
  /** The channel of the connection that has resumed the stream. */
  #follower: string | undefined;
  #ending: "sent" | "owed" | undefined;

  constructor(streams: KeptStreams, reply: EventStream, calls: readonly [Call, ...Call[]]) {
    this.#sessionKey = sessionKeyOf(calls[0]);
    this.#streams = streams;
    this.#reply = reply;
    this.#calls = calls;
    this.#reservation = streams.memory.reserve(calls[0].caller);
    this.#key = recordKey(this.#sessionKey, this.#id);
    // Nobody can come back for a stream while it runs, if it ends within this turn.
    this.#callOffAnnouncing = afterThisTurn(() => this.#announce());
    if (calls[0].revision.primedStreams) reply.write(primingEvent(eventId(this.#id, 0)));
    else reply.open();
  }

  /** Whether the client has an id to resume from. */
  get isResumable(): boolean {
    return this.#calls[0].revision.primedStreams || this.#place > 0;
  }

  append(message: string, isEssential: boolean): void {
    const logged = this.#remember(message, isEssential);
    this.#reply.write(event(message, eventId(this.#id, this.#place)), isEssential ? "queue" : "drop");
    this.#push({ after: this.#place - 1, events: [logged], isLast: false });
  }

  finish(responses: readonly string[]): void {
    const { channels, resumeMs } = this.#streams;
    const after = this.#place;
    const events = responses.map((response) => this.#remember(response, true));
    const isOwed = this.#reply.isDone && events.length > 0;
    this.#ending = isOwed ? "owed" : "sent";
    if (isOwed && this.#follower === undefined) this.#streams.awaitCollection(this.#key, this.#calls[0].peer.inFlight);
    this.#reply.end(events.map(([place, message]) => event(message, eventId(this.#id, place))).join(""));
    this.#push({ after, events, isLast: true });
    this.#callOffAnnouncing();
    const findable = isOwed ? this.#announce() : this.#findable;
    const kept = findable ? findable.catch(ignore).then(() => this.#keepEnding()) : this.#keepEnding();
    // If the backplane is down, a result that is owed stays here until it is back, or until it could no longer be resumed.
    kept.catch(() => (isOwed ? inBackground(setTimeout(() => this.#close(), resumeMs)) : this.#close()));
    channels.backplane.inBackground(kept);
  }

  /** Closes the connection, but only once the backplane can lead the client back here. */
  disconnect(): void {
    this.#announce().then(() => {
      this.#reply.end(RETRY);
      this.#releaseFollower(true);
      this.#setPresence(false);
    }, ignore);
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

  #announce(): Promise<void> {
    if (this.#findable) return this.#findable;
    const { channels } = this.#streams;
    this.#channel = this.#streams.locate(this.#sessionKey, this.#id).channel;
    this.#findable = channels.listen(this.#channel, this).then(() => this.#keepPlaceholder());
    channels.backplane.inBackground(this.#findable);
    return this.#findable;
  }

  /** If this replica dies, a client that resumes finds this record. The stream's real end replaces it. */
  async #keepPlaceholder(): Promise<void> {
    if (this.#ending || this.#streams.channels.backplane.isAlone) return;
    await this.#streams.keepOwed(this.#key, this.#errors(REPLICA_DIED), this.#calls[0].caller);
  }

  /** Stores the whole stream. Until that is done, clients that resume are served from memory. */
  async #keepEnding(): Promise<void> {
    const { caller } = this.#calls[0];
    if (this.#ending === "sent") {
      await this.#streams.keepSent(this.#key, this.#after(0), caller);
      if (this.#findable) await this.#streams.forgetOwed(this.#key);
    } else {
      await this.#streams.keepOwed(this.#key, this.#after(0), caller).catch((error: unknown) => {
        if (!(error instanceof TableFullError)) throw error;
        return this.#streams.keepOwed(this.#key, this.#errors(NOT_KEPT), caller);
      });
    }
    this.#close();
  }

  #close(): void {
    if (this.#channel !== undefined) this.#streams.channels.unlisten(this.#channel, this);
    this.#reservation.release();
  }

  #errors(message: string): Logged[] {
    return this.#calls.map(({ id }, index) => [LAST_PLACES + index, errorMessage(id, failureRejection(message))]);
  }

  #remember(message: string, isEssential: boolean): Logged {
    const logged: Logged = [++this.#place, message];
    this.#reservation.grow(message.length);
    if (isEssential) this.#essential.push(logged);
    else {
      this.#notifications.push(logged);
      this.#notificationBytes += message.length;
      while (this.#notificationBytes > NOTIFICATION_BUDGET || !this.#streams.memory.hasRoom(this.#calls[0].caller, 0)) {
        const oldest = this.#notifications.shift();
        if (oldest === undefined) break;
        this.#notificationBytes -= oldest[1].length;
        this.#reservation.shrink(oldest[1].length);
      }
    }
    return logged;
  }

  #after(place: number): Logged[] {
    return this.#notifications
      .concat(this.#essential)
      .filter((each) => each[0] > place)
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
    const { channels } = this.#streams;
    const follower = this.#follower;
    if (follower === undefined) return;
    channels.backplane.inBackground(
      channels.send(follower, push).then((isHeard) => isHeard || this.#loseFollower(follower)),
    );
  }
}
