import type { Subscriber, SubscriberEvents } from "@tripod-mcp/core/adapter";

/** A message to the object. The object confirms each `subscribe` with a `Delivery` that has the channel alone. */
export type Command = [action: "subscribe" | "unsubscribe", channel: string];
/** A message from the object. */
export type Delivery = [channel: string, message?: string];

const RETRY_MS = 500;

/** One listener's WebSocket to the object. When the object restarts it connects again, and has the listener catch up. */
export class SocketSubscriber implements Subscriber {
  readonly #dial: () => Promise<Response>;
  readonly #events: SubscriberEvents;
  readonly #channels = new Set<string>();
  /** The subscriptions that the object has yet to confirm, which it does in order. */
  readonly #unconfirmed: PromiseWithResolvers<void>[] = [];
  #socket: Promise<WebSocket> | undefined;
  #isClosed = false;

  constructor(dial: () => Promise<Response>, events: SubscriberEvents) {
    this.#dial = dial;
    this.#events = events;
  }

  async subscribe(channel: string): Promise<void> {
    this.#channels.add(channel);
    this.#socket ??= this.#connect();
    const socket = await this.#socket;
    if (this.#isClosed) return;
    const confirmed = Promise.withResolvers<void>();
    socket.send(JSON.stringify(["subscribe", channel] satisfies Command));
    this.#unconfirmed.push(confirmed);
    await confirmed.promise;
  }

  async unsubscribe(channel: string): Promise<void> {
    this.#channels.delete(channel);
    await this.#socket
      ?.then((socket) => socket.send(JSON.stringify(["unsubscribe", channel] satisfies Command)))
      .catch(ignore);
  }

  close(): void {
    this.#isClosed = true;
    for (const { resolve } of this.#unconfirmed.splice(0)) resolve();
    this.#socket?.then((socket) => socket.close()).catch(ignore);
  }

  async #connect(): Promise<WebSocket> {
    let isLost = false;
    const lose = (): void => {
      if (!isLost) this.#lose();
      isLost = true;
    };
    const dialing = this.#dial();
    dialing.catch(lose);
    const socket = (await dialing).webSocket as WebSocket;
    socket.addEventListener("message", ({ data }) => this.#hear(JSON.parse(data as string)));
    socket.addEventListener("close", lose);
    socket.addEventListener("error", lose);
    socket.accept();
    return socket;
  }

  #hear([channel, message]: Delivery): void {
    if (message === undefined) this.#unconfirmed.shift()?.resolve();
    else this.#events.message(channel, message);
  }

  #lose(): void {
    this.#socket = undefined;
    for (const { reject } of this.#unconfirmed.splice(0)) reject(new Error("The Durable Object restarted"));
    if (this.#isClosed) return;
    setTimeout(() => {
      if (this.#isClosed) return;
      // If this fails, the connection is lost again.
      Promise.all([...this.#channels].map((channel) => this.subscribe(channel))).then(
        () => this.#events.recovered(),
        ignore,
      );
    }, RETRY_MS);
  }
}

function ignore(): void {}
