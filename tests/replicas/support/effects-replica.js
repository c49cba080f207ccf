// A process whose durable tools append each of their effects to a file, as a line of JSON. The write is synchronous, so
// the file is in order and whole however the process ends. `root` is the checkout whose packages it runs.
import { appendFileSync, existsSync } from "node:fs";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";

const { name, engine, limits, ttlMs, file, root } = JSON.parse(process.env.REPLICA);
const { createModule, createServer, serve } = await import(`${root}/packages/node/dist/index.js`);
const { bullmqTasks } = await import(`${root}/packages/bullmq/dist/index.js`);

const resource = "https://replicas.example/mcp";
const server = createServer({
  name: "effects",
  version: "1.0.0",
  auth: { resource, verify: (subject) => ({ subject, scopes: [], audience: resource, expiresAt: Infinity }) },
  tenant: ({ auth }) => auth.subject,
  tasks: bullmqTasks(engine),
  limits: { callsPerSecond: Infinity, ...limits },
});

const note = (kind, { taskId }, more) =>
  appendFileSync(file, `${JSON.stringify({ kind, worker: name, taskId, at: Date.now(), ...more })}\n`);

const input = z.object({
  lanes: z.int().default(1),
  steps: z.int().default(1),
  stepMs: z.int().default(0),
  /** The step of each lane that goes on only once the file `<file>.open` is there. */
  holds: z.int().optional(),
  /** The step of each lane that kills the process. */
  kills: z.int().optional(),
  /** Whether the steps go on for `stepMs` although `ctx.signal` is aborted. */
  ignoresSignal: z.boolean().default(false),
  asks: z.boolean().default(false),
});

/** Does its lanes side by side. It returns what each step gave, which names the worker that did it. */
async function handler({ lanes, steps, stepMs, holds, kills, ignoresSignal, asks }, ctx) {
  const values = {};
  const lane = async (_, index) => {
    for (let step = 1; step <= steps; step++) {
      const key = `${index}.${step}`;
      values[key] = await ctx.once(key, async () => {
        note("begin", ctx, { key });
        await sleep(stepMs, undefined, ignoresSignal ? {} : { signal: ctx.signal });
        while (step === holds && !existsSync(`${file}.open`)) await sleep(50, undefined, { signal: ctx.signal });
        if (step === kills) process.kill(process.pid, "SIGKILL");
        return name;
      });
      note("saved", ctx, { key, value: values[key] });
    }
  };
  try {
    await Promise.all(Array.from({ length: lanes }, lane));
  } catch (error) {
    note("catch", ctx);
    throw error;
  }
  if (asks && !(await ctx.confirm("Keep it?"))) return "Declined";
  return JSON.stringify(values);
}

const definition = { input, task: { durable: true, ttlMs } };
const wrapped = createModule();
wrapped.around(async (ctx, run) => {
  await run();
  if (ctx.onceKey === undefined) note("committing", ctx);
  await sleep(ctx.args.stepMs);
  if (ctx.onceKey === undefined) note("committed", ctx);
});
wrapped.tool("wrapped-steps", definition, handler);
server.include(wrapped);
server.tool("steps", definition, handler);

console.log(`Ready at ${(await serve(server, { port: 0 })).url}`);
