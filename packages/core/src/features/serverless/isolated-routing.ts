import type { Channels, Packet } from "../../backplane/channels.ts";
import { type Listener, NO_LISTENERS, type Routing } from "../../backplane/routing.ts";
import type { Kernel } from "../../server/kernel.ts";
import { randomId } from "../../util/bytes.ts";
import type { Subscriber, SubscriberEvents } from "./host.ts";

/** A packet that stands for a message which is not JSON. Only the isolate that holds the message delivers it. */
interface HeldPacket extends Packet {
  readonly held?: string;
}

interface Connection {
  readonly subscriber: Subscriber;
  /** A channel's promise is undefined after subscribing has failed. */
  readonly channels: Map<string, Promise<void> | undefined>;
}

const MAX_HELD = 1000;

/**
 * The routing for a host on which one request cannot call another's listener. Each listener has a connection of its own,
 * and every message goes by the backplane.
 */
export class IsolatedRouting implements Routing {
  readonly #channels: Channels;
  readonly #lifecycle: Kernel["lifecycle"];
  readonly #openSubscriber: (events: SubscriberEvents) => Subscriber;
  readonly #connections = new Map<Listener, Connection>();
  readonly #held = new Map<string, unknown>();

  constructor({ channels, lifecycle }: Kernel, openSubscriber: (events: SubscriberEvents) => Subscriber) {
    this.#channels = channels;
    this.#lifecycle = lifecycle;
    this.#openSubscriber = openSubscriber;
  }

  listen(channel: string, listener: Listener): Promise<void> {
    // A listener that a service adds as it starts belongs to the server, and must outlast the request that started it.
    if (this.#lifecycle.isStarting) return this.#channels.sharedRouting.listen(channel, listener);
    return this.#channels.backplane.use(() => {
      const { subscriber, channels } = this.#connections.get(listener) ?? this.#connect(listener);
      const ready = channels.get(channel) ?? subscriber.subscribe(channel);
      channels.set(channel, ready);
      ready.catch(() => channels.has(channel) && channels.set(channel, undefined));
      return ready;
    });
  }

  unlisten(channel: string, listener: Listener): void {
    this.#channels.sharedRouting.unlisten(channel, listener);
    const connection = this.#connections.get(listener);
    if (!connection?.channels.delete(channel)) return;
    if (connection.channels.size > 0) this.#channels.backplane.inBackground(connection.subscriber.unsubscribe(channel));
    else {
      this.#connections.delete(listener);
      connection.subscriber.close();
    }
  }

  localListeners(): ReadonlySet<Listener> {
    return NO_LISTENERS;
  }

  deliver(channel: string, message: unknown): void {
    const held = randomId();
    this.#held.set(held, message);
    if (this.#held.size > MAX_HELD) this.#held.delete(this.#held.keys().next().value as string);
    const packet: Partial<HeldPacket> = { held };
    this.#channels.backplane.inBackground(this.#channels.publish(channel, packet));
  }

  /** Each message has a sender of its own, so this isolate's listeners hear it too, and its receipts reach one request. */
  senderId(): string {
    return randomId();
  }

  #connect(listener: Listener): Connection {
    const { backplane } = this.#channels;
    const channels: Connection["channels"] = new Map();
    const subscriber = this.#openSubscriber({
      message: (channel, text) => {
        if (channels.has(channel)) backplane.inBackground(this.#receive(channel, text, listener));
      },
      recovered: () => backplane.inBackground(Promise.resolve().then(() => listener.catchUp?.())),
    });
    this.#connections.set(listener, { subscriber, channels });
    return { subscriber, channels };
  }

  async #receive(channel: string, text: string, listener: Listener): Promise<void> {
    const { held, ...packet }: HeldPacket = JSON.parse(text);
    if (held !== undefined && !this.#held.has(held)) return;
    await this.#channels.receive(channel, held ? { ...packet, message: this.#held.get(held) } : packet, [listener]);
  }
}
