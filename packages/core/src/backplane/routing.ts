import type { BackplaneClient } from "./client.ts";

/** Follows one channel or several. */
export interface Listener {
  /** What it returns, or resolves to, is its answer to a `request`. */
  hear(message: unknown, channel: string): unknown;
  /** Messages may have been missed and records lost, as after an outage. It is called once, for all its channels. */
  catchUp?(): unknown;
}

/** How messages reach the listeners of one replica. */
export interface Routing {
  /** Resolves once messages are sure to arrive. The listener stays until `unlisten`, even if this rejects. */
  listen(channel: string, listener: Listener): Promise<void>;
  unlisten(channel: string, listener: Listener): void;
  /** The listeners that a sender on this replica calls directly, without the backplane. */
  localListeners(channel: string): ReadonlySet<Listener>;
  /** Gives a message to the listeners on this replica alone. It need not be JSON. */
  deliver(channel: string, message: unknown): void;
  /** The id to send a message under. A replica ignores what comes back under its own id, as its listeners have had it. */
  senderId(replicaId: string): string;
}

/** How the copies that replicas hold of a `ReplicatedMap` learn of changes. */
export interface Replication {
  /** Brings a copy up to date, and keeps it so. */
  follow(channel: string, copy: Required<Listener>): Promise<unknown>;
  /** Gives a row that this replica has stored to its own copy, and to all that follow the channel. */
  update(channel: string, copy: Listener, row: unknown): Promise<unknown>;
}

interface Subscription {
  readonly listeners: Set<Listener>;
  /** It is undefined after subscribing has failed, and is tried again when the backplane recovers. */
  ready: Promise<void> | undefined;
}

export const NO_LISTENERS: ReadonlySet<Listener> = new Set();

/** The usual routing: all listeners of a channel share one subscription, and hear this replica's messages directly. */
export class SharedRouting implements Routing {
  readonly #backplane: BackplaneClient;
  readonly #byChannel = new Map<string, Subscription>();

  constructor(backplane: BackplaneClient) {
    this.#backplane = backplane;
  }

  listen(channel: string, listener: Listener): Promise<void> {
    const subscription = this.#byChannel.get(channel) ?? { listeners: new Set(), ready: undefined };
    this.#byChannel.set(channel, subscription);
    subscription.listeners.add(listener);
    return subscription.ready ?? this.#subscribe(channel, subscription);
  }

  unlisten(channel: string, listener: Listener): void {
    const listeners = this.#byChannel.get(channel)?.listeners;
    if (!listeners?.delete(listener) || listeners.size > 0) return;
    this.#byChannel.delete(channel);
    this.#backplane.inBackground(this.#backplane.use((connection) => connection.unsubscribe(channel)));
  }

  localListeners(channel: string): ReadonlySet<Listener> {
    return this.#byChannel.get(channel)?.listeners ?? NO_LISTENERS;
  }

  deliver(channel: string, message: unknown): void {
    tell(this.#backplane, this.localListeners(channel), channel, message);
  }

  senderId(replicaId: string): string {
    return replicaId;
  }

  /** Tells every listener that it may have missed something. */
  catchUp(): void {
    const all = new Set([...this.#byChannel.values()].flatMap(({ listeners }) => [...listeners]));
    for (const listener of all) this.#backplane.inBackground(Promise.resolve().then(() => listener.catchUp?.()));
  }

  /** Subscribes again wherever that failed during an outage. */
  async retry(): Promise<void> {
    const failed = [...this.#byChannel].filter(([, { ready }]) => ready === undefined);
    await Promise.allSettled(failed.map(([channel, subscription]) => this.#subscribe(channel, subscription)));
  }

  clear(): void {
    this.#byChannel.clear();
  }

  #subscribe(channel: string, subscription: Subscription): Promise<void> {
    const ready = this.#backplane.use((connection) => connection.subscribe(channel));
    subscription.ready = ready;
    ready.catch(() => {
      subscription.ready = undefined;
    });
    return ready;
  }
}

/** Gives a message to listeners, and returns what each returned. Work that one began is reported if it fails. */
export function tell(
  backplane: BackplaneClient,
  listeners: Iterable<Listener>,
  channel: string,
  message: unknown,
): unknown[] {
  return Array.from(listeners, (listener) => {
    const answer = listener.hear(message, channel);
    if (answer instanceof Promise) backplane.inBackground(answer);
    return answer;
  });
}
