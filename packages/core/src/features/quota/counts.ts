import type { Write } from "../../backplane/table.ts";
import type { ExtensionHost, SharedTable } from "../../extensions/extension.ts";

/** A key's present window, as it is stored in format 1. `endsAt` is in Unix milliseconds. */
interface Window {
  readonly count: number;
  readonly endsAt: number;
}

/** What a call asks of one key's count. */
export interface Claim {
  readonly calls: number;
  readonly perMs: number;
  readonly holder: string;
}

/** The claims on one key that wait for the same write, and whether each was granted once it is done. */
interface Batch {
  readonly claims: Claim[];
  readonly verdicts: Promise<Verdict[]>;
}

export interface Verdict {
  readonly isGranted: boolean;
  readonly endsAt: number;
}

/** Bytes allowed for each record. It is generous, so that the count limit is reached first. */
const RECORD_BYTES = 1024;

/** Counts calls in fixed windows on the backplane. A full table refuses new keys, since evicting one would reset its count. */
export class Counts {
  readonly #table: SharedTable<Window>;
  readonly #waiting = new Map<string, Batch>();

  constructor(host: ExtensionHost) {
    const { quotaKeys } = host.limits;
    this.#table = host.table("quotas", {
      maxRecords: quotaKeys,
      maxBytes: quotaKeys * RECORD_BYTES,
      whenFull: "refuse",
      contents: "quota counts (limits.quotaKeys)",
    });
  }

  /** Counts a call if there is room for it. Calls that arrive during a write share the next, so a busy key builds no queue. */
  async take(key: string, claim: Claim): Promise<Verdict> {
    const claims: Claim[] = [];
    const batch = this.#waiting.get(key) ?? { claims, verdicts: this.#write(key, claims) };
    this.#waiting.set(key, batch);
    const index = batch.claims.push(claim) - 1;
    return (await batch.verdicts)[index] as Verdict;
  }

  /** Takes a call off the count, unless the window that it was counted in has ended. */
  async giveBack(key: string, endsAt: number): Promise<void> {
    await this.#table.update(key, (window) =>
      window?.endsAt === endsAt ? writeOf({ count: window.count - 1, endsAt }) : undefined,
    );
  }

  async #write(key: string, claims: readonly Claim[]): Promise<Verdict[]> {
    const close = (): void => void (this.#waiting.get(key)?.claims === claims && this.#waiting.delete(key));
    let verdicts: Verdict[] = [];
    const change = (stored: Window | undefined): Write<Window> | undefined => {
      close();
      const { perMs, holder } = claims[0] as Claim;
      const present = stored && stored.endsAt > Date.now() ? stored : undefined;
      const { count: before = 0, endsAt = Date.now() + perMs } = present ?? {};
      let count = before;
      verdicts = claims.map(({ calls }) => ({ isGranted: count < calls && ++count > 0, endsAt }));
      // A record stays in the share of the caller who began its window.
      return count === before ? undefined : writeOf({ count, endsAt }, present ? undefined : holder);
    };
    await this.#table.update(key, change).finally(close);
    return verdicts;
  }
}

function writeOf(window: Window, holder?: string): Write<Window> {
  return { data: window, ttlMs: window.count > 0 ? window.endsAt - Date.now() : 0, holder };
}
