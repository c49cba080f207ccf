import { checkUsage } from "@tripod-mcp/core/toolkit";
import type { Cluster, Redis } from "ioredis";
import * as z from "zod";

export type BullmqTasksOptions = {
  /** How many tasks this process runs at once. With 0 it only queues them. Default: 100. */
  concurrency?: number | undefined;
  /** A task fails when it has lost its worker this many times with no step saved between. Default: 3. */
  attempts?: number | undefined;
  /** How long a silent worker keeps its tasks. They start again within twice this. Default: 15,000. */
  lockMs?: number | undefined;
  /** Begins every key and channel. Default: "tripod:". */
  prefix?: string | undefined;
} & (
  | {
      /** As for `redisBackplane`. It is the server's backplane too, unless that has its own. Undefined throws. */
      url: string | undefined;
      connection?: undefined;
    }
  | {
      /** Makes an ioredis client, for a cluster, sentinels or TLS settings. The server then needs a `backplane`. */
      connection: () => Redis | Cluster;
      url?: undefined;
    }
);

const shape = z
  .strictObject({
    url: z.string().trim().optional(),
    connection: z
      .custom<() => Redis | Cluster>((value) => typeof value === "function", "expected a function that makes a client")
      .optional(),
    concurrency: z.int().min(0).default(100),
    attempts: z.int().min(1).default(3),
    lockMs: z.int().min(100).max(3_600_000).default(15_000),
    prefix: z
      .string()
      .regex(/^[^{]*$/, 'expected a string with no "{"')
      .default("tripod:"),
  })
  .refine(
    ({ url, connection }) => (url === undefined) !== (connection === undefined),
    "pass either url or connection. If the URL comes from the environment, is the variable set?",
  );

export type Settings = z.output<typeof shape>;

export function settingsOf(options: BullmqTasksOptions): Settings {
  return checkUsage(shape, options ?? {}, "bullmqTasks");
}
