/** A shorter token could be a part of an ordinary word, and cutting it out would garble the text around it. */
const MIN_TOKEN_LENGTH = 12;

/** Finds a caller's token in text that is about to be logged, reported or stored. */
export class TokenMask {
  readonly #token: string;
  readonly #isLongEnough: boolean;

  /** `credentials` is the token, or the Authorization header that holds it. */
  constructor(credentials = "", minLength = MIN_TOKEN_LENGTH) {
    this.#token = credentials.replace(/^bearer\s+/i, "");
    this.#isLongEnough = this.#token.length >= minLength;
  }

  /** Says whether a value holds the token. A short token counts only if it is the whole value. */
  isIn(value: unknown): boolean {
    if (typeof value !== "string" || this.#token === "") return false;
    return this.#isLongEnough ? value.includes(this.#token) : value === this.#token;
  }

  hide(text: string): string {
    return this.#isLongEnough ? text.replaceAll(this.#token, "[token]") : text;
  }
}
