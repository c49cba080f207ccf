import type { ExtensionHost, SavedRequest, Sealed, SharedTable } from "@tripod-mcp/core";
import type { WebhookSettings } from "../options.ts";
import type { Terms } from "../subscription.ts";

/** The part of a record that its owner writes as it delivers. */
export interface Progress {
  /** Every event up to here was acknowledged or given up. */
  readonly cursor: string;
  /** The short ids of messages beyond the cursor that were acknowledged or given up while an earlier one was owed. */
  readonly settled?: readonly string[] | undefined;
  readonly lastDeliveryAt: string | null;
  readonly lastError: string | null;
  readonly failedSince?: string | undefined;
  /** How many messages were given up. */
  readonly abandoned: number;
}

/** A webhook subscription, as the backplane keeps it. */
export interface WebhookRecord {
  /** This random value tells this subscription from an earlier one with the same id, and seeds its messages' ids. */
  readonly nonce: string;
  readonly terms: Terms;
  readonly url: string;
  readonly secret: Sealed<string>;
  /** Tells whether a refresh brings a new secret. */
  readonly secretDigest: string;
  /** The previous secret signs too, for a while after a rotation. */
  readonly retired?: { readonly secret: Sealed<string>; readonly until: number } | undefined;
  readonly request: SavedRequest;
  readonly caller: string | undefined;
  readonly expiresAt: number;
  /** Events from before this time are not replayed. It comes from the client's `maxAgeMs`. */
  readonly since?: number | undefined;
  /** The id of the replica that delivers. */
  readonly owner: string;
  readonly progress: Progress;
  /** How many of the abandoned messages a refresh has told the client of. */
  readonly abandonedTold: number;
}

const BYTES_PER_HOOK = 8192;
const LEAST_BYTES = 1024 * 1024;

export function webhooksTable(host: ExtensionHost, { maxSubscriptions }: WebhookSettings): SharedTable<WebhookRecord> {
  return host.table("hooks", {
    maxRecords: maxSubscriptions,
    maxBytes: Math.max(maxSubscriptions * BYTES_PER_HOOK, LEAST_BYTES),
    whenFull: "refuse",
    contents: "webhook subscriptions (webhooks.maxSubscriptions)",
  });
}

export function writeOf(record: WebhookRecord): { data: WebhookRecord; ttlMs: number; holder: string | undefined } {
  return { data: record, ttlMs: record.expiresAt - Date.now(), holder: record.caller };
}
