/** A value now, or a promise of it. A call that awaits nothing is answered without yielding. */
export type MaybePromise<T> = T | PromiseLike<T>;

export function isPromise<T>(value: MaybePromise<T>): value is PromiseLike<T> {
  // Looking for `then` on a boolean or a string is slow.
  return (
    (typeof value === "object" || typeof value === "function") &&
    typeof (value as PromiseLike<T> | undefined)?.then === "function"
  );
}

export function andThen<T, U>(value: MaybePromise<T>, next: (value: T) => MaybePromise<U>): MaybePromise<U> {
  return isPromise(value) ? Promise.resolve(value).then(next) : next(value);
}

/** Gives what `work` throws, or rejects with, to `recover`. */
export function orElse<T, U>(work: () => MaybePromise<T>, recover: (error: unknown) => U): MaybePromise<T | U> {
  try {
    const value = work();
    return isPromise(value) ? Promise.resolve(value).then(undefined, recover) : value;
  } catch (error) {
    return recover(error);
  }
}

/** Gives the result of `work` as a promise. It rejects where `work` throws. */
export function promised<T>(work: () => MaybePromise<T>): Promise<T> {
  try {
    return Promise.resolve(work());
  } catch (error) {
    return Promise.reject(error);
  }
}

/** Gives a promise that never settles. */
export function never<T>(): Promise<T> {
  return new Promise(ignore);
}

export function ignore(): void {}
