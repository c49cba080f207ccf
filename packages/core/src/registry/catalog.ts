import type { Item } from "../features/item.ts";
import { sendable } from "../jsonrpc/well-formed.ts";
import type { ProtocolVersion, Revision } from "../protocol/revisions.ts";
import { isVisible, type Viewer } from "./access.ts";
import type { Entry } from "./entry.ts";

interface Joined<I extends Item> {
  readonly entries: readonly Entry<I>[];
  readonly json: string;
  /** Where each entry starts in `json`, and where one more would. */
  readonly starts: readonly number[];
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

  /** The JSON of the entries that the caller can see, joined by commas. Each run of them is one part, cut from the whole. */
  joined(revision: Revision, viewer: Viewer): string[] {
    const { entries, json, starts } = this.#joined[revision.version] ?? this.#join(revision);
    if (!this.varies) return [json];
    const runs: string[] = [];
    let first = 0;
    for (let place = 0; place <= entries.length; place++) {
      if (place < entries.length && isVisible(entries[place] as Entry<I>, viewer)) continue;
      // Every run but the first takes the comma before it.
      const start = (starts[first] as number) - Math.min(runs.length, 1);
      if (place > first) runs.push(json.slice(start, (starts[place] as number) - 1));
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
    const items = entries.map(({ item }) => sendable(item.listed(revision)));
    const starts = [0];
    for (const json of items) starts.push((starts.at(-1) as number) + json.length + 1);
    const joined = { entries, json: items.join(), starts };
    this.#joined[revision.version] = joined;
    return joined;
  }

  #changed(entry: Entry<I>, step: number): void {
    this.#derived.clear();
    this.#joined = {};
    if (entry.visible) this.#restricted += step;
  }
}
