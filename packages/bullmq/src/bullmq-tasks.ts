import type { Backplane, TaskEngine } from "@tripod-mcp/core";
import { redisBackplane } from "@tripod-mcp/redis";
import { type BullmqTasksOptions, settingsOf } from "./options.ts";
import { BullmqQueue } from "./queue.ts";

/** Runs the tools with `task: { durable: true }` on BullMQ, so that their tasks outlive a deploy or a crash. */
export function bullmqTasks(options: BullmqTasksOptions): TaskEngine {
  const settings = settingsOf(options);
  const { url, prefix, attempts, lockMs } = settings;
  return {
    attempts,
    leaseMs: lockMs,
    backplane: url === undefined ? undefined : backplaneAt(url, prefix),
    connect: (host) => BullmqQueue.open(settings, host),
  };
}

function backplaneAt(url: string, prefix: string): Backplane {
  try {
    return redisBackplane({ url, prefix });
  } catch (error) {
    throw new TypeError((error as Error).message.replace("redisBackplane", "bullmqTasks"));
  }
}
