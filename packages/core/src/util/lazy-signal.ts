/** An abort signal that is built only if somebody reads it. On Node 20 one costs a fifth of a call. */
export class LazySignal {
  #controller: AbortController | undefined;
  #reason: string | undefined;

  get signal(): AbortSignal {
    if (this.#controller === undefined) {
      this.#controller = new AbortController();
      this.#fire();
    }
    return this.#controller.signal;
  }

  protected abortSignal(reason: string): void {
    this.#reason ??= reason;
    this.#fire();
  }

  #fire(): void {
    if (this.#reason !== undefined) this.#controller?.abort(new DOMException(this.#reason, "AbortError"));
  }
}
