import { Rejected } from "../protocol/errors.ts";
import { unavailableRejection } from "../protocol/rejections.ts";
import type { Log } from "../util/log.ts";
import { ignore } from "../util/maybe-promise.ts";
import { type Membership, PendingSet } from "../util/pending-set.ts";
import { finishesWithin } from "../util/timers.ts";
import type { Backplane, BackplaneConnection } from "./backplane.ts";
import { Hosting } from "./hosting.ts";

/** The format of every record and message on the backplane. */
export const FORMAT_VERSION = 1;

const FLUSH_MS = 2000;
/** Other requests keep adding work, so `written` waits for only this many rounds of it. */
const FLUSH_ROUNDS = 4;
/** How long after an outage other replicas may still be reconnecting, and storing again what was lost. */
const RECOVERY_MS = 3000;
/** How long before an outage is noticed the other replicas may have moved on to a new primary. */
const DOUBT_MS = 30_000;

/** One replica's connection to the backplane. It reports failures, and tracks background work. */
export class BackplaneClient {
  readonly log: Log;
  readonly hosting = new Hosting();
  /** A host that brings a backplane of its own replaces this before the server starts. */
  source: Backplane;
  onMessage: (channel: string, message: string) => void = ignore;
  onRecovery: () => void = ignore;
  /** What each table does when one of its records is evicted, by the table's name. */
  readonly onEviction = new Map<string, (key: string, holder: string | undefined) => void>();
  readonly #namespace: string;
  readonly #report: (error: unknown) => void;
  readonly #background = new PendingSet<Promise<unknown>>();
  readonly #operations = new PendingSet<Promise<unknown>>();
  #connection: BackplaneConnection | undefined;
  #isFailing = false;
  #connectedAt = 0;
  #lostAt = Infinity;
  #recoveredAt = -Infinity;

  constructor(backplane: Backplane, namespace: string, log: Log, report: (error: unknown) => void) {
    this.log = log;
    this.source = backplane;
    this.#namespace = namespace;
    this.#report = report;
  }

  get isOpen(): boolean {
    return this.#connection !== undefined;
  }

  /** Whether this is the only replica that there can be, so that nothing need be stored or awaited for another. */
  get isAlone(): boolean {
    return this.#connection?.isAlone === true;
  }

  /** The time since the connection was opened, or last came back from an outage. */
  get connectedForMs(): number {
    return performance.now() - this.#connectedAt;
  }

  /** Whether what was sent at this time, on `performance.now()`, may have gone to a primary that was being replaced. */
  isInDoubt(sentAt: number): boolean {
    return sentAt > this.#lostAt - DOUBT_MS;
  }

  /** Just after an outage, a record or a listener may be missing only because its replica is not back yet. */
  get isRecovering(): boolean {
    return performance.now() - this.#recoveredAt < RECOVERY_MS;
  }

  /** Names a channel or table of this server. The name is JSON, so no part can run into the next. */
  name(...parts: string[]): string {
    return JSON.stringify([this.#namespace, ...parts]);
  }

  async open(): Promise<void> {
    this.#connection = await this.source.connect({
      message: (channel, message) => this.onMessage(channel, message),
      evicted: (table, { key, holder }) => this.onEviction.get(table.name)?.(key, holder),
      warn: (kind, message) => this.log.warn(kind, message),
      lost: (error) => {
        this.#lostAt = performance.now();
        this.#failed(error);
      },
      recovered: () => {
        this.#recoveredAt = performance.now();
        this.#connectedAt = this.#recoveredAt;
        this.onRecovery();
      },
    });
    // Where each request may have a new connection, being new says nothing of an outage.
    this.#connectedAt = this.hosting.runsBetweenRequests ? performance.now() : -Infinity;
  }

  /** Resolves once the background work so far is done, with any that it starts. It gives up on a hung backplane. */
  async written(): Promise<void> {
    const settle = async (): Promise<void> => {
      for (let round = 0; round < FLUSH_ROUNDS && this.#background.size > 0; round++)
        await Promise.allSettled(this.#background.list());
    };
    if (this.#background.size > 0) await finishesWithin(FLUSH_MS, settle());
  }

  async close(): Promise<void> {
    const isFlushed = await finishesWithin(FLUSH_MS, this.#background.emptied());
    const connection = this.#connection;
    this.#connection = undefined;
    // An operation can outlive the request that began it. If it were cut off, that would be reported as an outage.
    if (isFlushed) await finishesWithin(FLUSH_MS, this.#operations.emptied());
    await connection?.close();
  }

  /** Call it when a request finds no record. Just after an outage it throws, so that the client tries again. */
  refuseWhileRecovering(): void {
    if (!this.isRecovering) return;
    throw new Rejected(unavailableRejection("The backplane is recovering from an outage. Try again shortly"));
  }

  /** Runs an operation. The client sees a failure as "unavailable", and `onError` gets the first of each outage. */
  async use<T>(operation: (connection: BackplaneConnection) => Promise<T>): Promise<T> {
    if (this.#connection !== undefined) {
      let membership: Membership | undefined;
      try {
        const running = operation(this.#connection);
        membership = this.#operations.add(running);
        const result = await running;
        this.#isFailing = false;
        return result;
      } catch (error) {
        this.#failed(error);
      } finally {
        membership?.end();
      }
    }
    throw new Rejected(
      unavailableRejection("The backplane is unavailable, and this request needs it. Try again shortly"),
    );
  }

  /** Takes work that no request waits for. Its errors are reported, and `close` waits for it. */
  inBackground(work: Promise<unknown>): void {
    const membership = this.#background.add(work);
    this.hosting.waitUntil(work);
    const end = (): void => membership.end();
    work.then(end, (error: unknown) => {
      if (!(error instanceof Rejected)) this.#report(error);
      end();
    });
  }

  #failed(error: unknown): void {
    if (!this.#isFailing) this.#report(error);
    this.#isFailing = true;
  }
}
