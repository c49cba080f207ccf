import type { Call } from "../dispatch/call.ts";
import type { Entry } from "../registry/entry.ts";
import { hookPoint } from "../util/hooks.ts";
import type { ReplayState } from "./replay-state.ts";

/** Counts the calls of items that have a quota. */
export interface Meter {
  /**
   * Counts a call, unless its replay state shows that an earlier request has. It rejects if the call may not run. If the
   * request is then refused before its handler runs, the meter gives the count back.
   */
  charge(call: Call, entry: Entry, replay: ReplayState): Promise<Charge>;
}

/** One call's place in its counts. */
export interface Charge {
  /** Writes into a run's replay state that the call has been counted. */
  note(replay: ReplayState): void;
  /** Tells the meter that the handler is about to run, or its task to be offered. */
  use(): void;
}

export const METER = hookPoint<Meter>();
