import { type Batch, type Entry, type Event, emptyAt } from "../event.ts";
import { type Head, holderOf, type Page, type Store } from "./store.ts";

export interface LogEntry extends Entry {
  /** The number of the shared log's page that holds the event, or that the event follows. */
  readonly sharedPage: number;
}

const HEAD_TTL_MS = 10 * 365 * 86_400_000;
const PAGES_AT_ONCE = 32;
const BATCH_EVENTS = 200;
const BATCH_BYTES = 512 * 1024;

/** A log's cursor is its epoch, and the page and the index of the next event to read. */
export const LOG_CURSOR = /^([\da-f]{12})\.(\d{1,15})\.(\d{1,6})$/;
const cursorAt = (epoch: string, page: number, index = 0): string => `${epoch}.${page}.${index}`;
const emptyHead = (): Head => ({ epoch: crypto.randomUUID().slice(-12), last: 0 });

/**
 * An append-only list of events, in one order for all replicas. A page is appended by one atomic write of the head, and
 * is copied to a record of its own before the next replaces it. So a replica that dies at any point leaves no hole.
 */
export class Log {
  readonly name: string;
  readonly #store: Store;
  /** The head whose page this object has copied, until that page is trimmed from it. */
  #copied: Head | undefined;

  constructor(store: Store, name: string) {
    this.name = name;
    this.#store = store;
  }

  /** Resolves to the new head. From then on the page cannot be lost, whether or not `copy` follows. */
  async append(page: Page): Promise<Head> {
    for (;;) {
      let appended: Head | undefined;
      const head = await this.#updateHead((present = emptyHead()) => {
        const isCopied = present.page === undefined || isSame(present, this.#copied);
        appended = isCopied ? { epoch: present.epoch, last: present.last + 1, page } : undefined;
        return appended;
      });
      if (appended) return appended;
      await this.copy(head as Head);
    }
  }

  async copy(head: Head): Promise<void> {
    await this.#store.putPage(this.name, head);
    this.#copied = head;
  }

  /** Takes the copied page out of the head, where it would never expire and every poll would fetch it. */
  async trim(): Promise<void> {
    const copied = this.#copied;
    this.#copied = undefined;
    if (copied === undefined) return;
    await this.#updateHead((present) =>
      isSame(copied, present) ? { epoch: copied.epoch, last: copied.last } : undefined,
    );
  }

  /** Reads the head from the backplane. It starts a new epoch if the head is missing, or is behind `known`. */
  async fetchHead(known?: Head): Promise<Head> {
    // A head that has gone back was restored from a backup or a lagging copy, and its numbers would be used twice.
    const isSound = (head: Head | undefined): head is Head =>
      head !== undefined && (head.epoch !== known?.epoch || head.last >= known.last);
    const { table, key } = this.#store.headOf(this.name);
    const head = await table.get(key);
    if (isSound(head)) return head;
    return (await this.#updateHead((present) => (isSound(present) ? undefined : emptyHead()))) as Head;
  }

  /** Reads the events after a cursor. It asks the backplane for the head, unless `known` has reached the cursor. */
  async read(cursor: string | null, since = 0, known?: Head): Promise<Batch<LogEntry>> {
    const [, epoch, pageText, indexText] = LOG_CURSOR.exec(cursor ?? "") ?? [];
    const wanted = Number(pageText);
    const head = known && known.epoch === epoch && wanted <= known.last + 1 ? known : await this.fetchHead(known);
    const end = head.last + 1;
    const isThisEpoch = epoch === head.epoch;
    if (epoch === undefined || (isThisEpoch && wanted > end))
      return emptyAt(cursorAt(head.epoch, end), cursor !== null);

    const floor = Math.max(since, Date.now() - this.#store.maxAgeMs);
    const pageAt = async (number: number): Promise<Page | undefined> => {
      const page = (number === head.last && head.page) || (await this.#store.getPage(this.name, head.epoch, number));
      return page && page.at >= floor ? page : undefined;
    };
    const truncated = !isThisEpoch || (wanted < end && (await pageAt(wanted)) === undefined);
    const first = truncated ? await firstKept(isThisEpoch ? wanted + 1 : 1, end, pageAt) : wanted;
    const skipped = truncated ? 0 : Number(indexText);

    const entries: LogEntry[] = [];
    let next = first;
    let bytes = 0;
    const isFull = (): boolean => entries.length >= BATCH_EVENTS || bytes >= BATCH_BYTES;
    reading: while (next < end) {
      const numbers = Array.from({ length: Math.min(PAGES_AT_ONCE, end - next) }, (_, index) => next + index);
      for (const page of await Promise.all(numbers.map(pageAt))) {
        // The next read finds the missing page, and says `truncated`.
        if (page === undefined) break reading;
        for (let index = next === first ? skipped : 0; index < page.events.length; index++) {
          const isLast = index + 1 === page.events.length;
          const after = isLast ? cursorAt(head.epoch, next + 1) : cursorAt(head.epoch, next, index + 1);
          entries.push({
            event: page.events[index] as Event,
            cursor: after,
            position: after,
            sharedPage: page.after ?? next,
          });
        }
        next++;
        bytes += page.bytes;
        if (isFull()) break reading;
      }
    }
    const from = cursorAt(head.epoch, first, skipped);
    return {
      from,
      entries,
      cursor: next === first ? from : cursorAt(head.epoch, next),
      truncated,
      hasMore: next < end,
    };
  }

  async readFromStart(since: number | undefined): Promise<Batch<LogEntry>> {
    const head = await this.fetchHead();
    return this.read(cursorAt(head.epoch, 1), since, head);
  }

  #updateHead(change: (present: Head | undefined) => Head | undefined): Promise<Head | undefined> {
    const { table, key } = this.#store.headOf(this.name);
    return table.update(key, (present) => {
      const head = change(present);
      // Heads of empty logs have no holder, and so count as one. Tenants that only read then cannot evict those that have events.
      return head && { data: head, ttlMs: HEAD_TTL_MS, holder: head.last > 0 ? holderOf(this.name) : undefined };
    });
  }
}

function isSame(head: Head, other: Head | undefined): boolean {
  return head.epoch === other?.epoch && head.last === other.last;
}

/** Finds the first page that is left by binary search, since a log loses its oldest pages first. With none, it gives `end`. */
async function firstKept(start: number, end: number, pageAt: (number: number) => Promise<unknown>): Promise<number> {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (await pageAt(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
