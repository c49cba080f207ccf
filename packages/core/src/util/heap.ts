/** A binary heap whose items each keep their own index in a field, so that any of them can be moved or removed. */
export class Heap<IndexField extends string, Item extends Record<IndexField, number>> {
  readonly #items: Item[] = [];
  readonly #indexField: IndexField;
  readonly #precedes: (a: Item, b: Item) => boolean;

  constructor(indexField: IndexField, precedes: (a: Item, b: Item) => boolean) {
    this.#indexField = indexField;
    this.#precedes = precedes;
  }

  get first(): Item | undefined {
    return this.#items[0];
  }

  add(item: Item): void {
    this.#sift(item, this.#items.push(item) - 1);
  }

  /** Moves an item whose rank has changed. */
  update(item: Item): void {
    this.#sift(item, item[this.#indexField]);
  }

  remove(item: Item): void {
    const last = this.#items.pop() as Item;
    if (last !== item) this.#sift(last, item[this.#indexField]);
  }

  /** Gives the items that pass a test, in no order. An item that precedes one that passes must pass too. */
  *leading(passes: (item: Item) => boolean, from = 0): Generator<Item> {
    const item = this.#items[from];
    if (item === undefined || !passes(item)) return;
    yield item;
    yield* this.leading(passes, 2 * from + 1);
    yield* this.leading(passes, 2 * from + 2);
  }

  #sift(item: Item, from: number): void {
    const items = this.#items;
    let at = from;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (!this.#precedes(item, items[parent] as Item)) break;
      this.#put(items[parent] as Item, at);
      at = parent;
    }
    for (let child = 2 * at + 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && this.#precedes(items[child + 1] as Item, items[child] as Item)) child++;
      if (!this.#precedes(items[child] as Item, item)) break;
      this.#put(items[child] as Item, at);
      at = child;
    }
    this.#put(item, at);
  }

  #put(item: Item, at: number): void {
    this.#items[at] = item;
    (item as Record<IndexField, number>)[this.#indexField] = at;
  }
}
