import type { ListKind, Watch } from "@tripod-mcp/core";
import { Catalog, type Loaded } from "./catalog.ts";
import type { Connection } from "./client/connection.ts";
import { Failure, failureOf, ignore, UpstreamError, within } from "./failure.ts";
import type { Listing } from "./items.ts";
import type { Json } from "./json.ts";
import type { Settings, Strings } from "./options.ts";
import { type RawList, readList } from "./pages.ts";
import { Pool, type PoolServices } from "./pool.ts";
import { listen, Subscriptions } from "./subscriptions.ts";

export interface LinkOwner extends PoolServices {
  listingOf(kind: ListKind, list: RawList): Listing;
  opened(connection: Connection): void;
  failed(failure: Failure): void;
}

const KINDS: readonly ListKind[] = ["tools", "prompts", "resources"];
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;
/**
 * A listener waits this long for the upstream's subscription to open. After that it goes on, and is told later of what
 * it may have missed.
 */
const WATCH_WAIT_MS = 2000;

/** A link holds the connections, lists and subscriptions of one upstream, for the callers who share them. */
export class Link {
  readonly pool: Pool;
  readonly catalogs: Record<ListKind, Catalog<Listing>>;
  usedAt = performance.now();
  readonly #settings: Settings;
  readonly #owner: LinkOwner;
  readonly #watches = new Map<Watch, ListKind>();
  readonly #subscriptions: Subscriptions;
  #following: Promise<unknown> | undefined;
  #mayHaveMissed = false;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMs = FIRST_RETRY_MS;
  #reconnectedAt = 0;
  #isClosed = false;

  constructor(credentials: Strings, owner: LinkOwner) {
    const { settings } = owner;
    this.#settings = settings;
    this.#owner = owner;
    this.#subscriptions = new Subscriptions(settings.connectTimeoutMs, () => this.#reconnectLater());
    this.pool = new Pool(owner, credentials, {
      opened: owner.opened,
      notified: (method, params) => this.#onNotification(method, params),
      interrupted: () => {
        this.#subscriptions.interrupt();
        this.#interrupted();
      },
    });
    const catalogOf = (kind: ListKind): Catalog<Listing> =>
      new Catalog((last) => this.#load(kind, last), settings.connectTimeoutMs, {
        failed: (failure) => this.#failed(failure),
        recovered: () => this.#announce(kind),
      });
    this.catalogs = { tools: catalogOf("tools"), prompts: catalogOf("prompts"), resources: catalogOf("resources") };
  }

  get isBusy(): boolean {
    return this.pool.isBusy || this.#watches.size + this.#subscriptions.size > 0;
  }

  async watch(kind: ListKind, watch: Watch): Promise<void> {
    if (watch.signal.aborted) return;
    this.#watches.set(watch, kind);
    watch.signal.addEventListener("abort", () => this.#watches.delete(watch));
    // A listener must not be kept waiting by an upstream that is known to be down.
    if (this.#retry === undefined) await this.#waitBriefly(this.#followLists());
  }

  async subscribe(uri: string, watch: Watch): Promise<void> {
    if (watch.signal.aborted) return;
    this.#subscriptions.add(uri, watch);
    await this.#waitBriefly(this.#followLists().then((main) => this.#subscriptions.open(main)));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    return this.pool.close();
  }

  async #load(kind: ListKind, last: Listing | undefined): Promise<Loaded<Listing>> {
    await this.#followLists();
    const { list, ttlMs } = await readList(this.pool, kind, last?.raw);
    if (list.gap) this.#owner.failed(new Failure(`gave only a part of its ${kind}`, { cause: list.gap.failure }));
    return { list: this.#owner.listingOf(kind, list), ttlMs };
  }

  #waitBriefly(work: Promise<unknown>): Promise<unknown> {
    const watched = work.catch((error: unknown) => this.#failed(failureOf(error)));
    return within(WATCH_WAIT_MS, watched, "").catch(ignore);
  }

  /** Resolves to the main connection, once the gateway has subscribed to changes of its lists. */
  async #followLists(): Promise<Connection> {
    const main = await this.pool.main();
    this.#following ??= this.#listenTo(main).catch((error) => error instanceof UpstreamError || this.#interrupted());
    await this.#following;
    return main;
  }

  async #listenTo(main: Connection): Promise<void> {
    const kinds = KINDS.filter((kind) => main.serverCapabilities[kind]?.listChanged);
    const filter = Object.fromEntries(kinds.map((kind) => [`${kind}ListChanged`, true]));
    if (main.isModern && kinds.length > 0)
      await listen(main, filter, this.#settings.connectTimeoutMs / 2, () => this.#interrupted());
    if (this.#mayHaveMissed) for (const kind of KINDS) this.#announce(kind);
    this.#mayHaveMissed = false;
  }

  #onNotification(method: string, params: Json): void {
    if (method === "notifications/resources/updated") this.#subscriptions.updated(String(params.uri));
    const kind = KINDS.find((each) => method === `notifications/${each}/list_changed`);
    if (kind === undefined) return;
    this.catalogs[kind].invalidate();
    this.#announce(kind);
  }

  #announce(kind: ListKind): void {
    if (this.#isClosed) return;
    for (const [watch, watched] of this.#watches) if (watched === kind) watch.changed();
  }

  #interrupted(): void {
    this.#following = undefined;
    this.#mayHaveMissed = true;
    for (const kind of KINDS) this.catalogs[kind].invalidate();
    this.#reconnectLater();
  }

  #failed(failure: Failure): void {
    if (this.#isClosed) return;
    this.#owner.failed(failure);
    this.#reconnectLater();
  }

  /** Schedules a reconnection, with backoff. A request reconnects by itself, but listeners make no requests. */
  #reconnectLater(): void {
    if (this.#isClosed || this.#retry !== undefined) return;
    if (performance.now() - this.#reconnectedAt > 2 * LONGEST_RETRY_MS) this.#retryMs = FIRST_RETRY_MS;
    this.#retry = setTimeout(() => {
      this.#retry = undefined;
      this.#reconnectedAt = performance.now();
      if (this.#watches.size + this.#subscriptions.size > 0) this.#reconnect().catch(() => this.#reconnectLater());
    }, this.#retryMs);
    this.#retry.unref?.();
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  async #reconnect(): Promise<void> {
    const main = await this.#followLists();
    await Promise.all([this.#subscriptions.open(main), ...KINDS.map((kind) => this.catalogs[kind].recover())]);
  }
}
