import { TableFullError } from "../../backplane/table.ts";
import type { Call } from "../../dispatch/call.ts";
import { Rejected } from "../../protocol/errors.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import {
  type Answers,
  byUniqueKey,
  inputRequestsOf,
  type PendingQuestion,
  type ReplayState,
} from "../../runs/replay-state.ts";
import type { Checkpoints, StepResults } from "../../runs/task.ts";
import { KeyedQueue } from "../../util/keyed-queue.ts";
import { ignore, never } from "../../util/maybe-promise.ts";
import type { Journal, JournalEntry } from "./journal.ts";
import { REPLACED, RunningTask, type TaskServices } from "./running-task.ts";
import { insideStep, isInsideStep } from "./step-context.ts";
import { type Durability, type DurableRecord, isFinished, type TaskRecord } from "./task-record.ts";

/** How far a task is on its way to another worker. */
type Move =
  | "staying"
  /** It starts no more steps. Its handler may still finish here, if it needs none. */
  | "asked"
  /** Its handler waits for a step that will not start here, so it moves once those under way are saved. */
  | "due";

const MOVING = "The task goes on in another process, or later in this one";
const NO_ROOM = failureRejection("There was no room to keep the task's checkpoint (limits.taskBytes)");

/** A durable task on the worker that has it now. It leaves the worker when it asks, and when it is told to move. */
export class DurableTask extends RunningTask implements Checkpoints {
  readonly checkpoints: Checkpoints = this;
  /** Called once the record no longer says that the task has its worker to itself. */
  onTrialPassed = ignore;
  readonly #journal: Journal;
  /** The number of this start of the task, which marks its entries in the journal. */
  readonly #start: number;
  readonly #writes = new KeyedQueue();
  #move: Move = "staying";
  #stepsUnderWay = 0;
  /** Whether the handler was given a step's error. Another worker would try that step again, and may take another path. */
  #hasFailedStep = false;
  /** Until this time, by `performance.now()`, such a handler starts its steps although it was asked to move. */
  #mayUndoUntil = Infinity;
  #onHalted = ignore;
  #suspicion: Pick<Durability, "crashes" | "trial">;

  /** `term` is that of the worker's lease when it claimed the task. */
  constructor(record: DurableRecord, call: Call, services: TaskServices, journal: Journal, term: number) {
    super(record, call, services, term);
    this.#journal = journal;
    this.#start = record.durable.starts;
    this.#suspicion = { crashes: record.durable.crashes, trial: record.durable.trial };
  }

  /** Shuts out earlier workers. Resolves to the state to replay from, or to undefined if the task is lost already. */
  async begin(): Promise<ReplayState | undefined> {
    const { responses } = this.record;
    const isOwn = (await this.#append({})) && (await this.confirmOwnership());
    return isOwn ? this.#journal.replay(responses) : undefined;
  }

  async step(work: () => Promise<StepResults>, canNest: boolean): Promise<StepResults | undefined> {
    // A nested step is part of one that is under way, which could not finish without it.
    const isNested = canNest && (isInsideStep(this) ?? this.#stepsUnderWay > 0);
    this.#stepsUnderWay++;
    try {
      if (!(await this.confirmOwnership())) return undefined;
      const mayBeUndoing = this.#hasFailedStep && performance.now() < this.#mayUndoUntil;
      if (this.#move !== "staying" && !isNested && !mayBeUndoing) {
        this.#move = "due";
        return undefined;
      }
      const values = await (canNest ? insideStep(this, work) : work());
      // Work that was aborted may have returned with only a part of it done, and then nothing is appended.
      if (!(await this.#append({ values }))) return undefined;
      if (this.record.durable?.crashes !== 0) await this.#lowerSuspicion({ crashes: 0, trial: undefined });
      return this.isActive ? values : undefined;
    } catch (error) {
      if (await this.#mayGoOnElsewhere(isNested)) return undefined;
      this.#hasFailedStep ||= !isNested;
      throw error;
    } finally {
      if (--this.#stepsUnderWay === 0) this.#onHalted();
      if (this.#stepsUnderWay === 0 && this.#move === "due") this.moveNow();
    }
  }

  override async ask(pending: readonly PendingQuestion[], { answers, rounds }: ReplayState): Promise<Answers> {
    const questions = byUniqueKey(pending, new Set(this.#journal.usedKeys));
    await this.#append({ answers: [...answers], rounds, asked: Array.from(questions, ([key, { id }]) => [key, id]) });
    this.leave({ status: "input_required", inputRequests: inputRequestsOf(questions) }, "The task waits for an answer");
    return never();
  }

  /**
   * Has the task move to another worker between steps, so that none is done twice. A handler that has seen a step fail may
   * be undoing earlier ones, so it first gets half of `withinMs` to finish here.
   */
  moveSoon(withinMs: number): void {
    if (this.#move === "staying") this.#move = "asked";
    this.#mayUndoUntil = Math.min(this.#mayUndoUntil, performance.now() + withinMs / 2);
  }

  /** Aborts the handler, for it to start again elsewhere. */
  moveNow(): void {
    this.leave({ status: "working" }, MOVING);
  }

  /** Moves the task now. It resolves when the handler has halted at a step, which one that ignores its signal does late. */
  cutShort(): Promise<void> {
    return new Promise((resolve) => {
      this.#onHalted = resolve;
      this.moveNow();
    });
  }

  /** Ends the task's trial, though it has saved no step. */
  passTrial(): Promise<void> {
    const { crashes } = this.#suspicion;
    return this.#lowerSuspicion({ crashes, trial: crashes > 0 ? "passed" : undefined });
  }

  /** The record is read first, since the journal of a task that has ended elsewhere was erased on purpose. */
  override async restore(): Promise<void> {
    if ((await this.sync()) && !this.hasEnded) await this.#journal.restore();
  }

  /** A record without its journal would fail on the next worker. */
  protected override beforeRestoringRecord(): Promise<void> {
    return this.#journal.restore();
  }

  protected override amend(record: TaskRecord): TaskRecord {
    const { durable } = record as DurableRecord;
    const { crashes, trial } = this.#suspicion;
    if (durable.crashes === crashes && durable.trial === trial) return record;
    return { ...record, durable: { ...durable, crashes, trial } };
  }

  /** Whether another worker may try a failed step again, or has done so. The handler must then not act on the failure. */
  async #mayGoOnElsewhere(isNested: boolean): Promise<boolean> {
    if (await this.confirmOwnership()) return this.#move === "due" && !isNested;
    await this.ended;
    return !isFinished(this.record.state) || this.record.durable?.starts !== this.#start;
  }

  async #lowerSuspicion(suspicion: Pick<Durability, "crashes" | "trial">): Promise<void> {
    this.#suspicion = suspicion;
    while (this.isActive && !(await this.sync())) await this.pause();
    this.onTrialPassed();
  }

  /** Says whether the entry is stored. It waits out an outage, since the handler must not go on past an unsaved step. */
  #append(entry: Omit<JournalEntry, "by">): Promise<boolean> {
    return this.#writes.take("", async () => {
      while (await this.confirmOwnership()) {
        try {
          if (await this.#journal.append({ by: this.#start, ...entry })) return this.isActive;
          this.abandon(REPLACED);
        } catch (error) {
          if (error instanceof TableFullError) this.fail(NO_ROOM);
          else if (!(error instanceof Rejected)) throw error;
          await this.pause();
        }
      }
      return false;
    });
  }
}
