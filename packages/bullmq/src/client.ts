import { once } from "node:events";
import { isIP } from "node:net";
import { type Cluster, Redis } from "ioredis";
import type { Settings } from "./options.ts";

export type Client = Redis | Cluster;

const CONNECT_MS = 10_000;
const LONGEST_RETRY_MS = 1000;

/** Resolves to a client that is ready. Later errors go to `onError`. */
export async function connect({ url, connection }: Settings, onError: (error: Error) => void): Promise<Client> {
  const client = connection?.() ?? clientAt(url as string);
  try {
    const ready = client.status === "ready" || once(client, "ready", { signal: AbortSignal.timeout(CONNECT_MS) });
    await Promise.all([ready, client.status === "wait" && client.connect()]);
  } catch (error) {
    client.on("error", () => {}).disconnect();
    // The error is not kept as the cause, since it would show the arguments of AUTH.
    throw new Error(`BullMQ cannot use its Redis: ${(error as Error).message}`);
  }
  return client.on("error", onError);
}

function clientAt(url: string): Redis {
  const options = {
    // BullMQ's workers need commands to wait for the connection.
    maxRetriesPerRequest: null,
    retryStrategy: (tries: number) => Math.min(50 * tries, LONGEST_RETRY_MS),
    // After a failover the address leads to the new primary, but an open connection stays with the old one.
    reconnectOnError: ({ message }: Error) => message.includes("READONLY"),
  };
  const { protocol, hostname, pathname, username, password, searchParams } = new URL(url);
  if (protocol === "unix:") {
    const [path, user, secret] = [pathname, username, password].map(decodeURIComponent);
    return new Redis({ ...options, path, username: user, password: secret, db: Number(searchParams.get("db")) });
  }
  // Hosted services route TLS by the server's name, which the client does not send by itself.
  const isNamed = !isIP(hostname.replace(/^\[|\]$/g, ""));
  return new Redis(url, {
    ...options,
    tls: protocol === "rediss:" ? (isNamed ? { servername: hostname } : {}) : undefined,
  });
}
