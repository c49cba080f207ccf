import type { Channels } from "../backplane/channels.ts";
import { Table } from "../backplane/table.ts";
import { inBackground, Stopwatch, type Timer } from "../util/timers.ts";

export interface LeaseOptions {
  /** How long the lease lasts after each renewal. */
  readonly ttlMs: number;
  /**
   * This is called after each renewal that finds the lease gone, including the first. Other replicas may have taken
   * over its work.
   */
  onRegained?(): unknown;
}

export const MAX_REPLICAS = 10_000;
/** A lease is renewed this many times per `ttlMs`, so that one renewal can be lost without harm. */
const RENEWALS_PER_TTL = 3;
/** The holder trusts its lease for this part of its time, in case the backplane's clock runs faster. */
const TRUSTED_PART = 0.9;

/**
 * A replica's sign of life: a record under its id that expires unless it is renewed. Other replicas take over its work
 * only when the record has gone, so a replica whose lease `isHeld` knows by its own clock that none has.
 */
export class Lease {
  readonly ttlMs: number;
  readonly #table: Table<true>;
  readonly #replica: Pick<Channels, "replicaId" | "backplane">;
  readonly #options: LeaseOptions;
  #last: { replicaId: string; sent: Stopwatch } | undefined;
  #term = 0;
  #announcedTerm = 0;
  #keepers = 0;
  #heartbeat: Timer | undefined;

  constructor(replica: Pick<Channels, "replicaId" | "backplane">, name: readonly string[], options: LeaseOptions) {
    this.ttlMs = options.ttlMs;
    this.#table = new Table(replica.backplane, name, { maxRecords: MAX_REPLICAS, contents: "replicas" });
    this.#replica = replica;
    this.#options = options;
  }

  /** Whether the last renewal still holds. It asks only the clock, so it is false at once after a freeze. */
  get isHeld(): boolean {
    return this.#ageMs < this.ttlMs * TRUSTED_PART;
  }

  /** A number that grows whenever the lease is found to have lapsed. What was owned in an earlier term may be lost. */
  get term(): number {
    return this.#term;
  }

  get #ageMs(): number {
    return this.#last?.replicaId === this.#replica.replicaId ? this.#last.sent.elapsedMs : Infinity;
  }

  /** Takes or renews the lease, unless that was done lately. Await it before taking work on. */
  async hold(): Promise<void> {
    if (this.#ageMs > this.ttlMs / RENEWALS_PER_TTL) await this.renew();
  }

  async renew(): Promise<void> {
    const { replicaId } = this.#replica;
    // The time counts from the request, since its reply may have waited through a freeze.
    let sent = new Stopwatch();
    const record = { data: true, ttlMs: this.ttlMs } as const;
    // A lease that is still there takes one command to renew, which matters where each is billed.
    if (!this.isHeld || !(await this.#table.replace(replicaId, true, record)))
      await this.#table.update(replicaId, (present) => {
        if (present === undefined) this.#term++;
        sent = new Stopwatch();
        return record;
      });
    this.#last = { replicaId, sent };
    if (this.#announcedTerm === this.#term) return;
    this.#announcedTerm = this.#term;
    this.#replica.backplane.inBackground(Promise.resolve(this.#options.onRegained?.()));
  }

  /** Renews the lease in the background until every function that this has returned is called, each once. */
  keep(): () => void {
    this.#keepers++;
    this.#heartbeat ??= inBackground(
      setInterval(() => this.#replica.backplane.inBackground(this.renew()), this.ttlMs / RENEWALS_PER_TTL),
    );
    return () => {
      if (--this.#keepers > 0) return;
      clearInterval(this.#heartbeat);
      this.#heartbeat = undefined;
    };
  }

  /** Gives the lease up, so that others need not wait for it to expire. */
  async release(): Promise<void> {
    await this.#table.update(this.#replica.replicaId, () => ({ data: true, ttlMs: 0 }));
    this.#last = undefined;
  }

  async isHeldBy(replicaId: string): Promise<boolean> {
    return (await this.#table.get(replicaId)) !== undefined;
  }

  /** Resolves to the replicas that hold this lease, each with the milliseconds that it has left. */
  async holders(): Promise<Map<string, number>> {
    return new Map((await this.#table.list()).map(({ key, ttlMs }) => [key, ttlMs]));
  }
}
