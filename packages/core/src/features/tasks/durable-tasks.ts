import type { Call } from "../../dispatch/call.ts";
import type { Ongoing } from "../../dispatch/in-flight.ts";
import type { Entry } from "../../registry/entry.ts";
import type { TaskWork } from "../../runs/task.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { finishesWithin } from "../../util/timers.ts";
import type { TaskEngine, TaskQueue } from "./engine.ts";
import { Journal, type JournalTable, journalTable } from "./journal.ts";
import type { TaskServices } from "./running-task.ts";
import { forMiddleware } from "./stored-request.ts";
import { type DurableRecord, isLate, jobOf, lateness, NOBODY, type TaskRecord } from "./task-record.ts";
import { WORKER_LOST, Worker, type WorkerParts } from "./worker.ts";

/** A request waits at most this long for the queue to take its job. */
const ENQUEUE_MS = 2000;

/** Puts durable tasks on the engine's queue, and has this process work on that while it serves. */
export class DurableTasks {
  /** Resolves once the tasks that this process had have ended or moved. */
  drained: Promise<unknown> = Promise.resolve();
  readonly #engine: TaskEngine;
  readonly #services: TaskServices;
  readonly #parts: WorkerParts;
  readonly #journals: JournalTable;
  #queue: TaskQueue | undefined;
  #worker: Worker | undefined;

  constructor(engine: TaskEngine, services: TaskServices, parts: WorkerParts) {
    this.#engine = engine;
    this.#services = services;
    this.#parts = parts;
    this.#journals = journalTable(services.host);
  }

  async connect(): Promise<void> {
    this.#queue = await this.#engine.connect({ serverName: this.#parts.serverName, warn: this.#services.host.warn });
  }

  /** Starts to take jobs, or stops and moves those in hand elsewhere. */
  setWorking(isWorking: boolean): void {
    if (isWorking && this.#queue) {
      const enqueue = (record: DurableRecord): Promise<void> => this.#enqueue(record);
      const services = { ...this.#services, journals: this.#journals, attempts: this.#engine.attempts, enqueue };
      this.#worker ??= new Worker(this.#queue, services, this.#parts);
    } else {
      this.drained = Promise.all([this.drained, this.#worker?.drain()]);
      this.#worker = undefined;
    }
  }

  async close(): Promise<void> {
    const queue = this.#queue;
    this.#queue = undefined;
    await queue?.close();
  }

  async create(fresh: TaskRecord, call: Call, entry: Entry, work: TaskWork): Promise<Ongoing> {
    const { records } = this.#services;
    const record = { ...fresh, owner: NOBODY, durable: { caller: call.caller, turn: 0, starts: 0, crashes: 0 } };
    const tool = entry.item.key;
    const isProvided = fresh.tool?.access === "provided";
    const trace = this.#parts.tracers[0]?.activeTrace();
    const saved = await this.#parts.savedRequests.save(call, work.params);
    const request = { ...saved, ...forMiddleware(work), tool, isProvided, trace };
    const { callId, rounds, answers, values } = work.replay;
    const journal = new Journal(this.#journals, record);
    await journal.append({ by: 0, request, callId, rounds, answers: [...answers], values: [...values] });
    await records.add(record, call).catch(async (error: unknown) => {
      await journal.erase().catch(ignore);
      throw error;
    });
    await this.#enqueue(record);
    return {
      stop: (reason) => this.#services.host.inBackground(records.fail(record.taskId, reason).then(this.#tellOwner)),
    };
  }

  /** Queues a job for a changed task that no worker has, so that it goes on, or has its journal erased if it has ended. */
  async wake(record: TaskRecord): Promise<void> {
    if (record.durable && record.owner === NOBODY && record.state.status !== "input_required")
      await this.#enqueue(record as DurableRecord);
  }

  /** Checks an unfinished task when a client reads it, since no worker may be left to end it or to replace a lost job. */
  async check(record: TaskRecord): Promise<TaskRecord | undefined> {
    const { host, records, owners } = this.#services;
    if (record.commit?.stop && !(await owners.isAlive(record)))
      return records.failOrphan(record, WORKER_LOST).then(this.#tellOwner);
    if (isLate(record)) return records.fail(record.taskId, lateness(record)).then(this.#tellOwner);
    const isQuiet = Date.now() - record.updatedAt > host.limits.taskLeaseMs / 3;
    if (isQuiet && record.state.status === "working")
      host.inBackground(
        owners.isAlive(record).then((isAlive) => (isAlive ? undefined : this.#enqueue(record as DurableRecord))),
      );
    return record;
  }

  readonly #tellOwner = async (record: TaskRecord | undefined): Promise<TaskRecord | undefined> => {
    if (record) await this.#services.owners.tell(record);
    return record;
  };

  /** The task is safe once its record is stored, so a failure here only delays it, until somebody next looks at it. */
  async #enqueue(record: DurableRecord): Promise<void> {
    const adding = this.#queue?.add(jobOf(record)).catch((error: unknown) => {
      const problem = error instanceof Error ? error.message : String(error);
      this.#services.host.warn("task-queue", `A durable task could not be queued, and will be tried again: ${problem}`);
    });
    if (adding) await finishesWithin(ENQUEUE_MS, adding);
  }
}
