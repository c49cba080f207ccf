import type { Channels } from "../../backplane/channels.ts";
import type { ExtensionHost, SharedChannel, SharedTable } from "../../extensions/extension.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { inBackground, type Timer } from "../../util/timers.ts";
import { NOBODY, type TaskRecord } from "./task-record.ts";

const MAX_REPLICAS = 10_000;
/** A record among the leases that nobody renews. While it is there, the backplane has not been emptied. */
const WITNESS = "witness";
const WITNESS_MS = 3_600_000;

/** A task that this replica runs. */
export interface OwnedTask {
  readonly id: string;
  readonly isUnsaved: boolean;
  /** Writes its record, and reads what others wrote there. It never rejects. */
  sync(): Promise<void>;
  /** Stores again whatever of it the backplane has lost. */
  restore(): Promise<void>;
  abandon(reason: string): void;
}

/** The tasks that this replica runs, its lease on them, and what it can learn of the replicas that run the others. */
export class Owners {
  readonly running = new Map<string, OwnedTask>();
  readonly #host: ExtensionHost;
  readonly #channels: Pick<Channels, "announce">;
  readonly #leases: SharedTable<true>;
  #heartbeat: Timer | undefined;
  #renewedAt = -Infinity;
  #stopListening: (() => void)[] = [];
  #recovering: Promise<void> | undefined;

  constructor(host: ExtensionHost, channels: Pick<Channels, "announce">) {
    this.#host = host;
    this.#channels = channels;
    this.#leases = host.table("task-leases", { maxRecords: MAX_REPLICAS, contents: "replicas that run tasks" });
  }

  async start(): Promise<void> {
    this.#renewedAt = -Infinity;
    // Started again under a new id, it must not answer for the tasks of the old one.
    for (const stop of this.#stopListening) stop();
    this.#stopListening = await Promise.all([
      this.#channelOf(this.#host.replicaId).listen({
        hear: (taskId) => void this.running.get(taskId)?.sync(),
        catchUp: () => this.#restore(),
      }),
      this.#host.channel("tasks-lost").listen({ hear: () => this.#restore() }),
    ]);
  }

  add(task: OwnedTask): void {
    this.running.set(task.id, task);
    this.#heartbeat ??= inBackground(
      setInterval(() => this.#host.inBackground(this.#beat()), this.#host.limits.taskLeaseMs / 3),
    );
  }

  forget(task: OwnedTask): void {
    if (this.running.get(task.id) === task) this.running.delete(task.id);
    if (this.running.size > 0) return;
    clearInterval(this.#heartbeat);
    this.#heartbeat = undefined;
  }

  /** Call it before taking a task on. */
  async holdLease(): Promise<void> {
    if (performance.now() - this.#renewedAt > this.#host.limits.taskLeaseMs / 3) await this.#renewLease();
  }

  /** Has the replica that runs a task read its record again. */
  async tell({ taskId, owner }: TaskRecord): Promise<void> {
    if (owner !== NOBODY) await this.#channelOf(owner).send(taskId);
  }

  /** Whether a replica is running this task, as far as anybody can know. */
  async isAlive(record: TaskRecord): Promise<boolean> {
    if (record.owner === NOBODY) return false;
    // After an outage, replicas need time to renew their leases.
    if (this.running.has(record.taskId) || this.#host.connectedForMs < this.#host.limits.taskLeaseMs) return true;
    // A store that was full or emptied also lacks the leases of live replicas, so the replica itself is asked.
    return (await this.#leases.get(record.owner)) !== undefined || this.answers(record);
  }

  /** Whether the task's owner is another replica, and answers now. That takes no write. */
  async answers({ taskId, owner }: TaskRecord): Promise<boolean> {
    if (owner === NOBODY || owner === this.#host.replicaId) return false;
    return this.#channels.announce(this.#channelOf(owner).name, taskId);
  }

  /** Call it when a record is missing. If the backplane was emptied, it has every replica store its tasks again. */
  async recover(): Promise<void> {
    if (this.#recovering === undefined && (await this.#leases.get(WITNESS))) return;
    this.#recovering ??= this.#channels
      .announce(this.#host.channel("tasks-lost").name, undefined)
      .then(() => this.#leases.put(WITNESS, { data: true, ttlMs: WITNESS_MS }).catch(ignore))
      .finally(() => {
        this.#recovering = undefined;
      });
    await this.#recovering;
  }

  async #beat(): Promise<void> {
    for (const task of this.running.values()) if (task.isUnsaved) void task.sync();
    await this.#renewLease();
  }

  async #restore(): Promise<void> {
    if (this.running.size > 0) await this.#renewLease(true);
  }

  /** If the lease was gone, the records of this replica's tasks may be too. */
  async #renewLease(mayHaveLostRecords = false): Promise<void> {
    let isLost = mayHaveLostRecords;
    await this.#leases.update(this.#host.replicaId, (present) => {
      isLost ||= present === undefined;
      return { data: true, ttlMs: this.#host.limits.taskLeaseMs };
    });
    this.#renewedAt = performance.now();
    if (isLost) await Promise.allSettled(Array.from(this.running.values(), (task) => task.restore()));
  }

  #channelOf(replicaId: string): SharedChannel<string> {
    return this.#host.channel("task-owner", replicaId);
  }
}
