import type { MethodContext } from "@tripod-mcp/core";
import type { Catalog } from "./catalog.ts";
import { sinceOf } from "./event.ts";
import type { PollParams } from "./params.ts";
import { type Occurrence, Subscription } from "./subscription.ts";

const DEFAULT_MAX_EVENTS = 100;

/** The method `events/poll`. */
export async function poll(catalog: Catalog, params: PollParams, ctx: MethodContext): Promise<object> {
  const subscription = await Subscription.open(catalog, "poll", params, ctx);
  const batch = await subscription.read({ cursor: params.cursor ?? null, since: sinceOf(params.maxAgeMs) });
  const events: Occurrence[] = [];
  const result = { events, truncated: batch.truncated, nextPollMs: subscription.pollMs };
  let cursor = batch.from;
  for (const entry of batch.entries) {
    const occurrence = await subscription.occurrenceOf(entry);
    if (occurrence && events.length === (params.maxEvents ?? DEFAULT_MAX_EVENTS))
      return { ...result, cursor, hasMore: true };
    if (occurrence) events.push(occurrence);
    cursor = entry.cursor;
  }
  return { ...result, cursor: batch.cursor, hasMore: batch.hasMore };
}
