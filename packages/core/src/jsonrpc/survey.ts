import type { JsonObject } from "../util/json.ts";
import { isRequestId } from "./classify.ts";
import type { RequestId } from "./message.ts";

/** A message up to this length is not worth counting: it costs about as much as the call that it starts. */
export const SMALL_MESSAGE = 1024;

// Bytes in V8, the costlier engine: an object or array, a slot with a number or a string's head, and a named member.
const CONTAINER_COST = 72;
const ITEM_COST = 24;
const MEMBER_COST = 48;
/** That of a bracket in wide text. */
export const MAX_CHARACTER_COST = CONTAINER_COST + 4;

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** What can be told of a message without parsing it. */
export interface Survey {
  /** An estimate of the bytes that its text and its parsed form hold together. */
  readonly cost: number;
  /** The text of its id if it is a request, so that a refusal can be addressed. */
  readonly idText: string;
}

export function textCost(source: string, isAscii: boolean): number {
  // One wide character doubles the size of the string that has it.
  return source.length * (isAscii ? 2 : 4);
}

/** Whether JSON text is too short to nest deeper than `depth`. An array takes two characters, and an object around it five. */
export function isShallow(source: string, depth: number): boolean {
  let arrays = 0;
  for (let at = source.indexOf("["); at >= 0; at = source.indexOf("[", at + 1)) arrays++;
  return arrays + (source.length - 2 * arrays) / 5 + 1 <= depth;
}

/** What the nodes of a parsed value cost, or Infinity if it nests deeper than `depth`. */
export function nodeCost(value: unknown, depth: number): number {
  return typeof value === "object" && value !== null ? containerCost(value, depth) : 0;
}

/** Apart from `nodeCost`, so that engines can inline that, and a scalar costs no call. */
function containerCost(value: object, depth: number): number {
  if (depth === 0) return Infinity;
  let cost = 0;
  if (Array.isArray(value))
    for (let index = 0; index < value.length; index++) cost += ITEM_COST + nodeCost(value[index], depth - 1);
  else for (const key in value) cost += ITEM_COST + MEMBER_COST + nodeCost((value as JsonObject)[key], depth - 1);
  return CONTAINER_COST + Math.max(0, cost - ITEM_COST);
}

/** Counts the nodes of JSON text, in one pass and no memory. Parsed, `{}` is thirty times its length. */
export function survey(source: string, isAscii: boolean): Survey {
  let cost = textCost(source, isAscii);
  let depth = 0;
  let stringAt = 0;
  let idStart = 0;
  let idEnd = 0;
  let hasMethod = false;
  for (let index = 0; index < source.length; index++) {
    const code = source.charCodeAt(index);
    if (code === QUOTE) {
      stringAt = index;
      index = endOfString(source, index);
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      cost += CONTAINER_COST;
      depth++;
    } else if (code === COMMA || code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      if (idEnd < idStart) idEnd = index;
      if (code === COMMA) cost += ITEM_COST;
      else depth--;
    } else if (code === COLON) {
      cost += MEMBER_COST;
      if (depth !== 1) continue;
      if (source.startsWith('"id"', stringAt)) idStart = index + 1;
      hasMethod ||= source.startsWith('"method"', stringAt);
    }
  }
  return { cost, idText: hasMethod && idEnd - idStart <= SMALL_MESSAGE ? source.slice(idStart, idEnd) : "" };
}

export function idOf({ idText }: Survey): RequestId | null {
  try {
    const id: unknown = JSON.parse(idText);
    return isRequestId(id) ? id : null;
  } catch {
    return null;
  }
}

function endOfString(source: string, start: number): number {
  for (let end = source.indexOf('"', start + 1); end >= 0; end = source.indexOf('"', end + 1)) {
    let before = end - 1;
    while (source.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return source.length;
}
