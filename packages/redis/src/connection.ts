import { RESP_TYPES } from "@redis/client";
import type { BackplaneConnection, BackplaneEvents, BackplaneRecord, BackplaneTable } from "@tripod-mcp/core";
import { checkHoldsEveryKey, checkRights, evictionWarning } from "./checks.ts";
import { Heartbeat } from "./heartbeat.ts";
import type { Locator } from "./locators.ts";
import type { RedisNode } from "./node.ts";
import { PUBLISH, SHARDED_PUBLISH } from "./scripts.ts";
import { Subscriptions } from "./subscriptions.ts";
import { type Outcome, Tables } from "./tables.ts";
import type { Target } from "./target.ts";
import { decode, encode } from "./text.ts";
import { Wire } from "./wire.ts";

const FIRST_RETRY_MS = 50;
const LONGEST_RETRY_MS = 1000;
// Early 5.x clients garble a character that two reads split, unless they are asked for bytes.
const AS_BYTES = { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } };

/** A connection has two sockets, since Redis drops a subscriber that has a large reply waiting. They fail and are replaced together. */
interface Wires {
  readonly commands: Wire;
  readonly messages: Wire;
  readonly subscriptions: Subscriptions;
  readonly heartbeat: Heartbeat;
}

/** One replica's connection, which outlives its sockets and follows the primary. */
export class RedisConnection implements BackplaneConnection {
  readonly #target: Target;
  readonly #locator: Locator;
  readonly #events: BackplaneEvents;
  readonly #tables: Tables;
  readonly #channels = new Set<string>();
  #wires: Wires | undefined;
  /** Why operations fail at present. */
  #outage: Error | undefined = new Error("The Redis backplane is not connected yet");
  #retry: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;

  static async open(target: Target, events: BackplaneEvents): Promise<RedisConnection> {
    const connection = new RedisConnection(target, events);
    try {
      await connection.#connect((wires) => connection.#checkSetUp(wires));
    } catch (error) {
      await connection.close();
      throw error;
    }
    return connection;
  }

  private constructor(target: Target, events: BackplaneEvents) {
    this.#target = target;
    this.#locator = target.createLocator();
    this.#events = events;
    this.#tables = new Tables(target.prefix, (script, keys, args) => this.#eval(script, keys, args), events);
  }

  async subscribe(channel: string): Promise<void> {
    const { subscriptions } = this.#use();
    const name = this.#channelName(channel);
    const isNew = !this.#channels.has(name);
    this.#channels.add(name);
    await subscriptions.update(name).catch((error) => {
      if (isNew) this.#channels.delete(name);
      throw error;
    });
  }

  async unsubscribe(channel: string): Promise<void> {
    const name = this.#channelName(channel);
    this.#channels.delete(name);
    // Sockets that are still being set up may have subscribed to it already.
    const updated = this.#wires?.subscriptions.update(name);
    updated?.catch(() => {});
    this.#use();
    await updated;
  }

  publish(channel: string, message: string): Promise<number> {
    const { isCluster, probeKey } = this.#target;
    return this.#eval(isCluster ? SHARDED_PUBLISH : PUBLISH, [probeKey], [this.#channelName(channel), encode(message)]);
  }

  get(table: BackplaneTable, key: string): Promise<string | undefined> {
    return this.#tables.get(table, key);
  }

  list(table: BackplaneTable): Promise<BackplaneRecord[]> {
    return this.#tables.list(table);
  }

  put(table: BackplaneTable, record: BackplaneRecord, expected?: string | null): Promise<Outcome> {
    return this.#tables.put(table, record, expected);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    this.#locator.close?.();
    this.#disconnect(new Error("The Redis backplane is closed"));
  }

  readonly #hear = (message: string, name: string): void => {
    if (this.#channels.has(name))
      this.#events.message(decode(name.slice(this.#target.channelPrefix.length)), decode(message));
  };

  async #connect(check?: (wires: Wires) => Promise<void>): Promise<void> {
    const primary = await this.#locator.locate();
    if (this.#isClosed) throw this.#outage;
    const wires = this.#wiresTo(primary);
    this.#wires = wires;
    try {
      await Promise.all([wires.commands.open(), wires.messages.open()]);
      await check?.(wires);
      await wires.heartbeat.start();
      await Promise.all([...this.#channels].map((name) => wires.subscriptions.update(name)));
      if (this.#wires !== wires) throw this.#outage;
    } catch (error) {
      this.#locator.tryAnother?.();
      this.#disconnect(error as Error);
      throw error;
    }
    this.#outage = undefined;
    this.#locator.watch?.(primary, (error) => this.#lose(error));
  }

  #wiresTo(primary: RedisNode): Wires {
    const onFailure = (error: Error): void => this.#lose(error);
    const [commands, messages] = [new Wire(primary, onFailure), new Wire(primary, onFailure)];
    const subscriptions = new Subscriptions(messages, this.#target.isCluster, this.#channels, this.#hear);
    return { commands, messages, subscriptions, heartbeat: new Heartbeat(commands, messages, this.#target.probeKey) };
  }

  async #checkSetUp({ commands, subscriptions }: Wires): Promise<void> {
    if (!this.#target.isCluster) await checkHoldsEveryKey(this.#target, commands);
    await checkRights(this.#target, commands, subscriptions);
    const warning = await evictionWarning(commands);
    if (warning) this.#events.warn?.("redis-eviction", warning);
  }

  #disconnect(reason: Error): void {
    this.#wires?.heartbeat.stop();
    this.#wires?.commands.end(reason);
    this.#wires?.messages.end(reason);
    this.#wires = undefined;
    this.#outage = reason;
  }

  #lose(error: Error): void {
    const wasUp = this.#outage === undefined;
    this.#disconnect(error);
    if (!wasUp) return;
    this.#reconnectAfter(FIRST_RETRY_MS);
    this.#events.lost(error);
  }

  #reconnectAfter(delayMs: number): void {
    if (this.#isClosed) return;
    const attempt = (): Promise<void> =>
      this.#connect().then(
        () => (this.#outage ? undefined : this.#events.recovered()),
        () => this.#reconnectAfter(Math.min(2 * delayMs, LONGEST_RETRY_MS)),
      );
    // Jitter keeps replicas from coming back all at once.
    this.#retry = setTimeout(attempt, delayMs * (1 - Math.random() / 2));
  }

  /** Gives the sockets for an operation, and throws during an outage. */
  #use(): Wires {
    if (this.#outage || !this.#wires) throw this.#outage;
    this.#wires.heartbeat.noteUse();
    return this.#wires;
  }

  async #eval<T>(script: string, keys: string[], args: string[]): Promise<T> {
    const command = ["EVAL", script, String(keys.length), ...keys, ...args];
    return this.#use().commands.run((client) => client.sendCommand<T>(command, AS_BYTES));
  }

  #channelName(channel: string): string {
    return this.#target.channelPrefix + encode(channel);
  }
}
