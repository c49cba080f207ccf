import type { Auditor, CallEntry } from "../../dispatch/auditor.ts";
import type { Call } from "../../dispatch/call.ts";
import type { ExtensionHost, SharedTable } from "../../extensions/extension.ts";
import { restoredAuth, type SavedRequest, savedAuth } from "../../extensions/saved-request.ts";
import { failureTextOf } from "../../protocol/method-result.ts";
import type { JsonObject } from "../../util/json.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { failedState, isFinished, type TaskRecord, type TaskState } from "./task-record.ts";

/** What a task's last entry needs of its request, in format 1. The arguments are stored apart, since they may be large. */
interface OwedEntry extends Pick<CallEntry, "callId" | "name" | "tenant"> {
  readonly auth: SavedRequest["auth"];
  readonly caller: string | undefined;
  readonly createdAt: number;
}

/** An entry is owed for this long after its task's record has expired, in case no replica was running to sweep. */
const OWED_MS = 86_400_000;
/** A sweep is due once in this many `limits.taskLeaseMs`. */
const SWEEP_LEASES = 4;
/** This key among the arguments is taken by the replica that sweeps. */
const SWEEP = "sweep";
const LOST = failedState({ code: 0, message: "The task's record expired, or was lost, before its end was seen" });

/**
 * Gives `onCall` each task's last entry. A record on the backplane says that the entry is owed, and the replica that
 * deletes that record reports it, so it is reported once wherever and however the task ends.
 */
export class LastEntries {
  readonly sweepMs: number;
  readonly #host: ExtensionHost;
  readonly #auditor: Auditor;
  readonly #owed: SharedTable<OwedEntry>;
  readonly #args: SharedTable<JsonObject>;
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
    const data = { callId, name, tenant, auth: savedAuth(sender), caller, createdAt };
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
  async report(taskId: string, { status, statusMessage, result }: TaskState, endedAt: number): Promise<void> {
    const args = (await this.#args.get(taskId)) ?? {};
    let taken: OwedEntry | undefined;
    await this.#owed.update(taskId, (owed) => {
      taken = owed;
      return owed && { data: owed, ttlMs: 0 };
    });
    if (taken === undefined) return;
    const { callId, name, tenant, auth, caller, createdAt } = taken;
    const message = status === "failed" ? statusMessage : failureTextOf(result);
    const outcome = status === "cancelled" ? status : message === undefined ? "ok" : "error";
    const call = { callId, taskId, method: "tools/call", name, args, auth: restoredAuth(auth), tenant } as const;
    const durationMs = Math.max(0, endedAt - createdAt);
    this.#auditor.report({ ...call, outcome, message, durationMs }, caller, JSON.stringify(args).length);
    await this.#args.delete(taskId);
  }

  /**
   * Finds the tasks that have ended with nobody to see it, as when their replica has died and their client has left.
   * `check` gives a task's record, and fails the task first if it is late or lost. One replica sweeps in each period.
   */
  async sweepIfDue(check: (taskId: string) => Promise<TaskRecord | undefined>): Promise<void> {
    if (performance.now() - this.#sweptAt < this.sweepMs / 2) return;
    this.#sweptAt = performance.now();
    if (!(await this.#args.putNew(SWEEP, { data: {}, ttlMs: this.sweepMs / 2 }))) return;
    for (const { key, data } of await this.#owed.list()) {
      // The record of a task that has only just begun may not be stored yet.
      if (Date.now() - data.createdAt < this.#host.limits.taskLeaseMs) continue;
      const record = await check(key);
      if (record === undefined) {
        this.#host.refuseWhileRecovering();
        await this.report(key, LOST, Date.now());
      } else if (isFinished(record.state)) await this.report(key, record.state, record.updatedAt);
    }
  }
}
