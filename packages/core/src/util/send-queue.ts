import { type LongText, longText, PIECE_SIZE, type Piece } from "./long-text.ts";
import type { Reservation, Shares } from "./shares.ts";

/** What waits for a client, charged to its caller until it is taken. */
export class SendQueue {
  readonly #reservation: Reservation;
  readonly #items: Piece[] = [];

  constructor(memory: Shares, caller: string | undefined) {
    this.#reservation = memory.reserve(caller);
  }

  get size(): number {
    return this.#reservation.size;
  }

  push(content: string | LongText): void {
    const item = typeof content === "string" && content.length > PIECE_SIZE ? longText([content]) : content;
    const last = this.#items.at(-1);
    if (typeof item !== "string") for (const piece of item.pieces) this.#items.push(piece);
    else if (typeof last === "string" && last.length + item.length <= PIECE_SIZE)
      this.#items[this.#items.length - 1] = last + item;
    else this.#items.push(item);
    this.#reservation.grow(item.length);
  }

  /** The queue must not be empty. */
  take(): Piece {
    const piece = this.#items.shift() as Piece;
    this.#reservation.shrink(piece.length);
    return piece;
  }

  clear(): void {
    this.#reservation.release();
    this.#items.length = 0;
  }
}
