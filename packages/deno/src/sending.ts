/** A shorter reply fits the socket's buffer at once. */
const SHORT_REPLY = 16_384;
/** For the last short replies to reach the socket. */
const SETTLE_MS = 20;
/** Core hands over no more than 64 Ki characters at once, and a client that reads at all makes room for that in this time. */
const LONGER_REPLY_MS = 1500;

/** The replies that are on their way out. Deno tells when a stream has gone, but not when a string has. */
export class Sending {
  readonly #streams = new Set<Promise<unknown>>();
  #textGoneAt = 0;

  addText(length: number): void {
    if (length >= SHORT_REPLY) this.#textGoneAt = performance.now() + LONGER_REPLY_MS;
  }

  addStream(completed: Promise<void>): void {
    const forget = (): boolean => this.#streams.delete(sent);
    const sent: Promise<unknown> = completed.then(forget, forget);
    this.#streams.add(sent);
  }

  async finished(): Promise<void> {
    await Promise.all(this.#streams);
    await new Promise((resolve) => setTimeout(resolve, Math.max(SETTLE_MS, this.#textGoneAt - performance.now())));
  }
}
