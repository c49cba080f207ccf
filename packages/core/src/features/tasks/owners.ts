import type { ExtensionHost, SharedChannel, SharedTable } from "../../extensions/extension.ts";
import { type Lease, MAX_REPLICAS } from "../../extensions/lease.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { inBackground, type Timer } from "../../util/timers.ts";
import { NOBODY, type TaskRecord } from "./task-record.ts";

/** The key of a record among the leases that nobody renews. While it is there, the backplane has not been emptied. */
const WITNESS = "witness";
const WITNESS_MS = 3_600_000;

/** A task that this replica runs. */
export interface OwnedTask {
  readonly id: string;
  readonly lease: Lease;
  /** Whether a write to its record has failed, or is still to come. */
  readonly isUnsaved: boolean;
  /** Writes its record, reads what others wrote there, and says whether it could. */
  sync(): Promise<boolean>;
  /** Stores again whatever of it the backplane has lost. */
  restore(): Promise<void>;
  /** Lets go of it, and stores nothing more. */
  abandon(reason: string): void;
}

/** The tasks that this replica runs, its leases on them, and what it can learn of the replicas that run the others. */
export class Owners {
  readonly running = new Map<string, OwnedTask>();
  /** The lease on durable tasks. It is one of its own, since their engine says how long it lasts. */
  readonly workerLease: Lease;
  readonly #lease: Lease;
  readonly #host: ExtensionHost;
  readonly #witnesses: SharedTable<true>;
  readonly #stopRenewing = new Map<OwnedTask, () => void>();
  #retries: Timer | undefined;
  /** It resolves to the functions that stop listening. */
  #listening: Promise<(() => void)[]> | undefined;
  #recovering: Promise<void> | undefined;

  constructor(host: ExtensionHost, workerLeaseMs = host.limits.taskLeaseMs) {
    // If a lease was gone, the records of this replica's tasks may be gone too.
    const onRegained = (): Promise<unknown> => this.#restoreAll();
    this.#host = host;
    this.#lease = host.lease("task-leases", { ttlMs: host.limits.taskLeaseMs, onRegained });
    this.workerLease = host.lease("task-workers", { ttlMs: workerLeaseMs, onRegained });
    this.#witnesses = host.table("task-leases", { maxRecords: MAX_REPLICAS, contents: "replicas" });
  }

  /** Listens for changes to this replica's tasks, unless it does so already. */
  async listen(): Promise<void> {
    this.#listening ??= Promise.all([
      this.#channelOf(this.#host.replicaId).listen({
        hear: (taskId) => void this.running.get(taskId)?.sync(),
        catchUp: () => this.#catchUp(),
      }),
      this.#host.channel("tasks-lost").listen({ hear: () => this.#catchUp() }),
    ]).catch((error: unknown) => {
      this.#listening = undefined;
      throw error;
    });
    await this.#listening;
  }

  async stopListening(): Promise<void> {
    const listening = this.#listening;
    this.#listening = undefined;
    for (const stop of (await listening?.catch(ignore)) ?? []) stop();
  }

  leaseFor({ durable }: TaskRecord): Lease {
    return durable ? this.workerLease : this.#lease;
  }

  /** Await it before taking on a task that is not durable. */
  async holdLease(): Promise<void> {
    await this.listen();
    await this.#lease.hold();
  }

  add(task: OwnedTask): void {
    this.running.set(task.id, task);
    this.#stopRenewing.set(task, task.lease.keep());
    this.#retries ??= inBackground(setInterval(() => this.#retryWrites(), this.#lease.ttlMs / 3));
  }

  forget(task: OwnedTask): void {
    if (this.running.get(task.id) === task) this.running.delete(task.id);
    this.#stopRenewing.get(task)?.();
    this.#stopRenewing.delete(task);
    if (this.running.size > 0) return;
    clearInterval(this.#retries);
    this.#retries = undefined;
  }

  /** Has the replica that runs a task read its record again. */
  async tell({ taskId, owner }: TaskRecord): Promise<void> {
    if (owner !== NOBODY) await this.#channelOf(owner).send(taskId);
  }

  /** Whether a replica is running this task, as far as anybody can know. */
  async isAlive(record: TaskRecord): Promise<boolean> {
    if (record.owner === NOBODY) return false;
    // After an outage, replicas need time to renew their leases.
    return this.#host.connectedForMs < this.leaseFor(record).ttlMs || this.showsLife(record);
  }

  /** Whether the task's owner holds its lease, or answers now. */
  async showsLife(record: TaskRecord): Promise<boolean> {
    const { taskId, owner } = record;
    if (this.running.has(taskId)) return true;
    if (owner === NOBODY || (record.durable && owner === this.#host.replicaId)) return false;
    if (await this.leaseFor(record).isHeldBy(owner)) return true;
    // A store that was full or emptied also lacks the leases of live replicas, so the replica itself is asked.
    return owner !== this.#host.replicaId && (await this.#channelOf(owner).request(taskId)).answers.length > 0;
  }

  /** Call it when a record is missing. If the backplane was emptied, it has every replica store its tasks again. */
  async recover(): Promise<void> {
    if (this.#recovering === undefined && (await this.#witnesses.get(WITNESS))) return;
    this.#recovering ??= this.#host
      .channel("tasks-lost")
      .request(undefined)
      .then(() => this.#witnesses.put(WITNESS, { data: true, ttlMs: WITNESS_MS }).catch(ignore))
      .finally(() => {
        this.#recovering = undefined;
      });
    await this.#recovering;
  }

  #retryWrites(): void {
    for (const task of this.running.values()) if (task.isUnsaved) void task.sync();
  }

  async #catchUp(): Promise<void> {
    const leases = new Set(Array.from(this.running.values(), (task) => task.lease));
    await Promise.all(Array.from(leases, (lease) => lease.renew()));
    await this.#restoreAll();
  }

  #restoreAll(): Promise<unknown> {
    return Promise.allSettled(Array.from(this.running.values(), (task) => task.restore()));
  }

  #channelOf(replicaId: string): SharedChannel<string> {
    return this.#host.channel("task-owner", replicaId);
  }
}
