import { type RequestId, resultHead } from "../jsonrpc/message.ts";
import { sendable, sendableString } from "../jsonrpc/well-formed.ts";
import { downgradeItem, without } from "../protocol/downgrade.ts";
import { Meta } from "../protocol/envelope.ts";
import { type MethodResult, Serialized, TextResult } from "../protocol/method-result.ts";
import type { Revision } from "../protocol/revisions.ts";
import type { Implementation, Result } from "../protocol/types.ts";
import { isObject, pick } from "../util/json.ts";
import type { TextPart } from "../util/long-text.ts";

/** Writes results, with what every modern one carries. */
export class ResultEncoder {
  readonly #info: Implementation;
  readonly #signature: object;
  /** What follows a modern result's own members, to the end of the response: one with a type, one without, and a text. */
  readonly #signedEnd: string;
  readonly #completeEnd: string;
  readonly #textEnd: string;

  constructor(info: Implementation) {
    const { name, version } = info;
    this.#info = { name, version, ...pick(info, ["title", "description", "websiteUrl", "icons"]) };
    this.#signature = { [Meta.serverInfo]: { name, version } };
    this.#signedEnd = `,"_meta":${sendable(JSON.stringify(this.#signature))}}}`;
    this.#completeEnd = `,"resultType":"complete"${this.#signedEnd}`;
    // Joined, so that it is one flat string and not a chain that each reply walks again.
    this.#textEnd = ["}]", this.#completeEnd].join("");
  }

  serverInfo(revision: Revision): Implementation {
    return downgradeItem(
      revision.serverDescription ? this.#info : without(this.#info, "description", "websiteUrl"),
      revision,
    );
  }

  /** The JSON-RPC response that carries a result. */
  encode(id: RequestId, result: MethodResult, revision: Revision): string {
    const head = resultHead(id);
    if (result instanceof TextResult)
      return head + TextResult.OPENING + sendableString(result.text) + (revision.modern ? this.#textEnd : "}]}}");
    if (result instanceof Serialized) return head + result.members + this.#endFor(revision);
    if (!revision.modern) return `${head}${membersOf(result)}}}`;
    const { resultType, _meta } = result;
    if (_meta === undefined && typeof resultType === "string") return head + membersOf(result) + this.#signedEnd;
    const members = _meta === undefined && resultType === undefined ? membersOf(result) : "";
    if (members !== "") return head + members + this.#completeEnd;
    const meta = { ...this.#signature, ...(isObject(_meta) && _meta) };
    return `${head}${membersOf({ ...result, resultType: resultType ?? "complete", _meta: meta })}}}`;
  }

  /** The same response, in parts. */
  encodeInParts(id: RequestId, result: Serialized, revision: Revision): TextPart[] {
    return [resultHead(id), ...result.parts, this.#endFor(revision)];
  }

  #endFor(revision: Revision): string {
    return revision.modern ? this.#completeEnd : "}}";
  }
}

function membersOf(result: Result): string {
  const json = sendable(JSON.stringify(result));
  if (json[0] !== "{") throw new TypeError("A result must be an object in JSON");
  return json.slice(1, -1);
}
