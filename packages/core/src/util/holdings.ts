import { Heap } from "./heap.ts";

/** Something that counts toward a holder's share. */
export interface Held {
  readonly holder: string | undefined;
  readonly bytes: number;
  /** This rises with each item that is added. */
  readonly serial: number;
  /** These link the items of one holder into a list. */
  older: this | undefined;
  newer: this | undefined;
}

export type Measure = "records" | "bytes";

interface Holding<Item> extends Record<Measure | `${Measure}Index`, number> {
  oldest: Item;
  newest: Item;
}

/** Tracks what each holder has, oldest first, and who has the most. Items with no holder count as one holder's. */
export class Holdings<Item extends Held> {
  readonly #holdings = new Map<string | undefined, Holding<Item>>();
  readonly #rankings = { records: rankingBy<Item>("records"), bytes: rankingBy<Item>("bytes") };

  heldBy(holder: string | undefined, measure: Measure): number {
    return this.#holdings.get(holder)?.[measure] ?? 0;
  }

  oldestOfHeaviest(measure: Measure): Item | undefined {
    return this.#rankings[measure].first?.oldest;
  }

  /**
   * Gives the items that eviction would take from the holders other than `except`, before any of them had less than
   * `bytes`. `replaced` is treated as gone already.
   */
  *surplus(bytes: number, except: string | undefined, replaced: Item | undefined): Generator<Item> {
    for (const holding of this.#rankings.bytes.leading((each) => each.bytes >= bytes)) {
      if (holding.oldest.holder === except) continue;
      let left = holding.bytes - (replaced && replaced.holder === holding.oldest.holder ? replaced.bytes : 0);
      for (let item: Item | undefined = holding.oldest; item && left >= bytes; item = item.newer) {
        if (item === replaced) continue;
        yield item;
        left -= item.bytes;
      }
    }
  }

  add(item: Item): void {
    const holding = this.#holdings.get(item.holder);
    if (holding === undefined) {
      const first = { records: 1, bytes: item.bytes, oldest: item, newest: item, recordsIndex: 0, bytesIndex: 0 };
      this.#holdings.set(item.holder, first);
      this.#rank("add", first);
      return;
    }
    item.older = holding.newest;
    holding.newest.newer = item;
    holding.newest = item;
    holding.records++;
    holding.bytes += item.bytes;
    this.#rank("update", holding);
  }

  remove(item: Item): void {
    const holding = this.#holdings.get(item.holder) as Holding<Item>;
    if (holding.records === 1) {
      this.#holdings.delete(item.holder);
      this.#rank("remove", holding);
      return;
    }
    if (item.older) item.older.newer = item.newer;
    else holding.oldest = item.newer as Item;
    if (item.newer) item.newer.older = item.older;
    else holding.newest = item.older as Item;
    // Whoever still has the item must not keep its neighbours alive.
    item.older = undefined;
    item.newer = undefined;
    holding.records--;
    holding.bytes -= item.bytes;
    this.#rank("update", holding);
  }

  #rank(change: "add" | "update" | "remove", holding: Holding<Item>): void {
    this.#rankings.records[change](holding);
    this.#rankings.bytes[change](holding);
  }
}

/** The heaviest comes first, and of equals the one with the oldest item. */
function rankingBy<Item extends Held>(measure: Measure): Heap<`${Measure}Index`, Holding<Item>> {
  return new Heap(`${measure}Index`, (a, b) =>
    a[measure] === b[measure] ? a.oldest.serial < b.oldest.serial : a[measure] > b[measure],
  );
}
