/** A round-robin queue: callers take turns, and each caller's own items keep their order. */
export class FairQueue<T extends { readonly caller: string | undefined }> {
  /** The caller whose turn is next comes first. */
  readonly #byCaller = new Map<string | undefined, Set<T>>();
  size = 0;

  get next(): T | undefined {
    const [items = []] = this.#byCaller.values();
    const [item] = items;
    return item;
  }

  add(item: T): void {
    this.#byCaller.set(item.caller, (this.#byCaller.get(item.caller) ?? new Set()).add(item));
    this.size++;
  }

  /** Removes an item whose turn has come, and sends its caller to the back. */
  take(item: T): void {
    this.delete(item);
    const rest = this.#byCaller.get(item.caller);
    if (rest && this.#byCaller.delete(item.caller)) this.#byCaller.set(item.caller, rest);
  }

  delete(item: T): boolean {
    const items = this.#byCaller.get(item.caller);
    if (!items?.delete(item)) return false;
    if (items.size === 0) this.#byCaller.delete(item.caller);
    this.size--;
    return true;
  }

  list(): T[] {
    return [...this.#byCaller.values()].flatMap((items) => [...items]);
  }
}
