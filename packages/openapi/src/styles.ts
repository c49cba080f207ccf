import { ToolError } from "@tripod-mcp/core";
import { isObject } from "./json.ts";

/** How a parameter or a form's field is written. */
export interface Style {
  readonly name: string;
  readonly style: string;
  readonly explode: boolean;
}

export type Encode = (text: string) => string;
/** A name and a value, both encoded. */
export type Pair = [name: string, value: string];

const DELIMITERS: Record<string, string> = { spaceDelimited: " ", pipeDelimited: "|", tabDelimited: "\t" };

export const verbatim: Encode = (text) => text;

export const percentEncode: Encode = (text) => encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\uFFFD"));

/**
 * This encoding is for `allowReserved`. A character that would end the value, or be read as a space, is still encoded.
 */
export const keepReserved: Encode = (text) =>
  percentEncode(text).replace(/%(3A|2F|3F|40|24|2C)/g, (code) => decodeURIComponent(code));

export function textFor(value: unknown): string {
  // The number was rounded when the call was parsed, so it would name another record.
  if (Number.isInteger(value) && !Number.isSafeInteger(value))
    throw new ToolError(`The number ${value} is too large to be exact. Send its digits as a string`);
  return value === null ? "" : typeof value === "object" ? exactJson(value) : String(value);
}

/** Refuses a 64-bit id that was rounded. A larger number is a quantity, which was never exact. */
export function exactJson(value: unknown): string {
  return JSON.stringify(value, (_key, member) => {
    if (typeof member === "number" && Math.abs(member) > Number.MAX_SAFE_INTEGER && Math.abs(member) <= 2 ** 64)
      throw new ToolError(
        `The number ${member} is too large to be exact. Send its digits as a string, if the argument takes one`,
      );
    return member;
  });
}

function joined({ style, explode }: Style, value: unknown, encode: Encode, exploded = ","): string {
  const delimiter = explode ? exploded : style in DELIMITERS ? encode(DELIMITERS[style] as string) : ",";
  if (Array.isArray(value)) return value.map((item) => encode(textFor(item))).join(delimiter);
  if (!isObject(value)) return encode(textFor(value));
  const members = Object.entries(value).map(([key, member]) => [encode(key), encode(textFor(member))]);
  return members.map((member) => member.join(explode ? "=" : delimiter)).join(delimiter);
}

/** Serializes a value for a path or a header. */
export function inline(style: Style, value: unknown, encode: Encode): string {
  if (style.style === "label") return `.${joined(style, value, encode, ".")}`;
  if (style.style !== "matrix") return joined(style, value, encode);
  return pairs(style, value, encode)
    .map(([name, text]) => (text === "" ? `;${name}` : `;${name}=${text}`))
    .join("");
}

/** Serializes a value for a query, a cookie or a form. */
export function pairs(style: Style, value: unknown, encode: Encode): Pair[] {
  const { name, explode } = style;
  if (style.style === "deepObject") return bracketed(name, value, encode);
  if (explode && Array.isArray(value)) return value.map((item) => [encode(name), encode(textFor(item))]);
  if (explode && isObject(value))
    return Object.entries(value).flatMap(([key, member]) =>
      [member].flat().map((item): Pair => [encode(key), encode(textFor(item))]),
    );
  return [[encode(name), joined(style, value, encode)]];
}

/**
 * OpenAPI defines `deepObject` for one level. Deeper ones, and lists, are written as Stripe and the `qs` library read
 * them.
 */
function bracketed(name: string, value: unknown, encode: Encode): Pair[] {
  if (typeof value !== "object" || value === null) return [[encode(name), encode(textFor(value))]];
  return Object.entries(value).flatMap(([key, member]) => bracketed(`${name}[${key}]`, member, encode));
}

export const joinPairs = (list: readonly Pair[], separator: string): string =>
  list.map((pair) => pair.join("=")).join(separator);
