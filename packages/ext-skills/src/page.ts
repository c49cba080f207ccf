import { ErrorCode, ProtocolError } from "@tripod-mcp/core";

const AFTER = "after:";

/**
 * Gives one page of a list, in the order of its URIs. A cursor names the last URI, so it works on any replica and
 * release.
 */
export function pageOf<T extends { uri: string }>(
  all: readonly T[],
  cursor: string | null | undefined,
  size: number,
): { items: T[]; nextCursor: string | undefined } {
  if (cursor && !cursor.startsWith(`${AFTER}skill://`))
    throw new ProtocolError(ErrorCode.InvalidParams, "Invalid cursor: pass the nextCursor of this same list, or none");
  const last = cursor?.slice(AFTER.length) ?? "";
  const rest = all.filter(({ uri }) => uri > last).sort((a, b) => (a.uri < b.uri ? -1 : 1));
  const items = rest.slice(0, size);
  return { items, nextCursor: rest.length > size ? AFTER + items.at(-1)?.uri : undefined };
}
