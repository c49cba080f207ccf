import type { Call } from "../dispatch/call.ts";
import type { Question } from "../items/questions.ts";
import { declares, type QuestionKind, REQUIRED_CAPABILITIES } from "../protocol/capabilities.ts";
import { Rejected } from "../protocol/errors.ts";
import { missingCapabilityRejection } from "../protocol/rejections.ts";
import type { InputRequest } from "../protocol/types.ts";
import { quote } from "../util/json.ts";

export function canAsk({ revision, client, peer, hosting }: Call, kind: QuestionKind): boolean {
  return declares(client.capabilities, revision, kind) && (revision.modern || (peer.canStream && hosting.keepsState));
}

/** Gives the request that asks this client the question. It throws if the client cannot be asked. */
export function requestFor(call: Call, { key, needs, request }: Question<unknown>): InputRequest {
  const missing = needs.find((kind) => !canAsk(call, kind));
  if (request && missing === undefined) return request;
  if (missing && declares(call.client.capabilities, call.revision, missing))
    call.hosting.requireState(`Asking a ${call.revision.version} client`);
  const required = REQUIRED_CAPABILITIES[missing ?? "form"];
  const need = missing
    ? `${Object.keys(required)} (${missing}), to be asked ${quote(key)}${hintFor(call)}`
    : `elicitation with multiple choice, which needs 2025-11-25, to be asked ${quote(key)}`;
  throw new Rejected(missingCapabilityRejection(need, required));
}

function hintFor({ revision, client, peer }: Call): string {
  if (revision.modern) return "";
  if (client.session === undefined) return ". A request without an Mcp-Session-Id cannot be asked";
  return peer.canStream ? "" : ". A request that does not accept text/event-stream cannot be asked";
}
