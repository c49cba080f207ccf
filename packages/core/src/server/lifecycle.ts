import type { Channels } from "../backplane/channels.ts";
import type { ServerlessHost } from "../backplane/hosting.ts";
import type { Connector } from "../changes/changes.ts";
import { hookPoint } from "../util/hooks.ts";
import { KeyedQueue } from "../util/keyed-queue.ts";
import { ignore, type MaybePromise } from "../util/maybe-promise.ts";
import { inBackground, type Timer } from "../util/timers.ts";

/** A part of a server that has work to do when serving starts or stops. */
export interface Service {
  start?(): MaybePromise<void>;
  stop?(): MaybePromise<void>;
  /** Told when the first transport is ready for calls, and when the last begins to turn them away. */
  setOpen?(isOpen: boolean): void;
  /** Resolves when the work that it had in hand then is over. No service stops before that. */
  drained?(): Promise<unknown> | undefined;
}

/** The services to start again when the host has ended what ran them, and yet kept their memory. */
export const RESTARTABLE = hookPoint<Service>();

/** How long a process that only announces changes keeps its connection for the next one. */
const IDLE_MS = 1000;

/** Connects the backplane and starts a server's parts with its first transport, and stops them with its last. */
export class Lifecycle implements Connector {
  readonly #channels: Channels;
  readonly #report: (error: unknown) => void;
  readonly #services = new Set<Service>();
  readonly #started = new Set<Service>();
  readonly #steps = new KeyedQueue();
  #hasAttached = false;
  #transports = 0;
  /** Those that have not begun to drain. */
  #openTransports = 0;
  #announcements = 0;
  #idle: Timer | undefined;

  constructor(channels: Channels, report: (error: unknown) => void) {
    this.#channels = channels;
    this.#report = report;
  }

  get isServing(): boolean {
    return this.#transports > 0 || this.#started.size > 0;
  }

  /** Declares that the server runs on a serverless host. That holds for all its transports. */
  runOn(host: ServerlessHost): void {
    const { hosting } = this.#channels.backplane;
    if (this.#hasAttached && hosting.host === undefined)
      throw new TypeError(
        "This server is already served in a process that lasts. Make another for the serverless host",
      );
    hosting.host = host;
  }

  written(): Promise<void> {
    return this.#channels.backplane.written();
  }

  /** Starts a service again as a new replica, when the host has ended what ran it and yet kept its memory. */
  restart(service: Service): Promise<void> {
    const stopping = service.stop?.();
    return this.#step(async () => {
      await stopping;
      this.#channels.renewId();
      await this.#starting(async () => service.start?.());
    });
  }

  /** On a server that is serving, the service starts at once. Returns the function that stops it for good. */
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

  attach(): Promise<void> {
    this.#hasAttached = true;
    return this.#step(async () => {
      if (this.#transports === 0) await this.#starting(() => this.#startAll());
      this.#transports++;
      this.#countOpen(this.#openTransports + 1);
    });
  }

  /** A transport calls this when it begins to drain, so that durable tasks wind down beside its calls. */
  beginDrain(): void {
    this.#countOpen(Math.max(0, this.#openTransports - 1));
  }

  /** The last transport closes the backplane, so that the process can end. */
  detach(): Promise<void> {
    return this.#step(() => {
      this.#countOpen(Math.min(this.#openTransports, --this.#transports));
      return this.#transports === 0 && this.#stopAll();
    });
  }

  async whileConnected(work: () => Promise<void>): Promise<void> {
    this.#announcements++;
    clearTimeout(this.#idle);
    try {
      await this.#step(() => this.#connect());
      await work();
    } finally {
      const close = (): void => void this.#step(() => this.#disconnect()).catch(this.#report);
      // A serverless host runs no timer between requests.
      const isLast = --this.#announcements === 0 && !this.#channels.backplane.hosting.host;
      if (isLast && this.#channels.backplane.isAlone) close();
      else if (isLast) this.#idle = inBackground(setTimeout(close, IDLE_MS));
    }
  }

  #countOpen(count: number): void {
    const wasOpen = this.#openTransports > 0;
    this.#openTransports = count;
    if (wasOpen !== count > 0) for (const service of this.#started) service.setOpen?.(!wasOpen);
  }

  #step(work: () => unknown): Promise<void> {
    return this.#steps.take("", async () => void (await work()));
  }

  async #starting(work: () => Promise<void>): Promise<void> {
    this.#channels.isStarting = true;
    try {
      await work();
    } finally {
      this.#channels.isStarting = false;
    }
  }

  async #connect(): Promise<void> {
    if (!this.#channels.backplane.isOpen) await this.#channels.backplane.open();
  }

  async #disconnect(): Promise<void> {
    if (this.#transports + this.#announcements === 0) await this.#channels.backplane.close();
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

  /** One that fails to stop must not keep the others running. */
  async #stop(service: Service): Promise<void> {
    try {
      if (this.#started.has(service)) await service.stop?.();
    } catch (error) {
      this.#report(error);
    }
    this.#started.delete(service);
  }
}
