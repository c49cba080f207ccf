import type { Admission } from "../../dispatch/admission.ts";
import type { Call } from "../../dispatch/call.ts";
import type { Dispatcher } from "../../dispatch/dispatcher.ts";
import type { Tracer } from "../../dispatch/tracer.ts";
import type { SavedRequests } from "../../extensions/saved-request.ts";
import type { Tool } from "../../items/tool.ts";
import { rejectionOf } from "../../protocol/errors.ts";
import { ErrorCode, failureRejection, type Rejection } from "../../protocol/rejections.ts";
import type { Entry } from "../../registry/entry.ts";
import type { Registry } from "../../registry/registry.ts";
import { Pipeline, type PipelineServices } from "../../runs/pipeline.ts";
import { quote } from "../../util/json.ts";
import { finishesWithin } from "../../util/timers.ts";
import { DurableTask } from "./durable-task.ts";
import type { TaskQueue, TaskWorker } from "./engine.ts";
import { Journal, type JournalTable } from "./journal.ts";
import { crashesOf, Quarantine, type Slot } from "./quarantine.ts";
import type { TaskServices } from "./running-task.ts";
import { argumentsBeforeMiddleware, callOf, type StoredRequest } from "./stored-request.ts";
import {
  type DurableRecord,
  isFinished,
  isLate,
  isUnchanged,
  jobOf,
  lateness,
  NOBODY,
  taskIdOf,
} from "./task-record.ts";

/** What running a handler with no request needs of the server. */
export interface WorkerParts {
  readonly serverName: string;
  readonly admission: Admission;
  readonly registry: Registry;
  readonly dispatcher: Pick<Dispatcher, "createCall">;
  readonly tracers: readonly Tracer[];
  readonly savedRequests: SavedRequests;
  readonly pipeline: PipelineServices;
}

interface WorkerServices extends TaskServices {
  readonly journals: JournalTable;
  readonly attempts: number;
  enqueue(record: DurableRecord): Promise<void>;
}

/** A task that this worker is able to run. `seen` is its record as it was read. */
interface Prepared {
  readonly seen: DurableRecord;
  readonly journal: Journal;
  readonly call: Call;
  readonly entry: Entry<Tool>;
}

type Outcome = "done" | "later";

/** How long shutdown waits for aborted tasks to store that they have left. */
const STORE_GRACE_MS = 2000;
/** How long past `limits.drainMs` a commit has to finish, so that it need not be made again elsewhere. */
const LAST_COMMIT_MS = 1000;
const REPORT_EVERY_MS = 10_000;
export const WORKER_LOST = failureRejection("The task lost its worker");
const LOST = failureRejection("The task cannot go on, since the backplane has lost its request");

/** Runs the jobs that an engine gives this process. */
export class Worker {
  readonly #services: WorkerServices;
  readonly #parts: WorkerParts;
  readonly #worker: TaskWorker;
  readonly #tasks = new Set<DurableTask>();
  readonly #quarantine: Quarantine;
  #isDraining = false;
  #quietUntil = 0;

