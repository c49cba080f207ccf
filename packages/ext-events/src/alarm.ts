import { MAX_DELAY_MS } from "@tripod-mcp/core/toolkit";

/** Lets one loop sleep until it is woken. A ring that comes while the loop is busy ends its next sleep at once. */
export class Alarm {
  #hasRung = false;
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#hasRung = true;
    this.#wake?.();
  };

  /** Sleeps until the next ring, or for `ms` at most. */
  async sleep(ms?: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    if (!this.#hasRung) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        if (ms !== undefined) timer = setTimeout(resolve, Math.min(ms, MAX_DELAY_MS));
      });
    }
    clearTimeout(timer);
    this.#wake = undefined;
    this.#hasRung = false;
  }
}
