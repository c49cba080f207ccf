/** Runs the jobs that share a key one after another. */
export class KeyedQueue {
  readonly #last = new Map<string, Promise<void>>();

  take<T>(key: string, job: () => Promise<T>): Promise<T> {
    const result = (this.#last.get(key) ?? Promise.resolve()).then(job);
    const forget = (): void => {
      if (this.#last.get(key) === done) this.#last.delete(key);
    };
    const done = result.then(forget, forget);
    this.#last.set(key, done);
    return result;
  }
}
