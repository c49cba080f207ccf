import { TableFullError } from "../../backplane/table.ts";
import type { Call } from "../../dispatch/call.ts";
import type { ExtensionHost } from "../../extensions/extension.ts";
import { failureRejection, type Rejection } from "../../protocol/rejections.ts";
import type { Result } from "../../protocol/types.ts";
import type { Answers, Task } from "../../runs/asker.ts";
import { byUniqueKey, inputRequestsOf, type Memory, type Pending } from "../../runs/memory.ts";
import type { JsonObject } from "../../util/json.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { inBackground, type Timer } from "../../util/timers.ts";
import type { OwnedTask, Owners } from "./owners.ts";
import { snapshot } from "./snapshot.ts";
import {
  failedState,
  handleOf,
  isFinished,
  isLate,
  LARGE_LENGTH,
  lateness,
  NOBODY,
  type TaskRecord,
  type TaskState,
  withState,
} from "./task-record.ts";
import type { TaskRecords } from "./task-records.ts";

/** What a running task needs of its server. */
export interface TaskServices {
  readonly host: ExtensionHost;
  readonly records: TaskRecords;
  readonly owners: Owners;
}

export const REPLACED = "The task goes on in another process";

const NO_ROOM = failedState(
  failureRejection("The task has run, but there was no room to keep its result or questions (limits.taskBytes)"),
);

/** A task on the replica that runs it. It holds the state that the task should have, and writes that to its record. */
export class RunningTask implements Task, OwnedTask {
  readonly id: string;
  readonly handle: Result;
  readonly ended: Promise<void>;
  onStop: (reason: string) => void = ignore;
  isUnsaved = false;
  hasEnded = false;
  readonly #call: Call;
  readonly #services: TaskServices;
  readonly #deadline: Timer;
  readonly #usedKeys = new Set<string>();
  #record: TaskRecord;
  #wanted: TaskState;
  #waiting: { questions: Map<string, Pending>; resolve(answers: Answers): void } | undefined;
  #syncing: Promise<void> | undefined;
  #isLeaving = false;
  #isLarge = false;
  #onEnded = ignore;

  constructor(record: TaskRecord, call: Call, services: TaskServices) {
    this.id = record.taskId;
    this.handle = handleOf(record);
    this.ended = new Promise((resolve) => {
      this.#onEnded = resolve;
    });
    this.#call = call;
    this.#services = services;
    this.#record = record;
    this.#wanted = record.state;
    const leftMs = record.createdAt + record.ttlMs - Date.now();
    this.#deadline = inBackground(setTimeout(() => this.stop(lateness(record)), Math.max(0, leftMs)));
  }

  /** The record as it was last seen. */
  get record(): TaskRecord {
    return this.#record;
  }

  /** Whether nothing that its handler does here counts any more. */
  get isSettled(): boolean {
    return this.#isLeaving || isFinished(this.#wanted);
  }

