import { type ExtensionHost, type SharedChannel, type SharedTable, TableFullError } from "@tripod-mcp/core";
import { LRUCache } from "lru-cache";
import type { Event } from "../event.ts";
import type { Settings } from "../options.ts";

/** The events that were appended to a log in one write. */
export interface Page {
  /** The time of the write, in Unix milliseconds. */
  readonly at: number;
  readonly bytes: number;
  readonly events: readonly Event[];
  /** A tenant's page names the shared log's last page at the time, so that readers can merge the two logs in order. */
  readonly after?: number | undefined;
}

/** The record that says where a log ends. */
export interface Head {
  /** The epoch changes whenever the backplane has lost records, so that an old cursor never names another event. */
  readonly epoch: string;
  /** The number of the last page. The first page is 1. */
  readonly last: number;
  /** The last page stays here until it has a record of its own. */
  readonly page?: Page | undefined;
}

/** A head announces a new page, null a write that is about to begin, and undefined that a source should be read. */
export type Announcement = Head | null | undefined;

/** The name of the log that every subscriber reads. */
export const SHARED_LOG = "shared";

/** Names a tenant's log. Null stands for the callers that have no tenant. */
export function logOfTenant(tenant: string | null): string {
  return JSON.stringify(tenant);
}

const CACHE_BYTES = 4 * 1024 * 1024;
/** A head is short, but holds a page for as long as a write is under way. */
const TENANT_HEADS = { maxRecords: 100_000, maxBytes: 256 * 1024 * 1024 };

/**
 * The tables and channels of one event type's logs. All their pages are in one table, with the log as the holder, so
 * a full history evicts from the tenant who has the most.
 */
export class Store {
  readonly host: ExtensionHost;
  readonly maxAgeMs: number;
  readonly #type: string;
  readonly #pages: SharedTable<Page>;
  readonly #cache: LRUCache<string, Page>;

  constructor(host: ExtensionHost, type: string, { historyMs, historyBytes }: Settings) {
    this.host = host;
    this.maxAgeMs = historyMs;
    this.#type = type;
    // A history is meant to lose its oldest pages, so their eviction is not logged.
    const bounds = { maxRecords: historyBytes, maxBytes: historyBytes, isCache: true };
    this.#pages = host.table(`pages ${type}`, { ...bounds, contents: "events (historyBytes)" });
    this.#cache = new LRUCache({
      maxSize: Math.min(historyBytes, CACHE_BYTES),
      sizeCalculation: ({ bytes }) => bytes,
      fetchMethod: (key) => this.#pages.get(key),
      ignoreFetchAbort: true,
    });
  }

  channelOf(log: string): SharedChannel<Announcement> {
    return this.host.channel("topic", this.#type, ...(log === SHARED_LOG ? [] : [log]));
  }

  /**
   * Says where a log's head is. Each call gives a new table object, since an object queues its updates, and an update
   * whose request a serverless host has ended would hold up the rest.
   */
  headOf(log: string): { table: SharedTable<Head>; key: string } {
    if (log === SHARED_LOG)
      return { table: this.host.table(`head ${this.#type}`, { maxRecords: 1, contents: "events" }), key: this.#type };
    return {
      table: this.host.table(`heads ${this.#type}`, { ...TENANT_HEADS, contents: "tenants' events" }),
      key: log,
    };
  }

  /** Readers share a fetch that is under way, except on a serverless host, where it ends with the first one's request. */
  async getPage(log: string, epoch: string, number: number): Promise<Page | undefined> {
    const key = pageKey(log, epoch, number);
    if (!this.host.isServerless) return this.#cache.fetch(key);
    const page = this.#cache.get(key) ?? (await this.#pages.get(key));
    if (page) this.#cache.set(key, page);
    return page;
  }

  /** Copies the page in a head to a record of its own. A page that exceeds its log's share is evicted at once. */
  async putPage(log: string, { epoch, last, page }: Head): Promise<void> {
    if (page === undefined) return;
    try {
      await this.#pages.putNew(pageKey(log, epoch, last), { data: page, ttlMs: this.maxAgeMs, holder: holderOf(log) });
    } catch (error) {
      if (!(error instanceof TableFullError)) throw error;
      this.host.warn("share", "Events cannot be replayed, as they exceed their tenant's share of historyBytes");
    }
  }

  cachePage(log: string, { epoch, last, page }: Head): void {
    if (page) this.#cache.set(pageKey(log, epoch, last), page);
  }
}

export function holderOf(log: string): string | undefined {
  return log === SHARED_LOG ? undefined : log;
}

function pageKey(log: string, epoch: string, number: number): string {
  return log === SHARED_LOG ? `${epoch}.${number}` : `${epoch}.${number} ${log}`;
}
