import { ToolError } from "@tripod-mcp/core";
import { own, quote } from "@tripod-mcp/schema";
import { exactJson } from "./integers.ts";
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
  return value === null ? "" : typeof value === "object" ? exactJson(value) : String(value);
}

/** Gives the path of an empty list or object in a value, which no style can write. */
export function emptyPartOf(path: string, value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const members = Object.entries(value);
  if (members.length === 0 || (Array.isArray(value) && value.every((item) => item === ""))) return path;
  return members.map(([key, member]) => emptyPartOf(`${path}.${key}`, member)).find((found) => found !== undefined);
}

/** Joins the pairs of several values. An exploded object loses its own name, so its keys may be those of another value. */
export function refuseClashes(lists: readonly Pair[][]): Pair[] {
  const owners = new Map<string, Pair[]>();
  const all: Pair[] = [];
  for (const list of lists)
    for (const pair of list) {
      const name = pair[0];
      if ((owners.get(name) ?? list) !== list)
        throw new ToolError(`Two arguments would both be sent as ${quote(name)}. Give only one of them`);
      owners.set(name, list);
      all.push(pair);
    }
  return all;
}

function joined({ name, style, explode }: Style, value: unknown, encode: Encode, exploded = ","): string {
  const special = explode ? undefined : own(DELIMITERS, style);
  const delimiter = explode ? exploded : special ? encode(special) : ",";
  // A header cannot escape a comma, and most servers decode one before they split, which would add a member to an object.
  const separator = special ?? (delimiter === "," && isObject(value) ? "," : undefined);
  const encodeItem = (item: unknown): string => {
    const text = textFor(item);
    if (separator && text.includes(separator))
      throw new ToolError(`The items of ${name} are separated by ${quote(separator)}, so none can hold that character`);
    return encode(text);
  };
  if (Array.isArray(value)) return value.map(encodeItem).join(delimiter);
  if (!isObject(value)) return encode(textFor(value));
  const members = Object.entries(value).map((member) => member.map(encodeItem));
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
  list.map((pair) => `${pair[0]}=${pair[1]}`).join(separator);
