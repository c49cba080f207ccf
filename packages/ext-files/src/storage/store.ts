import { type ExtensionHost, ToolError } from "@tripod-mcp/core";
import { inBackground } from "@tripod-mcp/core/toolkit";
import { type Chunks, exactly } from "../streams.ts";
import { Space } from "./space.ts";
import { expiryOf, newKey, type Storage, StorageFullError } from "./storage.ts";

/** A file that has room in storage. It is JSON, since it travels with its call. */
export interface Stored {
  readonly key: string;
  readonly size: number;
  readonly holder: string | undefined;
}

export interface StoreLimits {
  readonly maxBytes: number;
  readonly ttlMs: number;
}

/** Each file counts as at least this fraction of `maxBytes`, which bounds the number of files. */
export const MAX_FILES = 100_000;
const MAX_SWEEP_MS = 60_000;
const MIN_SWEEP_MS = 100;

/** Keeps what is in storage within `maxBytes`, and deletes it when it expires. */
export class Store {
  readonly storage: Storage;
  readonly #host: ExtensionHost;
  readonly #space: Space;
  readonly #minimumCharge: number;
  /** Expiries are rounded up to this interval, so that an account has few entries. */
  readonly #sweepMs: number;
  #sweptAt = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(host: ExtensionHost, storage: Storage, { maxBytes, ttlMs }: StoreLimits) {
    this.storage = storage;
    this.#host = host;
    this.#space = new Space(host, maxBytes);
    this.#minimumCharge = Math.ceil(maxBytes / MAX_FILES);
    this.#sweepMs = Math.min(MAX_SWEEP_MS, Math.max(MIN_SWEEP_MS, Math.ceil(ttlMs / 10)));
  }

  start(): void {
    if (this.#host.isServerless) return;
    this.#sweepIfDue();
    this.#timer = inBackground(setInterval(() => this.#sweep(), this.#sweepMs));
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.storage.close?.();
  }

  /** Reserves room for all of the files that a client will upload, or for none. */
  async reserve(holder: string | undefined, sizes: readonly number[], lifeMs: number): Promise<Stored[]> {
    const expiresAt = this.#expiryAfter(lifeMs);
    const charge = sizes.reduce((sum, size) => sum + this.#chargeFor(size), 0);
    if (!(await this.#space.take(holder, charge, expiresAt))) throw this.#full();
    return sizes.map((size) => ({ key: newKey(expiresAt), size, holder }));
  }

  /** Stores a file whose size is not known, and reserves room as it grows. */
  async add(holder: string | undefined, chunks: Chunks, lifeMs: number): Promise<Stored> {
    const expiresAt = this.#expiryAfter(lifeMs);
    const key = newKey(expiresAt);
    let size = 0;
    let reserved = 0;
    const grow = async (): Promise<void> => {
      const lacking = this.#chargeFor(size) - reserved;
      // The steps grow with the file, so that a large one needs few trips to the backplane.
      for (let step = Math.max(lacking, Math.ceil(reserved / 4)); ; step = Math.max(lacking, Math.floor(step / 4))) {
        if (await this.#space.take(holder, step, expiresAt)) {
          reserved += step;
          return;
        }
        if (step === lacking) throw this.#full();
      }
    };
    async function* counted(): Chunks {
      await grow();
      for await (const chunk of chunks) {
        size += chunk.length;
        if (size > reserved) await grow();
        yield chunk;
      }
    }
    let kept = 0;
    try {
      await this.storage.write(key, counted());
      kept = this.#chargeFor(size);
      return { key, size, holder };
    } finally {
      await this.#space.adjust(holder, kept - reserved, expiresAt);
    }
  }

  /** Opens a file. Reading fails if it does not have the size that was checked. */
  async read({ key, size }: Stored): Promise<Chunks> {
    const gone = (): Error => new ToolError("A file has expired, or its call has ended. Send it again in a new call");
    const chunks = await this.storage.read(key);
    if (chunks === undefined) throw gone();
    return exactly(size, chunks, gone);
  }

  /** Makes a file last for `lifeMs` more, which gives it a new key if it would have expired sooner. */
  async keep(file: Stored, lifeMs: number): Promise<Stored> {
    if (expiryOf(file.key) >= Date.now() + lifeMs) return file;
    const kept = { ...file, key: newKey(this.#expiryAfter(lifeMs + this.#host.limits.stateTtlMs)) };
    await this.storage.move(file.key, kept.key);
    await this.#space.adjust(file.holder, this.#chargeFor(file.size), expiryOf(kept.key));
    await this.#release(file);
    return kept;
  }

  async discard(file: Stored): Promise<void> {
    await this.storage.discard(file.key);
    await this.#release(file);
  }

  #release({ key, size, holder }: Stored): Promise<void> {
    return this.#space.adjust(holder, -this.#chargeFor(size), expiryOf(key));
  }

  #chargeFor(size: number): number {
    return Math.max(size, this.#minimumCharge);
  }

  /** Every new file passes here, so this is also where a host that has no timers sweeps. */
  #expiryAfter(lifeMs: number): number {
    this.#sweepIfDue();
    return Math.ceil((Date.now() + lifeMs) / this.#sweepMs) * this.#sweepMs;
  }

  #sweepIfDue(): void {
    if (Date.now() - this.#sweptAt >= this.#sweepMs) this.#sweep();
  }

  #sweep(): void {
    this.#sweptAt = Date.now();
    this.#host.inBackground(this.storage.sweep());
  }

  #full(): StorageFullError {
    this.#host.warn("full", "A file was refused, since its caller's share of the storage is full (files, maxBytes)");
    return new StorageFullError("maxBytes");
  }
}
