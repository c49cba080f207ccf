import { TableFullError } from "../../backplane/table.ts";
import type { Call } from "../../dispatch/call.ts";
import { Rejected } from "../../protocol/errors.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import type { Answers, Checkpoints } from "../../runs/asker.ts";
import { byUniqueKey, inputRequestsOf, type Memory, type Pending } from "../../runs/memory.ts";
import { KeyedQueue } from "../../util/keyed-queue.ts";
import { abortError } from "../../util/lazy-signal.ts";
import { never } from "../../util/maybe-promise.ts";
import { finishesWithin } from "../../util/timers.ts";
import type { Journal, JournalEntry } from "./journal.ts";
import { REPLACED, RunningTask, type TaskServices } from "./running-task.ts";
import type { DurableRecord } from "./task-record.ts";

const RETRY_MS = 250;
const MOVING = "The task goes on in another process, since this one is shutting down";
const LEFT = "The task has ended, or left this process";
const NO_ROOM = failureRejection("There was no room to keep the task's checkpoint (limits.taskBytes)");

/** A durable task on the worker that has it now. It leaves the worker when it asks, and when the worker shuts down. */
export class DurableTask extends RunningTask implements Checkpoints {
  readonly checkpoints: Checkpoints = this;
  /** Set at shutdown. The task then leaves before its next `ctx.once`, so that no work is done twice. */
  wantsToMove = false;
  readonly #journal: Journal;
  readonly #start: number;
  readonly #appends = new KeyedQueue();

  constructor(record: DurableRecord, call: Call, services: TaskServices, journal: Journal) {
    super(record, call, services);
    this.#journal = journal;
    this.#start = record.durable.starts;
  }

  /** Shuts out earlier workers, and gives the memory to start with. */
  async begin(): Promise<Memory> {
    const { responses } = this.record;
    await this.#append({});
    // A cancellation that came just after the claim found no task here to tell.
    await this.sync();
    return this.#journal.memory(responses);
  }

  beforeWork(isIdle: boolean): void {
    if (this.wantsToMove && isIdle) this.move();
    if (this.isSettled) throw abortError(LEFT);
  }

  async save(values: [key: string, json: string | null][]): Promise<void> {
    // Work that was aborted may have returned with only a part of it done.
    if (this.isSettled) throw abortError(LEFT);
    await this.#append({ values });
  }

  override async ask(pending: readonly Pending[], { answers, rounds }: Memory): Promise<Answers> {
    const questions = byUniqueKey(pending, new Set(this.#journal.usedKeys));
    await this.#append({ answers: [...answers], rounds, asked: Array.from(questions, ([key, { id }]) => [key, id]) });
    this.leave({ status: "input_required", inputRequests: inputRequestsOf(questions) }, "The task waits for an answer");
    return never();
  }

  /** Aborts the handler, for it to start again elsewhere. */
  move(): void {
    this.leave({ status: "working" }, MOVING);
  }

  override async restore(): Promise<void> {
    await Promise.all([this.sync(), this.#journal.restore()]);
  }

  /** A record without its journal would fail on the next worker. */
  protected override beforeRestoringRecord(): Promise<void> {
    return this.#journal.restore();
  }

  /** Waits out an outage, since the handler must not go on past a checkpoint that is not saved. */
  #append(entry: Omit<JournalEntry, "by">): Promise<void> {
    return this.#appends.take("", async () => {
      while (!this.hasEnded) {
        try {
          if (await this.#journal.append({ by: this.#start, ...entry })) return;
          this.abandon(REPLACED);
        } catch (error) {
          if (error instanceof TableFullError) this.stop(NO_ROOM);
          else if (!(error instanceof Rejected)) throw error;
          await finishesWithin(RETRY_MS, this.ended);
        }
      }
      throw abortError(LEFT);
    });
  }
}
