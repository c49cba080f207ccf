const OURS = Symbol.for("tripod.abort");

/** Each is called just before something is aborted with one of our errors. */
export const abortObservers = new Set<() => void>();

export function abortError(reason: string | undefined): DOMException {
  for (const observe of abortObservers) observe();
  return Object.defineProperty(new DOMException(reason, "AbortError"), OURS, { value: true });
}

/** Says whether an error is one of our aborts, or wraps one. */
export function isOurAbort(error: unknown): boolean {
  return OURS in Object(error) || OURS in Object(Object(error).cause);
}

/** Says whether an error is what a handler throws when it honours its signal, which is no fault. */
export function isAbort(error: unknown): boolean {
  const isNamedSo = (value: unknown): boolean => (value as Error | undefined)?.name === "AbortError";
  return isNamedSo(error) || isNamedSo((error as Error | undefined)?.cause);
}

/** An abort signal that is built only if somebody reads it. Building one can cost a fifth of a call. */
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
    if (this.#reason !== undefined) this.#controller?.abort(abortError(this.#reason));
  }
}
