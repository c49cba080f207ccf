import { type ActiveCall, Connection, type ConnectionOwner, type RequestOptions } from "./client/connection.ts";
import type { Negotiator } from "./client/negotiation.ts";
import type { ReplyMemory } from "./client/reply-memory.ts";
import type { Signal } from "./client/signal.ts";
import { ConnectionLost, Failure, failureOf, ignore, NotRun, within } from "./failure.ts";
import { FairQueue } from "./fair-queue.ts";
import type { Json } from "./json.ts";
import type { Settings, Strings } from "./options.ts";

/** What all the pools of one upstream share. */
export interface PoolServices {
  readonly settings: Settings;
  readonly replies: ReplyMemory;
  readonly negotiator: Negotiator;
  warn(problem: string): void;
}

/** These events are about a pool's main connection. */
export interface PoolEvents {
  opened(connection: Connection): void;
  notified(method: string, params: Json): void;
  /** The connection has ended or had a break, so subscriptions are gone and changes may have been missed. */
  interrupted(): void;
}

interface Waiter {
  readonly caller: string | undefined;
  readonly call: ActiveCall;
  take(connection: Connection): void;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;

/**
 * A pool holds the connections of one link, and queues calls for them. Its main connection serves everything, except
 * that `connections` can give a handshake program spare processes for calls.
 */
export class Pool implements ConnectionOwner {
  readonly settings: Settings;
  readonly credentials: Strings;
  readonly replies: ReplyMemory;
  isPrivate = false;
  readonly #services: PoolServices;
  readonly #events: PoolEvents;
  /** Every connection, including those that are still opening or closing. */
  readonly #all = new Set<Connection>();
  readonly #open = new Set<Connection>();
  readonly #waiters = new FairQueue<Waiter>();
  /** The labels of calls that have asked questions. */
  readonly #askingTools = new Set<string>();
  #main: { opened: Promise<Connection>; connection?: Connection; retryAt?: number } | undefined;
  #opening = 0;
  #checking: Promise<boolean> | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  #isClosed = false;

  constructor(services: PoolServices, credentials: Strings, events: PoolEvents) {
    this.settings = services.settings;
    this.credentials = credentials;
    this.replies = services.replies;
    this.#services = services;
    this.#events = events;
  }

  get isBusy(): boolean {
    return this.#waiters.size + this.#opening > 0 || [...this.#all].some(({ isBusy }) => isBusy);
  }

  get isContended(): boolean {
    return this.#waiters.size > 0;
  }

  /**
   * Resolves to the main connection, and opens it if need be. A failure is remembered for a while, so that a process
   * that cannot start is not started in a loop.
   */
  main(): Promise<Connection> {
    if (this.#isClosed) return Promise.reject(new NotRun("was disconnected"));
    const known = this.#main;
    if (known && (known.retryAt ?? Infinity) > performance.now()) return known.opened;
    const opened: Promise<Connection> = this.#connect().then(
      (connection) => {
        this.#pauseMs = FIRST_PAUSE_MS;
        this.#main = { opened, connection };
        this.#open.add(connection);
        this.#events.opened(connection);
        return connection;
      },
      (error: unknown) => {
        this.#main = { opened, retryAt: performance.now() + (this.#isHttp ? 0 : this.#pauseMs) };
        this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
        throw error;
      },
    );
    this.#main = { opened };
    return opened;
  }

  /** Gives the main connection, or fails after `connectTimeoutMs`. */
  ready(): Connection | Promise<Connection> {
    const { connectTimeoutMs: ms } = this.settings;
    return this.#main?.connection ?? within(ms, this.main(), `did not connect within ${ms} ms (connectTimeoutMs)`);
  }

  /** Sends a request that asks no questions on the main connection, and once more if that turns out to be lost. */
  async request(method: string, params: Json, options: RequestOptions): Promise<Json> {
    try {
      return await (await this.ready()).request(method, params, options);
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error;
      return (await this.ready()).request(method, params, options);
    }
  }

  /** Gives the call a connection, if one is free and no other call waits. */
  tryAcquire(call: ActiveCall): Connection | undefined {
    const main = this.#main?.connection;
    const connection = main && !this.isContended ? this.#freeConnectionFor(main, call) : undefined;
    connection?.calls.add(call);
    return connection;
  }

