import * as z from "zod";
import type { RequestInfo } from "../items/context.ts";
import { optionsShape, shapes } from "../items/shapes.ts";
import { mapValues } from "../util/json.ts";
import { MAX_DELAY_MS } from "../util/timers.ts";

/** What is shared by all callers is shared fairly: a lone caller gets nine tenths, and the rest is kept for others. */
export interface Limits {
  /** The size of a body or a stdio line. */
  bodyBytes: number;
  jsonDepth: number;
  batchEntries: number;
  /** The time that a client has to send its body. */
  bodyTimeoutMs: number;
  /** The time that a client may go without reading a reply that waits for it. */
  sendTimeoutMs: number;
  /** What the process holds for requests, replies and listeners, by an estimate of what they cost. */
  memoryBytes: number;
  /** Calls and streams that are open at once. */
  openCalls: number;
  /** For one subject or `rateKey`, on one replica. `Infinity` turns the limit off. */
  callsPerSecond: number;
  /** Tells callers apart for the rate and for their shares, in place of the subject. Undefined leaves it to the subject. */
  rateKey?: (request: RequestInfo) => string | undefined;
  /** Rounds of questions in one call. */
  questionRounds: number;
  /** Notifications queued for a client that does not read. */
  queuedBytes: number;
  keepAliveMs: number;
  /** How long a question can be answered: the life of `requestState`. */
  stateTtlMs: number;
  /** States that were used and have not expired, on all replicas together. Each is kept so that it counts once. */
  usedStates: number;
  /** How long calls in flight have to finish at shutdown. */
  drainMs: number;
  /** Resources and tasks that one listener or session follows. */
  subscriptions: number;
  /** Handshake sessions for which something is kept. Past it, the caller who holds the most loses its oldest record. */
  sessions: number;
  /** How long what is kept for an idle session lasts. */
  sessionIdleMs: number;
  /** How long a finished call's stream can be resumed. */
  resumeMs: number;
  /** The total that is kept for resuming streams. Past it, the caller who holds the most loses its oldest. */
  resumeBytes: number;
  /** Tasks that are running or whose results are kept, on all replicas together. */
  tasks: number;
  /** The size of those tasks with their results. */
  taskBytes: number;
  /** How long after its replica's last sign of life a task counts as failed. */
  taskLeaseMs: number;
}

const MIB = 1024 * 1024;

export const DEFAULT_LIMITS: Readonly<Limits> = {
  bodyBytes: 8 * MIB,
  jsonDepth: 128,
  batchEntries: 100,
  bodyTimeoutMs: 30_000,
  sendTimeoutMs: 30_000,
  memoryBytes: 384 * MIB,
  openCalls: 10_000,
  callsPerSecond: 1000,
  questionRounds: 32,
  queuedBytes: 4 * MIB,
  keepAliveMs: 5000,
  stateTtlMs: 15 * 60_000,
  usedStates: 500_000,
  drainMs: 25_000,
  subscriptions: 1000,
  sessions: 10_000,
  sessionIdleMs: 24 * 3_600_000,
  resumeMs: 5 * 60_000,
  resumeBytes: 64 * MIB,
  tasks: 250_000,
  taskBytes: 256 * MIB,
  taskLeaseMs: 15_000,
};

// Deeper than this, validators and JSON.stringify may run out of stack.
const MAX_JSON_DEPTH = 1000;

const count = z.int().positive();
const duration = count.max(MAX_DELAY_MS);

export const limitsShape = optionsShape({
  ...mapValues({ ...DEFAULT_LIMITS }, (_value, name) => (name.endsWith("Ms") ? duration : count)),
  jsonDepth: count.max(MAX_JSON_DEPTH),
  drainMs: z.int().min(0).max(MAX_DELAY_MS),
  callsPerSecond: z.custom((rate) => typeof rate === "number" && rate > 0, "expected a positive number"),
  rateKey: shapes.callback,
}).partial();
