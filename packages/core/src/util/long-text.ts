import { utf8Length } from "./bytes.ts";

/** No more than this of a long text is handed to a runtime at once, since what a runtime holds can be neither counted nor taken back. */
export const PIECE_SIZE = 64 * 1024;

/** A reply of up to this many bytes is handed over whole. Two pieces would go at once too, since a last one does not wait. */
export const WHOLE_REPLY = 2 * PIECE_SIZE;

const MAX_BYTES_PER_UNIT = 3;
const encoder = new TextEncoder();

/** A piece is a short text, or a part of a long one in UTF-8. */
export type Piece = string | Uint8Array;

/** Text that is sent again and again, and so is encoded only once. Its bytes are shared, and never written to. */
export interface KeptText {
  readonly text: string;
  bytes(): Uint8Array;
}

export type TextPart = string | KeptText;

export function textOf(part: TextPart): string {
  return typeof part === "string" ? part : part.text;
}

/**
 * Says whether a reply is handed over whole. One of at most `PIECE_SIZE` characters is not measured, since that would add a
 * tenth to a call that returns 200 rows. It may have three bytes for each.
 */
export function goesWhole(text: string): boolean {
  return text.length <= PIECE_SIZE || (text.length <= WHOLE_REPLY && utf8Length(text) <= WHOLE_REPLY);
}

/** A long text is kept as bytes outside the heap, since an engine lets its heap grow to several times what is alive in it. */
export interface LongText {
  /** Each piece has a buffer of its own, or a stalled connection would keep the whole alive. Only a `KeptText` is shared. */
  readonly pieces: readonly Uint8Array[];
  /** The length is in bytes. */
  readonly length: number;
}

export function longText(parts: readonly TextPart[]): LongText {
  const pieces: Uint8Array[] = [];
  let stretch: string[] = [];
  for (const part of parts) {
    if (typeof part === "string") stretch.push(part);
    else {
      encode(stretch, pieces);
      stretch = [];
      const bytes = part.bytes();
      for (let at = 0; at < bytes.length; at += PIECE_SIZE) pieces.push(bytes.subarray(at, at + PIECE_SIZE));
    }
  }
  encode(stretch, pieces);
  return { pieces, length: pieces.reduce((sum, piece) => sum + piece.length, 0) };
}

function encode(texts: readonly string[], pieces: Uint8Array[]): void {
  let unitsLeft = texts.reduce((sum, text) => sum + text.length, 0);
  const newBuffer = (): Uint8Array => new Uint8Array(Math.min(PIECE_SIZE, unitsLeft * MAX_BYTES_PER_UNIT));
  let buffer = newBuffer();
  let filled = 0;
  for (const text of texts) {
    for (let start = 0; start < text.length; ) {
      // The slice has one code unit more than can fit, so that the encoder sees a whole surrogate pair and cuts before it.
      const next = text.slice(start, start + buffer.length - filled + 1);
      const { read, written } = encoder.encodeInto(next, buffer.subarray(filled));
      start += read;
      unitsLeft -= read;
      filled += written;
      if (start === text.length) break;
      pieces.push(buffer.subarray(0, filled));
      buffer = newBuffer();
      filled = 0;
    }
  }
  if (filled > 0) pieces.push(buffer.subarray(0, filled));
}
