import type { Call } from "../dispatch/call.ts";
import type { Methods } from "../dispatch/method.ts";
import type { Item, ListKind } from "../items/item.ts";
import { ResourceItem } from "../items/resource.ts";
import { sendable } from "../jsonrpc/well-formed.ts";
import { invalidParams } from "../protocol/errors.ts";
import { type MethodResult, Serialized } from "../protocol/method-result.ts";
import type { Revision } from "../protocol/revisions.ts";
import type { CacheHints, Result } from "../protocol/types.ts";
import { hasScopes } from "../registry/access.ts";
import type { Catalog } from "../registry/catalog.ts";
import type { Entry } from "../registry/entry.ts";
import { outagesOf } from "../registry/outages.ts";
import type { Registry } from "../registry/registry.ts";
import { ResourceFinder } from "../registry/resource-finder.ts";
import { decodeUtf8, encodeUtf8, fromBase64Url, toBase64Url } from "../util/bytes.ts";
import type { Hooks } from "../util/hooks.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import { ToolListings } from "./tool-listing.ts";

export interface ListOptions {
  readonly cache?: CacheHints | undefined;
  readonly pageSize?: number | undefined;
}

/** An item of a list. Its JSON is asked for only if it is on the page. */
interface Listed {
  readonly key: string;
  json(): string;
}

/** The four list methods. Each gives what is registered, and then what providers give. */
export function listMethods(registry: Registry, options: ListOptions, hooks: Hooks): Methods {
  const tools = new ToolListings(hooks);
  const isAdjusted = (catalog: Catalog<Item>): boolean => catalog === registry.tools && tools.areAdjusted;
  const listedOf = (entries: readonly Entry[], call: Call, catalog: Catalog<Item>): Listed[] =>
    entries.map((entry) =>
      isAdjusted(catalog) ? { key: entry.item.key, json: () => tools.jsonOf(entry, call) } : plainly(entry, call),
    );

  /** `others` are the items from providers and from templates' lists. They are found for this caller, so the list is then private. */
  const list = (call: Call, field: string, catalog: Catalog<Item>, others?: readonly Listed[]): MethodResult => {
    const varies = catalog.varies || others !== undefined || (isAdjusted(catalog) && tools.varyByCaller);
    const isWhole =
      others === undefined && !isAdjusted(catalog) && options.pageSize === undefined && cursorOf(call) === undefined;
    const listed = isWhole
      ? new Serialized([`"${field}":[`, ...catalog.joined(call.revision, call), "]"], [field])
      : page(call, field, withoutRepeats(listedOf(catalog.visibleTo(call), call, catalog), others), options.pageSize);
    if (others && outagesOf(call).length > 0) return partialList(call, listed.members, field);
    if (!call.revision.modern) return listed;
    const { ttlMs, cacheScope } = cacheHints(options, varies);
    return new Serialized(
      [...listed.parts, `,"ttlMs":${ttlMs},"cacheScope":"${cacheScope}"`],
      [...listed.fields, "ttlMs", "cacheScope"],
    );
  };

  const listWithProvided = (
    call: Call,
    field: string,
    catalog: Catalog<Item>,
    kind: ListKind,
  ): MaybePromise<MethodResult> => {
    if (registry.provided[kind].all.length === 0) return list(call, field, catalog);
    return registry.provided[kind].list(call).then((entries: readonly Entry[]) => {
      const wanted = entries.filter(({ item }) => !(item instanceof ResourceItem) || item.template);
      for (const { item } of wanted) {
        const registered = catalog.find(item.key, call);
        if (registered) registry.provided[kind].warnOfShadow(registered.item, item.key);
      }
      return list(call, field, catalog, listedOf(wanted, call, catalog));
    });
  };

  const listResources = (call: Call): MaybePromise<MethodResult> => {
    if (!registry.resourceIndex.isEnumerable && registry.provided.resources.all.length === 0)
      return list(call, "resources", registry.resources);
    const finder = new ResourceFinder(registry, call);
    return registry.provided.resources.list(call, finder.list).then(async (provided) => {
      const entries = [...registry.templates.visibleTo(call), ...provided];
      const instances = await Promise.all(entries.map((entry) => instancesOf(entry, call, finder)));
      return list(call, "resources", registry.resources, instances.flat());
    });
  };

  // Some handshake clients ask for every list, whatever was declared, and take an error for a failed server.
  const offering =
    (kind: ListKind) =>
    (revision: Revision): boolean =>
      !revision.modern || registry.offered.has(kind);
  return {
    "tools/list": {
      isOffered: offering("tools"),
      serve: (call) => listWithProvided(call, "tools", registry.tools, "tools"),
    },
    "prompts/list": {
      isOffered: offering("prompts"),
      serve: (call) => listWithProvided(call, "prompts", registry.prompts, "prompts"),
    },
    "resources/list": { isOffered: offering("resources"), serve: listResources },
    "resources/templates/list": {
      isOffered: offering("resources"),
      serve: (call) => listWithProvided(call, "resourceTemplates", registry.templates, "resources"),
    },
  };
}

