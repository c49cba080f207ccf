import type { Auditor, CallEntry } from "../../dispatch/auditor.ts";
import type { Call } from "../../dispatch/call.ts";
import type { ExtensionHost, SharedTable } from "../../extensions/extension.ts";
import { restoredAuth, type SavedRequest, savedAuth } from "../../extensions/saved-request.ts";
import { failureTextOf } from "../../protocol/method-result.ts";
import type { JsonObject } from "../../util/json.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { failedState, isFinished, type TaskRecord } from "./task-record.ts";

/** What a task's last entry needs of its request, in format 1. The arguments are stored apart, since they may be large. */
interface OwedEntry extends Pick<CallEntry, "callId" | "name" | "tenant"> {
  readonly auth: SavedRequest["auth"];
  readonly caller: string | undefined;
  readonly createdAt: number;
  /** It is 0 until a replica claims the entry. That replica keeps setting it to 1, and each sweep adds 1. */
  readonly claimAge: number;
}

type Ending = Pick<TaskRecord, "state" | "isDenied" | "updatedAt">;

/** An entry is owed for this long after its task's record has expired, in case no replica was running to sweep. */
const OWED_MS = 86_400_000;
/** A sweep is due once in this many `limits.taskLeaseMs`. */
const SWEEP_LEASES = 4;
/** A claim of this age has lost its replica. Up to two sweeps can come between two renewals. */
const LAPSED = 5;
/** This key among the arguments is taken by the replica that sweeps. */
const SWEEP = "sweep";
const LOST = failedState({ code: 0, message: "The task's record expired, or was lost, before its end was seen" });
const DELAYED = "A task's last entry is left for later, since onCall has too many under way (limits.memoryBytes)";
const REPEATED = "A task's last entry is given to onCall again, since a replica was lost before its hook had finished";

/**
 * Gives `onCall` each task's last entry. A record on the backplane says that the entry is owed. One replica claims that
 * record, and deletes it when the hook has finished, so the entry is given once wherever and however the task ends. If the
 * replica is lost in between, its claim lapses, and a sweep gives the entry again.
 */
export class LastEntries {
  readonly sweepMs: number;
  readonly #host: ExtensionHost;
  readonly #auditor: Auditor;
  readonly #owed: SharedTable<OwedEntry>;
  readonly #args: SharedTable<JsonObject>;
  /** This replica's claims, by task id. A claim is "given" if the hook has finished and the record is still to be deleted. */
  readonly #claims = new Map<string, "giving" | "given">();
  #sweptAt = -Infinity;

