import type { AccessToken } from "./access-token.ts";

const MAX_BYTES = 64 * 2 ** 20;
/** Tokens are keyed by the end of their signature, since hashing a whole token on each request is slow. */
const KEY_LENGTH = 24;

/**
 * Caches verified tokens, since checking a signature costs as much as several calls. Each `add` evicts the oldest
 * tokens, for as long as they have expired or the cache is over its size.
 */
export class TokenCache {
  readonly #tokens = new Map<string, AccessToken>();
  #bytes = 0;

  /** The caller must check the token's expiry. */
  get(text: string): AccessToken | undefined {
    const token = this.#tokens.get(text.slice(-KEY_LENGTH));
    return token?.text === text && !token.key.isWithdrawn ? token : undefined;
  }

  add(token: AccessToken): void {
    const key = token.text.slice(-KEY_LENGTH);
    const now = Date.now() / 1000;
    this.#delete(key);
    this.#tokens.set(key, token);
    this.#bytes += token.bytes;
    for (const [oldest, { expiresAt }] of this.#tokens) {
      if (this.#bytes <= MAX_BYTES && expiresAt > now) break;
      this.#delete(oldest);
    }
  }

  #delete(key: string): void {
    this.#bytes -= this.#tokens.get(key)?.bytes ?? 0;
    this.#tokens.delete(key);
  }
}
