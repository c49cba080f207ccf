import type { ExtensionHost, SharedChannel } from "@tripod-mcp/core";
import { finishesWithin } from "@tripod-mcp/core/toolkit";
import pLimit, { type LimitFunction } from "p-limit";
import { Alarm } from "../alarm.ts";
import { Deliverer, type DelivererParts } from "./deliverer.ts";
import { type WebhookRecord, writeOf } from "./records.ts";

/** This limit is for each caller and receiver, so that neither a slow receiver nor a busy caller keeps others waiting. */
const CONNECTIONS = 16;
/** All records are scanned once in this many lease times, in case a reply or a message was lost. */
const LEASES_PER_SCAN = 20;
/** A scan that failed, or that left a subscription with no owner, is repeated after this part of a lease time. */
const RETRY_PART = 1 / 3;
/** At shutdown, deliverers have this long to store their progress. The author's `source` or `authorize` may never return. */
const SAVE_MS = 2000;

/**
 * Runs a deliverer for each subscription that this replica owns. An owner holds a lease, and the others take over its
 * subscriptions when that lapses. A replica renews its lease only while it owns one, and checks only the leases of owners.
 */
export class Scheduler {
  readonly #parts: DelivererParts;
  readonly #host: ExtensionHost;
  /** A message names a subscription whose record has changed. An empty one says that a replica has shut down. */
  readonly #changes: SharedChannel<{ id: string; owner: string } | undefined>;
  readonly #byId = new Map<string, Deliverer>();
  /** These include deliverers that were replaced, and are sending their last message. */
  readonly #runs = new Map<Deliverer, Promise<void>>();
  readonly #turns = new Map<string, { limit: LimitFunction; users: number }>();
  readonly #alarm = new Alarm();
  readonly #otherOwners = new Set<string>();
  /** When each subscription that has no live owner, and whose event type is unknown here, was first seen so. */
  #orphans = new Map<string, number>();
  /** These two times are by `performance.now()`. */
  #scanAt = 0;
  #checkLeasesAt = Infinity;
  #isStopped = false;
  #unlisten: (() => void) | undefined;
  #stopRenewing: (() => void) | undefined;
  #supervising: Promise<void> | undefined;

  constructor(parts: Omit<DelivererParts, "inTurn" | "lease">) {
    this.#host = parts.catalog.host;
    const lease = this.#host.lease("replicas", { ttlMs: parts.settings.leaseMs });
    this.#parts = { ...parts, lease, inTurn: (record, work) => this.#inTurn(record, work) };
    this.#changes = this.#host.channel("hooks");
  }

