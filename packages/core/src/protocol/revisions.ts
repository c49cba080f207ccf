/** Every revision that Tripod can serve, newest first. */
export const PROTOCOL_VERSIONS = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"] as const;

export type ProtocolVersion = (typeof PROTOCOL_VERSIONS)[number];

/** A handshake request is taken to speak this when neither a header nor a session names a version. */
export const ASSUMED_VERSION: ProtocolVersion = "2025-03-26";

/** Each row names the revision that brought a feature and, where one did, the revision that took it away. */
const FEATURES = {
  /** There is no handshake: the version and the capabilities travel in each request's envelope. */
  modern: ["2026-07-28"],
  batches: ["2025-03-26", "2025-06-18"],
  /** Streams open with an event id and empty data, and the server may close them early. */
  primedStreams: ["2025-11-25", "2026-07-28"],
  resourceNotFoundCode: ["2024-11-05", "2026-07-28"],
  completionsCapability: ["2025-03-26"],
  progressMessages: ["2025-03-26"],
  toolAnnotations: ["2025-03-26"],
  audio: ["2025-03-26"],
  resourceLinks: ["2025-06-18"],
  titles: ["2025-06-18"],
  itemMeta: ["2025-06-18"],
  lastModified: ["2025-06-18"],
  objectOutput: ["2025-06-18"],
  anyOutput: ["2026-07-28"],
  icons: ["2025-11-25"],
  serverDescription: ["2025-11-25"],
  forms: ["2025-06-18"],
  /** Forms can have a default on every field, titled choices and multiple choice. */
  richForms: ["2025-11-25"],
  urlElicitation: ["2025-11-25"],
  elicitationIds: ["2025-11-25", "2026-07-28"],
  /** Sampling has tool use, several blocks in a message, and `context` as a capability. */
  richSampling: ["2025-11-25"],
} satisfies Record<string, [since: ProtocolVersion, until?: ProtocolVersion]>;

export type Feature = keyof typeof FEATURES;

export type Revision = { readonly version: ProtocolVersion } & Readonly<Record<Feature, boolean>>;

/** A modern revision has an envelope in each request, and a handshake revision opens with `initialize`. */
export type Era = "modern" | "handshake";

export function eraOf(revision: Revision): Era {
  return revision.modern ? "modern" : "handshake";
}

export function revisionOf(version: ProtocolVersion): Revision {
  const features = Object.entries(FEATURES).map(([feature, [since, until]]) => [
    feature,
    version >= since && (until === undefined || version < until),
  ]);
  return { version, ...Object.fromEntries(features) };
}

/** The revisions that one server speaks. */
export class ServedRevisions {
  /** The newest comes first. */
  readonly versions: readonly ProtocolVersion[];
  readonly newestHandshake: Revision | undefined;
  readonly #revisions: readonly Revision[];

  constructor(versions: readonly ProtocolVersion[] = PROTOCOL_VERSIONS) {
    this.versions = PROTOCOL_VERSIONS.filter((version) => versions.includes(version));
    this.#revisions = this.versions.map(revisionOf);
    this.newestHandshake = this.#revisions.find((revision) => !revision.modern);
  }

  find(version: unknown): Revision | undefined {
    for (const revision of this.#revisions) if (revision.version === version) return revision;
    return undefined;
  }

  /** Chooses the revision for `initialize`: the one that the client asks for, or else the newest handshake revision. */
  negotiate(requested: unknown): Revision | undefined {
    const revision = this.find(requested);
    return revision?.modern === false ? revision : this.newestHandshake;
  }
}
