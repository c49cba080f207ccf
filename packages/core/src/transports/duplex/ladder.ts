import type { Message, RpcInvalid } from "../../jsonrpc/message.ts";
import { type Client, envelopeVersion, handshakeClient, Meta, readEnvelope } from "../../protocol/envelope.ts";
import { checkKind, initializingClient, negotiate, opensHandshake } from "../../protocol/handshake.ts";
import {
  invalidEnvelopeRejection,
  invalidMessageRejection,
  type Rejection,
  unsupportedProtocolVersionRejection,
} from "../../protocol/rejections.ts";
import type { ServedRevisions } from "../../protocol/revisions.ts";
import type { Session } from "../../protocol/session.ts";

/** Checks a message on a transport that has no headers. It gives undefined for one that is owed no answer. */
export function checkLine(
  message: Message | RpcInvalid,
  session: Session | undefined,
  served: ServedRevisions,
  batchEntries: number,
): Client | Rejection | undefined {
  if (message.kind === "invalid") return invalidMessageRejection(message.problem, session?.revision);
  if (message.kind === "notification" || message.kind === "response") return undefined;
  if (message.kind === "batch")
    return (
      checkKind(message, session?.revision, batchEntries) ?? (session && handshakeClient(session.revision, session))
    );
  const { method, params } = message;
  if (opensHandshake(message)) {
    const revision = negotiate(params, served);
    return "kind" in revision ? revision : initializingClient(params, revision);
  }
  const version = envelopeVersion(params);
  if (version === undefined) {
    // A handshake client may ping before it initializes.
    const revision = session?.revision ?? (method === "ping" ? served.newestHandshake : undefined);
    if (revision) return handshakeClient(revision, session);
    return invalidEnvelopeRejection(
      `it must have ${Meta.protocolVersion}${served.newestHandshake ? ", unless initialize was sent first" : ""}`,
    );
  }
  if (typeof version !== "string") return invalidEnvelopeRejection(`${Meta.protocolVersion} must be a string`);
  const revision = served.find(version);
  if (revision === undefined) return unsupportedProtocolVersionRejection(version, served.versions);
  return revision.modern
    ? readEnvelope(params, revision)
    : invalidEnvelopeRejection(`${version} has no envelope. Send initialize instead`);
}
