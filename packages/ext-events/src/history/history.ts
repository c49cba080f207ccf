import type { ExtensionHost } from "@tripod-mcp/core";
import type { Batch, Entry, Event, ReadRequest, SizedEvent } from "../event.ts";
import type { Settings } from "../options.ts";
import { LOG_CURSOR, Log, type LogEntry } from "./log.ts";
import { logOfTenant, SHARED_LOG, Store } from "./store.ts";
import { Watch } from "./watch.ts";
import { Writer } from "./writer.ts";

/** A stream or a webhook that is woken for each new event of its tenant. */
export interface Follower {
  /** The first watch is the shared log's. On a server with tenants, the second is the tenant's. */
  readonly watches: readonly Watch[];
  /** Resolves once the follower is sure to be woken. If it rejects, call it again. */
  listen(): Promise<unknown>;
  stop(): void;
}

/** On a server with tenants, a cursor is the shared log's cursor and the tenant's, with this between them. */
const SEPARATOR = "_";

/**
 * The emitted events of one type. Each tenant has a log of its own, so that it never reads past another's events and is
 * never woken for them. The shared log has the events for all tenants, and is the only log of a server with no tenants.
 */
export class History {
  readonly #host: ExtensionHost;
  readonly #store: Store;
  readonly #writer: Writer;
  readonly #watches = new Set<Watch>();
  /** The watch that a log's followers share. On a serverless host they share none, since a listener ends with its request. */
  readonly #watchByLog = new Map<string, Watch>();

  constructor(host: ExtensionHost, type: string, settings: Settings) {
    this.#host = host;
    this.#store = new Store(host, type, settings);
    this.#writer = new Writer(this.#store);
  }

  /** Resolves once the event is stored. `tenant` must be the event's own. */
  add(tenant: Event["tenant"], preparing: Promise<SizedEvent>): Promise<void> {
    const isShared = tenant === undefined || (tenant === null && !this.#host.hasTenants);
    return this.#writer.add(isShared ? SHARED_LOG : logOfTenant(tenant), preparing);
  }

  /** Reads the logs of a tenant. A follower's watches know where those end, which spares it asking the backplane. */
  read(tenant: string | undefined, request: ReadRequest, follower?: Follower): Promise<Batch> {
    const [sharedCursor = null, ownCursor = null] = request.cursor?.split(SEPARATOR, 2) ?? [];
    const [sharedWatch, ownWatch] = follower?.watches ?? [];
    const shared = new Log(this.#store, SHARED_LOG).read(sharedCursor, request.since, sharedWatch?.head);
    if (!this.#host.hasTenants) return shared;
    const ownLog = new Log(this.#store, logOfTenant(tenant ?? null));
    // A cursor that names the shared log alone was made before the tenant had a log, so all of that log follows it.
    const isOlderThanLog = LOG_CURSOR.test(request.cursor ?? "");
    const own = isOlderThanLog
      ? ownLog.readFromStart(request.since)
      : ownLog.read(ownCursor, request.since, ownWatch?.head);
    return Promise.all([shared, own]).then((batches) => {
      this.#warnOfUnaddressed(batches[0]);
      return merge(...batches);
    });
  }

  /** Call `listen` on the result at once, since a watch that has no follower may be dropped. */
  follow(tenant: string | undefined, wake: () => void): Follower {
    const logs = this.#host.hasTenants ? [SHARED_LOG, logOfTenant(tenant ?? null)] : [SHARED_LOG];
    const watches = logs.map((name) => this.#watchOf(name));
    return {
      watches,
      listen: () => Promise.all(watches.map((watch) => watch.add(wake))),
      stop: () => {
        for (const watch of watches) {
          watch.remove(wake);
          if (!watch.hasFollowers && this.#watches.delete(watch)) this.#watchByLog.delete(watch.log.name);
        }
      },
    };
  }

  wakeOnAllReplicas(): Promise<void> {
    return this.#store.channelOf(SHARED_LOG).publish(undefined);
  }

  wakeOnThisReplica(): void {
    for (const watch of this.#watches) watch.wakeAll();
  }

  #warnOfUnaddressed(shared: Batch): void {
    if (shared.entries.some(({ event }) => event.isUnaddressed))
      this.#host.warn(
        "unaddressed",
        "A process without the tenant option emitted an event that names no tenant, so no tenant gets it. Pass emit { tenant } or { allTenants: true }",
      );
  }

  #watchOf(logName: string): Watch {
    const watch = this.#watchByLog.get(logName) ?? new Watch(this.#store, logName);
    if (!this.#host.isServerless) this.#watchByLog.set(logName, watch);
    this.#watches.add(watch);
    return watch;
  }
}

/** Merges the batches of the shared log and a tenant's in order. It stops where one ends whose log has more. */
function merge(shared: Batch<LogEntry>, own: Batch<LogEntry>): Batch {
  const entries: Entry[] = [];
  let [sharedIndex, ownIndex] = [0, 0];
  const cursorIn = (batch: Batch<LogEntry>, index: number): string =>
    index === batch.entries.length ? batch.cursor : (batch.entries[index - 1]?.cursor ?? batch.from);
  const cursor = (): string => cursorIn(shared, sharedIndex) + SEPARATOR + cursorIn(own, ownIndex);
  for (;;) {
    const [nextShared, nextOwn] = [shared.entries[sharedIndex], own.entries[ownIndex]];
    if ((!nextShared && shared.hasMore) || (!nextOwn && own.hasMore)) break;
    const next = nextOwn && nextOwn.sharedPage < (nextShared?.sharedPage ?? Infinity) ? nextOwn : nextShared;
    if (next === undefined) break;
    if (next === nextOwn) ownIndex++;
    else sharedIndex++;
    entries.push({ event: next.event, cursor: cursor(), position: next.position });
  }
  return {
    from: shared.from + SEPARATOR + own.from,
    entries,
    cursor: cursor(),
    truncated: shared.truncated || own.truncated,
    hasMore: shared.hasMore || own.hasMore,
  };
}
