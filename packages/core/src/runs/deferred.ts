/** The clean-ups that `ctx.defer` has collected. Each runs once, and one that fails stops no other. */
export class Deferred {
  readonly #report: (error: unknown) => void;
  readonly #cleanUps: (() => unknown)[] = [];
  #done: Promise<void> | undefined;

  constructor(report: (error: unknown) => void) {
    this.#report = report;
  }

  /** Adds a clean-up. One that is added after `run` runs as soon as the others have. */
  add(cleanUp: () => unknown): void {
    if (typeof cleanUp !== "function") throw new TypeError("ctx.defer takes a function: () => connection.release()");
    this.#cleanUps.push(cleanUp);
    if (this.#done) this.#done = this.#done.then(() => this.#runAll());
  }

  /** Runs the clean-ups in reverse order. It never rejects. */
  run(): Promise<void> {
    this.#done ??= this.#runAll();
    return this.#done;
  }

  async #runAll(): Promise<void> {
    for (let cleanUp = this.#cleanUps.pop(); cleanUp; cleanUp = this.#cleanUps.pop()) {
      try {
        await cleanUp();
      } catch (error) {
        this.#report(error);
      }
    }
  }
}
