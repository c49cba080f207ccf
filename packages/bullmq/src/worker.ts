import { delay } from "@tripod-mcp/core/toolkit";
import { DelayedError, type Job, Worker, type WorkerOptions } from "bullmq";

export type Run = (jobId: string) => Promise<"done" | "later">;

const FIRST_DELAY_MS = 100;
const LONGEST_DELAY_MS = 3000;
const HEAD_START_MS = 500;

/**
 * A worker that can put a job off for another to take. Several idle workers may wake when the job is due, and the
 * quickest would win it every time. So one that has put a job off gives the others a head start.
 */
export class YieldingWorker extends Worker {
  #isIdle = false;
  #yieldsUntil = 0;

  constructor(queueName: string, run: Run, options: WorkerOptions) {
    super(queueName, (job, token) => this.#process(job, token, run), options);
    this.on("drained", () => {
      this.#isIdle = true;
    });
  }

  protected override async moveToActive(token: string, name?: string): Promise<Job> {
    if (this.#isIdle && Date.now() < this.#yieldsUntil) await delay(Math.random() * HEAD_START_MS);
    return super.moveToActive(token, name);
  }

  async #process(job: Job, token: string | undefined, run: Run): Promise<void> {
    this.#isIdle = false;
    if ((await run(job.id as string)) === "done") return;
    const dueAt = Date.now() + Math.min(FIRST_DELAY_MS * job.attemptsStarted, LONGEST_DELAY_MS);
    this.#yieldsUntil = Math.max(this.#yieldsUntil, dueAt + HEAD_START_MS);
    await job.moveToDelayed(dueAt, token);
    throw new DelayedError();
  }
}