  /** Resolves to a connection for the call, when its turn has come. Callers take turns, however many calls each has. */
  async acquire(call: ActiveCall, caller: string | undefined, signal: Signal): Promise<Connection> {
    await this.ready();
    signal.throwIfAborted();
    return new Promise((take, reject) => {
      const waiter = { caller, call, take };
      this.#waiters.add(waiter);
      this.#assignConnections();
      if (this.#waiters.size === 0) return;
      signal.addEventListener("abort", () => {
        reject(signal.reason);
        if (this.#waiters.delete(waiter)) this.#assignConnections();
      });
    });
  }

  release(connection: Connection, call: ActiveCall): void {
    connection.calls.delete(call);
    connection.usedAt = performance.now();
    // A spare process is cheap to replace when a cancelled call may still run on it. The main one may hold state.
    if (connection.hasStrayCall && connection !== this.#main?.connection && connection.calls.size === 0)
      connection.retire();
    this.#assignConnections();
  }

  markAsAsking({ label }: ActiveCall): void {
    if (label.startsWith("tools/call")) this.#askingTools.add(label);
  }

  closeSpares(idleSince: number): void {
    for (const each of this.#open)
      if (each !== this.#main?.connection && each.calls.size === 0 && each.usedAt < idleSince) each.retire();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { call } of this.#waiters.list()) call.fail(new Failure("was disconnected"));
    await Promise.all(Array.from(this.#all, (connection) => connection.close()));
  }

  /** Pings a session. An upstream without sessions is asked again what it is. In doubt, the connection counts as current. */
  isCurrent(connection: Connection): Promise<boolean> {
    const describe = ({ isModern, hasSession, serverCapabilities }: Connection): string =>
      JSON.stringify([isModern, hasSession, serverCapabilities]);
    const check = async (): Promise<boolean> => {
      if (connection.hasSession) {
        await connection.request("ping", {}, { timeoutMs: this.settings.connectTimeoutMs });
        return true;
      }
      const fresh = await this.#connect();
      void fresh.close();
      return describe(fresh) === describe(connection);
    };
    this.#checking ??= check()
      .catch((error: unknown) => !(error instanceof ConnectionLost))
      .finally(() => {
        this.#checking = undefined;
      });
    return this.#checking;
  }

  notified(connection: Connection, method: string, params: Json): void {
    if (connection === this.#main?.connection) this.#events.notified(method, params);
  }

  resumed(connection: Connection): void {
    if (connection === this.#main?.connection) this.#events.interrupted();
  }

  retired(connection: Connection, closed: Promise<void>): void {
    void closed.then(() => this.#all.delete(connection));
    if (!this.#open.delete(connection)) return;
    if (connection === this.#main?.connection) {
      this.#main = undefined;
      this.#events.interrupted();
    }
    queueMicrotask(() => this.#assignConnections());
  }

  warn(problem: string): void {
    this.#services.warn(problem);
  }

  get #isHttp(): boolean {
    return this.settings.target instanceof URL;
  }

  async #connect(): Promise<Connection> {
    this.#opening++;
    try {
      const connection = await this.#services.negotiator.connect(() => {
        if (this.#isClosed) throw new Failure("was disconnected");
        const created = new Connection(this);
        this.#all.add(created);
        return created;
      });
      if (connection.isRetired) throw new Failure("was disconnected");
      return connection;
    } catch (error) {
      throw failureOf(error);
    } finally {
      this.#opening--;
    }
  }

  #assignConnections(): void {
    if (this.#waiters.size === 0) return;
    const main = this.#main?.connection;
    if (!main) {
      this.#assignWhenOpen(this.main(), () => this.#waiters.list());
      return;
    }
    for (let waiter = this.#waiters.next; waiter; waiter = this.#waiters.next) {
      const connection = this.#freeConnectionFor(main, waiter.call);
      if (!connection) break;
      this.#waiters.take(waiter);
      connection.calls.add(waiter.call);
      waiter.take(connection);
    }
    if (main.isRetired) return;
    while (!this.#isHttp && this.#mayOpenSpare && this.#opening < this.#waiters.size) {
      const opening = this.#connect().then((spare) => this.#open.add(spare));
      this.#assignWhenOpen(opening, () => this.#waiters.list().slice(0, 1));
    }
    if (this.#opening >= this.#waiters.size) return;
    for (const { calls } of this.#open) for (const call of calls) call.shortenWait();
  }

  get #mayOpenSpare(): boolean {
    return this.#open.size + this.#opening < this.settings.connections;
  }

  #assignWhenOpen(opening: Promise<unknown>, losers: () => Waiter[]): void {
    const failed = (error: unknown): void => {
      for (const { call } of losers()) call.fail(failureOf(error));
    };
    opening.then(() => this.#assignConnections(), failed).catch(ignore);
  }

  #freeConnectionFor(main: Connection, call: ActiveCall): Connection | undefined {
    // Over HTTP a question comes on its call's stream, and from a modern upstream in its call's result.
    if (this.#isHttp) return main.calls.size < this.settings.connections ? main : undefined;
    if (main.isModern) return main;
    for (const connection of main.calls.size === 0 ? [main] : this.#open) {
      if (connection.calls.size > 0) continue;
      const mayBeMisled = connection.hasStrayCall && call.takesQuestions && this.#askingTools.has(call.label);
      if (!mayBeMisled) return connection;
      connection.retire();
    }
    if (call.takesQuestions || main.isRetired || this.#mayOpenSpare || this.#opening > 0) return undefined;
    // Callers who cannot be asked can share a process, since no question could reach the wrong one.
    return [...this.#open].find(({ calls }) => ![...calls].some((each) => each.takesQuestions));
  }
}
