/**
 * Says whether a caller may take `amount` more of something that all share. The more it would then hold, the more it
 * must leave free: a lone caller gets nine tenths, and one that holds next to nothing may take all that is left.
 */
export function hasRoom(limit: number, total: number, held: number, amount: number): boolean {
  return limit - total - amount >= Math.sqrt(Math.max(0, held + amount - 2) * limit) / 10;
}

/** Counts who holds how much of something. What callers that cannot be told apart take counts toward the total alone. */
export class Shares {
  limit: number;
  total = 0;
  readonly #held = new Map<string, number>();

  constructor(limit: number) {
    this.limit = limit;
  }

  hasRoom(caller: string | undefined, amount: number): boolean {
    return hasRoom(this.limit, this.total, this.heldBy(caller), amount);
  }

  heldBy(caller: string | undefined): number {
    return caller === undefined ? 0 : (this.#held.get(caller) ?? 0);
  }

  /** Takes `amount` for a caller, whether or not there is room. */
  reserve(caller: string | undefined, amount = 0): Reservation {
    return new Reservation(this, caller, amount);
  }

  /** Only a `Reservation` may call this. It remembers how much to give back, so nobody else has to. */
  adjust(caller: string | undefined, change: number): void {
    this.total += change;
    if (caller === undefined) return;
    const held = (this.#held.get(caller) ?? 0) + change;
    if (held > 0) this.#held.set(caller, held);
    else this.#held.delete(caller);
  }
}

/** An amount that one caller holds until it is released. */
export class Reservation {
  readonly #shares: Shares;
  readonly #caller: string | undefined;
  #size = 0;
  #isReleased = false;

  constructor(shares: Shares, caller: string | undefined, size: number) {
    this.#shares = shares;
    this.#caller = caller;
    this.resize(size);
  }

  get size(): number {
    return this.#size;
  }

  /** Sets the amount, whether or not there is room. It does nothing after the release, so late work cannot leak. */
  resize(size: number): void {
    if (this.#isReleased || size === this.#size) return;
    this.#shares.adjust(this.#caller, size - this.#size);
    this.#size = size;
  }

  grow(amount: number): void {
    this.resize(this.#size + amount);
  }

  shrink(amount: number): void {
    this.resize(Math.max(0, this.#size - amount));
  }

  release(): void {
    this.resize(0);
    this.#isReleased = true;
  }
}
