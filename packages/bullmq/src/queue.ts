import type { TaskEngineHost, TaskJob, TaskQueue, TaskWorker } from "@tripod-mcp/core";
import { finishesWithin } from "@tripod-mcp/core/toolkit";
import { Queue, type Worker } from "bullmq";
import { type Client, connect } from "./client.ts";
import type { Settings } from "./options.ts";
import { checkRights } from "./rights.ts";
import { nextTurn } from "./turns.ts";
import { type Run, YieldingWorker } from "./worker.ts";

const RETRY_MS = 1000;
const CLOSE_MS = 1000;
/** An idle worker blocks for at most this long, since proxies often close a connection that is silent for a minute. */
const LONGEST_WAIT_MS = 30_000;

/** One process's use of its server's queue. A job holds no data: its id names the task. */
export class BullmqQueue implements TaskQueue {
  readonly #settings: Settings;
  readonly #client: Client;
  readonly #warn: (error: Error) => void;
  readonly #options: { connection: Client; prefix: string };
  readonly #queue: Queue;
  readonly #workers: Worker[] = [];

  static async open(settings: Settings, host: TaskEngineHost): Promise<BullmqQueue> {
    const warn = (error: Error): void => host.warn("bullmq", `BullMQ: ${error.message || error.name}`);
    const client = await connect(settings, warn);
    try {
      // BullMQ's workers would refuse this setting too, but too late to stop the server's start.
      const { maxRetriesPerRequest } = "redisOptions" in client.options ? {} : (client.options as Retries);
      if (maxRetriesPerRequest) throw new TypeError("bullmqTasks: give the connection maxRetriesPerRequest: null");
      const queue = new BullmqQueue(settings, host.serverName, client, warn);
      await queue.#queue.waitUntilReady();
      await checkRights(client, queue.#queue.toKey("meta"));
      return queue;
    } catch (error) {
      client.disconnect();
      throw error;
    }
  }

  private constructor(settings: Settings, serverName: string, client: Client, warn: (error: Error) => void) {
    this.#settings = settings;
    this.#client = client;
    this.#warn = warn;
    this.#options = { connection: client, prefix: `${settings.prefix}bullmq` };
    // The braces keep a queue's keys on one node of a cluster. BullMQ takes no colon in a name.
    this.#queue = new Queue(`{${encodeURIComponent(serverName)}}`, {
      ...this.#options,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    }).on("error", warn);
  }

  async add({ id, caller }: TaskJob): Promise<void> {
    // Commands would pile up in the client for as long as the outage lasts.
    if (this.#client.status !== "ready") throw new Error("BullMQ is not connected to Redis");
    await this.#queue.add("task", {}, { jobId: id, priority: await nextTurn(this.#client, this.#queue, caller) });
  }

  work(run: Run): TaskWorker {
    const { concurrency, lockMs } = this.#settings;
    if (concurrency === 0) return { stop: async () => {} };
    const worker = new YieldingWorker(this.#queue.name, run, {
      ...this.#options,
      concurrency,
      lockDuration: lockMs,
      // BullMQ may skip one check, so an expired lock is noticed within two thirds of `lockMs`.
      stalledInterval: Math.ceil(lockMs / 3),
      // Core counts attempts, since only it can tell a dead worker from one whose lock Redis lost.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      // Redis wakes one idle worker for each job. The others look by themselves only in case that one was frozen.
      drainDelay: Math.ceil(Math.min(lockMs, LONGEST_WAIT_MS) / 1000),
      runRetryDelay: RETRY_MS,
    }).on("error", this.#warn);
    this.#workers.push(worker);
    return {
      stop: async () => {
        const closing = worker.close();
        await Promise.all([closing, this.#wakeAnother()]);
      },
    };
  }

  /** A worker that stops may be the only one that was told when a job is due, so it wakes another to look at the queue. */
  async #wakeAnother(): Promise<void> {
    if (this.#client.status === "ready") await this.#client.zadd(this.#queue.toKey("marker"), 0, "0").catch(this.#warn);
  }

  async close(): Promise<void> {
    const all = [this.#queue, ...this.#workers];
    const isClosed = await finishesWithin(CLOSE_MS, Promise.allSettled(all.map((each) => each.close())));
    this.#client.disconnect();
    // A worker waits for Redis to come back before it closes.
    if (!isClosed) for (const worker of this.#workers) worker.disconnect().catch(this.#warn);
  }
}

interface Retries {
  maxRetriesPerRequest?: number | null;
}
