import type { Shares } from "./shares.ts";

/** The most that is handed to a runtime at once. What a runtime holds can be neither counted nor taken back. */
export const PIECE_SIZE = 64 * 1024;

const MAX_BYTES_PER_UNIT = 3;
const encoder = new TextEncoder();

/** Short text, or a part of a long one in UTF-8. */
export type Piece = string | Uint8Array;

/** Long text is kept as bytes, off the heap, which an engine lets grow to several times what is alive in it. */
export class LongText {
  /** Each has a buffer of its own. A view that a stalled connection held would keep the whole text alive. */
  readonly pieces: Uint8Array[] = [];
  /** In bytes. */
  length = 0;

  constructor(parts: readonly string[]) {
    let unitsLeft = parts.reduce((sum, part) => sum + part.length, 0);
    const newBuffer = (): Uint8Array => new Uint8Array(Math.min(PIECE_SIZE, unitsLeft * MAX_BYTES_PER_UNIT));
    let buffer = newBuffer();
    let filled = 0;
    for (const part of parts) {
      for (let start = 0; start < part.length; ) {
        // One unit more than can fit, so that the encoder sees both halves of a pair and cuts before them.
        const text = part.slice(start, start + buffer.length - filled + 1);
        const { read, written } = encoder.encodeInto(text, buffer.subarray(filled));
        start += read;
        unitsLeft -= read;
        filled += written;
        if (start === part.length) break;
        this.#add(buffer.subarray(0, filled));
        buffer = newBuffer();
        filled = 0;
      }
    }
    this.#add(buffer.subarray(0, filled));
  }

  #add(piece: Uint8Array): void {
    this.pieces.push(piece);
    this.length += piece.length;
  }
}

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
    const item = typeof content === "string" && content.length > PIECE_SIZE ? new LongText([content]) : content;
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
