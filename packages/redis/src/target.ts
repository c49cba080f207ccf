import { isIP } from "node:net";
import { createClient, type RedisClientType } from "@redis/client";
import type { RedisBackplaneOptions, RedisClient } from "./options.ts";

/** A Redis, and one application's place in it. */
export interface Target {
  /** For messages, so it holds no password. */
  readonly address: string;
  readonly password: string | undefined;
  readonly database: number;
  readonly prefix: string;
  readonly timeoutMs: number;
  createClient(): RedisClientType;
}

interface Socket {
  path?: string;
  host?: string;
  port?: number;
  tls?: boolean;
}

const OPTION_NAMES = ["url", "client", "prefix", "timeoutMs"];
const MIN_TIMEOUT_MS = 10;
const MAX_TIMEOUT_MS = 600_000;

export function targetOf(options: RedisBackplaneOptions): Target {
  if (typeof options !== "object" || options === null) throw misuse("pass { url } or { client }");
  const { url, client, prefix = "tripod:", timeoutMs = 2000 } = options;
  const unknown = Object.keys(options).find((name) => !OPTION_NAMES.includes(name));
  if (unknown !== undefined) throw misuse(`unknown option ${unknown}. Use ${OPTION_NAMES.join(", ")}`);
  if (url === undefined && client === undefined)
    throw misuse("pass { url } or { client }. If the URL comes from the environment, is the variable set?");
  if (url !== undefined && client !== undefined) throw misuse("pass url or client, not both");
  // The first brace is where a prefix ends, so that none can run into a name.
  if (typeof prefix !== "string" || prefix.includes("{")) throw misuse('prefix must be a string with no "{"');
  if (!Number.isInteger(timeoutMs) || timeoutMs < MIN_TIMEOUT_MS || timeoutMs > MAX_TIMEOUT_MS)
    throw misuse(`timeoutMs must be a whole number from ${MIN_TIMEOUT_MS} to ${MAX_TIMEOUT_MS}`);

  const template = client === undefined ? clientAt(url) : checked(client);
  const { socket = {}, password, database = 0, keyPrefix = "" } = template.options;
  return {
    address: addressOf(socket),
    password,
    database,
    prefix: `${keyPrefix}${prefix}`,
    timeoutMs,
    createClient: () =>
      template.duplicate({
        // The backplane reconnects by itself, as only it knows when a silent Redis is down.
        socket: {
          ...serverNameOf(socket),
          ...socket,
          reconnectStrategy: false,
          socketTimeout: undefined,
          connectTimeout: 2 * timeoutMs,
        },
        disableOfflineQueue: true,
        pingInterval: undefined,
        commandOptions: { timeout: undefined },
        commandsQueueMaxLength: undefined,
        clientSideCache: undefined,
        maintNotifications: "disabled",
      }) as RedisClientType,
  };
}

function clientAt(url: unknown): RedisClientType {
  const problem = misuse(
    "url must be like redis://user:password@host:6379/0, with any special characters of the password percent-encoded",
  );
  // An "@" past the host means that part of the password would be taken for the address.
  if (typeof url !== "string" || !/^(rediss?:\/\/[^/?#]+([/?#][^@]*)?|unix:.+)$/is.test(url.trim())) throw problem;
  try {
    return createClient({ url: url.trim() });
  } catch {
    // The parser's own error quotes the URL.
    throw problem;
  }
}

function checked(client: RedisClient): RedisClientType {
  const has = (name: string): boolean => name in Object(client);
  if (!["duplicate", "destroy", "isOpen", "options"].every(has) || has("masters") || has("getMasterNode"))
    throw misuse('client must come from createClient of the "redis" package, version 5 or later. Or pass url');
  return client as RedisClientType;
}

/** Hosted services route TLS by the server's name, which the client does not send by itself. */
function serverNameOf({ tls, host }: Socket): { servername?: string } {
  return tls && host && !isIP(host) ? { servername: host } : {};
}

function addressOf({ path, host = "localhost", port = 6379 }: Socket): string {
  return path ?? `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

function misuse(problem: string): TypeError {
  return new TypeError(`redisBackplane: ${problem}`);
}
