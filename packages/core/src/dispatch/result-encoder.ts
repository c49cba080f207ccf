import { type RequestId, resultHead } from "../jsonrpc/message.ts";
import { sendable, sendableString } from "../jsonrpc/well-formed.ts";
import { downgradeItem, without } from "../protocol/downgrade.ts";
import { Meta } from "../protocol/envelope.ts";
import { isTextBlock, type MethodResult, Serialized } from "../protocol/method-result.ts";
import type { Revision } from "../protocol/revisions.ts";
import type { Implementation, Result } from "../protocol/types.ts";
import { isObject, pick } from "../util/json.ts";
import type { TextPart } from "../util/long-text.ts";

/** Turns results into JSON-RPC responses. It adds the `resultType` and the server's name that a modern result carries. */
export class ResultEncoder {
  readonly #info: Implementation;
  readonly #signature: object;
  /** These strings end a modern response, after the result's own members. The second also adds `resultType`. */
  readonly #signedEnd: string;
  readonly #completeEnd: string;

  constructor(info: Implementation) {
    const { name, version } = info;
    this.#info = { name, version, ...pick(info, ["title", "description", "websiteUrl", "icons"]) };
    this.#signature = { [Meta.serverInfo]: { name, version } };
    this.#signedEnd = `,"_meta":${sendable(JSON.stringify(this.#signature))}}}`;
    // Joining makes one flat string, where a template would make a chain of pieces that each reply walks again.
    this.#completeEnd = [',"resultType":"complete"', this.#signedEnd].join("");
  }

  serverInfo(revision: Revision): Implementation {
    return downgradeItem(
      revision.serverDescription ? this.#info : without(this.#info, "description", "websiteUrl"),
      revision,
    );
  }

  encode(id: RequestId, result: MethodResult, revision: Revision): string {
    const head = resultHead(id);
    if (result instanceof Serialized) return head + result.members + this.#endFor(revision);
    if (!revision.modern) return `${head}${membersOf(result)}}}`;
    const { resultType, _meta } = result;
    if (_meta === undefined && typeof resultType === "string") return head + membersOf(result) + this.#signedEnd;
    const members = _meta === undefined && resultType === undefined ? membersOf(result) : "";
    if (members !== "") return head + members + this.#completeEnd;
    const meta = { ...this.#signature, ...(isObject(_meta) && _meta) };
    return `${head}${membersOf({ ...result, resultType: resultType ?? "complete", _meta: meta })}}}`;
  }

  /** Gives the response in parts, so that a long one can be sent without being joined. */
  encodeInParts(id: RequestId, result: Serialized, revision: Revision): TextPart[] {
    return [resultHead(id), ...result.parts, this.#endFor(revision)];
  }

  #endFor(revision: Revision): string {
    return revision.modern ? this.#completeEnd : "}}";
  }
}

function membersOf(result: Result): string {
  // Most results are one text. Writing that by hand saves 5% of a small call on Deno, and 3% on Bun.
  const text = soleTextOf(result);
  if (text !== undefined) return `"content":[{"type":"text","text":${sendableString(text)}}]`;
  const json = sendable(JSON.stringify(result));
  if (json[0] !== "{") throw new TypeError("A result must be an object in JSON");
  return json.slice(1, -1);
}

/** Gives the text of a result that has one text block, and no other key anywhere. */
function soleTextOf(result: Result): string | undefined {
  const { content } = result;
  if (!Array.isArray(content) || content.length !== 1 || countKeys(result) !== 1) return undefined;
  const block: unknown = content[0];
  return isTextBlock(block) && countKeys(block) === 2 ? block.text : undefined;
}

function countKeys(object: object): number {
  let count = 0;
  for (const _key in object) count++;
  return count;
}
