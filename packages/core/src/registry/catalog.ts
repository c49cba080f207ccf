import type { Item } from "../items/item.ts";
import { sendable } from "../jsonrpc/well-formed.ts";
import type { ProtocolVersion, Revision } from "../protocol/revisions.ts";
import type { TextPart } from "../util/long-text.ts";
import { isVisible, type Viewer } from "./access.ts";
import type { Entry } from "./entry.ts";
import { JoinedList } from "./joined-list.ts";

interface Joined<I extends Item> {
  readonly entries: readonly Entry<I>[];
  readonly list: JoinedList;
}

/** The registered entries of one kind, in the order of registration. */
export class Catalog<I extends Item> {
  readonly #entries = new Map<string, Entry<I>>();
  #joined: Partial<Record<ProtocolVersion, Joined<I>>> = {};
  readonly #derived = new Map<unknown, unknown>();
  #restricted = 0;

  /** Whether callers may see different lists. */
  get varies(): boolean {
    return this.#restricted > 0;
  }

  /** Finds an entry whoever may see it. */
  get(key: string): Entry<I> | undefined {
    return this.#entries.get(key);
  }

  values(): Iterable<Entry<I>> {
    return this.#entries.values();
  }

  add(entry: Entry<I>): void {
    this.#entries.set(entry.item.key, entry);
    this.#changed(entry, 1);
  }

  /** Says whether it was there. */
  delete(entry: Entry<I>): boolean {
    if (this.#entries.get(entry.item.key) !== entry) return false;
    this.#entries.delete(entry.item.key);
    this.#changed(entry, -1);
    return true;
  }

  /** What is hidden from the caller is not found. */
  find(key: string, viewer: Viewer): Entry<I> | undefined {
    const entry = this.#entries.get(key);
    return entry !== undefined && isVisible(entry, viewer) ? entry : undefined;
  }

  visibleTo(viewer: Viewer): Entry<I>[] {
    return [...this.#entries.values()].filter((entry) => isVisible(entry, viewer));
  }

  /** The JSON of the entries that the caller can see, joined by commas. Each run of them is one part. */
  joined(revision: Revision, viewer: Viewer): TextPart[] {
    const { entries, list } = this.#joined[revision.version] ?? this.#join(revision);
    const runs: TextPart[] = [];
    let first = 0;
    for (let place = this.varies ? 0 : entries.length; place <= entries.length; place++) {
      if (place < entries.length && isVisible(entries[place] as Entry<I>, viewer)) continue;
      if (place > first) runs.push(list.run(first, place, runs.length > 0));
      first = place + 1;
    }
    return runs;
  }

  /** What a class makes of the entries. It is made again once they have changed. */
  derived<T>(Kind: new (entries: Iterable<Entry<I>>) => T): T {
    if (!this.#derived.has(Kind)) this.#derived.set(Kind, new Kind(this.values()));
    return this.#derived.get(Kind) as T;
  }

  #join(revision: Revision): Joined<I> {
    const entries = [...this.values()];
    const joined = { entries, list: new JoinedList(entries.map(({ item }) => sendable(item.listed(revision)))) };
    this.#joined[revision.version] = joined;
    return joined;
  }

  #changed(entry: Entry<I>, step: number): void {
    this.#derived.clear();
    this.#joined = {};
    if (entry.visible) this.#restricted += step;
  }
}
