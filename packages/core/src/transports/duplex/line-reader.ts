import { GrowingBuffer } from "../../util/growing-buffer.ts";

const NEWLINE = 0x0a;
const CARRIAGE_RETURN = 0x0d;

export type Line = Uint8Array | "too-large";

/** Splits bytes into lines. A line that is past the limit is reported once, and skipped without being held. */
export class LineReader {
  readonly #maxBytes: number;
  readonly #unread: Uint8Array[] = [];
  readonly #line = new GrowingBuffer();
  #isSkipping = false;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  push(chunk: Uint8Array): void {
    this.#unread.push(chunk);
  }

  /** Ends the input. The last line needs no newline. */
  end(): void {
    this.push(Uint8Array.of(NEWLINE));
  }

  /** Gives the next line, or undefined if more input is needed. */
  next(): Line | undefined {
    for (let chunk = this.#unread.shift(); chunk; chunk = this.#unread.shift()) {
      const end = chunk.indexOf(NEWLINE);
      if (end >= 0 && end + 1 < chunk.length) this.#unread.unshift(chunk.subarray(end + 1));
      const line = this.#take(end < 0 ? chunk : chunk.subarray(0, end), end >= 0);
      if (line) return line;
    }
    return undefined;
  }

  #take(part: Uint8Array, endsLine: boolean): Line | undefined {
    if (this.#isSkipping) {
      this.#isSkipping = !endsLine;
      return undefined;
    }
    const line = this.#line;
    line.push(part, this.#maxBytes + 1);
    const { bytes } = line;
    const isTooLarge = bytes.length - (bytes.at(-1) === CARRIAGE_RETURN ? 1 : 0) > this.#maxBytes;
    if (!endsLine && !isTooLarge) return undefined;
    line.clear();
    this.#isSkipping = !endsLine;
    return isTooLarge ? "too-large" : bytes;
  }
}