  constructor(host: ExtensionHost, auditor: Auditor) {
    const { tasks, taskBytes, taskLeaseMs } = host.limits;
    const bounds = { maxRecords: tasks + 1, maxBytes: taskBytes, whenFull: "refuse" } as const;
    this.sweepMs = SWEEP_LEASES * taskLeaseMs;
    this.#host = host;
    this.#auditor = auditor;
    this.#owed = host.table("task-entries", { ...bounds, contents: "tasks (limits.tasks, limits.taskBytes)" });
    this.#args = host.table("task-arguments", {
      ...bounds,
      contents: "tasks' arguments for onCall (limits.taskBytes)",
    });
  }

  /** Notes that a task's entry is owed. Call it before the task's record is stored. */
  async owe({ taskId, createdAt, ttlMs }: TaskRecord, call: Call): Promise<void> {
    const { callId, tenant, caller, sender } = call;
    const name = call.entry?.item.key ?? "";
    const write = { ttlMs: 2 * ttlMs + OWED_MS, holder: caller };
    const data = { callId, name, tenant, auth: savedAuth(sender), caller, createdAt, claimAge: 0 };
    await Promise.all([
      this.#owed.putNew(taskId, { ...write, data }),
      // A lack of room is logged, and must not refuse a task that would run without `onCall`.
      this.#args.putNew(taskId, { ...write, data: this.#auditor.argumentsOf(call) }).catch(ignore),
    ]);
  }

  /** Takes back what `owe` noted, for a task that could not be stored. */
  async forget(taskId: string): Promise<void> {
    await Promise.allSettled([this.#owed.delete(taskId), this.#args.delete(taskId)]);
  }

  /** Reports a task that has ended, unless that has been done. If the backplane fails, a later sweep does it. */
  async report(taskId: string, { state, isDenied, updatedAt: endedAt }: Ending): Promise<void> {
    if (this.#claims.has(taskId)) return;
    const args = (await this.#args.get(taskId)) ?? {};
    const taken = await this.#setClaimAge(taskId, (age) => (age === 0 || age >= LAPSED ? 1 : undefined));
    if (taken === undefined || this.#claims.has(taskId)) return;
    if (taken.claimAge > 0) this.#host.warn("repeated-entry", REPEATED);
    const { callId, name, tenant, auth, caller, createdAt } = taken;
    const { status, statusMessage, result } = state;
    const message = status === "failed" ? statusMessage : failureTextOf(result);
    const failure = isDenied ? "denied" : "error";
    const outcome = status === "cancelled" ? status : message === undefined ? "ok" : failure;
    const call = { callId, taskId, method: "tools/call", name, args, auth: restoredAuth(auth), tenant } as const;
    const durationMs = Math.max(0, endedAt - createdAt);
    const entry = { ...call, outcome, message, durationMs } as const;
    this.#claims.set(taskId, "giving");
    if (this.#auditor.offer(entry, caller, JSON.stringify(args).length, () => this.#settle(taskId).catch(ignore)))
      return;
    this.#host.warn("delayed-entry", DELAYED);
    this.#claims.delete(taskId);
    await this.#setClaimAge(taskId, () => 0);
  }

  /** Deletes the records of an entry that has been given. */
  async #settle(taskId: string): Promise<void> {
    this.#claims.set(taskId, "given");
    await Promise.all([this.#owed.delete(taskId), this.#args.delete(taskId)]);
    this.#claims.delete(taskId);
  }

  /** Gives the record as it was before, if `change` has changed it. The record never grows, so a full table takes it. */
  async #setClaimAge(taskId: string, change: (age: number) => number | undefined): Promise<OwedEntry | undefined> {
    let before: OwedEntry | undefined;
    await this.#owed.update(taskId, (owed) => {
      const claimAge = owed && change(owed.claimAge);
      before = claimAge === undefined ? undefined : owed;
      return before && { data: { ...before, claimAge: claimAge as number }, ttlMs: OWED_MS, holder: before.caller };
    });
    return before;
  }

  /**
   * Finds the tasks that have ended with nobody to see it, as when their replica has died and their client has left.
   * `check` gives a task's record, and fails the task first if it is late or lost. One replica sweeps in each period.
   */
  async sweepIfDue(check: (taskId: string) => Promise<TaskRecord | undefined>): Promise<void> {
    if (performance.now() - this.#sweptAt < this.sweepMs / 2) return;
    this.#sweptAt = performance.now();
    await Promise.all(
      Array.from(this.#claims, ([taskId, claim]) =>
        claim === "given" ? this.#settle(taskId) : this.#setClaimAge(taskId, () => 1),
      ),
    );
    if (!(await this.#args.putNew(SWEEP, { data: {}, ttlMs: this.sweepMs / 2 }))) return;
    for (const { key, data } of await this.#owed.list()) {
      // The record of a task that has only just begun may not be stored yet.
      if (Date.now() - data.createdAt < this.#host.limits.taskLeaseMs) continue;
      if (data.claimAge > 0 && data.claimAge < LAPSED) {
        await this.#setClaimAge(key, (age) => (age === data.claimAge ? age + 1 : undefined));
        continue;
      }
      const record = await check(key);
      if (record === undefined) {
        this.#host.refuseWhileRecovering();
        await this.report(key, { state: LOST, updatedAt: Date.now() });
      } else if (isFinished(record.state)) await this.report(key, record);
    }
  }
}
