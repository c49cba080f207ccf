import type { BackplaneClient } from "../../backplane/client.ts";
import type { Hosting } from "../../backplane/hosting.ts";
import type { Admission } from "../../dispatch/admission.ts";
import type { Auditor } from "../../dispatch/auditor.ts";
import type { Call } from "../../dispatch/call.ts";
import type { ExtensionContext, ExtensionHost } from "../../extensions/extension.ts";
import { ANONYMOUS, identityOf } from "../../items/identity.ts";
import type { TaskPolicy } from "../../items/item.ts";
import { declaresTasks } from "../../protocol/capabilities.ts";
import { Rejected } from "../../protocol/errors.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import type { Entry } from "../../registry/entry.ts";
import type { Registry } from "../../registry/registry.ts";
import type { TaskMode, TaskOffer, TaskRunner } from "../../runs/task.ts";
import { randomId } from "../../util/bytes.ts";
import { quote } from "../../util/json.ts";
import { DurableTasks } from "./durable-tasks.ts";
import type { TaskEngine } from "./engine.ts";
import { LastEntries } from "./last-entries.ts";
import { Owners } from "./owners.ts";
import { RunningTask } from "./running-task.ts";
import { belongsTo, handleOf, isFinished, type TaskRecord } from "./task-record.ts";
import { TaskRecords } from "./task-records.ts";
import { isToolVisible, toolOf } from "./task-tool.ts";
import type { WorkerParts } from "./worker.ts";

const TASK_ID = /^[\w-]{22}$/;

export interface TaskParts extends WorkerParts {
  readonly backplane: BackplaneClient;
  readonly engine: TaskEngine | undefined;
  readonly auditor: Auditor | undefined;
  readonly diverters: readonly ((call: Call) => boolean)[];
}

/** The tasks of all replicas. One runs where it was started, unless it is durable and the server has an engine. */
export class Tasks implements TaskRunner {
  readonly host: ExtensionHost;
  readonly records: TaskRecords;
  readonly durable: DurableTasks | undefined;
  readonly lastEntries: LastEntries | undefined;
  readonly #admission: Admission;
  readonly #backplane: BackplaneClient;
  readonly #owners: Owners;
  readonly #registry: Registry;
  readonly #diverters: TaskParts["diverters"];
  #hasWarned = false;

