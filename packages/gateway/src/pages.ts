import { ErrorCode, type ListKind } from "@tripod-mcp/core";
import type { Loaded } from "./catalog.ts";
import { Failure, failureOf, HttpFailure, UpstreamError } from "./failure.ts";
import { digestOf, type Json, objectsIn } from "./json.ts";
import type { Pool } from "./pool.ts";

/** All the entries of one kind, as the upstream gave them. Resources and their templates are one kind. */
export interface RawList {
  readonly entries: readonly Json[];
  /** This is set if some pages are missing. The entries of the last whole list stand in for theirs. */
  readonly gap?: { readonly failure: Failure; readonly lastWhole: readonly Json[] } | undefined;
}

interface Pages {
  readonly entries: Json[];
  ttlMs: number;
  failure?: Failure;
}

const METHODS: Record<ListKind, Record<string, string>> = {
  tools: { "tools/list": "tools" },
  prompts: { "prompts/list": "prompts" },
  resources: { "resources/list": "resources", "resources/templates/list": "resourceTemplates" },
};
const MAX_PAGES = 10_000;

/** Gives what tells an entry from the others of its kind. */
export function keyOf(kind: ListKind, entry: Json): unknown {
  return kind === "resources" ? (entry.uriTemplate ?? entry.uri) : entry.name;
}

/** Reads every page of a list. If some fail, the rest are kept. */
export async function readList(pool: Pool, kind: ListKind, last?: RawList): Promise<Loaded<RawList>> {
  const isHttp = pool.settings.target instanceof URL;
  const main = await pool.main();
  const declared = main.serverCapabilities[kind];
  // A URL is asked even for a kind that it did not declare, since it may have been redeployed with one.
  if (!declared && !isHttp) return { list: { entries: [] }, ttlMs: Infinity };
  const walks = Object.entries(METHODS[kind]).map(([method, field]) => readPages(pool, method, field, !declared));
  const parts = await Promise.all(walks);
  const entries = parts.flatMap((part) => part.entries);
  const gap = parts.find((part) => part.failure)?.failure;
  if (gap && entries.length === 0) throw gap;
  if (!declared && entries.length > 0 && !main.hasSession && !(await pool.isCurrent(main))) main.retire();
  if (gap) {
    const keys = new Set(entries.map((entry) => keyOf(kind, entry)));
    const lastWhole = last?.gap ? last.gap.lastWhole : (last?.entries ?? []);
    const kept = lastWhole.filter((entry) => !keys.has(keyOf(kind, entry)));
    return { list: { entries: [...entries, ...kept], gap: { failure: gap, lastWhole } }, ttlMs: 0 };
  }
  // Over HTTP a handshake server need not open the stream on which it would announce a change.
  const handshakeTtlMs = declared?.listChanged && !isHttp ? Infinity : 0;
  return { list: { entries }, ttlMs: main.isModern ? Math.min(...parts.map(({ ttlMs }) => ttlMs)) : handshakeTtlMs };
}

async function readPages(pool: Pool, method: string, field: string, mayBeRefused: boolean): Promise<Pages> {
  const { timeoutMs, maxResponseBytes } = pool.settings;
  const pages: Pages = { entries: [], ttlMs: Infinity };
  let bytes = 0;
  const seen = new Set<string>();
  let cursor: unknown;
  try {
    for (let count = 1; ; count++) {
      const page = await pool.request(method, { cursor }, { timeoutMs });
      const text = JSON.stringify([page[field], page.nextCursor]);
      // Some servers ignore the cursor, or start again after the last page.
      const digest = digestOf(text);
      if (seen.has(digest)) return pages;
      seen.add(digest);
      bytes += text.length;
      if (bytes > maxResponseBytes)
        throw new Failure(`sent a list of over ${maxResponseBytes} bytes (maxResponseBytes)`);
      for (const entry of objectsIn(page[field])) pages.entries.push(entry);
      pages.ttlMs = Math.min(pages.ttlMs, Number(page.ttlMs) || 0);
      cursor = page.nextCursor;
      if (cursor === undefined || cursor === null) return pages;
      if (count === MAX_PAGES) throw new Failure(`sent a list of over ${MAX_PAGES} pages`);
    }
  } catch (error) {
    // Many servers have resources or templates, and no method for the other.
    const isMissing = error instanceof UpstreamError && error.code === ErrorCode.MethodNotFound;
    const isRefusal = error instanceof UpstreamError || error instanceof HttpFailure;
    if (cursor === undefined && (isMissing || (mayBeRefused && isRefusal)))
      return { entries: [], ttlMs: mayBeRefused ? 0 : Infinity };
    return { ...pages, failure: failureOf(error) };
  }
}
