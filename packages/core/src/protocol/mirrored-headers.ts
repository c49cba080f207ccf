import { encodeUtf8, fromBase64, toBase64 } from "../util/bytes.ts";
import { isObject, own, quote } from "../util/json.ts";
import { headerMismatchRejection, type Rejection } from "./rejections.ts";

/** Looks a header up by its lower-case name. Repeated lines come joined by ", ". */
export interface HeaderSource {
  header(name: string): string | undefined;
}

/** An adapter accepts this many bytes of headers: the longest URI in `Mcp-Name`, and the usual 16 KiB beside it. */
export const MAX_HEAD_BYTES = 80 * 1024;

/** This matches what RFC 9110 allows as a header's name. */
export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** An argument that `x-mcp-header` mirrors. */
export interface HeaderParam {
  readonly name: string;
  readonly lowerCaseName: string;
  readonly path: readonly string[];
}

const PREFIX = "=?base64?";
const SUFFIX = "?=";
const NOT_HEADER_TEXT = /[^\t\x20-\x7e]/;
const DECIMAL = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
// The decoder must not strip U+FEFF from the start of a value, as it would a byte order mark.
const exactDecoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function isEncoded(text: string): boolean {
  return text.startsWith(PREFIX) && text.endsWith(SUFFIX) && text.length >= PREFIX.length + SUFFIX.length;
}

export function encodeHeaderValue(text: string): string {
  const isPlain = !NOT_HEADER_TEXT.test(text) && text === text.trim() && !isEncoded(text);
  return isPlain ? text : `${PREFIX}${toBase64(encodeUtf8(text))}${SUFFIX}`;
}

function decodeHeaderValue(text: string): string | undefined {
  if (!isEncoded(text)) return NOT_HEADER_TEXT.test(text) ? undefined : text;
  const bytes = fromBase64(text.slice(PREFIX.length, -SUFFIX.length));
  try {
    return bytes && exactDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Says whether text is printable ASCII that cannot be the Base64 form. For a short name, this loop is quicker than a pattern. */
function isPlainWord(text: string): boolean {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code > 0x7e) return false;
  }
  return text[0] !== PREFIX[0];
}

/** Compares a header with the value that it mirrors. Where the body has no such value, no header is due. */
export function checkMirror(name: string, header: string | undefined, value: unknown): Rejection | undefined {
  if (header !== undefined && header === value && isPlainWord(header)) return undefined;
  const isMirrored = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  if (header === undefined)
    return isMirrored
      ? headerMismatchRejection(
          `the ${name} header is missing`,
          `the ${name} header is missing. It must repeat ${quote(String(value))} from the body`,
        )
      : undefined;
  const text = decodeHeaderValue(header);
  if (text === undefined) {
    return headerMismatchRejection(`${name} must be printable ASCII, or padded Base64 of UTF-8 in ${PREFIX}…${SUFFIX}`);
  }
  const isSame =
    typeof value === "number" ? DECIMAL.test(text) && Number(text) === value : text === String(isMirrored && value);
  return isMirrored && isSame
    ? undefined
    : headerMismatchRejection(
        `${name} differs from the body`,
        `${name} is ${quote(text)}, which differs from the body`,
      );
}

export function valueAt(args: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isObject(value) ? own(value, key) : undefined), args);
}

export function checkHeaderParams(
  params: readonly HeaderParam[],
  args: unknown,
  source: HeaderSource,
): Rejection | undefined {
  for (const { name, lowerCaseName, path } of params) {
    const mismatch = checkMirror(name, source.header(lowerCaseName), valueAt(args, path));
    if (mismatch) return mismatch;
  }
  return undefined;
}
