import type { Notification } from "@modelcontextprotocol/client";
import type { Defined, ListKind, Watch } from "@tripod-mcp/core";
import { Catalog, type Loaded } from "./catalog.ts";
import type { Connection } from "./connection.ts";
import { type Failure, failureOf, ignore, within } from "./failure.ts";
import type { Settings, Strings } from "./options.ts";
import { Pool } from "./pool.ts";
import { listen, Subscriptions } from "./subscriptions.ts";

export interface LinkOwner {
  load(kind: ListKind, connection: Connection): Promise<Loaded<Defined>>;
  failed(failure: Failure): void;
  /** Announces a changed list to every listener of the server. Without it, only the watchers of this link are told. */
  announce?: ((kind: ListKind) => void) | undefined;
}

const KINDS: readonly ListKind[] = ["tools", "prompts", "resources"];
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;
/**
 * A listener waits this long for the upstream's subscription to open. After that it goes on, and is told later of what
 * it may have missed.
 */
const WATCH_WAIT_MS = 2000;

/** A link holds the connections, lists and subscriptions of one upstream, for one set of credentials. */
export class Link {
  readonly pool: Pool;
  readonly catalogs: Record<ListKind, Catalog<Defined>>;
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

  constructor(settings: Settings, credentials: Strings, owner: LinkOwner) {
    this.#settings = settings;
    this.#owner = owner;
    this.#subscriptions = new Subscriptions(settings.connectTimeoutMs, () => this.#reconnectLater());
    this.pool = new Pool(settings, credentials, {
      notified: (notification) => this.#onNotification(notification),
      closed: () => {
        this.#subscriptions.interrupt();
        this.#interrupted();
      },
    });
    const catalogOf = (kind: ListKind): Catalog<Defined> =>
      new Catalog(async () => owner.load(kind, await this.#followLists()), settings.connectTimeoutMs, {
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

  #waitBriefly(work: Promise<unknown>): Promise<unknown> {
    const watched = work.catch((error: unknown) => this.#failed(failureOf(error)));
    return within(WATCH_WAIT_MS, watched, "").catch(ignore);
  }

  /** Resolves to the main connection, once the gateway has subscribed to changes of its lists. */
  async #followLists(): Promise<Connection> {
    const main = await this.pool.main();
    this.#following ??= this.#listenTo(main).catch(() => this.#interrupted());
    await this.#following;
    return main;
  }

  async #listenTo(main: Connection): Promise<void> {
    const kinds = KINDS.filter((kind) => main.client.getServerCapabilities()?.[kind]?.listChanged);
    const filter = Object.fromEntries(kinds.map((kind) => [`${kind}ListChanged`, true]));
    if (main.isModern && kinds.length > 0)
      await listen(main, filter, this.#settings.connectTimeoutMs / 2, () => this.#interrupted());
    if (this.#mayHaveMissed) for (const kind of KINDS) this.#announce(kind);
    this.#mayHaveMissed = false;
  }

  #onNotification({ method, params }: Notification): void {
    if (method === "notifications/resources/updated") this.#subscriptions.updated(String(params?.uri));
    const kind = KINDS.find((each) => method === `notifications/${each}/list_changed`);
    if (kind === undefined) return;
    this.catalogs[kind].invalidate();
    this.#announce(kind);
  }

  #announce(kind: ListKind): void {
    if (this.#isClosed) return;
    if (this.#owner.announce) this.#owner.announce(kind);
    else for (const [watch, watched] of this.#watches) if (watched === kind) watch.changed();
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