  async start(): Promise<void> {
    this.#unlisten = await this.#changes.listen({
      hear: (change) => (change ? this.#hear(change.id, change.owner) : this.#scanSoon()),
      catchUp: () => this.#scanSoon(),
    });
    this.#supervising = this.#supervise();
  }

  /** Starts no new delivery, lets those under way finish and records them, and then hands the subscriptions over. */
  async stop(): Promise<void> {
    const { sender, lease } = this.#parts;
    this.#isStopped = true;
    this.#unlisten?.();
    this.#alarm.ring();
    for (const deliverer of this.#runs.keys()) deliverer.stop();
    await sender.close(this.#host.limits.drainMs);
    await finishesWithin(SAVE_MS, Promise.allSettled([this.#supervising, ...this.#runs.values()]));
    this.#letLeaseLapse();
    this.#host.inBackground(lease.release().then(() => this.#changes.publish(undefined)));
  }

  /** Takes the lease, and resolves to the id under which this replica can now own a subscription. */
  async becomeOwner(): Promise<string> {
    await this.#parts.lease.hold();
    return this.#host.replicaId;
  }

  /** Tells the replicas that a subscription's record was made, changed or deleted. */
  changed(id: string, { owner }: WebhookRecord): Promise<void> {
    return this.#changes.publish({ id, owner });
  }

  async #hear(id: string, owner: string): Promise<void> {
    if (owner !== this.#host.replicaId) return this.#watchLease(owner, this.#parts.lease.ttlMs);
    this.#byId.get(id)?.recheck();
    const record = await this.#parts.records.get(id);
    if (record) this.#run(id, record);
  }

  #run(id: string, record: WebhookRecord): void {
    if (this.#isStopped || record.owner !== this.#host.replicaId) return;
    const present = this.#byId.get(id);
    if (present?.nonce === record.nonce && !present.isOver) return;
    const deliverer = new Deliverer(this.#parts, id, record);
    present?.recheck();
    this.#byId.set(id, deliverer);
    this.#stopRenewing ??= this.#parts.lease.keep();
    const run = deliverer.run().catch((error: unknown) => void this.#host.explain(error));
    this.#runs.set(deliverer, run);
    void run.then(() => {
      this.#runs.delete(deliverer);
      if (this.#byId.get(id) === deliverer) this.#byId.delete(id);
      if (this.#runs.size === 0) this.#letLeaseLapse();
    });
  }

  #letLeaseLapse(): void {
    this.#stopRenewing?.();
    this.#stopRenewing = undefined;
  }

  async #inTurn({ caller, url }: WebhookRecord, work: () => Promise<void>): Promise<void> {
    const key = JSON.stringify([caller, new URL(url).origin]);
    const turns = this.#turns.get(key) ?? { limit: pLimit(CONNECTIONS), users: 0 };
    this.#turns.set(key, turns);
    turns.users++;
    await turns.limit(work).finally(() => --turns.users === 0 && this.#turns.delete(key));
  }

  #scanSoon(afterMs = 0): void {
    this.#scanAt = Math.min(this.#scanAt, performance.now() + afterMs);
    this.#alarm.ring();
  }

  #watchLease(owner: string, timeLeftMs: number): void {
    this.#otherOwners.add(owner);
    this.#checkLeasesAt = Math.min(this.#checkLeasesAt, performance.now() + timeLeftMs);
    this.#alarm.ring();
  }

  async #supervise(): Promise<void> {
    while (!this.#isStopped) {
      const now = performance.now();
      try {
        if (this.#scanAt <= now) await this.#scan();
        else if (this.#checkLeasesAt <= now) await this.#checkLeases();
        else await this.#alarm.sleep(Math.min(this.#scanAt, this.#checkLeasesAt) - now);
      } catch (error) {
        this.#scanSoon(this.#parts.lease.ttlMs * RETRY_PART);
        this.#host.explain(error);
      }
    }
  }

  /** Resolves to the replicas that hold a lease. The next check is due when the first of their leases would lapse. */
  async #checkLeases(): Promise<ReadonlyMap<string, number>> {
    const watched = [...this.#otherOwners];
    this.#otherOwners.clear();
    this.#checkLeasesAt = Infinity;
    const holders = await this.#parts.lease.holders();
    if (watched.some((owner) => !holders.has(owner))) this.#scanSoon();
    for (const [owner, timeLeftMs] of holders) if (owner !== this.#host.replicaId) this.#watchLease(owner, timeLeftMs);
    return holders;
  }

  /** Runs the subscriptions that this replica owns, and takes over those whose owner has gone. */
  async #scan(): Promise<void> {
    const { records, catalog, lease } = this.#parts;
    this.#scanAt = performance.now() + lease.ttlMs * LEASES_PER_SCAN;
    const rows = await records.list();
    // Leases are listed after records, so that the owner of a record that was just made is among them.
    const holders = await this.#checkLeases();
    const orphans = new Map<string, number>();
    await pLimit(CONNECTIONS).map(rows, async ({ key: id, data: record }) => {
      if (holders.has(record.owner) || this.#isStopped) return this.#run(id, record);
      // During an upgrade another replica may know the type. If none takes the subscription, this one does, and ends it.
      const seenAt = this.#orphans.get(id) ?? performance.now();
      if (!catalog.get(record.terms.name) && performance.now() - seenAt < lease.ttlMs)
        return void orphans.set(id, seenAt);
      const owner = await this.becomeOwner();
      const taken = await records.update(id, (present) =>
        present?.owner === record.owner ? writeOf({ ...present, owner }) : undefined,
      );
      if (taken?.owner === owner) this.#run(id, taken);
      else if (taken) this.#watchLease(taken.owner, lease.ttlMs);
    });
    this.#orphans = orphans;
    if (orphans.size > 0) this.#scanSoon(lease.ttlMs * RETRY_PART);
  }
}
