import { decodeUtf8, encodeUtf8, fromBase64Url, randomId, toBase64Url, utf8Length } from "../util/bytes.ts";
import { isObject, type JsonObject, pick } from "../util/json.ts";
import { declares, isImplementation, type QuestionKind } from "./capabilities.ts";
import { refusal } from "./rejections.ts";
import type { Revision, ServedRevisions } from "./revisions.ts";
import type { ClientCapabilities, Implementation } from "./types.ts";

// Format 1 is `1.<version>.<capability bits, in hex>.<128 random bits>`. The order of the bits is part of it.
// Format 2 begins with `2.`, and adds `.<Base64url of the JSON [clientInfo, extensions]>`.
const HEAD = String.raw`\.[\d-]{10}\.[0-3][\da-f]\.[\w-]{22}`;
const HEAD_LENGTH = 38;
/** This limit keeps an id within 1,024 characters, which any proxy passes on. */
const MAX_DETAILS_BYTES = 738;
const FORMAT = new RegExp(String.raw`^(1${HEAD}|2${HEAD}\.[\w-]{1,984})$`);
const BITS: readonly QuestionKind[] = ["form", "url", "sampling", "sampling.tools", "sampling.context", "roots"];
const MAX_NAME_LENGTH = 50;
const MAX_EXTENSIONS = 64;

export const UNKNOWN_SESSION = refusal(
  "not-found",
  "Session not found: it is malformed, ended or of an unserved version. Send initialize without Mcp-Session-Id",
);

/** A handshake session. Its id holds all of this, so any replica can read it with nothing stored. */
export class Session {
  readonly id: string;
  readonly revision: Revision;
  #declared: { capabilities: ClientCapabilities; info: Implementation | undefined } | undefined;

  constructor(id: string, revision: Revision) {
    this.id = id;
    this.revision = revision;
  }

  /** The part of the id that tells sessions apart. It always has the same length. */
  get head(): string {
    return this.id.slice(0, HEAD_LENGTH);
  }

  get capabilities(): ClientCapabilities {
    return this.#read().capabilities;
  }

  get info(): Implementation | undefined {
    return this.#read().info;
  }

  /** The id is decoded on demand, since most calls read neither the capabilities nor the info. */
  #read(): { capabilities: ClientCapabilities; info: Implementation | undefined } {
    if (this.#declared) return this.#declared;
    const capabilities = capabilitiesOf(Number.parseInt(this.id.slice(13, 15), 16));
    const [info, extensions] = readDetails(this.id.slice(HEAD_LENGTH + 1));
    if (isObject(extensions) && Object.keys(extensions).length > 0)
      capabilities.extensions = extensions as Record<string, object>;
    this.#declared = { capabilities, info: isImplementation(info) ? info : undefined };
    return this.#declared;
  }
}

export function openSession(revision: Revision, declared: ClientCapabilities, info?: unknown): Session {
  const bits = BITS.reduce((sum, kind, bit) => (declares(declared, revision, kind) ? sum | (1 << bit) : sum), 0);
  const details = toBase64Url(encodeUtf8(JSON.stringify(detailsThatFit(info, declared.extensions))));
  return new Session(`2.${revision.version}.${bits.toString(16).padStart(2, "0")}.${randomId()}.${details}`, revision);
}

/** Gives undefined for an id that is malformed, or of a version that is not served. */
export function readSession(id: string, served: ServedRevisions): Session | undefined {
  const revision = FORMAT.test(id) ? served.find(id.slice(2, 12)) : undefined;
  return revision === undefined || revision.modern ? undefined : new Session(id, revision);
}

/** Fills the id with what matters most first: the name and version, each extension's id, their settings, and the rest of the info. */
function detailsThatFit(info: unknown, declared: unknown): [JsonObject | null, JsonObject] {
  const brief = isImplementation(info)
    ? { name: info.name.slice(0, MAX_NAME_LENGTH), version: info.version.slice(0, MAX_NAME_LENGTH) }
    : null;
  let details: [JsonObject | null, JsonObject] = [brief, {}];
  const keepIfItFits = (next: typeof details): void => {
    if (utf8Length(JSON.stringify(next)) <= MAX_DETAILS_BYTES) details = next;
  };
  const all = Object.entries(isObject(declared) ? declared : {});
  const extensions = all.filter(([, settings]) => isObject(settings)).slice(0, MAX_EXTENSIONS);
  for (const [id] of extensions) keepIfItFits([brief, { ...details[1], [id]: {} }]);
  for (const [id, settings] of extensions) keepIfItFits([brief, { ...details[1], [id]: settings }]);
  for (const field of brief ? ["name", "version", "title", "websiteUrl", "description", "icons"] : [])
    keepIfItFits([{ ...details[0], ...pick(info as JsonObject, [field]) }, details[1]]);
  return details;
}

/** A client can make an id up, so this trusts nothing in it. */
function readDetails(text: string): unknown[] {
  try {
    return text === "" ? [] : [...JSON.parse(decodeUtf8(fromBase64Url(text) as Uint8Array))];
  } catch {
    return [];
  }
}

function capabilitiesOf(bits: number): ClientCapabilities {
  const has = (kind: QuestionKind): boolean => (bits & (1 << BITS.indexOf(kind))) !== 0;
  const capabilities: ClientCapabilities = {};
  if (has("form")) capabilities.elicitation = { form: {} };
  if (has("url")) capabilities.elicitation = { ...capabilities.elicitation, url: {} };
  if (has("sampling")) capabilities.sampling = {};
  if (has("sampling.tools")) capabilities.sampling = { tools: {} };
  if (has("sampling.context")) capabilities.sampling = { ...capabilities.sampling, context: {} };
  if (has("roots")) capabilities.roots = {};
  return capabilities;
}

/** The id of each ping that the server sends starts so. A random id has no dot, so it is never taken for one. */
export const PING_ID_PREFIX = "ping.";
