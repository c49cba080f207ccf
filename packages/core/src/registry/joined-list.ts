import { encodeUtf8 } from "../util/bytes.ts";
import { PIECE_SIZE, type TextPart } from "../util/long-text.ts";

/** A shorter run is quicker to encode again than to send as pieces of its own. */
const KEPT_RUN = PIECE_SIZE / 2;

/** The JSON of a list's items, each with a comma before it. It is joined once, and each caller's list is cut from it. */
export class JoinedList {
  readonly #json: string;
  /** These are the offsets at which the items start in `json`, and at which one more would. */
  readonly #starts: readonly number[];
  #encoded: { readonly bytes: Uint8Array; readonly starts: readonly number[] } | undefined;

  constructor(items: readonly string[]) {
    this.#json = `,${items.join()}`;
    this.#starts = startsOf(items.map((item) => item.length));
  }

  /** Gives the items from `first` up to `end`, with a comma before them if that is wanted. */
  run(first: number, end: number, hasComma: boolean): TextPart {
    const from = (starts: readonly number[]): number => (starts[first] as number) - Number(hasComma);
    const to = (starts: readonly number[]): number => (starts[end] as number) - 1;
    const text = this.#json.slice(from(this.#starts), to(this.#starts));
    if (text.length < KEPT_RUN) return text;
    const bytes = (): Uint8Array => {
      const encoded = this.#encode();
      return encoded.bytes.subarray(from(encoded.starts), to(encoded.starts));
    };
    return { text, bytes };
  }

  #encode(): { readonly bytes: Uint8Array; readonly starts: readonly number[] } {
    if (this.#encoded) return this.#encoded;
    const items = this.#starts.slice(1).map((next, index) => this.#json.slice(this.#starts[index], next - 1));
    this.#encoded = { bytes: encodeUtf8(this.#json), starts: startsOf(items.map((item) => encodeUtf8(item).length)) };
    return this.#encoded;
  }
}

function startsOf(lengths: readonly number[]): number[] {
  const starts = [1];
  for (const length of lengths) starts.push((starts.at(-1) as number) + length + 1);
  return starts;
}
