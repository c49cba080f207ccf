import type { BackplaneRecord, BackplaneTable } from "@tripod-mcp/core";
import type { Subscriber, SubscriberEvents } from "@tripod-mcp/core/adapter";
import type { Command, Delivery } from "./socket-subscriber.ts";
import { StoredTables, type Written } from "./stored-tables.ts";

/** What the Durable Object does for the backplane. The Worker calls these on its stub, and the object on its `Hub`. */
export interface HubCalls {
  read(table: BackplaneTable, key: string): Promise<string | undefined>;
  list(table: BackplaneTable): Promise<BackplaneRecord[]>;
  write(table: BackplaneTable, record: BackplaneRecord, expected?: string | null): Promise<Written>;
  publish(channel: string, message: string): Promise<number>;
}

/** Takes a message, and says whether anybody was there to hear it. */
type Receiver = (channel: string, message: string) => boolean;

/** The backplane inside the Durable Object: tables in its storage, and channels to the requests that listen. */
export class Hub implements HubCalls {
  readonly tables: StoredTables;
  readonly #storage: DurableObjectStorage;
  readonly #server: Receiver;
  readonly #receivers = new Map<string, Set<Receiver>>();

  /** `server` gets every message, for the listeners that belong to the server and to no request. */
  constructor(storage: DurableObjectStorage, server: Receiver) {
    this.tables = new StoredTables(storage);
    this.#storage = storage;
    this.#server = server;
  }

  /**
   * Whether the running code is inside this object. The Worker may share its isolate, and so may the object that replaces
   * it. Only the runtime knows, and it shows that by refusing the object's storage to anybody else.
   */
  get isCurrent(): boolean {
    try {
      return this.#storage.sql.databaseSize >= 0;
    } catch {
      return false;
    }
  }

  read(table: BackplaneTable, key: string): Promise<string | undefined> {
    return this.tables.get(table, key);
  }

  list(table: BackplaneTable): Promise<BackplaneRecord[]> {
    return this.tables.list(table);
  }

  write(table: BackplaneTable, record: BackplaneRecord, expected?: string | null): Promise<Written> {
    return this.tables.put(table, record, expected);
  }

  async publish(channel: string, message: string): Promise<number> {
    const receivers = [...(this.#receivers.get(channel) ?? []), this.#server];
    return receivers.filter((receive) => receive(channel, message)).length;
  }

  /** Connects a listener that runs inside the object. */
  openSubscriber(events: SubscriberEvents): Subscriber {
    return this.#subscriberOf((channel, message) => {
      events.message(channel, message);
      return true;
    });
  }

  /** Connects a listener of the Worker. Returns the response that gives it its WebSocket. */
  acceptSocket(): Response {
    const { 0: theirs, 1: socket } = new WebSocketPair();
    const send = (delivery: Delivery): void => socket.send(JSON.stringify(delivery));
    const subscriber = this.#subscriberOf((channel, message) => {
      const isOpen = socket.readyState === WebSocket.OPEN;
      if (isOpen) send([channel, message]);
      return isOpen;
    });
    socket.addEventListener("message", ({ data }) => {
      const [action, channel]: Command = JSON.parse(data as string);
      void subscriber[action](channel);
      if (action === "subscribe") send([channel]);
    });
    const end = (): void => {
      subscriber.close();
      socket.close();
    };
    socket.addEventListener("close", end);
    socket.addEventListener("error", end);
    socket.accept();
    return new Response(null, { status: 101, webSocket: theirs });
  }

  #subscriberOf(receiver: Receiver): Subscriber {
    const channels = new Set<string>();
    const leave = (channel: string): void => {
      const receivers = this.#receivers.get(channel);
      channels.delete(channel);
      if (receivers?.delete(receiver) && receivers.size === 0) this.#receivers.delete(channel);
    };
    return {
      subscribe: async (channel) => {
        channels.add(channel);
        this.#receivers.set(channel, (this.#receivers.get(channel) ?? new Set<Receiver>()).add(receiver));
      },
      unsubscribe: async (channel) => leave(channel),
      close: () => channels.forEach(leave),
    };
  }
}
