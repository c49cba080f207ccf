import { randomId } from "../util/bytes.ts";
import { ignore } from "../util/maybe-promise.ts";
import { finishesWithin } from "../util/timers.ts";
import { type BackplaneClient, FORMAT_VERSION } from "./client.ts";
import { type Listener, type Replication, type Routing, SharedRouting, tell } from "./routing.ts";

export type { Listener };

/** Messages between replicas. They are not stored: a listener's `catchUp` says when some may have been missed. */
export interface SharedChannel<T = unknown> {
  readonly name: string;
  /** Sends to every listener on every replica. It works in a process that serves nothing, too. */
  publish(message: T): Promise<void>;
  /** Sends to a channel that has one listener at most, and says whether there was one. */
  send(message: T): Promise<boolean>;
  /** Sends to every listener on every replica, and waits until each has acted on it, or the time is up. */
  request<Answer = unknown>(message: T, options?: RequestOptions): Promise<Receipts<Answer>>;
  /** Resolves, once messages are sure to arrive, to the function that stops listening. */
  listen(listener: { hear(message: T): unknown } & Pick<Listener, "catchUp">): Promise<() => void>;
}

export interface RequestOptions {
  /** How long to wait for other replicas. Default: 2,000, so that one that has frozen does not hold up a reply. */
  readonly timeoutMs?: number | undefined;
}

/** What came of a `request`. With no answers and none missing, nobody was listening. */
export interface Receipts<Answer = unknown> {
  /** What each listener's `hear` gave. It crosses as JSON, in which `undefined` and a failure are `null`. */
  readonly answers: Answer[];
  /** The number of replicas that listen on the channel and did not answer in time. */
  readonly missing: number;
}

/** A message as the backplane carries it. */
export interface Packet {
  readonly v: number;
  readonly from: string;
  readonly message?: unknown;
  /** It is set on a request. Each receiver sends this number back, as a receipt, once its listeners have acted. */
  readonly receipt?: number;
  /** It is set on a receipt, and has what the listeners returned. A receipt without it stands for one listener. */
  readonly answers?: unknown[];
}

interface PendingRequest {
  /** The channel on which its receipts arrive. */
  readonly inbox: string;
  confirm(answers: unknown[]): void;
}

const RECEIPT_TIMEOUT_MS = 2000;

/** Publish and subscribe, and request and receipt, for one replica. */
export class Channels {
  readonly backplane: BackplaneClient;
  readonly sharedRouting: SharedRouting;
  /** A host on which listeners cannot share a subscription replaces this before the server starts. */
  routing: Routing;
  /** A host that hears nothing between requests replaces this before the server starts. */
  replication: Replication = {
    follow: (channel, copy) => this.listen(channel, copy).then(copy.catchUp),
    update: (channel, _copy, row) => this.request(channel, row),
  };
  readonly #pending = new Map<unknown, PendingRequest>();
  #replicaId: string | undefined;
  #lastReceipt = 0;
  #hasLostBroadcast = false;
  #lastBroadcastAt = -Infinity;

