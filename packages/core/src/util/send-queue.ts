import { type LongText, longText, PIECE_SIZE, type Piece } from "./long-text.ts";
import type { Shares } from "./shares.ts";

/** What waits for a client, charged to its caller until it is taken. */
export class SendQueue {
  size = 0;
  readonly #memory: Shares;
  readonly #caller: string | undefined;
  readonly #items: Piece[] = [];

  constructor(memory: Shares, caller: string | undefined) {
    this.#memory = memory;
    this.#caller = caller;
  }

  push(content: string | LongText): void {
    const item = typeof content === "string" && content.length > PIECE_SIZE ? longText([content]) : content;
    const last = this.#items.at(-1);
    if (typeof item !== "string") for (const piece of item.pieces) this.#items.push(piece);
    else if (typeof last === "string" && last.length + item.length <= PIECE_SIZE)
      this.#items[this.#items.length - 1] = last + item;
    else this.#items.push(item);
    this.size += item.length;
    this.#memory.add(this.#caller, item.length);
  }

  /** The queue must not be empty. */
  take(): Piece {
    const piece = this.#items.shift() as Piece;
    this.size -= piece.length;
    this.#memory.add(this.#caller, -piece.length);
    return piece;
  }

  clear(): void {
    if (this.size === 0) return;
    this.#memory.add(this.#caller, -this.size);
    this.size = this.#items.length = 0;
  }
}
