import type { Channels } from "../backplane/channels.ts";
import { Table } from "../backplane/table.ts";
import type { RateCheck } from "../dispatch/admission.ts";
import type { Call } from "../dispatch/call.ts";
import type { RequestId } from "../jsonrpc/message.ts";
import type { Rejection } from "../protocol/rejections.ts";
import { digest } from "../util/crypto.ts";
import { ExpiringMap } from "../util/expiring-map.ts";
import { inBackground } from "../util/timers.ts";
import { sessionKeyOf } from "./session-key.ts";

export const CANCELLED = "The client cancelled the request";
export const SESSION_ENDED = "The session ended";

/** A call that ends sooner than this never touches the backplane. */
export const WATCH_AFTER_MS = 50;
/** A cancellation for another replica is stored as a mark, which outlasts an outage of up to this long. */
const MARK_TTL_MS = 15 * 60_000;
/** A stored mark is also kept in memory for this long, since a failover may lose the latest writes. */
const COPY_TTL_MS = 60_000;
const RESEND_BATCH = 200;
/** The clock of the replica that took a cancellation may be this far behind. */
const CLOCK_SKEW_MS = 1000;

/** Finds the call that a handshake client cancels, on whichever replica it runs. */
export class Cancellations {
  readonly #channels: Channels;
  /** This holds each session's open calls, with the times at which they began. */
  readonly #open = new Map<string, Map<Call, number>>();
  readonly #watched = new WeakSet<Call>();
  /** A mark records when a cancellation came, for a call on another replica that may not be listening for one yet. */
  readonly #marks: Table<number>;
  readonly #maxMarks: number;
  /** These marks were made here, and no replica is known to have heard of them. They are sent again after an outage. */
  readonly #unheard = new ExpiringMap();

  constructor(channels: Channels, maxMarks: number) {
    this.#channels = channels;
    this.#maxMarks = maxMarks;
    this.#marks = new Table(channels.backplane, ["cancellations"], {
      maxRecords: maxMarks,
      contents: "cancellations (limits.sessions)",
    });
  }

  start(): Promise<void> {
    return this.#channels.listen(this.#channels.backplane.name("resync"), { hear() {}, catchUp: () => this.#resend() });
  }

  track(call: Call): void {
    const key = sessionKeyOf(call);
    const calls = this.#open.get(key) ?? new Map<Call, number>();
    this.#open.set(key, calls.set(call, Date.now()));
    call.onEnd(() => calls.delete(call) && calls.size === 0 && this.#open.delete(key));
  }

  /** Begins to hear cancellations that arrive at other replicas. */
  watch(call: Call): void {
    const { backplane } = this.#channels;
    if (!call.client.session || call.isOver || backplane.isAlone || this.#watched.has(call)) return;
    this.#watched.add(call);
    const timer = inBackground(setTimeout(() => backplane.inBackground(this.#listen(call)), WATCH_AFTER_MS));
    call.onEnd(() => clearTimeout(timer));
  }

  /** A cancellation for another replica is stored, so it counts toward the rate. Returns the refusal if that is used up. */
  cancel(key: string, id: RequestId, count: () => RateCheck): Rejection | undefined {
    const { backplane } = this.#channels;
    const local = this.#callsOf(key).filter((call) => call.id === id);
    for (const call of local) call.cancel(CANCELLED);
    if (local.length > 0 || backplane.isAlone) return undefined;
    const { caller, refusal } = count();
    const cancelledAt = Date.now();
    const passOn = async (): Promise<void> => {
      const name = await nameOf(key, id);
      if (refusal) return void (await this.#channels.send(backplane.name("cancel", name), null));
      this.#unheard.set(name, `${cancelledAt}`, MARK_TTL_MS, caller);
      this.#unheard.trim(this.#maxMarks, Infinity);
      await this.#send(name, cancelledAt, caller, null);
    };
    backplane.inBackground(passOn());
    return refusal;
  }

  cancelAll(key: string): void {
    for (const call of this.#callsOf(key)) call.cancel(SESSION_ENDED);
  }

  /** Where requests share no I/O, one reaches another's call only by the backplane. */
  #callsOf(key: string): Call[] {
    if (!this.#channels.backplane.hosting.sharesIo) return [];
    return [...(this.#open.get(key)?.keys() ?? [])];
  }

  /**
   * Stores a mark, and tells the call's replica. `null` cancels the call outright. "late" has that replica check the
   * mark's time first, since a later call may have the same id by now.
   */
  async #send(name: string, cancelledAt: number, holder: string | undefined, message: null | "late"): Promise<void> {
    const timeLeft = (ttlMs: number): number => cancelledAt + ttlMs - Date.now();
    // A store that is full still carries messages.
    const [mark] = await Promise.allSettled([
      this.#marks.put(name, { data: cancelledAt, ttlMs: timeLeft(MARK_TTL_MS), holder }),
    ]);
    const isHeard = await this.#channels.send(this.#channels.backplane.name("cancel", name), message);
    if (this.#unheard.get(name)?.value !== `${cancelledAt}`) return;
    const isStored = mark.status === "fulfilled";
    if (isHeard && (isStored || message === null)) this.#unheard.set(name, "", 0);
    else if (isStored) this.#unheard.set(name, `${cancelledAt}`, timeLeft(COPY_TTL_MS));
  }

  async #resend(): Promise<void> {
    const marks = this.#unheard.list();
    while (marks.length > 0) {
      const batch = marks.splice(0, RESEND_BATCH);
      await Promise.all(batch.map(({ key, value, holder }) => this.#send(key, Number(value), holder, "late")));
    }
  }

  async #listen(call: Call): Promise<void> {
    const key = sessionKeyOf(call);
    const name = await nameOf(key, call.id);
    const channel = this.#channels.backplane.name("cancel", name);
    const cancel = (): Promise<void> => {
      call.cancel(CANCELLED);
      // The mark must not cancel a later call with the same id.
      return this.#marks.delete(name);
    };
    const catchUp = async (): Promise<void> => {
      const cancelledAt = (await this.#marks.get(name)) ?? -Infinity;
      // An older mark is for an earlier call with the same id.
      if (cancelledAt + CLOCK_SKEW_MS >= (this.#open.get(key)?.get(call) ?? Infinity)) await cancel();
    };
    if (call.isOver) return;
    const listener = { hear: (message: unknown) => (message === null ? cancel() : catchUp()), catchUp };
    call.onEnd(() => this.#channels.unlisten(channel, listener));
    await this.#channels.listen(channel, listener);
    await catchUp();
  }
}

/** The name is a digest, since the caller chooses the id and its length. */
async function nameOf(key: string, id: RequestId): Promise<string> {
  return digest(JSON.stringify([key, id]));
}
