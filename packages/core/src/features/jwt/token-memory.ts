import type { AccessToken } from "./access-token.ts";

const MAX_BYTES = 64 * 2 ** 20;
/** The end of a signature tells tokens apart, and is quicker to hash than a whole token. */
const KEY_LENGTH = 24;

/** The tokens whose signatures were checked, since that costs several calls. Past the bound the oldest go. */
export class TokenMemory {
  readonly #tokens = new Map<string, AccessToken>();
  #bytes = 0;

  /** The token may have expired since. */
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
