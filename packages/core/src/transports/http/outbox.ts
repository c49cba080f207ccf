import type { Limits } from "../../dispatch/limits.ts";
import type { MemoryBudget } from "../../dispatch/memory-budget.ts";
import type { Log } from "../../util/log.ts";
import { type LongText, PIECE_SIZE, type Piece } from "../../util/long-text.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { type Overflow, SendQueue } from "../../util/send-queue.ts";
import { afterThisTurn, delay } from "../../util/timers.ts";
import type { Backpressure, UnreadResponse } from "./backpressure.ts";
import type { Exchange, ReplyHeaders, Sink, SinkListener } from "./exchange.ts";
import type { Swept } from "./sweeper.ts";

/** A client that fell behind on progress has this long to catch up. */
const CATCH_UP_MS = 100;
const TOO_FAR_BEHIND = "more waited for it than limits.queuedBytes or limits.memoryBytes allows";

/**
 * What a body holds. "events" is the event stream of one request, and "shared-events" is one on which many requests are
 * answered. "json" is one message. "bytes" is anything else, so its client cannot tell by itself that it was cut short.
 */
export type BodyFormat = "events" | "shared-events" | "json" | "bytes";

export interface OutboxSettings {
  readonly limits: Limits;
  readonly memory: MemoryBudget;
  readonly log: Log;
  readonly backpressure: Backpressure;
}

export interface OutboxOptions {
  readonly exchange: Exchange;
  readonly caller: string | undefined;
  readonly format: BodyFormat;
  readonly status: number;
  /** Gives the headers. It is called as the head goes out, so it includes those that were added while gathering. */
  headers(): ReplyHeaders;
  /** The client has left, or was cut off. */
  onLost(): void;
}

/** The body of a response that goes out in pieces, as fast as its client reads. A client that stops reading is cut off. */
export class Outbox implements SinkListener, Swept {
  readonly #settings: OutboxSettings;
  readonly #options: OutboxOptions;
  readonly #queue: SendQueue;
  /** While it is "gathering" the head has not gone out. While it is "ending" the last pieces wait for the client. */
  #state: "gathering" | "open" | "ending" | "closed" = "gathering";
  #sink: Sink | undefined;
  #cancelOpening = ignore;
  /** This is set for as long as anything waits for the client. */
  #backlog: Backlog | undefined;
  /** The client's chance to catch up after progress was dropped: "starting" in the turn of the drop, then "running". */
  #grace: "starting" | "running" | undefined;