  constructor(queue: TaskQueue, services: WorkerServices, parts: WorkerParts) {
    this.#services = services;
    this.#parts = parts;
    this.#quarantine = new Quarantine(services.attempts, services.host.limits.taskLeaseMs);
    this.#worker = queue.work((jobId) =>
      this.#take(jobId).catch((error: unknown) => {
        services.host.inBackground(Promise.reject(error));
        return "later";
      }),
    );
  }

  /** Each task ends, or leaves at its next checkpoint, or is cut short after `limits.drainMs` to start again elsewhere. */
  async drain(): Promise<void> {
    this.#isDraining = true;
    for (const task of this.#tasks) task.moveSoon(this.#services.host.limits.drainMs);
    const stopping = this.#worker.stop();
    this.#services.host.inBackground(stopping);
    const ended = Promise.allSettled(Array.from(this.#tasks, (task) => task.ended));
    await finishesWithin(this.#services.host.limits.drainMs, ended);
    for (const task of this.#tasks) if (!task.isCommitting) task.moveNow();
    await finishesWithin(LAST_COMMIT_MS, ended);
    for (const task of this.#tasks) task.moveNow();
    await finishesWithin(STORE_GRACE_MS, Promise.allSettled([stopping]));
    for (const task of this.#tasks) task.abandon("The server shut down");
  }

  async #take(jobId: string): Promise<Outcome> {
    const { host, records, owners, journals, attempts } = this.#services;
    const record = (await records.get(taskIdOf(jobId))) as DurableRecord | undefined;
    if (record === undefined) {
      host.refuseWhileRecovering();
      return "done";
    }
    const journal = new Journal(journals, record);
    if (isFinished(record.state)) {
      await journal.read();
      await journal.erase();
      return "done";
    }
    if (jobOf(record).id !== jobId || record.state.status !== "working") return "done";
    // A queue that was down or full also gives out the jobs of workers that are alive.
    if (await owners.showsLife(record)) return "later";
    if (isLate(record)) return this.#fail(record, lateness(record));
    if (record.owner !== NOBODY) {
      host.refuseWhileRecovering();
      if (record.commit?.stop) return this.#fail(record, WORKER_LOST);
      if (this.#quarantine.isGuilty(record)) {
        const problem = `The task lost its worker in each of ${attempts} attempts (the attempts option of its engine)`;
        return this.#fail(record, failureRejection(problem));
      }
    }
    if (this.#quarantine.turnsAway(record)) return "later";
    await journal.read();
    const { request } = journal;
    if (request === undefined) return this.#fail(record, LOST);
    try {
      const found = await this.#prepare(request, record);
      if (found) return this.#admit({ seen: record, journal, ...found });
      host.warn("task-tool", `A task waits for a worker that has the durable tool ${quote(request.tool)}`);
    } catch (error) {
      const refusal = rejectionOf(error);
      if (refusal && refusal.code !== ErrorCode.InternalError) return this.#fail(record, refusal);
      this.#reportDelay(error);
    }
    return "later";
  }

  /** The call that stands for the request, with its context, and its tool. Undefined if the tool is not durable here. */
  async #prepare(
    request: StoredRequest,
    record: DurableRecord,
  ): Promise<{ call: Call; entry: Entry<Tool> } | undefined> {
    const { registry, dispatcher, savedRequests } = this.#parts;
    const { tool, isProvided } = request;
    if (!isProvided && !registry.tools.get(tool)) return undefined;
    const call = callOf(request, await savedRequests.senderOf(request), dispatcher);
    call.caller = record.durable.caller;
    await savedRequests.loadContext(request, call);
    const entry = isProvided ? await registry.find("tools", tool, call) : registry.tools.get(tool);
    return entry?.item.task?.durable ? { call, entry } : undefined;
  }

  /** Reports a failure to load a task's context, at intervals, since a database that is down fails every retry of every task. */
  #reportDelay(error: unknown): void {
    const { host } = this.#services;
    host.warn("task-context", "A durable task waits, since its context or its tool could not be loaded");
    if (performance.now() < this.#quietUntil) return;
    this.#quietUntil = performance.now() + REPORT_EVERY_MS;
    host.explain(error);
  }

  async #admit(prepared: Prepared): Promise<Outcome> {
    const slot = await this.#quarantine.admit(prepared.seen);
    return slot ? this.#run(prepared, slot).finally(slot.release) : "later";
  }

  async #run({ seen, journal, call, entry }: Prepared, slot: Slot): Promise<Outcome> {
    const { owners, records, enqueue } = this.#services;
    const { admission, tracers, pipeline } = this.#parts;
    await owners.workerLease.hold();
    const { term } = owners.workerLease;
    const record = this.#isDraining ? undefined : await this.#claim(seen, slot);
    if (record === undefined) return "later";
    call.callId = journal.replay({}).callId;
    call.entry = entry;
    const task = new DurableTask(record, call, this.#services, journal, term);
    const play = async (): Promise<string> => {
      try {
        const memory = await task.begin();
        const args = journal.request && argumentsBeforeMiddleware(journal.request);
        if (memory) new Pipeline(pipeline, call.forTask(task.id), entry, entry.item).serveTask(task, memory, args);
      } catch (error) {
        task.fail(call.explain(error));
      }
      await task.ended;
      return task.record.state.status;
    };
    owners.add(task);
    this.#tasks.add(task);
    slot.fill(task);
    const reservation = admission.memory.reserve(call.caller, call.cost);
    if (this.#isDraining) task.moveNow();
    await (tracers[0]?.traceTask(call, task.id, journal.request?.trace, play) ?? play());
    reservation.release();
    this.#tasks.delete(task);
    slot.release();
    // A write that was on its way during a freeze may have landed after another worker erased the journal.
    await journal.idle();
    const last = isFinished(task.record.state) ? task.record : await records.get(task.id);
    if (last === undefined || isFinished(last.state)) await journal.erase();
    else if (last.durable?.turn === record.durable.turn) {
      // The queue may have lost this job meanwhile.
      await enqueue(record);
      return "later";
    }
    return "done";
  }

  /** Makes this process the task's owner, unless another has done so since `seen` was read. */
  async #claim(seen: DurableRecord, slot: Slot): Promise<DurableRecord | undefined> {
    const { host, records, owners } = this.#services;
    const trial = slot.isConclusive ? ("running" as const) : undefined;
    const durable = { ...seen.durable, starts: seen.durable.starts + 1, crashes: crashesOf(seen), trial };
    const record = await records.write(seen.taskId, (present) =>
      present && isUnchanged(present, seen) && !present.commit?.stop
        ? { ...present, owner: host.replicaId, durable, commit: undefined }
        : present,
    );
    if (record?.durable !== durable) return undefined;
    host.inBackground(owners.tell(seen));
    return record as DurableRecord;
  }

  /** Fails a task that no worker is running. Its job is put off, so that the worker which next takes it erases the journal. */
  async #fail(record: DurableRecord, reason: Rejection): Promise<Outcome> {
    this.#services.host.warn("lost-task", reason.message);
    await this.#services.records.failOrphan(record, reason);
    await this.#services.owners.tell(record);
    return "later";
  }
}