function plainly({ item }: Entry, { revision }: Call): Listed {
  return { key: item.key, json: () => item.listed(revision) };
}

/** A list that lacks a provider's items says so, and is not cached. One with nothing left in it fails. */
function partialList(call: Call, members: string, field: string): Result {
  const outages = outagesOf(call);
  const listed = JSON.parse(`{${members}}`);
  if (listed[field].length === 0) throw outages[0];
  const hints = call.revision.modern && { ttlMs: 0, cacheScope: "private" };
  return { ...listed, ...hints, _meta: { "tripod/unavailable": outages.map(({ message }) => message) } };
}

export function cacheHints({ cache }: ListOptions, variesByCaller: boolean): Required<CacheHints> {
  const { ttlMs = 0, cacheScope = "private" } = cache ?? {};
  return { ttlMs, cacheScope: variesByCaller ? "private" : cacheScope };
}

/** Gives a fixed resource itself, or the resources that a template lists. */
async function instancesOf(entry: Entry<ResourceItem>, call: Call, finder: ResourceFinder): Promise<Listed[]> {
  if (!entry.item.template) return [plainly(entry, call)];
  if (!entry.item.isEnumerable || !hasScopes(entry, call)) return [];
  const listed = await entry.item.enumerate(call.ctx, call.revision);
  const resources = await finder.disclosable(entry, listed, ({ uri }) => uri);
  return resources.map((resource) => ({ key: resource.uri, json: () => JSON.stringify(resource) }));
}

/** Of several items with one key, the first is the one that a request reaches. */
function withoutRepeats(first: readonly Listed[], others: readonly Listed[] = []): readonly Listed[] {
  if (others.length === 0) return first;
  const unique = new Map<string, Listed>();
  for (const item of [...first, ...others]) if (!unique.has(item.key)) unique.set(item.key, item);
  return [...unique.values()];
}

function page(call: Call, field: string, all: readonly Listed[], pageSize = all.length): Serialized {
  const cursor = cursorOf(call);
  const start = cursor === undefined ? 0 : startOf(cursor, field, all);
  const end = start + pageSize;
  const items = all.slice(start, end).map((item) => item.json());
  const place = [field, start, all[end - 1]?.key, all[end]?.key];
  const next = end < all.length ? `,"nextCursor":"${toBase64Url(encodeUtf8(JSON.stringify(place)))}"` : "";
  return new Serialized([`"${field}":[`, sendable(items.join()), `]${next}`], next ? [field, "nextCursor"] : [field]);
}

/** Some clients ask for the first page with null or "". */
function cursorOf({ params: { cursor } }: Call): unknown {
  return cursor === null || cursor === "" ? undefined : cursor;
}

/** A cursor names the items on both sides of it, so that a change to the list skips nothing. */
function startOf(cursor: unknown, field: string, all: readonly Listed[]): number {
  const [list, pageStart, last, next] = readCursor(cursor);
  if (list !== field || !Number.isSafeInteger(pageStart) || (pageStart as number) < 0)
    throw invalidParams("Invalid cursor: pass the nextCursor of this same list, or none");
  const afterLast = all.findIndex(({ key }) => key === last) + 1;
  const atNext = all.findIndex(({ key }) => key === next);
  // An item that is registered anew moves to the end, so the earlier place is the true one.
  const places = [afterLast || -1, atNext].filter((place) => place >= 0);
  return places.length > 0 ? Math.min(...places) : (pageStart as number);
}

function readCursor(cursor: unknown): unknown[] {
  try {
    return [...JSON.parse(decodeUtf8(fromBase64Url(cursor as string) as Uint8Array))];
  } catch {
    return [];
  }
}
