import type { Call } from "../../dispatch/call.ts";
import type { ExtensionHost, SharedChannel, SharedTable } from "../../extensions/extension.ts";
import type { Rejection } from "../../protocol/rejections.ts";
import { KeyedQueue } from "../../util/keyed-queue.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { delay } from "../../util/timers.ts";
import type { LastEntries } from "./last-entries.ts";
import {
  failedState,
  inDoubt,
  isFinished,
  isUnchanged,
  LARGE_LENGTH,
  stopped,
  storageTtl,
  type TaskRecord,
  withState,
} from "./task-record.ts";

type Change = (record: TaskRecord | undefined) => TaskRecord | undefined;

/** The records of all replicas' tasks. Listeners are told of each change. */
export class TaskRecords {
  readonly #host: ExtensionHost;
  readonly #table: SharedTable<TaskRecord>;
  readonly #lastEntries: LastEntries | undefined;
  readonly #largeWrites = new KeyedQueue();

  constructor(host: ExtensionHost, lastEntries?: LastEntries) {
    this.#lastEntries = lastEntries;
    this.#host = host;
    this.#table = host.table("tasks", {
      maxRecords: host.limits.tasks,
      maxBytes: host.limits.taskBytes,
      whenFull: "refuse",
      contents: "tasks (limits.tasks, limits.taskBytes)",
    });
  }

  /** The channel of a task's changes. A large record is left out, since Redis drops a subscriber that falls far behind. */
  channel(taskId: string): SharedChannel<TaskRecord | undefined> {
    return this.#host.channel("task", taskId);
  }

  get(taskId: string): Promise<TaskRecord | undefined> {
    return this.#table.get(taskId);
  }

  async add(record: TaskRecord, call: Call): Promise<void> {
    const write = { data: record, ttlMs: storageTtl(record), holder: call.caller, willGrow: true };
    await this.#lastEntries?.owe(record, call);
    await this.#table.put(record.taskId, write).catch(async (error: unknown) => {
      await this.#lastEntries?.forget(record.taskId);
      throw error;
    });
  }

  /** Call it before a lost record is stored again, since what `onCall` is owed was lost with it. */
  async beforeRestoring(record: TaskRecord, call: Call): Promise<void> {
    await this.#lastEntries?.owe(record, call);
  }

  /** Stores what `change` gives, if that differs. Resolves to the record as it then stands. */
  write(taskId: string, change: Change, holder?: string, isLarge = false): Promise<TaskRecord | undefined> {
    const write = (): Promise<TaskRecord | undefined> => this.#write(taskId, change, holder, isLarge);
    // A caller's large results are stored one per turn of the event loop, so that they stall nobody and pile up no copies.
    return isLarge ? this.#largeWrites.take(holder ?? "", () => delay(0).then(write)) : write();
  }

  /** Fails a task that has not finished. One that is committing fails only if the commit does not complete it. */
  fail(taskId: string, reason: Rejection): Promise<TaskRecord | undefined> {
    return this.write(taskId, (present) =>
      present === undefined || isFinished(present.state) ? present : stopped(present, failedState(reason)),
    );
  }

  /** Fails a task whose owner was found to be gone, unless its record has changed since it was `seen`. */
  failOrphan(seen: TaskRecord, reason: Rejection): Promise<TaskRecord | undefined> {
    return this.write(seen.taskId, (present) =>
      present && isUnchanged(present, seen)
        ? withState(present, failedState(present.commit ? inDoubt(reason) : reason))
        : present,
    );
  }

  async #write(taskId: string, change: Change, holder?: string, isLarge = false): Promise<TaskRecord | undefined> {
    let written: TaskRecord | undefined;
    let isNews = false;
    const record = await this.#table.update(taskId, (present) => {
      const next = change(present);
      written = next === present ? undefined : next;
      isNews = next?.changes !== present?.changes;
      return written && { data: written, ttlMs: storageTtl(written), holder, willGrow: !isFinished(written.state) };
    });
    if (record && record === written && isNews)
      void this.channel(taskId).publish(isLarge || JSON.stringify(record).length > LARGE_LENGTH ? undefined : record);
    if (record && isFinished(record.state)) await this.#lastEntries?.report(taskId, record).catch(ignore);
    return record;
  }
}
