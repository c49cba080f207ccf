import { decodeUtf8 } from "../util/bytes.ts";
import type { Shares } from "../util/shares.ts";
import { classify } from "./classify.ts";
import { idToEcho, type Message, type RequestId, type RpcInvalid } from "./message.ts";
import { idOf, isShallow, MAX_CHARACTER_COST, nodeCost, SMALL_MESSAGE, survey, textCost } from "./survey.ts";

/** A shorter message can do no harm by being parsed, nor can one that has room at its worst. Counting afterwards is quicker. */
const SURVEYED_LENGTH = 128 * 1024;

export type Parsed =
  | { readonly kind: "not-json"; readonly problem: string }
  | { readonly kind: "no-room"; readonly cost: number; readonly id: RequestId | null }
  | {
      readonly kind: "parsed";
      readonly source: string;
      readonly message: Message | RpcInvalid;
      /** Undefined for a small message. */
      readonly cost: number | undefined;
    };

export type ParsedMessage = Extract<Parsed, { kind: "parsed" }>;

/** Turns a body or a line into a message, unless it is not JSON or the caller has no room for what it would cost. */
export function parseMessage(bytes: Uint8Array, maxDepth: number, memory: Shares, caller: string | undefined): Parsed {
  let source: string | undefined;
  let value: unknown;
  let cost: number | undefined;
  try {
    source = decodeUtf8(bytes);
    if (source.length > SURVEYED_LENGTH && !memory.hasRoom(caller, source.length * MAX_CHARACTER_COST)) {
      const surveyed = survey(source, source.length === bytes.length);
      cost = surveyed.cost;
      if (!memory.hasRoom(caller, cost)) return { kind: "no-room", cost, id: idOf(surveyed) };
    }
    value = JSON.parse(source);
  } catch {
    // The engine's own wording differs between runtimes.
    const problem = source === undefined ? "not valid UTF-8" : source === "" ? "empty" : "not valid JSON in UTF-8";
    return { kind: "not-json", problem };
  }
  const message = classify(value);
  const nodes = source.length <= SMALL_MESSAGE && isShallow(source, maxDepth) ? 0 : nodeCost(value, maxDepth);
  if (cost === undefined && nodes < Infinity && source.length > SMALL_MESSAGE) {
    cost = nodes + textCost(source, source.length === bytes.length);
    if (!memory.hasRoom(caller, cost))
      return { kind: "no-room", cost, id: message.kind === "request" ? message.id : null };
  }
  if (nodes < Infinity) return { kind: "parsed", source, message, cost };
  const problem = `it is nested more than ${maxDepth} levels deep (limits.jsonDepth)`;
  return { kind: "parsed", source, message: { kind: "invalid", id: idToEcho(message), problem }, cost };
}
