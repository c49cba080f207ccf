import type { Channels } from "../backplane/channels.ts";
import { ReplicatedMap } from "../backplane/replicated-map.ts";
import {
  type Bytes,
  concatBytes,
  decodeUtf8,
  fromBase64Url,
  randomBytes,
  randomId,
  toBase64Url,
} from "../util/bytes.ts";
import { type Cipher, deriveCipher, digest } from "../util/crypto.ts";
import { lazy } from "../util/lazy.ts";
import { andThen, isPromise, type MaybePromise } from "../util/maybe-promise.ts";

interface Key {
  readonly id: string;
  readonly secret: string;
}

/** The key that is sealing now, and the cipher that a salt derives from it. */
interface Seal {
  readonly id: string;
  readonly salt: Bytes;
  readonly cipher: Cipher;
}

/** The result of opening a sealed text. `id` is unique to that text. */
export type Opened =
  | { readonly text: string; readonly id: string; readonly expiresAt: number; readonly problem?: undefined }
  | { readonly problem: "expired" | "unknown-key" | "altered" };

// Both formats are `v<format>.<key id>.<expiry, in Unix milliseconds>.<salt, nonce and AES-256-GCM ciphertext>`.
// In format 1 each text has its own salt, which is its id. In format 2 many share one, so the nonce is part of the id.
const HEAD = /^v([12])\.([\w-]{11})\.(\d{1,15})\./;
const KEY_ID_LENGTH = 11;
const SALT_BYTES = 16;
const PREFIX_BYTES = SALT_BYTES + 12;
const PURPOSE = "tripod requestState v1";
const MAX_SHARED_KEYS = 10_000;
const MAX_KEPT_CIPHERS = 1000;
/** A salt, or a generated key, seals for this long. No process comes near AES-GCM's 2^32 random nonces in that time. */
const SEAL_USE_MS = 3_600_000;
const ALTERED: Opened = { problem: "altered" };

/** Encrypts state that travels through the client, and ties it to a binding that the opener must know. */
export class Sealer {
  readonly #ttlMs: number;
  readonly #configured: (() => Promise<Key[]>) | undefined;
  readonly #shared: ReplicatedMap | undefined;
  /**
   * The cached ciphers, by key id and salt. Only one that has opened something is kept, so made-up salts evict none.
   */
  readonly #ciphers = new Map<string, Cipher>();
  #seal: MaybePromise<Seal> | undefined;
  #retiresAt = 0;

  constructor(channels: Channels, secret: string | readonly string[] | undefined, ttlMs: number) {
    this.#ttlMs = ttlMs;
    if (secret === undefined)
      this.#shared = new ReplicatedMap(channels, "keys", { maxRecords: MAX_SHARED_KEYS, contents: "sealing keys" });
    else this.#configured = lazy(() => Promise.all([secret].flat().map(keyOf)));
  }

  async start(): Promise<void> {
    await this.#shared?.start();
  }

  seal(text: string, binding: string): MaybePromise<string> {
    return andThen(this.#presentSeal(), ({ id, salt, cipher }) => {
      const head = `v2.${id}.${Date.now() + this.#ttlMs}.`;
      const nonce = randomBytes(PREFIX_BYTES - SALT_BYTES);
      const sealing = cipher.encrypt(nonce, head + binding, text);
      return andThen(sealing, (sealed) => head + toBase64Url(concatBytes([salt, nonce, ...sealed])));
    });
  }

  async open(state: string, binding: string): Promise<Opened> {
    const [head, format, keyId = "", expiry] = HEAD.exec(state) ?? [];
    const bytes = head && fromBase64Url(state.slice(head.length));
    if (!bytes) return ALTERED;
    const expiresAt = Number(expiry);
    if (expiresAt <= Date.now()) return { problem: "expired" };
    const salt = bytes.subarray(0, SALT_BYTES);
    const name = keyId + toBase64Url(salt);
    const kept = this.#ciphers.get(name);
    const cipher = kept ?? (await this.#cipherFor(keyId, salt));
    if (cipher === undefined) return { problem: "unknown-key" };
    try {
      const plain = cipher.decrypt(
        bytes.subarray(SALT_BYTES, PREFIX_BYTES),
        head + binding,
        bytes.subarray(PREFIX_BYTES),
      );
      const text = decodeUtf8(isPromise(plain) ? await plain : plain);
      if (!kept && format === "2") this.#keep(name, cipher);
      return { text, id: toBase64Url(format === "1" ? salt : bytes.subarray(0, PREFIX_BYTES)), expiresAt };
    } catch {
      return ALTERED;
    }
  }

  async #cipherFor(keyId: string, salt: Bytes): Promise<Cipher | undefined> {
    const secret = this.#configured
      ? (await this.#configured()).find((key) => key.id === keyId)?.secret
      : await this.#shared?.fetch(keyId);
    return secret === undefined ? undefined : deriveCipher(secret, salt, PURPOSE);
  }

  #keep(name: string, cipher: Cipher): void {
    if (this.#ciphers.size >= MAX_KEPT_CIPHERS) this.#ciphers.clear();
    this.#ciphers.set(name, cipher);
  }

  #presentSeal(): MaybePromise<Seal> {
    const now = performance.now();
    if (this.#seal !== undefined && now < this.#retiresAt) return this.#seal;
    const making = this.#makeSeal();
    const settle = (seal: Seal | undefined): void => {
      this.#seal = seal;
    };
    making.then(settle, () => settle(undefined));
    this.#seal = making;
    this.#retiresAt = now + SEAL_USE_MS;
    return making;
  }

  async #makeSeal(): Promise<Seal> {
    const { id, secret } = (await this.#configured?.())?.[0] ?? (await this.#generateKey());
    const salt = randomBytes(SALT_BYTES);
    return { id, salt, cipher: await deriveCipher(secret, salt, PURPOSE) };
  }

  /** Every replica knows a key before anything is sealed with it. */
  async #generateKey(): Promise<Key> {
    const key = await keyOf(randomId(32));
    await this.#shared?.set(key.id, { data: key.secret, ttlMs: SEAL_USE_MS + this.#ttlMs });
    return key;
  }
}

async function keyOf(secret: string): Promise<Key> {
  return { id: (await digest(`tripod key id:${secret}`)).slice(0, KEY_ID_LENGTH), secret };
}
