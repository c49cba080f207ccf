/** Stands for text that cannot be read without loss. */
export const UNREADABLE: unique symbol = Symbol("unreadable");

/** The most values that are parsed for one call. They take many times the memory that was reserved for their text. */
const MAX_PARTS = 100_000;
/** The most characters that are parsed for one call. JSON text inside JSON text is counted again at each level. */
const MAX_CHARACTERS = 32 * 1024 * 1024;
const MAX_NUMBER_LENGTH = 400;

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Undefined unless the text is a decimal number that a double holds to its last digit. */
function exactNumber(text: string): number | undefined {
  if (text.length > MAX_NUMBER_LENGTH || !NUMBER.test(text)) return undefined;
  const number = Number(text);
  return Number.isFinite(number) && digitsOf(String(number)) === digitsOf(text) ? number : undefined;
}

/** The null, boolean or number that text spells, or `UNREADABLE`. */
export function scalarOf(text: string): unknown {
  if (text === "null") return null;
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return exactNumber(text) ?? UNREADABLE;
}

function digitsOf(text: string): string {
  return text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
}

/** Reads the JSON text in one call's arguments, within one budget. */
export class JsonTextReader {
  /** Set once a text has been left unread for its size or depth. */
  refusal: string | undefined;
  #parts = 0;
  #characters = 0;

  /** Gives the parsed value, or `UNREADABLE` if the text is not JSON, would round a number, or has a key twice. */
  read(text: string, maxDepth: number): unknown {
    const keys = this.#scan(text, maxDepth);
    if (keys === undefined) return UNREADABLE;
    try {
      const value: unknown = JSON.parse(text);
      return countKeys(value) === keys ? value : UNREADABLE;
    } catch {
      return UNREADABLE;
    }
  }

  /** Gives the number of keys, or undefined for text that must not be parsed. */
  #scan(text: string, maxDepth: number): number | undefined {
    this.#characters += text.length;
    const token = /["[\]{},:]|[-\d][\d.e+-]*/gi;
    let keys = 0;
    let depth = 0;
    while (this.#parts <= MAX_PARTS && this.#characters <= MAX_CHARACTERS && depth <= maxDepth) {
      const [found] = token.exec(text) ?? [];
      if (found === undefined) return keys;
      if (found === '"') token.lastIndex = endOfString(text, token.lastIndex);
      else if (found === ":") keys++;
      else if (found === "]" || found === "}") depth--;
      else if (found === "," || found === "[" || found === "{") {
        this.#parts++;
        if (found !== ",") depth++;
      } else if (exactNumber(found) === undefined) return undefined;
    }
    this.refusal =
      depth > maxDepth
        ? "JSON text in the arguments is nested too deeply (limits.jsonDepth)"
        : "The arguments hold too much JSON as text. Send arrays and objects as they are, not in strings";
    return undefined;
  }
}

function endOfString(text: string, start: number): number {
  let index = start;
  while (index < text.length && text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
  return index + 1;
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const members = Object.values(value);
  return members.reduce(
    (count: number, member) => count + countKeys(member),
    Array.isArray(value) ? 0 : members.length,
  );
}