  constructor(backplane: BackplaneClient) {
    this.backplane = backplane;
    this.sharedRouting = new SharedRouting(backplane);
    this.routing = this.sharedRouting;
    backplane.onMessage = (channel, text) => {
      const receive = async (): Promise<void> =>
        this.receive(channel, JSON.parse(text), this.sharedRouting.localListeners(channel));
      backplane.inBackground(receive());
    };
    backplane.onRecovery = () => backplane.inBackground(this.#recover());
  }

  get replicaId(): string {
    // The id is drawn on first use. Some runtimes give no random numbers while a module loads, and Node is slow to give its first.
    this.#replicaId ??= randomId();
    return this.#replicaId;
  }

  async start(): Promise<void> {
    this.sharedRouting.clear();
    this.renewId();
    await Promise.all([
      // This keeps the inbox subscribed, so that a request to other replicas does not have to wait for that.
      this.backplane.isAlone || this.listen(this.#inboxOf(this.replicaId), { hear: ignore }),
      this.listen(this.backplane.name("resync"), { hear: () => this.catchUp() }),
    ]);
  }

  /** Makes this a new replica to the others. */
  renewId(): void {
    this.#replicaId = undefined;
  }

  /** Resolves once messages are sure to arrive. The listener stays until `unlisten`, even if this rejects. */
  listen(channel: string, listener: Listener): Promise<void> {
    return this.routing.listen(channel, listener);
  }

  unlisten(channel: string, listener: Listener): void {
    this.routing.unlisten(channel, listener);
  }

  /** Tells every listener on this replica that it may have missed something. */
  catchUp(): void {
    this.sharedRouting.catchUp();
  }

  /** Gives a message to the listeners on this replica alone. It need not be JSON. */
  deliver(channel: string, message: unknown): void {
    this.routing.deliver(channel, message);
  }

  /** Sends to a channel that has one listener at most. Says whether there was one. */
  async send(channel: string, message: unknown): Promise<boolean> {
    return this.#tellLocally(channel, message).length > 0 || (await this.publish(channel, { message })) > 0;
  }

  /** Sends to every listener on every replica. If that fails, or an outage follows, they all catch up afterwards. */
  async broadcast(channel: string, message: unknown): Promise<void> {
    this.#tellLocally(channel, message);
    this.#lastBroadcastAt = performance.now();
    try {
      await this.publish(channel, { message });
    } catch (error) {
      this.#hasLostBroadcast = true;
      throw error;
    }
  }

  /** Sends to every listener on every replica, and waits until each has acted on it, or the time is up. */
  async request<Answer = unknown>(
    channel: string,
    message: unknown,
    { timeoutMs = RECEIPT_TIMEOUT_MS }: RequestOptions = {},
  ): Promise<Receipts<Answer>> {
    const answers = await Promise.all(this.#tellLocally(channel, message));
    const from = this.routing.senderId(this.replicaId);
    const [receipt, inbox, listener] = [++this.#lastReceipt, this.#inboxOf(from), { hear: ignore }];
    let missing = 0;
    const confirmed = new Promise<void>((resolve) => {
      const confirm = (more: unknown[]): void => {
        for (const answer of more) answers.push(answer);
        if (--missing === 0) resolve();
      };
      this.#pending.set(receipt, { inbox, confirm });
    });
    this.#lastBroadcastAt = performance.now();
    try {
      await this.listen(inbox, listener);
      // Receipts may come in before the count of receivers does, so `missing` is read only afterwards.
      const receivers = await this.publish(channel, { from, message, receipt });
      missing += receivers;
      if (missing > 0) await finishesWithin(timeoutMs, confirmed);
      return { answers: answers as Answer[], missing: Math.max(0, missing) };
    } finally {
      this.#pending.delete(receipt);
      this.unlisten(inbox, listener);
    }
  }

  /** Puts a packet on the backplane, and resolves to the number of connections that subscribe to the channel. */
  publish(channel: string, fields: Partial<Packet>): Promise<number> {
    if (this.backplane.isAlone) return Promise.resolve(0);
    const packet: Packet = { v: FORMAT_VERSION, from: this.routing.senderId(this.replicaId), ...fields };
    return this.backplane.use((connection) => connection.publish(channel, JSON.stringify(packet)));
  }

  /** Gives a packet from the backplane to `listeners`, and sends a receipt if it asks for one. */
  async receive(channel: string, packet: Packet, listeners: Iterable<Listener>): Promise<void> {
    const { v, from, message, receipt } = packet;
    if (v !== FORMAT_VERSION)
      throw new Error(`A backplane message has format ${v}. This release reads ${FORMAT_VERSION}`);
    const pending = this.#pending.get(message);
    if (pending?.inbox === channel) return pending.confirm(packet.answers ?? [null]);
    // The listeners here have had this replica's own message directly.
    if (from === this.replicaId) return this.#pending.get(receipt)?.confirm([]);
    const outcomes = await Promise.allSettled(tell(this.backplane, listeners, channel, message));
    if (receipt === undefined) return;
    const answers = outcomes.map((outcome) => (outcome.status === "fulfilled" ? outcome.value : null));
    await this.publish(this.#inboxOf(from), { message: receipt, answers });
  }

  #inboxOf(senderId: string): string {
    return this.backplane.name("receipts", senderId);
  }

  #tellLocally(channel: string, message: unknown): unknown[] {
    return tell(this.backplane, this.routing.localListeners(channel), channel, message);
  }

  async #recover(): Promise<void> {
    await this.sharedRouting.retry();
    if (!this.#hasLostBroadcast && !this.backplane.isInDoubt(this.#lastBroadcastAt)) return this.catchUp();
    this.#hasLostBroadcast = false;
    await this.broadcast(this.backplane.name("resync"), undefined);
  }
}
