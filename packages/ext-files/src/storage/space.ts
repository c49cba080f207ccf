import type { ExtensionHost, SharedTable } from "@tripod-mcp/core";
import { hasRoom } from "@tripod-mcp/core/toolkit";

/** Bytes, by the time at which they expire. What a crashed replica has reserved is thus given back by itself. */
type Account = Record<string, number>;

const MAX_ACCOUNTS = 100_000;
const TOTAL = "total";

/** Counts the bytes that each caller has in storage, on all replicas, and shares the room fairly. */
export class Space {
  readonly #limit: number;
  readonly #accounts: SharedTable<Account>;

  constructor(host: ExtensionHost, limit: number) {
    this.#limit = limit;
    this.#accounts = host.table("space", {
      maxRecords: MAX_ACCOUNTS,
      whenFull: "refuse",
      contents: "accounts of stored files",
    });
  }

  /** Takes room for a caller, if their share has it. The total is checked and raised atomically. */
  async take(holder: string | undefined, bytes: number, expiresAt: number): Promise<boolean> {
    const held = holder === undefined ? bytes : sumOf(await this.#add(keyOf(holder), bytes, expiresAt));
    let fits = false;
    try {
      await this.#accounts.update(TOTAL, (total) => {
        fits = hasRoom(this.#limit, sumOf(total), held - bytes, bytes);
        return fits ? changed(total, bytes, expiresAt) : undefined;
      });
    } finally {
      if (!fits && holder !== undefined) await this.#add(keyOf(holder), -bytes, expiresAt);
    }
    return fits;
  }

  /** Changes what a caller holds, whether or not there is room. */
  async adjust(holder: string | undefined, bytes: number, expiresAt: number): Promise<void> {
    const keys = holder === undefined ? [TOTAL] : [TOTAL, keyOf(holder)];
    if (bytes !== 0) await Promise.all(keys.map((key) => this.#add(key, bytes, expiresAt)));
  }

  #add(key: string, bytes: number, expiresAt: number): Promise<Account | undefined> {
    return this.#accounts.update(key, (account) => changed(account, bytes, expiresAt));
  }
}

function keyOf(holder: string): string {
  return `caller ${holder}`;
}

function liveEntries(account: Account = {}): [string, number][] {
  const now = Date.now();
  return Object.entries(account).filter(([expiresAt, bytes]) => Number(expiresAt) > now && bytes > 0);
}

function sumOf(account: Account | undefined): number {
  return liveEntries(account).reduce((sum, [, bytes]) => sum + bytes, 0);
}

function changed(account: Account = {}, bytes: number, expiresAt: number): { data: Account; ttlMs: number } {
  const entries = liveEntries({ ...account, [expiresAt]: (account[expiresAt] ?? 0) + bytes });
  const lastExpiry = entries.reduce((last, [time]) => Math.max(last, Number(time)), 0);
  return { data: Object.fromEntries(entries), ttlMs: Math.max(0, lastExpiry - Date.now()) };
}
