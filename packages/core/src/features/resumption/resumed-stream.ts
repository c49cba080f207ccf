import type { Listener } from "../../backplane/channels.ts";
import type { InFlight, Ongoing } from "../../dispatch/in-flight.ts";
import { event, primingEvent, RETRY } from "../../protocol/sse.ts";
import type { Reply, Writer } from "../../transports/http/reply.ts";
import { UNKNOWN_EVENT } from "../../transports/http/resumable.ts";
import { randomId } from "../../util/bytes.ts";
import type { Membership } from "../../util/pending-set.ts";
import { delay } from "../../util/timers.ts";
import { ERROR_POSITIONS, eventId, type LoggedEvent, type Pull, type Push, type StreamStore } from "./stream-store.ts";

/** A quick client can be back before the replica that runs its call is listening on the backplane. */
const RETRY_DELAYS_MS = [50, 200, 750];

export interface ResumePoint {
  readonly sessionKey: string;
  readonly streamId: string;
  readonly position: number;
  readonly isPrimed: boolean;
}

/** Serves a GET that resumes a broken stream. It replays events from the replica that runs the call, or from the stream's record. */
export class ResumedStream implements Listener, Ongoing, Writer {
  readonly #store: StreamStore;
  readonly #inFlight: InFlight;
  #membership: Membership | undefined;
  readonly #reply: Reply;
  readonly #from: ResumePoint;
  readonly #inbox: string;
  #position: number;

  constructor(store: StreamStore, inFlight: InFlight, reply: Reply, from: ResumePoint) {
    this.#store = store;
    this.#inFlight = inFlight;
    this.#reply = reply;
    this.#from = from;
    this.#inbox = store.channels.backplane.name("resumption", randomId());
    this.#position = from.position;
  }

  async start(): Promise<void> {
    this.#membership = this.#inFlight.listeners.add(this);
    try {
      await this.#store.channels.listen(this.#inbox, this);
      await this.#pull();
    } catch (error) {
      this.#close();
      throw error;
    }
  }

  hear(message: unknown): Promise<void> | undefined {
    const { after, events, isLast, isPause } = message as Push;
    // A gap in the positions means that a push was lost on the way.
    if (after > this.#position) return this.#pull();
    if (isPause) this.#write(RETRY);
    this.#relay(events, isLast);
    return undefined;
  }

  /** Pulling again finds out whether the replica that runs the call is still there. */
  idle(): void {
    this.#write("");
    this.#reply.keepAlive();
    this.#store.channels.backplane.inBackground(this.#pull());
  }

  catchUp(): Promise<void> {
    return this.#pull();
  }

  /** Tells the replica that runs the call that the client has hung up again. */
  gone(): void {
    const { channels } = this.#store;
    const { channel } = this.#store.locate(this.#from.sessionKey, this.#from.streamId);
    const pull: Pull = { after: this.#position, replyTo: this.#inbox, hasLeft: true };
    channels.backplane.inBackground(channels.send(channel, pull));
    this.#close();
  }

  #close(): void {
    this.#membership?.end();
    this.#store.channels.unlisten(this.#inbox, this);
  }

  expired(): void {
    this.gone();
  }

  stop(): void {
    this.#relay([], true);
  }

  async #pull(attempt = 0): Promise<void> {
    if (this.#reply.isDone) return;
    const { channel, key } = this.#store.locate(this.#from.sessionKey, this.#from.streamId);
    const pull: Pull = { after: this.#position, replyTo: this.#inbox };
    if (await this.#store.channels.send(channel, pull)) return;
    // The replica that runs the call may not have reconnected yet. The stream stays open, and pulls again when idle.
    if (this.#store.channels.backplane.isRecovering) return this.#write("");
    const events = await this.#store.read(key);
    const isInDoubt = events === undefined || events.some(([position]) => position >= ERROR_POSITIONS);
    const delayMs = !this.#store.channels.backplane.isAlone && RETRY_DELAYS_MS[attempt];
    if (isInDoubt && delayMs) {
      await delay(delayMs);
      return this.#pull(attempt + 1);
    }
    if (events === undefined) this.#reply.refuse(UNKNOWN_EVENT);
    this.#relay(events ?? [], true);
    this.#store.collected(key);
  }

  #relay(events: readonly LoggedEvent[], isLast: boolean): void {
    const unseen = events.filter(([position]) => position > this.#position);
    const text = unseen.map(([position, message]) => event(message, eventId(this.#from.streamId, position))).join("");
    if (!isLast) this.#write(text);
    // 204 is how a server tells an event stream's client not to come back.
    else if (text === "" && !this.#reply.isStreaming) this.#reply.empty(204);
    else this.#reply.end(text);
    this.#position = unseen.at(-1)?.[0] ?? this.#position;
    if (isLast) this.#close();
  }

  #write(text: string): void {
    const { isPrimed, streamId } = this.#from;
    // Clients forget their last event id when a resumed stream brings none.
    const all = isPrimed && !this.#reply.isStreaming ? primingEvent(eventId(streamId, this.#position)) + text : text;
    if (all === "") this.#reply.open();
    else this.#reply.write(all);
  }
}
