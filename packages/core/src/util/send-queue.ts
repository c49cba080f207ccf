import { encodeUtf8 } from "./bytes.ts";
import type { Shares } from "./shares.ts";

/** The most that is handed to a runtime at once. What a runtime holds can be neither counted nor taken back. */
export const PIECE_SIZE = 64 * 1024;

/** Short text, or a part of a long one in UTF-8. */
export type Piece = string | Uint8Array;

/** Long text is kept as bytes, off the heap, which an engine lets grow to several times what is alive in it. */
export class LongText {
  /** Each piece is a copy. A view that a stalled connection held would keep the whole buffer alive. */
  readonly pieces: Uint8Array[] = [];
  /** In bytes. */
  length = 0;

  constructor(parts: readonly string[]) {
    let gathered = "";
    for (const part of parts) {
      let start = 0;
      while (gathered.length + part.length - start > PIECE_SIZE) {
        let end = start + PIECE_SIZE - gathered.length;
        if (end > start && (part.codePointAt(end - 1) ?? 0) > 0xffff) end--;
        this.#add(gathered + part.slice(start, end));
        gathered = "";
        start = end;
      }
      gathered += part.slice(start);
    }
    this.#add(gathered);
  }

  #add(text: string): void {
    const bytes = encodeUtf8(text);
    this.length += bytes.length;
    if (bytes.length <= PIECE_SIZE) this.pieces.push(bytes);
    else for (let at = 0; at < bytes.length; at += PIECE_SIZE) this.pieces.push(bytes.slice(at, at + PIECE_SIZE));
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
