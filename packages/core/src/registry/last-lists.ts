import type { RequestContext } from "../items/context.ts";
import { identityOf } from "../items/identity.ts";
import type { Access } from "../items/item.ts";
import type { Defined } from "./define.ts";

/** The names, URIs or templates that a provider gave. The value says whether the item has `scopes` or `visible`. */
export type Names = ReadonlyMap<string, boolean>;

/** One list. Callers who got the same list share it, and it counts toward the limit once. */
interface SharedList {
  readonly names: Names;
  readonly size: number;
  callers: number;
}

/** What one provider has given one caller. */
interface CallerRecord {
  readonly key: string;
  readonly owner: LastLists;
  list: SharedList | undefined;
  /** The provider serves these names too, though its last list lacks them: `get` found them, for example. */
  readonly unlisted: Map<string, boolean>;
}

/** The limit for all of a server's providers together, in characters. */
const MAX_SIZE = 8_000_000;
/** What a record, or one name in it, counts for beyond its text. */
const OVERHEAD = 50;

/** The records of all of a server's providers, with the least recently used first. */
export class ListStore {
  readonly records = new Map<string, CallerRecord>();
  size = 0;
  providers = 0;
}

/**
 * Remembers which names a provider gave each caller, so that they are not served by another provider while it is down.
 * It keeps text alone, since a definition may hold on to the request for which it was made.
 */
export class LastLists {
  readonly #store: ListStore;
  readonly #id: number;
  readonly #readsCaller: boolean;
  /** A frozen array cannot change, so its names are not compared again. */
  readonly #frozenLists = new WeakMap<readonly Defined[], SharedList>();
  #newest: SharedList | undefined;
  /** This is true once a record has been dropped to stay within the limit. */
  hasForgotten = false;
  /** This is true once the provider has given an item with `scopes` or `visible`. */
  hasRestricted = false;

  /** `readsCaller` says whether the provider's `list` takes a `ctx`. */
  constructor(store: ListStore, readsCaller: boolean) {
    this.#store = store;
    this.#id = store.providers++;
    this.#readsCaller = readsCaller;
  }

  /** The last list that the provider gave to anybody. */
  get newest(): Names | undefined {
    return this.#newest?.names;
  }

  /** Gives the caller's last list, if one is remembered, and the names that were found outside it. */
  of(ctx: RequestContext): { readonly listed: Names | undefined; readonly unlisted: Names } {
    const record = this.#store.records.get(this.#keyOf(ctx));
    return { listed: record?.list?.names, unlisted: record?.unlisted ?? new Map() };
  }

  /** Takes note of a list. Without a `ctx`, it is no caller's list. */
  listed(definitions: readonly Defined[], ctx?: RequestContext): void {
    const record = ctx && this.#use(ctx);
    const list =
      this.#frozenLists.get(definitions) ??
      [record?.list, this.#newest].find((known) => known && isSameList(known.names, definitions)) ??
      this.#listOf(definitions);
    if (Object.isFrozen(definitions)) this.#frozenLists.set(definitions, list);
    this.#newest = list;
    if (ctx === undefined || record === undefined || record.list === list) return;
    if (this.#isShared(ctx))
      for (const [name, isRestricted] of record.list?.names ?? [])
        if (!list.names.has(name)) this.#addUnlisted(record, name, isRestricted);
    this.#setList(record, list);
    this.#trim();
  }

  /** Takes note of what `get` gave for a name. */
  found(name: string, defined: Defined | null | undefined, ctx: RequestContext): void {
    if (typeof defined?.name === "string") {
      const record = this.#use(ctx);
      if (!record.list?.names.has(defined.name)) this.#addUnlisted(record, defined.name, isRestricted(defined));
      this.#trim();
    } else if (!this.#isShared(ctx) && this.#store.records.get(this.#keyOf(ctx))?.unlisted.delete(name))
      this.#store.size -= sizeOf(name);
  }

  #keyOf({ auth, tenant }: RequestContext): string {
    return JSON.stringify([this.#id, identityOf(auth), auth?.scopes, tenant]);
  }

  /** Anonymous callers share a record, and may yet get different lists. So none of them may erase another's names. */
  #isShared({ auth, tenant }: RequestContext): boolean {
    return this.#readsCaller && auth === undefined && tenant === undefined;
  }

  /** Gives the caller's record, and makes it the most recently used. */
  #use(ctx: RequestContext): CallerRecord {
    const { records } = this.#store;
    const key = this.#keyOf(ctx);
    const record = records.get(key) ?? { key, owner: this, list: undefined, unlisted: new Map() };
    if (!records.delete(key)) this.#store.size += sizeOf(key);
    records.set(key, record);
    return record;
  }

  #listOf(definitions: readonly Defined[]): SharedList {
    const names = new Map<string, boolean>();
    for (const defined of definitions)
      if (typeof defined?.name === "string") names.set(defined.name, names.get(defined.name) || isRestricted(defined));
    this.hasRestricted ||= definitions.some(isRestricted);
    return { names, size: sizeOfAll(names), callers: 0 };
  }

  #addUnlisted({ unlisted }: CallerRecord, name: string, isRestricted: boolean): void {
    if (!unlisted.has(name)) this.#store.size += sizeOf(name);
    unlisted.set(name, isRestricted);
    this.hasRestricted ||= isRestricted;
  }

  #setList(record: CallerRecord, list: SharedList | undefined): void {
    if (record.list && --record.list.callers === 0) this.#store.size -= record.list.size;
    if (list && list.callers++ === 0) this.#store.size += list.size;
    record.list = list;
  }

  #trim(): void {
    const store = this.#store;
    if (store.size <= MAX_SIZE) return;
    for (const record of store.records.values()) {
      store.records.delete(record.key);
      store.size -= sizeOf(record.key) + sizeOfAll(record.unlisted);
      this.#setList(record, undefined);
      record.owner.hasForgotten = true;
      if (store.size <= MAX_SIZE) return;
    }
  }
}

function isRestricted(defined: Defined): boolean {
  const access = defined?.definition as Access | undefined;
  return access?.visible !== undefined || Boolean(access?.scopes?.length);
}

function isSameList(names: Names, definitions: readonly Defined[]): boolean {
  return names.size === definitions.length && definitions.every((each) => names.get(each?.name) === isRestricted(each));
}

function sizeOf(text: string): number {
  return text.length + OVERHEAD;
}

function sizeOfAll(names: Names): number {
  let size = 0;
  for (const name of names.keys()) size += sizeOf(name);
  return size;
}
