import type { Listener } from "../../backplane/channels.ts";
import type { InFlight, Ongoing } from "../../dispatch/in-flight.ts";
import { type Rejection, refusal } from "../../protocol/rejections.ts";
import { event, primingEvent, RETRY } from "../../protocol/sse.ts";
import { randomId } from "../../util/bytes.ts";
import type { Membership } from "../../util/pending-set.ts";
import { delay } from "../../util/timers.ts";
import {
  type EventStream,
  eventId,
  type KeptStreams,
  LAST_PLACES,
  type Logged,
  type Pull,
  type Push,
} from "./kept-streams.ts";

export const UNKNOWN_EVENT = refusal(
  "malformed",
  "Last-Event-ID names no stream of this session, or one too old to resume (limits.resumeMs)",
  "session",
);

/** A quick client can be back before the replica that runs its call is listening on the backplane. */
const RETRY_DELAYS_MS = [50, 200, 750];

export interface ResumePoint {
  readonly sessionKey: string;
  readonly streamId: string;
  readonly place: number;
  readonly isPrimed: boolean;
}

/** A GET that takes up a broken stream, from the replica that runs it or from its record. */
export class Resumption implements Listener, Ongoing {
  readonly #streams: KeptStreams;
  readonly #inFlight: InFlight;
  #membership: Membership | undefined;
  readonly #reply: EventStream;
  readonly #from: ResumePoint;
  readonly #inbox: string;
  #place: number;

  constructor(streams: KeptStreams, inFlight: InFlight, reply: EventStream, from: ResumePoint) {
    this.#streams = streams;
    this.#inFlight = inFlight;
    this.#reply = reply;
    this.#from = from;
    this.#inbox = streams.channels.backplane.name("resumption", randomId());
    this.#place = from.place;
  }

  async start(): Promise<void> {
    this.#membership = this.#inFlight.listeners.add(this);
    try {
      await this.#streams.channels.listen(this.#inbox, this);
      await this.#pull();
    } catch (error) {
      this.#close();
      throw error;
    }
  }

  hear(message: unknown): Promise<void> | undefined {
    const { after, events, isLast, isPause } = message as Push;
    // A push was lost on the way.
    if (after > this.#place) return this.#pull();
    if (isPause) this.#write(RETRY);
    this.#relay(events, isLast);
    return undefined;
  }

  /** Pulling again finds out whether the replica that runs the call is still there. */
  idle(): void {
    this.#write("");
    this.#reply.keepAlive();
    this.#streams.channels.backplane.inBackground(this.#pull());
  }

  catchUp(): Promise<void> {
    return this.#pull();
  }

  /** The client has hung up. */
  gone(): void {
    const { channels } = this.#streams;
    const { channel } = this.#streams.locate(this.#from.sessionKey, this.#from.streamId);
    const pull: Pull = { after: this.#place, replyTo: this.#inbox, hasLeft: true };
    channels.backplane.inBackground(channels.send(channel, pull));
    this.#close();
  }

  #close(): void {
    this.#membership?.end();
    this.#streams.channels.unlisten(this.#inbox, this);
  }

  expired(): void {
    this.gone();
  }

  stop(_reason: Rejection): void {
    this.#relay([], true);
  }

  async #pull(attempt = 0): Promise<void> {
    if (this.#reply.isDone) return;
    const { channel, key } = this.#streams.locate(this.#from.sessionKey, this.#from.streamId);
    const pull: Pull = { after: this.#place, replyTo: this.#inbox };
    if (await this.#streams.channels.send(channel, pull)) return;
    // That replica may not have reconnected yet. The stream stays open, and pulls again when idle.
    if (this.#streams.channels.backplane.isRecovering) return this.#write("");
    const events = await this.#streams.read(key);
    const isInDoubt = events === undefined || events.some(([place]) => place >= LAST_PLACES);
    const delayMs = !this.#streams.channels.backplane.isAlone && RETRY_DELAYS_MS[attempt];
    if (isInDoubt && delayMs) {
      await delay(delayMs);
      return this.#pull(attempt + 1);
    }
    if (events === undefined) this.#reply.refuse(UNKNOWN_EVENT);
    this.#relay(events ?? [], true);
    this.#streams.collected(key);
  }

  #relay(events: readonly Logged[], isLast: boolean): void {
    const unseen = events.filter(([place]) => place > this.#place);
    const text = unseen.map(([place, message]) => event(message, eventId(this.#from.streamId, place))).join("");
    if (!isLast) this.#write(text);
    // 204 is how a server tells an event stream's client not to come back.
    else if (text === "" && !this.#reply.isStreaming) this.#reply.empty(204);
    else this.#reply.end(text);
    this.#place = unseen.at(-1)?.[0] ?? this.#place;
    if (isLast) this.#close();
  }

  #write(text: string): void {
    const { isPrimed, streamId } = this.#from;
    // Clients forget their last event id when a resumed stream brings none.
    const all = isPrimed && !this.#reply.isStreaming ? primingEvent(eventId(streamId, this.#place)) + text : text;
    if (all === "") this.#reply.open();
    else this.#reply.write(all);
  }
}
