import type { RequestContext } from "@tripod-mcp/core";
import { checkUsage } from "@tripod-mcp/core/toolkit";
import * as z from "zod";
import { type Batch, type Entry, emptyAt, type ReadRequest } from "./event.ts";
import type { EventType } from "./event-type.ts";
import { sourcePageShape } from "./options.ts";

/** The limit is the same for every read, so that a page that is read again holds the same events. */
const LIMIT = 100;

/** A source has cursors for pages alone. Within a page, a position also names the last event that was delivered. */
const positionShape = z.tuple([z.string(), z.string().optional()]);
const cursorOf = (...position: string[]): string => JSON.stringify(position);

function positionOf(cursor: string | null): z.output<typeof positionShape> | [] {
  try {
    return positionShape.parse(JSON.parse(cursor ?? ""));
  } catch {
    return [];
  }
}

/** Reads an author's `source`. An event that does not fit the payload is reported, and leaves a gap. */
export async function readSource(
  type: EventType,
  args: unknown,
  ctx: RequestContext,
  { cursor, since }: ReadRequest,
  report: (error: unknown) => void,
): Promise<Batch> {
  const [start = null, lastId] = positionOf(cursor);
  const floor = start === null || since === undefined ? undefined : new Date(since);
  const returned = await type.definition.source?.(
    { args: args as never, cursor: start, limit: LIMIT, since: floor },
    ctx,
  );
  const page = checkUsage(sourcePageShape, returned, `${type.label}, the result of source`);
  const end = cursorOf(page.cursor);
  if (start === null) return emptyAt(end, cursor !== null);

  const unread = page.events.slice(page.events.findIndex(({ id }) => id === lastId) + 1);
  const entries: Entry[] = [];
  let from = cursor as string;
  // A client whose cursor lies within a page was told already of any gap before that page.
  let truncated = page.truncated && unread.length === page.events.length;
  for (const [index, { id, timestamp = new Date().toISOString(), data }] of unread.entries()) {
    const after = index + 1 === unread.length ? end : cursorOf(start, id);
    const isWanted = floor === undefined || new Date(timestamp) >= floor;
    const sized = isWanted ? await type.prepare({ eventId: id, timestamp, data }).catch(report) : undefined;
    if (sized) entries.push({ event: sized.event, cursor: after, position: after });
    else truncated = true;
    if (entries.length === 0) from = after;
  }
  if (truncated && entries.length === 0) from = end;
  // A source that claims more and does not move would be read without pause.
  return { from, entries, cursor: end, truncated, hasMore: page.hasMore && page.cursor !== start };
}
