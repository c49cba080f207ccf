// Node's modules are loaded where they are used, since a Worker that imports this file may have none of them.

import type { RequestOptions } from "node:https";
import { hostOf, isAddress } from "./address.ts";

const NOT_CONNECTED = /ECONNREFUSED|UNREACH|EADDRNOTAVAIL/;

/** `dns.lookup` is avoided, since a caller's slow name server could then block the process's few threads. */
export async function resolveByDns(hostname: string): Promise<string[]> {
  const dns = process.getBuiltinModule("node:dns/promises");
  const answers = await Promise.allSettled([dns.resolve4(hostname), dns.resolve6(hostname)]);
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
}

/**
 * Gives the options with which `https.request` connects to an address that was checked, and verifies the certificate of
 * the URL's host. The name is not resolved again, so DNS rebinding has no effect.
 */
export function pinnedTo(address: string, url: URL, headers: Record<string, string | number> = {}): RequestOptions {
  const { checkServerIdentity } = process.getBuiltinModule("node:tls");
  const name = hostOf(url);
  return {
    host: address,
    port: url.port || 443,
    path: url.pathname + url.search,
    servername: isAddress(name) ? "" : name,
    checkServerIdentity: (_address, certificate) => checkServerIdentity(name, certificate),
    headers: { host: url.host, ...headers },
  };
}

/** Tries each address until one takes the connection. It gives undefined if none does. */
export async function tryAddresses<T>(
  addresses: readonly string[],
  send: (address: string) => Promise<T>,
): Promise<T | undefined> {
  for (const address of addresses) {
    try {
      return await send(address);
    } catch (error) {
      if (!NOT_CONNECTED.test(String((error as { code?: unknown } | undefined)?.code))) throw error;
    }
  }
  return undefined;
}
