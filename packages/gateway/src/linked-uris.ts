import { identityOf, type ProviderHost, type RequestContext, type SharedTable } from "@tripod-mcp/core";
import { ignore } from "./failure.ts";
import { digestOf, type Json, objectsIn } from "./json.ts";
import type { Settings } from "./options.ts";

const TTL_MS = 86_400_000;
const MAX_RECORDS = 100_000;
const MAX_PER_RESULT = 1000;

/**
 * Remembers, for every replica, the URIs that an upstream has pointed each caller to. The caller may read those though no
 * list has them. While the backplane is down nothing is remembered, and no call fails for that.
 */
export class LinkedUris {
  readonly #host: ProviderHost;
  readonly #table: SharedTable<1>;
  readonly #upstream: unknown;

  constructor({ name, prefix, target }: Settings, host: ProviderHost) {
    this.#host = host;
    this.#table = host.table("gateway-links", {
      maxRecords: MAX_RECORDS,
      contents: "links of upstream servers",
      isCache: true,
    });
    this.#upstream = [name, prefix, target];
  }

  async add(uris: readonly string[], ctx: RequestContext): Promise<void> {
    const record = { data: 1, ttlMs: TTL_MS, holder: this.#host.callerOf(ctx) } as const;
    const writes = uris.slice(0, MAX_PER_RESULT).map((uri) => this.#table.put(this.#keyOf(uri, ctx), record));
    await Promise.allSettled(writes);
  }

  async has(uri: string, ctx: RequestContext): Promise<boolean> {
    return (await this.#table.get(this.#keyOf(uri, ctx)).catch(ignore)) !== undefined;
  }

  #keyOf(uri: string, { auth, tenant }: RequestContext): string {
    return digestOf(JSON.stringify([this.#upstream, identityOf(auth), tenant, uri]));
  }
}

/** Gives the URIs that a result links to or embeds, and those of a read's parts other than the one that was asked for. */
export function urisIn({ content, messages, contents }: Json, asked: unknown): string[] {
  const uris: string[] = [];
  for (const blocks of [content, messages && objectsIn(messages).map((message) => message.content), contents])
    if (Array.isArray(blocks))
      for (const block of blocks) {
        const uri = block?.uri ?? block?.resource?.uri;
        if (typeof uri === "string" && uri !== asked) uris.push(uri);
      }
  return uris.length > 1 ? [...new Set(uris)] : uris;
}
