import { type Decoded, decodeUtf8 } from "../util/bytes.ts";
import type { Shares } from "../util/shares.ts";
import { classify } from "./classify.ts";
import { idOf, isShallow, MAX_CHARACTER_COST, nodeCost, SMALL_MESSAGE, scanText, textCost } from "./memory-cost.ts";
import { idToEcho, type Message, type RequestId, type RpcInvalid } from "./message.ts";

/** A longer message that might not fit in memory is scanned before it is parsed. Any other is counted afterwards, which is quicker. */
const SCANNED_LENGTH = 128 * 1024;

export type Parsed =
  | { readonly kind: "not-json"; readonly problem: string }
  | { readonly kind: "no-room"; readonly cost: number; readonly id: RequestId | null }
  | {
      readonly kind: "parsed";
      readonly source: string;
      readonly message: Message | RpcInvalid;
      /** This is the memory that the message takes, in bytes. A small message is not counted. */
      readonly cost: number | undefined;
    };

export type ParsedMessage = Extract<Parsed, { kind: "parsed" }>;

/** Turns a body or a line into a message, unless it is not JSON or the caller has too little memory left for it. */
export function parseMessage(
  body: Uint8Array | Decoded,
  maxDepth: number,
  memory: Shares,
  caller: string | undefined,
): Parsed {
  let source: string | undefined;
  let value: unknown;
  let cost: number | undefined;
  try {
    source = ArrayBuffer.isView(body) ? decodeUtf8(body) : body.text;
    if (source.length > SCANNED_LENGTH && !memory.hasRoom(caller, source.length * MAX_CHARACTER_COST)) {
      const scanned = scanText(source, source.length === body.length);
      cost = scanned.cost;
      if (!memory.hasRoom(caller, cost)) return { kind: "no-room", cost, id: idOf(scanned) };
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
    cost = nodes + textCost(source, source.length === body.length);
    if (!memory.hasRoom(caller, cost))
      return { kind: "no-room", cost, id: message.kind === "request" ? message.id : null };
  }
  if (nodes < Infinity) return { kind: "parsed", source, message, cost };
  const problem = `it is nested more than ${maxDepth} levels deep (limits.jsonDepth)`;
  return { kind: "parsed", source, message: { kind: "invalid", id: idToEcho(message), problem }, cost };
}