  constructor(host: ExtensionHost, parts: TaskParts) {
    this.host = host;
    this.lastEntries = parts.auditor && new LastEntries(host, parts.auditor);
    this.records = new TaskRecords(host, this.lastEntries);
    this.#admission = parts.admission;
    this.#backplane = parts.backplane;
    this.#diverters = parts.diverters;
    this.#owners = new Owners(host, parts.engine?.leaseMs);
    this.#registry = parts.registry;
    this.durable =
      parts.engine && new DurableTasks(parts.engine, { host, records: this.records, owners: this.#owners }, parts);
  }

  async start(): Promise<void> {
    // A replica that starts again has a new id, and must not answer for the tasks of the old one.
    await this.#owners.stopListening();
    // A process that is alone listens from its first task on, so that a server with no tasks starts sooner.
    if (this.durable || !this.#backplane.isAlone) await this.#owners.listen();
    await this.durable?.connect();
  }

  /** Gives up on final states that could not be stored. Other replicas see the lease run out. */
  async stop(): Promise<void> {
    await this.durable?.close();
    for (const task of [...this.#owners.running.values()]) task.abandon("The server shut down");
  }

  modeOf(call: Call, policy: TaskPolicy): TaskMode {
    // Where no task can be kept, none is advertised, and the tool runs inline.
    if (!this.canKeep(call.hosting, policy)) return "inline";
    if (!call.revision.modern || !declaresTasks(call.client.capabilities))
      return policy.required ? "refused" : "inline";
    return this.#diverters.some((divert) => divert(call)) ? "inline" : "task";
  }

  /** Whether a task can go on after its reply: in this process, or on an engine's worker. */
  canKeep({ runsAfterReply }: Hosting, { durable }: Pick<TaskPolicy, "durable">): boolean {
    return runsAfterReply || (durable && this.durable !== undefined);
  }

  offer(call: Call, entry: Entry, policy: TaskPolicy): TaskOffer {
    const refusal = this.#admission.checkTask(call);
    if (refusal) throw new Rejected(refusal);
    // A host that runs no timers sweeps when a task begins.
    if (!call.hosting.runsBetweenRequests) this.sweep();
    const now = Date.now();
    const record: TaskRecord = {
      taskId: randomId(),
      subject: call.sender.auth?.subject ?? null,
      identity: identityOf(call.sender.auth) ?? (this.#admission.isAuthOptional ? ANONYMOUS : undefined),
      tenant: call.tenant,
      scopes: entry.scopes ?? [],
      tool: toolOf(entry, this.#registry),
      owner: this.host.replicaId,
      createdAt: now,
      updatedAt: now,
      changes: 0,
      ttlMs: policy.ttlMs,
      pollIntervalMs: policy.pollIntervalMs,
      state: { status: "working" },
      responses: {},
    };
    const durable = policy.durable ? this.durable : undefined;
    if (policy.durable && !durable) this.#warnOnce(entry.item.key, call.hosting.sharesIo);
    return {
      handle: handleOf(record),
      isQueued: durable !== undefined,
      start: (work) => (durable ? durable.create(record, call, entry, work) : this.#startHere(record, call)),
    };
  }

  async #startHere(record: TaskRecord, call: Call): Promise<RunningTask> {
    await this.#owners.holdLease();
    await this.records.add(record, call);
    const task = new RunningTask(record, call, { host: this.host, records: this.records, owners: this.#owners });
    this.#owners.add(task);
    return task;
  }

  /** Whether the task is the caller's, and its tool is still visible to them. */
  async isReadable(record: TaskRecord, ctx: ExtensionContext): Promise<boolean> {
    const requester = { ctx, report: (error: unknown) => void this.host.explain(error) };
    return belongsTo(record, ctx) && isToolVisible(record.tool, this.#registry, requester);
  }

  /** Finds a task, unless it is unknown, expired, another caller's, or of a tool that is now hidden from the caller. */
  async find(taskId: string, ctx: ExtensionContext): Promise<TaskRecord | undefined> {
    const record = TASK_ID.test(taskId) ? await this.#get(taskId) : undefined;
    if (record === undefined || !(await this.isReadable(record, ctx))) {
      this.host.refuseWhileRecovering();
      return undefined;
    }
    ctx.requireScopes(record.scopes);
    return this.#check(record);
  }

  /** Has `onCall` told of the tasks that have ended unseen. */
  sweep(): void {
    const check = (taskId: string) => this.#get(taskId).then((record) => record && this.#check(record));
    if (this.lastEntries) this.host.inBackground(this.lastEntries.sweepIfDue(check));
  }

  /** Fails a task that is late or has lost its replica, and gives the record as it then stands. */
  async #check(record: TaskRecord): Promise<TaskRecord | undefined> {
    if (isFinished(record.state)) return record;
    if (record.durable) return this.durable?.check(record) ?? record;
    if (await this.#owners.isAlive(record)) return record;
    const reason = failureRejection("The replica that ran this task stopped before it finished");
    this.host.warn("lost-task", reason.message);
    const failed = await this.records.failOrphan(record, reason);
    await this.#owners.tell(record);
    return failed;
  }

  /** Changes a task that has not finished, and tells whoever has to act on that. */
  async change(taskId: string, change: (record: TaskRecord) => TaskRecord): Promise<TaskRecord | undefined> {
    const record = await this.records.write(taskId, (present) =>
      present === undefined || isFinished(present.state) ? present : change(present),
    );
    if (record) await Promise.all([this.#owners.tell(record), this.durable?.wake(record)]);
    return record;
  }

  async #get(taskId: string): Promise<TaskRecord | undefined> {
    const record = await this.records.get(taskId);
    if (record) return record;
    await this.#owners.recover();
    return this.records.get(taskId);
  }

  #warnOnce(tool: string, takesEngine: boolean): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const remedy = takesEngine
      ? "Give createServer an engine, such as tasks: bullmqTasks({ url })"
      : "This host takes no task engine";
    this.host.warn(
      "no-task-engine",
      `The tool ${quote(tool)} is durable, but its tasks will not outlive this process. ${remedy}`,
    );
  }
}
