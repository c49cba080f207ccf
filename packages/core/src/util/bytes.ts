export type Bytes = Uint8Array<ArrayBuffer>;

/** Valid UTF-8 that a runtime has decoded already. The length is that of its bytes. */
export interface Decoded {
  readonly text: string;
  readonly length: number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true });

export function encodeUtf8(text: string): Bytes {
  return encoder.encode(text);
}

/** Drops a byte-order mark, and throws on anything but UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string {
  // The lenient decoder is quicker. It puts U+FFFD for a bad byte, so only a text that has one needs the strict decoder.
  const text = decoder.decode(bytes);
  return text.includes("\ufffd") ? strictDecoder.decode(bytes) : text;
}

export function concatBytes(chunks: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

type Alphabet = "base64" | "base64url";

/** This is the part of `node:buffer` that is used. */
export interface NodeBuffer {
  byteLength(text: string): number;
  from(text: string, encoding?: Alphabet): Bytes;
  from(buffer: ArrayBufferLike, offset: number, length: number): { toString(alphabet: Alphabet): string };
}

interface Base64Globals {
  readonly Buffer: NodeBuffer;
  readonly Uint8Array: { fromBase64?(text: string, options: object): Bytes };
}

const globals = globalThis as unknown as Base64Globals;

export function utf8Length(text: string): number {
  return globals.Buffer?.byteLength(text) ?? encodeUtf8(text).length;
}

/** Every runtime has either the standard `Uint8Array.prototype.toBase64` or a global `Buffer`. */
function encodeBase64(bytes: Uint8Array & { toBase64?(options: object): string }, alphabet: Alphabet): string {
  if (bytes.toBase64) return bytes.toBase64({ alphabet, omitPadding: alphabet === "base64url" });
  return globals.Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(alphabet);
}

/** Takes only what `encodeBase64` writes, so that no two texts stand for the same bytes. */
function decodeBase64(text: string, alphabet: Alphabet): Bytes | undefined {
  try {
    const bytes = globals.Uint8Array.fromBase64?.(text, { alphabet }) ?? globals.Buffer.from(text, alphabet);
    return encodeBase64(bytes, alphabet) === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function toBase64(bytes: Uint8Array): string {
  return encodeBase64(bytes, "base64");
}

export function fromBase64(text: string): Bytes | undefined {
  return decodeBase64(text, "base64");
}

export function toBase64Url(bytes: Uint8Array): string {
  return encodeBase64(bytes, "base64url");
}

export function fromBase64Url(text: string): Bytes | undefined {
  return decodeBase64(text, "base64url");
}

/** Random bytes are drawn this many at a time, since that costs no more than drawing a few. */
const RANDOM_BATCH = 2048;
let randomBatch = new Uint8Array(0);
let usedRandom = 0;

export function randomBytes(count: number): Bytes {
  if (usedRandom + count > randomBatch.length) {
    randomBatch = crypto.getRandomValues(new Uint8Array(RANDOM_BATCH + count));
    usedRandom = 0;
  }
  usedRandom += count;
  return randomBatch.subarray(usedRandom - count, usedRandom);
}

/** Gives a random id. By default it has 128 bits, as 22 characters. */
export function randomId(byteCount = 16): string {
  return toBase64Url(randomBytes(byteCount));
}
