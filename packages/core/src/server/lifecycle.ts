import type { Channels } from "../backplane/channels.ts";
import type { Connector } from "../changes/changes.ts";
import { KeyedQueue } from "../util/keyed-queue.ts";
import { ignore, type MaybePromise } from "../util/maybe-promise.ts";
import { inBackground, type Timer } from "../util/timers.ts";

/** A part of a server that has work to do when serving starts or stops. */
export interface Service {
  start?(): MaybePromise<void>;
  stop?(): MaybePromise<void>;
  /** Called with true when the first transport is ready for calls, and with false when the last begins to drain. */
  setOpen?(isOpen: boolean): void;
  /** Resolves when the work that the service had in hand is over. No service stops before all have drained. */
  drained?(): Promise<unknown> | undefined;
  /** Called when the host has ended the server's timers and work, and yet kept its memory. The replica has a new id. */
  restart?(): MaybePromise<void>;
}

/** How long a process that only announces changes keeps its connection for the next one. */
const IDLE_MS = 1000;

/** Connects the backplane and starts a server's parts with its first transport, and stops them with its last. */
export class Lifecycle implements Connector {
  readonly #channels: Channels;
  readonly #report: (error: unknown) => void;
  readonly #services = new Set<Service>();
  readonly #started = new Set<Service>();
  readonly #steps = new KeyedQueue();
  #isStarting = false;
  #attaching = 0;
  #transports = 0;
  /** The number of transports that have not begun to drain. */
  #openTransports = 0;
  /** The number of `whileConnected` calls under way. */
  #borrowers = 0;
  #idle: Timer | undefined;

  constructor(channels: Channels, report: (error: unknown) => void) {
    this.#channels = channels;
    this.#report = report;
  }

  get isServing(): boolean {
    return this.#transports > 0 || this.#started.size > 0;
  }

  /** Whether a transport is attached, or is about to be. */
  get hasTransports(): boolean {
    return this.#transports + this.#attaching > 0;
  }

  /** Whether the services are starting, so that what runs now belongs to the server and not to a request. */
  get isStarting(): boolean {
    return this.#isStarting;
  }

  /** Makes this a new replica, and tells the services that have a `restart`. */
  restart(): Promise<void> {
    return this.#step(() =>
      this.#starting(async () => {
        this.#channels.renewId();
        for (const service of this.#started) await service.restart?.();
      }),
    );
  }

  /** Adds a service, which starts at once if the server is serving. Returns the function that stops it for good. */
  add(service: Service): () => void {
    this.#services.add(service);
    if (this.isServing) this.#step(() => this.#transports > 0 && this.#start(service)).catch(this.#report);
    return () => {
      this.#services.delete(service);
      void this.#step(() => this.#stop(service));
    };
  }

  /** Resolves once all starts and stops that were asked for so far are done. */
  caughtUp(): Promise<void> {
    return this.#step(ignore);
  }

  /** Counts a transport in. The first one connects the backplane and starts the services. */
  attach(): Promise<void> {
    this.#attaching++;
    return this.#step(async () => {
      try {
        if (this.#transports === 0) await this.#starting(() => this.#startAll());
      } finally {
        this.#attaching--;
      }
      this.#transports++;
      this.#countOpen(this.#openTransports + 1);
    });
  }

  /** A transport calls this when it begins to drain, so that durable tasks wind down beside its calls. */
  beginDrain(): void {
    this.#countOpen(Math.max(0, this.#openTransports - 1));
  }

  /** Counts a transport out. The last one stops the services and closes the backplane, so that the process can end. */
  detach(): Promise<void> {
    return this.#step(() => {
      this.#countOpen(Math.min(this.#openTransports, --this.#transports));
      return this.#transports === 0 && this.#stopAll();
    });
  }

  /** Runs `work` on the backplane in a process that serves nothing. The connection is closed when it has been idle. */
  async whileConnected(work: () => Promise<void>): Promise<void> {
    this.#borrowers++;
    clearTimeout(this.#idle);
    try {
      await this.#step(() => this.#connect());
      await work();
    } finally {
      const close = (): void => void this.#step(() => this.#disconnect()).catch(this.#report);
      const isLast = --this.#borrowers === 0 && this.#channels.backplane.hosting.runsBetweenRequests;
      if (isLast && this.#channels.backplane.isAlone) close();
      else if (isLast) this.#idle = inBackground(setTimeout(close, IDLE_MS));
    }
  }

  #countOpen(count: number): void {
    const wasOpen = this.#openTransports > 0;
    this.#openTransports = count;
    if (wasOpen !== count > 0) for (const service of this.#started) service.setOpen?.(!wasOpen);
  }

  /** Runs the steps of starting and stopping one at a time, in the order in which they were asked for. */
  #step(work: () => unknown): Promise<void> {
    return this.#steps.take("", async () => void (await work()));
  }

  async #starting(work: () => Promise<void>): Promise<void> {
    this.#isStarting = true;
    try {
      await work();
    } finally {
      this.#isStarting = false;
    }
  }

  async #connect(): Promise<void> {
    if (!this.#channels.backplane.isOpen) await this.#channels.backplane.open();
  }

  async #disconnect(): Promise<void> {
    if (this.#transports + this.#borrowers === 0) await this.#channels.backplane.close();
  }

  async #startAll(): Promise<void> {
    await this.#connect();
    try {
      await this.#channels.start();
      for (const service of this.#services) await this.#start(service);
    } catch (error) {
      await this.#stopAll();
      throw error;
    }
  }

  async #stopAll(): Promise<void> {
    await Promise.all(Array.from(this.#started, (service) => service.drained?.()));
    for (const service of [...this.#started].reverse()) await this.#stop(service);
    await this.#disconnect();
  }

  async #start(service: Service): Promise<void> {
    if (this.#started.has(service) || !this.#services.has(service)) return;
    await service.start?.();
    this.#started.add(service);
  }

  /** A service that fails to stop must not keep the others running. */
  async #stop(service: Service): Promise<void> {
    try {
      if (this.#started.has(service)) await service.stop?.();
    } catch (error) {
      this.#report(error);
    }
    this.#started.delete(service);
  }
}
