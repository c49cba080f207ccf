import { type LongText, PIECE_SIZE } from "../../util/long-text.ts";
import type { Membership } from "../../util/pending-set.ts";
import { SendQueue } from "../../util/send-queue.ts";
import type { Backpressure } from "./backpressure.ts";
import type { Exchange, ReplyHeaders, Sink, SinkListener } from "./exchange.ts";
import type { Swept } from "./sweeper.ts";

/** Feeds a sink as fast as its client reads. What waits is charged to the caller, and dropped if the client stops. */
export class Outbox implements SinkListener, Swept {
  readonly caller: string | undefined;
  place = 0;
  membership: Membership | undefined;
  /** Whether anything waits for the client. */
  isWaiting = false;
  readonly #all: Backpressure;
  readonly #queue: SendQueue;
  readonly #sink: Sink;
  readonly #onLost: () => void;
  #state: "open" | "ending" | "closed" = "open";
  #movedAt = 0;

  constructor(
    all: Backpressure,
    { exchange, caller }: { exchange: Exchange; caller: string | undefined },
    { status, headers }: { status: number; headers: ReplyHeaders },
    onLost: () => void,
  ) {
    this.caller = caller;
    this.#all = all;
    this.#queue = new SendQueue(all.memory, caller);
    this.#onLost = onLost;
    this.#sink = exchange.stream(status, headers, this);
  }

  get buffered(): number {
    return this.#queue.size;
  }

  /** Whether more waits than `limits.queuedBytes`, or than the caller has room for. */
  get isBackedUp(): boolean {
    const { size } = this.#queue;
    return size > this.#all.limits.queuedBytes || (size > PIECE_SIZE && this.#isOverdrawn);
  }

  write(content: string | LongText): void {
    if (this.#state === "closed" || content.length === 0) return;
    const isShort = typeof content === "string" && content.length <= PIECE_SIZE;
    if (isShort && this.#queue.size === 0 && this.#sink.isReady) this.#sink.write(content);
    // A call's result was checked for room earlier. This stops what had no such check, such as a replay.
    else if (!isShort && this.#isOverdrawn) this.cutOff();
    else {
      this.#queue.push(content);
      this.#flush();
    }
  }

  end(content: string | LongText): void {
    this.write(content);
    if (this.#state !== "open") return;
    this.#state = "ending";
    this.#flush();
  }

  ready(): void {
    if (!this.isWaiting) return;
    this.#movedAt = performance.now();
    this.#flush();
  }

  gone(): void {
    if (!this.#close()) return;
    this.#sink.end();
    this.#onLost();
  }

  cutOff(why = "more waited for it than limits.queuedBytes or limits.memoryBytes allows"): void {
    if (!this.#close()) return;
    this.#all.log.warn("slow-reader", `A client was cut off: ${why}`);
    this.#sink.abort();
    this.#onLost();
  }

  sweep(now: number): void {
    const { sendTimeoutMs } = this.#all.limits;
    if (this.isWaiting && now - this.#movedAt >= sendTimeoutMs)
      this.cutOff(`it read nothing for ${sendTimeoutMs} ms (limits.sendTimeoutMs)`);
  }

  get #isOverdrawn(): boolean {
    return !this.#all.memory.hasRoom(this.caller, 0);
  }

  #flush(): void {
    const queue = this.#queue;
    const held = queue.size;
    // A short remainder goes at once, so that a reply ends without waiting wherever it can.
    while (queue.size > 0 && (this.#sink.isReady || (this.#state === "ending" && queue.size <= PIECE_SIZE)))
      this.#sink.write(queue.take());
    this.#setWaiting(queue.size > 0);
    if (this.isWaiting) this.#all.grew(this, held);
    else if (this.#state === "ending" && this.#close()) this.#sink.end();
  }

  #setWaiting(isWaiting: boolean): void {
    if (isWaiting === this.isWaiting) return;
    this.isWaiting = isWaiting;
    this.#movedAt = performance.now();
    if (isWaiting) this.#all.add(this);
    else this.#all.delete(this);
  }

  #close(): boolean {
    if (this.#state === "closed") return false;
    this.#state = "closed";
    this.#queue.clear();
    this.#setWaiting(false);
    return true;
  }
}
