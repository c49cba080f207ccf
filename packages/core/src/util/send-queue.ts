import { type LongText, longText, PIECE_SIZE, type Piece } from "./long-text.ts";
import type { Reservation, Shares } from "./shares.ts";

/**
 * What becomes of a message for a reader that is too far behind. "queue" is for one that must not be lost, such as a
 * result. "drop" is for one that may be, such as progress. "close" is for one whose loss the reader must learn of.
 */
export type Overflow = "queue" | "drop" | "close";

/** Where a queue's pieces go. */
export interface PieceSink {
  readonly isReady: boolean;
  write(piece: Piece): void;
}

export interface SendQueueOptions {
  readonly memory: Shares;
  /** The caller whose share of the memory is charged for what waits. */
  readonly caller: string | undefined;
  /** The size past which the reader is too far behind. */
  readonly limit: number;
}

/** Holds what a slow reader is not ready for, and feeds its sink one piece at a time. Every transport writes through one. */
export class SendQueue {
  readonly #options: SendQueueOptions;
  readonly #reservation: Reservation;
  readonly #pieces: Piece[] = [];
  #sink: PieceSink | undefined;

  constructor(options: SendQueueOptions) {
    this.#options = options;
    this.#reservation = options.memory.reserve(options.caller);
  }

  get size(): number {
    return this.#reservation.size;
  }

  /** Whether the caller holds more than its share of the memory. */
  get isOverBudget(): boolean {
    return !this.#options.memory.hasRoom(this.#options.caller, 0);
  }

  /** Whether the reader is too far behind: more waits than the limit, or than its caller has room for. */
  get isBackedUp(): boolean {
    return this.size > this.#options.limit || (this.size > PIECE_SIZE && this.isOverBudget);
  }

  /** Gives the queue its sink. Until then everything waits. */
  connect(sink: PieceSink): void {
    this.#sink = sink;
  }

  /** Takes a message, unless the reader is too far behind and `overflow` does not insist. Says whether it did. */
  push(content: Piece | LongText, overflow: Overflow = "queue"): boolean {
    if (overflow !== "queue" && this.isBackedUp) return false;
    const item = typeof content === "string" && content.length > PIECE_SIZE ? longText([content]) : content;
    if (typeof item === "object" && "pieces" in item) for (const piece of item.pieces) this.#append(piece);
    else if (this.size === 0 && this.#sink?.isReady) this.#sink.write(item);
    else this.#append(item);
    return true;
  }

  /** Writes what the sink is ready for. A last `remainder` of up to that size is written whether it is ready or not. */
  flush(remainder = 0): void {
    const sink = this.#sink;
    while (sink && this.size > 0 && (sink.isReady || this.size <= remainder)) sink.write(this.take());
  }

  /** Removes the oldest piece. An empty queue gives an empty one. */
  take(): Piece {
    const piece = this.#pieces.shift() ?? "";
    this.#reservation.shrink(piece.length);
    return piece;
  }

  /** Drops what waits. Nothing may be pushed afterwards. */
  close(): void {
    this.#reservation.release();
    this.#pieces.length = 0;
  }

  /** Short texts are joined, so that they share one write. */
  #append(piece: Piece): void {
    const last = this.#pieces.at(-1);
    if (typeof piece === "string" && typeof last === "string" && last.length + piece.length <= PIECE_SIZE)
      this.#pieces[this.#pieces.length - 1] = last + piece;
    else this.#pieces.push(piece);
    this.#reservation.grow(piece.length);
  }
}
