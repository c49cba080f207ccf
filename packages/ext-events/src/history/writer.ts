import { Alarm } from "../alarm.ts";
import type { Event, SizedEvent } from "../event.ts";
import { Log } from "./log.ts";
import { SHARED_LOG, type Store } from "./store.ts";

interface Queued {
  /** It resolves to undefined if the event turns out to be invalid. */
  readonly ready: Promise<SizedEvent | undefined>;
  resolve(): void;
  reject(error: unknown): void;
}

/** Events that are written to one log together. More can join until the write starts. */
interface Group {
  readonly log: Log;
  readonly queued: Queued[];
  /** These groups must be written first. */
  earlier: readonly Group[];
  startedAt?: number;
  /** True once the log has a later group, which will overwrite or trim the head. */
  hasSuccessor?: true;
  isDone?: true;
  /** Each waiter has its own alarm, since Workers drop the continuations of a promise whose request has ended. */
  readonly waiters: Alarm[];
}

const PAGE_EVENTS = 100;
const PAGE_BYTES = 64 * 1024;
/** A serverless host can end a request in the middle of its write, which then never settles. */
const LOST_AFTER_MS = 20_000;

/**
 * Appends the events that one replica emits, so that each subscriber gets them in the order of the calls. Tenants' logs
 * are written in parallel. Every subscriber reads the shared log, so a write to that one takes turns with all the others.
 */
export class Writer {
  readonly #store: Store;
  /** The newest unfinished group of each log. A group for the shared log replaces all those before it. */
  readonly #newest = new Map<string, Group>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Resolves once the event is in the log. It keeps its place however long `preparing` takes. */
  add(logName: string, preparing: Promise<SizedEvent>): Promise<void> {
    const { host } = this.#store;
    const newest = this.#newest.get(logName);
    const canJoin = newest && newest.startedAt === undefined && (logName !== SHARED_LOG || this.#newest.size === 1);
    const group = canJoin ? newest : this.#openGroup(logName);
    return new Promise((resolve, reject) => {
      group.queued.push({ ready: preparing.catch((error: unknown) => void reject(error)), resolve, reject });
      // On a serverless host no request can count on another to last, so each offers to write.
      if (!canJoin || host.isServerless) host.inBackground(this.#writeInTurn(group));
    });
  }

  #openGroup(logName: string): Group {
    const previous = this.#newest.get(logName);
    if (previous) previous.hasSuccessor = true;
    const earlier = logName === SHARED_LOG ? [...this.#newest.values()] : [previous ?? this.#newest.get(SHARED_LOG)];
    if (logName === SHARED_LOG) this.#newest.clear();
    const log = previous?.log ?? new Log(this.#store, logName);
    const group: Group = { log, queued: [], earlier: earlier.filter((each) => each !== undefined), waiters: [] };
    this.#newest.set(logName, group);
    return group;
  }

  async #writeInTurn(group: Group): Promise<void> {
    await Promise.all(group.earlier.map((earlier) => this.#waitFor(earlier)));
    if (group.startedAt !== undefined) return;
    group.startedAt = Date.now();
    group.earlier = [];
    try {
      await this.#store.host.whileConnected(() => this.#write(group));
    } catch (error) {
      for (const { reject } of group.queued) reject(error);
    }
    this.#finish(group);
  }

  /** On a serverless host, it writes a group whose own requests have ended, and gives up one whose write was lost. */
  async #waitFor(group: Group): Promise<void> {
    const alarm = new Alarm();
    group.waiters.push(alarm);
    while (!group.isDone) {
      const { startedAt } = group;
      const timeLeft = Math.max(0, (startedAt ?? Date.now()) + LOST_AFTER_MS - Date.now());
      await alarm.sleep(this.#store.host.isServerless ? timeLeft : undefined);
      if (group.isDone) return;
      if (startedAt === undefined) {
        await this.#writeInTurn(group);
        continue;
      }
      const error = new Error("The write of this event did not finish, so it may not be in the history");
      for (const { reject } of group.queued) reject(error);
      this.#finish(group);
    }
  }

  #finish(group: Group): void {
    group.isDone = true;
    if (this.#newest.get(group.log.name) === group) this.#newest.delete(group.log.name);
    for (const alarm of group.waiters.splice(0)) alarm.ring();
  }

  async #write(group: Group): Promise<void> {
    const { log, queued } = group;
    const channel = this.#store.channelOf(log.name);
    for (let next = 0; next < queued.length; ) {
      const start = next;
      const events: Event[] = [];
      let bytes = 0;
      while (next < queued.length && events.length < PAGE_EVENTS && bytes < PAGE_BYTES) {
        const sized = await queued[next++]?.ready;
        if (sized) events.push(sized.event);
        bytes += sized?.bytes ?? 0;
      }
      if (events.length === 0) continue;
      // The write is announced first, so that followers look for its page if this replica dies. See `Watch`.
      const [sharedHead] = await Promise.all([
        log.name === SHARED_LOG ? undefined : new Log(this.#store, SHARED_LOG).fetchHead(),
        channel.publish(null),
      ]);
      const head = await log.append({ at: Date.now(), bytes, events, after: sharedHead?.last });
      try {
        await log.copy(head);
        await channel.publish(head);
      } finally {
        for (const { resolve } of queued.slice(start, next)) resolve();
      }
    }
    if (!group.hasSuccessor) await log.trim();
  }
}