  constructor(settings: OutboxSettings, options: OutboxOptions) {
    this.#settings = settings;
    this.#options = options;
    this.#queue = new SendQueue({
      memory: settings.memory,
      caller: options.caller,
      limit: settings.limits.queuedBytes,
    });
  }

  get format(): BodyFormat {
    return this.#options.format;
  }

  get buffered(): number {
    return this.#backlog ? this.#queue.size : 0;
  }

  /** Holds the head back until the end of this turn. A body that has ended by then goes out as one short reply. */
  gather(): void {
    this.#cancelOpening = afterThisTurn(() => this.open());
  }

  /** Sends the head, and what was gathered. */
  open(): void {
    if (this.#state !== "gathering") return;
    const { exchange, status, headers } = this.#options;
    this.#cancelOpening();
    exchange.holdOpen?.();
    this.#sink = exchange.stream(status, headers(), this);
    this.#state = "open";
    this.#queue.connect(this.#sink);
    this.#flush();
  }

  /** Says whether the message was taken. */
  write(content: Piece | LongText, overflow: Overflow = "queue"): boolean {
    if (this.#state === "closed" || content.length === 0) return true;
    if (this.#canGather(content)) return this.#queue.push(content);
    this.open();
    const isQueued = overflow === "queue" || !this.#queue.isBackedUp;
    if (isQueued && this.#isBeyondHelp(content)) this.#cutOff(TOO_FAR_BEHIND);
    else if (this.#queue.push(content, overflow)) {
      this.#flush();
      return true;
    } else if (overflow === "close" || this.#grace === "running") this.#cutOff(TOO_FAR_BEHIND);
    // A stream that many calls share is not closed for the sake of one call's progress.
    else if (this.#grace === undefined && this.format !== "shared-events") void this.#allowToCatchUp();
    return false;
  }

  /** Resolves once nothing waits for the client, because it has read everything or is gone. */
  flushed(): Promise<void> | undefined {
    const backlog = this.#backlog;
    return backlog && new Promise((resolve) => backlog.onEnd.push(resolve));
  }

  end(content: string | LongText): void {
    if (this.#canGather(content)) {
      const { exchange, status, headers } = this.#options;
      const body = `${this.#queue.take()}${content}`;
      this.#close();
      exchange.reply(status, headers(), body);
      return;
    }
    this.write(content);
    if (this.#state !== "open") return;
    this.#state = "ending";
    this.#flush();
  }

  /** Ends the body in a way that shows the client that it is not whole. */
  abort(): void {
    this.open();
    if (this.#close()) this.#sink?.abort(this.format === "bytes");
  }

  ready(): void {
    if (!this.#backlog) return;
    this.#backlog.movedAt = performance.now();
    this.#flush();
  }

  gone(): void {
    if (!this.#close()) return;
    this.#sink?.end();
    this.#options.onLost();
  }

  sweep(now: number): void {
    const { sendTimeoutMs } = this.#settings.limits;
    if (this.#backlog && now - this.#backlog.movedAt >= sendTimeoutMs)
      this.#cutOff(`it read nothing for ${sendTimeoutMs} ms (limits.sendTimeoutMs)`);
  }

  #canGather(content: Piece | LongText): content is string {
    return (
      this.#state === "gathering" && typeof content === "string" && this.#queue.size + content.length <= PIECE_SIZE
    );
  }

  /** Says whether even a message that must not be lost is too much, so that the connection has to be closed. */
  #isBeyondHelp({ length }: Piece | LongText): boolean {
    // A call's result was checked for room earlier. This stops what had no such check, such as a replay.
    if (length > PIECE_SIZE) return this.#queue.isOverBudget;
    const backlog = this.#backlog;
    if (this.format !== "shared-events" || backlog === undefined) return false;
    // One long result puts a client behind for a while, so the short messages after it have an allowance of their own.
    backlog.shortBytes = this.#queue.size > PIECE_SIZE ? backlog.shortBytes + length : 0;
    return (
      backlog.shortBytes > this.#settings.limits.queuedBytes || (backlog.shortBytes > 0 && this.#queue.isOverBudget)
    );
  }

  /** A handler can fill the queue within one turn, before a client that does read has had a chance to. */
  async #allowToCatchUp(): Promise<void> {
    this.#settings.log.warn(
      "dropped-progress",
      "Progress was dropped: more waited for a client than limits.queuedBytes",
    );
    this.#grace = "starting";
    await delay(0);
    this.#grace = "running";
    await delay(CATCH_UP_MS);
    this.#grace = undefined;
    if (this.#state === "open" && this.#queue.isBackedUp) this.#cutOff(TOO_FAR_BEHIND);
  }

  #flush(): void {
    const sizeBefore = this.#queue.size;
    // A short remainder goes at once, so that a reply ends without waiting wherever it can.
    this.#queue.flush(this.#state === "ending" ? PIECE_SIZE : 0);
    if (this.#queue.size > 0) {
      const { backpressure } = this.#settings;
      this.#backlog ??= {
        unread: backpressure.track(this.#options.caller, this),
        movedAt: performance.now(),
        shortBytes: 0,
        onEnd: [],
      };
      this.#backlog.unread.grewTo(sizeBefore);
    } else {
      this.#endBacklog();
      if (this.#state === "ending" && this.#close()) this.#sink?.end();
    }
  }

  #endBacklog(): void {
    const backlog = this.#backlog;
    if (backlog === undefined) return;
    this.#backlog = undefined;
    backlog.unread.end();
    for (const wake of backlog.onEnd) wake();
  }

  #cutOff(why: string): void {
    this.#settings.log.warn("slow-reader", `A client was cut off: ${why}`);
    this.abort();
    this.#options.onLost();
  }

  /** Says whether it was still open. */
  #close(): boolean {
    if (this.#state === "closed") return false;
    this.#state = "closed";
    this.#cancelOpening();
    this.#queue.close();
    this.#endBacklog();
    return true;
  }
}

/** A stretch of time in which a part of the body waits for the client. */
interface Backlog {
  readonly unread: UnreadResponse;
  /** The time at which the client last read anything. */
  movedAt: number;
  /** The size of the short messages that were queued behind long ones. */
  shortBytes: number;
  readonly onEnd: (() => void)[];
}
