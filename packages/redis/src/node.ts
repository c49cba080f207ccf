import { isIP } from "node:net";
import type { RedisClientOptions, RedisClientType } from "@redis/client";

interface Socket {
  path?: string;
  host?: string;
  port?: number;
  tls?: boolean;
}

/** One Redis server or sentinel, and the settings for reaching it. */
export class RedisNode {
  /** The address appears in messages, so it holds no password. */
  readonly address: string;
  readonly host: string;
  readonly timeoutMs: number;
  readonly #template: RedisClientType;
  readonly #socket: Socket;

  constructor(template: RedisClientType, timeoutMs: number, socket: Socket = template.options.socket ?? {}) {
    const { path, host = "localhost", port = 6379, tls } = socket;
    this.address = path ?? `${host.includes(":") ? `[${host}]` : host}:${port}`;
    this.host = host;
    this.timeoutMs = timeoutMs;
    this.#template = template;
    // Hosted services route TLS by the server's name, which the client does not send by itself.
    this.#socket = { ...(tls && !isIP(host) && { servername: host }), ...socket };
  }

  get options(): RedisClientType["options"] {
    return this.#template.options;
  }

  /** Another server with the same settings. One that is known only by its IP address keeps this one's name for TLS. */
  at(host: string, port: number): RedisNode {
    const { path: _, ...socket }: Socket = isIP(host) ? this.#socket : (this.options.socket ?? {});
    return new RedisNode(this.#template, this.timeoutMs, { ...socket, host, port });
  }

  createClient(): RedisClientType {
    return this.#template.duplicate({
      // The URL has been parsed already, and would override the address.
      url: undefined,
      // The backplane reconnects by itself, as only it knows when a silent Redis is down.
      socket: {
        ...this.#socket,
        reconnectStrategy: false,
        socketTimeout: undefined,
        connectTimeout: 2 * this.timeoutMs,
      } as RedisClientOptions["socket"],
      disableOfflineQueue: true,
      pingInterval: undefined,
      commandOptions: { timeout: undefined },
      commandsQueueMaxLength: undefined,
      clientSideCache: undefined,
      maintNotifications: "disabled",
    }) as RedisClientType;
  }
}
