import { classify } from "../jsonrpc/classify.ts";
import { idToEcho, type Message, type RpcBatch, type RpcInvalid } from "../jsonrpc/message.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { type Client, envelopeVersion, handshakeClient } from "./envelope.ts";
import { invalidMessageRejection, type Rejection, unsupportedProtocolVersionRejection } from "./rejections.ts";
import type { Revision, ServedRevisions } from "./revisions.ts";
import { openSession } from "./session.ts";

export type BatchEntry = Exclude<Message, RpcBatch> | RpcInvalid;

export function opensHandshake(message: Message): boolean {
  return message.kind === "request" && message.method === "initialize" && envelopeVersion(message.params) === undefined;
}

/** Settles the version of an `initialize` request from its body. */
export function negotiate(params: unknown, served: ServedRevisions): Revision | Rejection {
  const requested = isObject(params) ? params.protocolVersion : undefined;
  return (
    served.negotiate(requested) ??
    unsupportedProtocolVersionRejection(typeof requested === "string" ? requested : "", served.versions)
  );
}

/** Makes the client of an `initialize` request, with the session that it gets if that succeeds. */
export function initializingClient(params: unknown, revision: Revision): Client {
  const { capabilities, clientInfo } = isObject(params) ? params : ({} as JsonObject);
  return handshakeClient(revision, openSession(revision, isObject(capabilities) ? capabilities : {}, clientInfo));
}

/** Refuses a response or a batch where the revision has none. */
export function checkKind(message: Message, revision: Revision | undefined, maxEntries: number): Rejection | undefined {
  if (message.kind === "response" && revision?.modern !== false) {
    return invalidMessageRejection("it is a response, and only handshake versions have those", revision);
  }
  if (message.kind !== "batch") return undefined;
  if (!revision?.batches) return invalidMessageRejection("it is a batch, and only 2025-03-26 has those", revision);
  if (message.entries.length <= maxEntries) return undefined;
  return invalidMessageRejection(`it is a batch of more than ${maxEntries} entries (limits.batchEntries)`, revision);
}

export function classifyEntry(value: unknown): BatchEntry {
  const message = classify(value);
  const invalid = (problem: string): RpcInvalid => ({ kind: "invalid", id: idToEcho(message), problem });
  if (message.kind === "batch") return invalid("a batch cannot hold a batch");
  if (message.kind !== "request") return message;
  if (message.method === "initialize") return invalid("initialize cannot be part of a batch");
  return envelopeVersion(message.params) === undefined ? message : invalid("a batch cannot hold a modern request");
}

export function isOwedAnswer(entry: BatchEntry): boolean {
  return entry.kind === "request" || entry.kind === "invalid";
}