  describe(statusMessage: string): void {
    if (this.#wanted.status === "working") this.#want({ status: "working", statusMessage });
  }

  ask(pending: readonly Pending[], _memory: Memory): Promise<Answers> {
    const questions = byUniqueKey(pending, this.#usedKeys);
    return new Promise((resolve) => {
      this.#waiting = { questions, resolve };
      this.#want({ status: "input_required", inputRequests: inputRequestsOf(questions) });
    });
  }

  complete(result: Result): void {
    if (this.isSettled) return;
    try {
      const { copy, length } = snapshot<Result>({ ...result, resultType: "complete" });
      this.#isLarge = length > LARGE_LENGTH;
      this.#want({ status: "completed", result: copy });
    } catch (error) {
      this.stop(this.#call.explain(error));
    }
  }

  stop(reason: Rejection): void {
    if (this.isSettled) return;
    this.#call.logRefusal(reason);
    this.#want(failedState(reason));
    this.onStop(reason.message);
  }

  /** Writes what is wanted and reads what others wrote. Changes that come meanwhile share the next write. */
  sync(): Promise<void> {
    this.isUnsaved = true;
    if (this.#syncing === undefined) {
      const syncing = this.#syncUntilSaved();
      this.#services.host.inBackground(syncing);
      this.#syncing = syncing.catch(ignore);
    }
    return this.#syncing;
  }

  restore(): Promise<void> {
    return this.sync();
  }

  /** Gives the task up in this state, for any worker to take. */
  protected leave(state: TaskState, reason: string): void {
    if (this.isSettled) return;
    this.#want(state);
    this.#isLeaving = true;
    this.onStop(reason);
  }

  protected async beforeRestoringRecord(): Promise<void> {}

  #want(state: TaskState): void {
    if (this.isSettled) return;
    this.#wanted = state;
    void this.sync();
  }

  async #syncUntilSaved(): Promise<void> {
    try {
      while (this.isUnsaved) {
        this.isUnsaved = false;
        try {
          const record = (await this.#write()) ?? (await this.#restoreRecord());
          if (record) this.#observe(record);
        } catch (error) {
          if (!(error instanceof TableFullError)) throw error;
          this.#shrink();
        }
      }
    } catch (error) {
      this.isUnsaved = true;
      throw error;
    } finally {
      this.#syncing = undefined;
    }
  }

  #write(ifLost?: TaskRecord): Promise<TaskRecord | undefined> {
    const merge = (stored = ifLost): TaskRecord | undefined => stored && this.#merge(stored);
    const change = (stored: TaskRecord | undefined): TaskRecord | undefined => (this.hasEnded ? stored : merge(stored));
    return this.#services.records.write(this.id, change, this.#call.caller, this.#isLarge);
  }

  async #restoreRecord(): Promise<TaskRecord | undefined> {
    if (this.hasEnded) return undefined;
    // If the process stalled past the task's deadline, the record may simply have expired.
    if (!isLate(this.#record))
      this.#services.host.warn(
        "lost-task-record",
        "The backplane has lost the record of a running task, as when Redis is flushed or evicts. It is stored again",
      );
    await this.beforeRestoringRecord();
    return this.#write(this.#record);
  }

  /** What was wanted does not fit. Progress can be left out, and anything else becomes a short failure. */
  #shrink(): void {
    const { status, statusMessage } = this.#wanted;
    if (this.#wanted === NO_ROOM) {
      this.abandon("The task's record was lost, and there is no room to store it again");
      return;
    }
    const isProgress = status === "working" && statusMessage !== undefined;
    if (!isProgress && !isFinished(this.#wanted)) this.onStop(NO_ROOM.statusMessage ?? "");
    this.#isLarge = false;
    this.#wanted = isProgress ? { status } : NO_ROOM;
    this.isUnsaved = true;
  }

  #merge(record: TaskRecord): TaskRecord {
    if (isFinished(record.state) || !this.#owns(record)) return record;
    const { durable } = record;
    const isAsking = this.#wanted.status === "input_required";
    const isOpen = (key: string): boolean => Object.hasOwn(this.#wanted.inputRequests ?? {}, key);
    // The next worker of a durable task finds its last answers here.
    const keepsAll = durable !== undefined && this.#wanted.status === "working";
    const responses = Object.entries(record.responses).filter(([key]) => keepsAll || isOpen(key));
    const next = withState(record, this.#wanted, Object.fromEntries(responses));
    if (!this.#isLeaving || durable === undefined) return next;
    return { ...next, owner: NOBODY, durable: { ...durable, turn: durable.turn + (isAsking ? 1 : 0) } };
  }

  #owns({ owner, durable }: TaskRecord): boolean {
    return owner === this.#record.owner && durable?.starts === this.#record.durable?.starts;
  }

  #observe(record: TaskRecord): void {
    const isOwn = this.#owns(record);
    this.#record = record;
    if (isFinished(record.state) || !isOwn) {
      this.abandon(isFinished(record.state) ? (record.state.statusMessage ?? "The task ended") : REPLACED);
      return;
    }
    const { questions, resolve } = this.#waiting ?? {};
    if (!questions || ![...questions.keys()].every((key) => Object.hasOwn(record.responses, key))) return;
    this.#waiting = undefined;
    this.#want({ status: "working" });
    resolve?.(Array.from(questions, ([key, { id }]) => [id, record.responses[key] as JsonObject]));
  }

  /** Lets go of the task, and stores nothing more. */
  abandon(reason: string): void {
    if (!isFinished(this.#wanted)) {
      this.#wanted = { status: "cancelled" };
      this.onStop(reason);
    }
    clearTimeout(this.#deadline);
    this.hasEnded = true;
    this.#services.owners.forget(this);
    this.#onEnded();
  }
}
