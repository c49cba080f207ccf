import { type ActiveCall, Connection, type ConnectionEvents } from "./connection.ts";
import { Failure, ignore, within } from "./failure.ts";
import type { Settings, Strings } from "./options.ts";

interface Waiter {
  readonly call: ActiveCall;
  take(connection: Connection): void;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

/**
 * A pool holds the connections for one set of credentials, and queues calls for them. Its main connection also serves
 * lists and change notifications.
 */
export class Pool {
  readonly #settings: Settings;
  readonly #credentials: Strings;
  readonly #events: ConnectionEvents;
  /** Every connection, including those that are still opening. */
  readonly #all = new Set<Connection>();
  readonly #open = new Set<Connection>();
  readonly #closing = new Set<Promise<void>>();
  readonly #waiters = new Set<Waiter>();
  /** The labels of calls that have asked questions. */
  readonly #askingTools = new Set<string>();
  #main: { connection: Connection; opened: Promise<Connection>; retryAt?: number } | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  #isClosed = false;

  /** `events.closed` is called only for the main connection. */
  constructor(settings: Settings, credentials: Strings, events: ConnectionEvents) {
    this.#settings = settings;
    this.#credentials = credentials;
    this.#events = events;
  }

  get isBusy(): boolean {
    return this.#waiters.size > 0 || [...this.#open].some(({ calls }) => calls.size > 0);
  }

  get isContended(): boolean {
    return this.#waiters.size > 0;
  }

  /**
   * Resolves to the main connection, and opens it if need be. A failure is remembered for a while, so that a process
   * that cannot start is not started in a loop.
   */
  main(): Promise<Connection> {
    if (this.#isClosed) return Promise.reject(new Failure("was disconnected"));
    const known = this.#main;
    if (known && (known.retryAt ?? Infinity) > performance.now()) return known.opened;
    const connection = this.#create();
    const opened = connection.open(this.#credentials).then(
      () => {
        this.#pauseMs = FIRST_PAUSE_MS;
        this.#open.add(connection);
        return connection;
      },
      (error: unknown) => {
        const pauseMs = this.#settings.target instanceof URL ? 0 : this.#pauseMs;
        this.#main = { connection, opened, retryAt: performance.now() + pauseMs };
        this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
        throw error;
      },
    );
    this.#main = { connection, opened };
    return opened;
  }

  /** Gives the main connection, or fails after `connectTimeoutMs`. */
  ready(): Connection | Promise<Connection> {
    const { connectTimeoutMs } = this.#settings;
    if (this.#main && this.#open.has(this.#main.connection)) return this.#main.connection;
    return within(connectTimeoutMs, this.main(), `did not connect within ${connectTimeoutMs} ms (connectTimeoutMs)`);
  }

  /** Resolves to a connection for the call, once the calls ahead of it have one. */
  async acquire(call: ActiveCall, signal: AbortSignal): Promise<Connection> {
    await this.ready();
    signal.throwIfAborted();
    return new Promise((take, reject) => {
      const waiter = { call, take };
      this.#waiters.add(waiter);
      this.#assignConnections();
      if (!this.#waiters.has(waiter)) return;
      signal.addEventListener("abort", () => {
        reject(signal.reason);
        if (this.#waiters.delete(waiter)) this.#assignConnections();
      });
    });
  }

  release(connection: Connection, call: ActiveCall): void {
    connection.calls.delete(call);
    connection.usedAt = performance.now();
    // A spare connection is cheap to replace when a cancelled call may still run on it. The main one may hold state.
    const isSpare =
      connection !== this.#main?.connection || (connection.isModern && this.#settings.target instanceof URL);
    if (connection.hasStrayCall && connection.isModern && isSpare) connection.hasStrayCall = false;
    if (connection.hasStrayCall && isSpare && connection.calls.size === 0) this.#retire(connection);
    this.#assignConnections();
  }

  markAsAsking({ label }: ActiveCall): void {
    if (label.startsWith("tools/call")) this.#askingTools.add(label);
  }

  /** Drops a connection that the upstream no longer knows, and the idle ones, which it will have forgotten too. */
  reset(lost: Connection): void {
    for (const each of [...this.#open]) if (each === lost || each.calls.size === 0) this.#retire(each);
  }

  closeSpares(idleSince: number): void {
    for (const each of this.#open)
      if (each !== this.#main?.connection && each.calls.size === 0 && each.usedAt < idleSince) this.#retire(each);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { call } of this.#waiters) call.fail(new Failure("was disconnected"));
    for (const connection of this.#all) this.#retire(connection);
    await Promise.all(this.#closing);
  }

  #create(): Connection {
    const connection: Connection = new Connection(this.#settings, {
      notified: (notification) => connection === this.#main?.connection && this.#events.notified(notification),
      closed: () => {
        this.#all.delete(connection);
        if (!this.#open.delete(connection)) return;
        if (connection === this.#main?.connection) {
          this.#main = undefined;
          this.#events.closed(connection);
        }
        queueMicrotask(() => this.#assignConnections());
      },
    });
    this.#all.add(connection);
    return connection;
  }

  #retire(connection: Connection): void {
    const closing: Promise<void> = connection.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }

  /** Gives connections to the waiting calls, in the order in which they came. */
  #assignConnections(): void {
    if (this.#waiters.size === 0) return;
    const main = this.#main?.connection;
    if (!main || !this.#open.has(main)) {
      this.#assignWhenOpen(this.main());
      return;
    }
    for (const waiter of this.#waiters) {
      const connection = this.#freeConnectionFor(main, waiter.call);
      if (!connection) break;
      this.#waiters.delete(waiter);
      connection.calls.add(waiter.call);
      waiter.take(connection);
    }
    if (main.isClosed) return;
    const limit = main.isModern ? Infinity : this.#settings.connections;
    while (this.#all.size < limit && this.#all.size - this.#open.size < this.#waiters.size) {
      const spare = this.#create();
      this.#assignWhenOpen(spare.open(this.#credentials, main.era).then(() => this.#open.add(spare)));
    }
    if (this.#all.size - this.#open.size >= this.#waiters.size) return;
    for (const { calls } of this.#open) for (const call of calls) call.shortenWait();
  }

  #assignWhenOpen(opening: Promise<unknown>): void {
    const failed = (cause: unknown): void => {
      for (const { call } of [...this.#waiters].slice(0, 1)) call.fail(new Failure("is unavailable", { cause }));
    };
    opening.then(() => this.#assignConnections(), failed).catch(ignore);
  }

  #freeConnectionFor(main: Connection, call: ActiveCall): Connection | undefined {
    // A modern upstream asks its questions in results, so one process serves any number of calls.
    if (main.isModern && !(this.#settings.target instanceof URL)) return main;
    for (const connection of main.calls.size === 0 ? [main] : this.#open) {
      if (connection.calls.size > 0) continue;
      const mayBeMisled = connection.hasStrayCall && call.takesQuestions && this.#askingTools.has(call.label);
      if (!mayBeMisled) return connection;
      this.#retire(connection);
    }
    if (call.takesQuestions || main.isModern || this.#all.size < this.#settings.connections) return undefined;
    // Callers who cannot be asked can share a connection, since no question could reach the wrong one.
    return [...this.#open].find(({ calls }) => ![...calls].some((each) => each.takesQuestions));
  }
}
