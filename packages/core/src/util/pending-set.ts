/** A membership is the handle by which a member leaves a set. */
export interface Membership {
  /** Takes the member out. A second call does nothing. */
  end(): void;
}

/**
 * Holds things that are in flight, oldest first, and lets their end be awaited. It is a linked list, since in V8 the
 * tables that a busy `Set` has outgrown keep its past members alive until a full collection.
 */
export class PendingSet<T> {
  readonly #chain: Chain<T> = { size: 0, oldest: undefined, newest: undefined, waiting: [] };

  get size(): number {
    return this.#chain.size;
  }

  add(member: T): Membership {
    return new Link(this.#chain, member);
  }

  clear(): void {
    while (this.#chain.oldest) this.#chain.oldest.end();
  }

  emptied(): Promise<void> {
    return this.size === 0 ? Promise.resolve() : new Promise((resolve) => this.#chain.waiting.push(resolve));
  }

  /** Gives a copy of the members, which later changes do not affect. */
  list(): T[] {
    const members: T[] = [];
    for (let link = this.#chain.oldest; link; link = link.newer) members.push(link.member);
    return members;
  }
}

interface Chain<T> {
  size: number;
  oldest: Link<T> | undefined;
  newest: Link<T> | undefined;
  readonly waiting: (() => void)[];
}

class Link<T> implements Membership {
  readonly member: T;
  newer: Link<T> | undefined;
  #older: Link<T> | undefined;
  #chain: Chain<T> | undefined;

  constructor(chain: Chain<T>, member: T) {
    this.member = member;
    this.#chain = chain;
    this.#older = chain.newest;
    if (chain.newest) chain.newest.newer = this;
    else chain.oldest = this;
    chain.newest = this;
    chain.size++;
  }

  end(): void {
    const chain = this.#chain;
    if (chain === undefined) return;
    if (this.#older) this.#older.newer = this.newer;
    else chain.oldest = this.newer;
    if (this.newer) this.newer.#older = this.#older;
    else chain.newest = this.#older;
    this.#chain = this.#older = this.newer = undefined;
    if (--chain.size === 0 && chain.waiting.length > 0) for (const wake of chain.waiting.splice(0)) wake();
  }
}
