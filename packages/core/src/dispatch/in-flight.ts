import {
  failureRejection,
  MAY_HAVE_TAKEN_EFFECT,
  type Rejection,
  unavailableRejection,
} from "../protocol/rejections.ts";
import { PendingSet } from "../util/pending-set.ts";
import { finishesWithin } from "../util/timers.ts";

export const SHUTTING_DOWN = unavailableRejection("The server is shutting down. Try again");
const STORE_GRACE_MS = 1000;

/** A call, a listener or a task that shutdown can stop. */
export interface Ongoing {
  stop(reason: Rejection): void;
  /** Starts watching for the client to disconnect. */
  watchHangUp?(): void;
}

/** The calls, listeners and tasks that one transport has in flight, which its graceful shutdown waits for. */
export class InFlight {
  readonly calls = new PendingSet<Ongoing>();
  /** Listeners are streams with no end of their own, so shutdown does not wait for them. */
  readonly listeners = new PendingSet<Ongoing>();
  readonly tasks = new PendingSet<Ongoing>();
  isDraining = false;

  /**
   * Waits up to `ms` for calls and tasks, and then stops them. Listeners end last, to hear what the last calls changed.
   */
  async drain(ms: number): Promise<void> {
    this.isDraining = true;
    const settle = async (): Promise<void> => {
      while (this.calls.size + this.tasks.size > 0) await Promise.all([this.calls.emptied(), this.tasks.emptied()]);
    };
    await finishesWithin(ms, settle());
    const reason = failureRejection(
      `The server shut down before this finished (limits.drainMs). ${MAY_HAVE_TAKEN_EFFECT}`,
    );
    for (const ongoing of [...this.calls.list(), ...this.tasks.list()]) ongoing.stop(reason);
    // A task's failure reaches its listeners only once it is stored.
    await finishesWithin(STORE_GRACE_MS, this.tasks.emptied());
    for (const listener of this.listeners.list()) listener.stop(SHUTTING_DOWN);
  }
}
