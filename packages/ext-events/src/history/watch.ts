import { Log } from "./log.ts";
import type { Announcement, Head, Store } from "./store.ts";

type Timer = ReturnType<typeof setTimeout>;

/** When a write has begun and no page is announced, the head is fetched after each of these delays. */
const CHECK_DELAYS_MS = [2000, 30_000];

/**
 * Wakes the followers of one log when it grows. A replica may die between appending a page and announcing it, so it
 * also announces each write beforehand. The watch fetches the head only if no page follows, and an idle log costs nothing.
 */
export class Watch {
  readonly log: Log;
  /** The latest head that was announced or fetched. */
  head: Head | undefined;
  readonly #store: Store;
  readonly #followers = new Set<() => void>();
  /** Each write whose page has not been announced has a timer here, the oldest first. */
  readonly #checks = new Set<Timer>();
  #listening: Promise<() => void> | undefined;

  constructor(store: Store, logName: string) {
    this.log = new Log(store, logName);
    this.#store = store;
  }

  get hasFollowers(): boolean {
    return this.#followers.size > 0;
  }

  /** Resolves once `wake` is sure to be called for each new page. If it rejects, call it again. */
  async add(wake: () => void): Promise<void> {
    this.#followers.add(wake);
    this.#listening ??= this.#listen();
    const listening = this.#listening;
    await listening.catch((error: unknown) => {
      if (this.#listening === listening) this.#listening = undefined;
      throw error;
    });
  }

  remove(wake: () => void): void {
    if (!this.#followers.delete(wake) || this.hasFollowers) return;
    for (const timer of this.#checks) clearTimeout(timer);
    this.#checks.clear();
    if (this.#listening) this.#store.host.inBackground(this.#listening.then((stop) => stop()));
    this.#listening = undefined;
  }

  wakeAll(): void {
    for (const wake of this.#followers) wake();
  }

  async #listen(): Promise<() => void> {
    const stop = await this.#store.channelOf(this.log.name).listen({
      hear: (announcement) => this.#hear(announcement),
      catchUp: () => this.#check(CHECK_DELAYS_MS),
    });
    try {
      this.#advance(await this.log.fetchHead(this.head));
    } catch (error) {
      stop();
      throw error;
    }
    // A write may have begun just before the watch listened.
    this.#checkLater(CHECK_DELAYS_MS);
    return stop;
  }

  #hear(announcement: Announcement): void {
    if (announcement === undefined) this.wakeAll();
    else if (announcement === null) this.#checkLater(CHECK_DELAYS_MS);
    else {
      const [oldest] = this.#checks;
      clearTimeout(oldest);
      this.#checks.delete(oldest as Timer);
      // An announced page has been copied, so the bounded cache can hold it in place of the watch.
      this.#store.cachePage(this.log.name, announcement);
      this.#advance({ epoch: announcement.epoch, last: announcement.last });
    }
  }

  #checkLater([delayMs, ...laterDelays]: readonly number[]): void {
    if (delayMs === undefined || !this.hasFollowers) return;
    const timer = setTimeout(() => {
      this.#checks.delete(timer);
      this.#store.host.inBackground(this.#check(laterDelays));
    }, delayMs);
    this.#checks.add(timer);
  }

  /** Fetches the head, and again after each of `laterDelays`. A fetch that fails is repeated until one succeeds. */
  async #check(laterDelays: readonly number[]): Promise<void> {
    try {
      this.#advance(await this.log.fetchHead(this.head));
      this.#checkLater(laterDelays);
    } catch (error) {
      if (this.#checks.size === 0) this.#checkLater(CHECK_DELAYS_MS);
      throw error;
    }
  }

  #advance(head: Head): void {
    if (head.epoch === this.head?.epoch && head.last <= this.head.last) return;
    this.head = head;
    this.wakeAll();
  }
}
