import { requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS } from "@tripod-mcp/harness/redis-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually } from "./support/callers.js";
import { Effects } from "./support/effects.js";

async function startSite(settings) {
  const site = await Effects.start(settings);
  onTestFinished(() => site.stop());
  return site;
}

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const statusesOf = (tasks) => Promise.all(tasks.map(async (task) => (await task.outcome()).status));

describe.skipIf(!requirePrograms(NEEDS_REDIS))("a worker that was frozen", () => {
  /** Freezes a worker in the first step of 20 tasks, calls `meanwhile`, and wakes it. */
  async function freeze(meanwhile, settings) {
    const site = await startSite(settings);
    const frozen = await site.startWorker("frozen");
    const tasks = await times(20, () => site.begin({ steps: 3, holds: 1 }));
    await eventually(() => expect(site.lines({ kind: "begin" })).toHaveLength(20));
    frozen.child.kill("SIGSTOP");
    await meanwhile(site, tasks);
    const before = site.lines({ worker: "frozen" }).length;
    const writes = await site.watchWrites();
    frozen.child.kill("SIGCONT");
    // A task of its own shows that it has woken, and has had the time to do what it should not.
    expect((await (await site.begin({ steps: 2, stepMs: 100 })).outcome()).status).toBe("completed");
    expect(await frozen.stop("SIGTERM")).toEqual({ code: 0, signal: null });
    const isOld = (text) => tasks.some(({ taskId }) => text.includes(taskId));
    const effects = site.lines({ worker: "frozen" }).slice(before);
    return { site, tasks, effects: effects.filter(({ taskId }) => isOld(taskId)), writes: writes.filter(isOld) };
  }

  async function finishElsewhere(site, tasks) {
    site.open();
    const other = await site.startWorker("other");
    expect(await statusesOf(tasks)).toEqual(Array(20).fill("completed"));
    await eventually(async () => expect(await site.keysOf("task-journals")).toEqual([]));
    await other.stop("SIGTERM");
  }

  test("stores nothing and starts no step of tasks that another has finished", async () => {
    const { site, effects, writes } = await freeze(finishElsewhere);
    expect([effects, writes, await site.keysOf("task-journals")]).toEqual([[], [], []]);
  });

  test("brings back no task that has expired, and runs no catch, since it cannot know how that ended", async () => {
    const expire = async (_site, tasks) => {
      for (const task of tasks) await task.cancel();
      await eventually(() => expect(tasks.at(-1).get()).rejects.toThrow());
    };
    const { effects, writes } = await freeze(expire, { ttlMs: 6000 });
    expect([effects, writes]).toEqual([[], []]);
  });

  test("stores nothing and starts no step of tasks that were cancelled, though its lease holds", async () => {
    const cancel = async (site, tasks) => {
      site.open();
      for (const task of tasks) await task.cancel();
      const cancelledAt = Date.now();
      // A worker trusts what it read of a task for a quarter of a second.
      await eventually(() => expect(Date.now() - cancelledAt).toBeGreaterThan(300));
    };
    const { site, tasks, effects, writes } = await freeze(cancel, { engine: { lockMs: 60_000 } });
    expect([effects.filter(({ kind }) => kind !== "catch"), writes]).toEqual([[], []]);
    expect([await statusesOf(tasks), await site.keysOf("task-journals")]).toEqual([Array(20).fill("cancelled"), []]);
  });
});

describe.skipIf(!requirePrograms(NEEDS_REDIS))("a task that kills its worker", () => {
  /** Keeps workers running as a supervisor would, and counts their crashes. */
  function supervise(site, count) {
    const supervisor = { crashes: 0 };
    void times(count, async (index) => {
      for (let life = 0; life < 10 && !site.isStopping; life++) {
        // A worker can be killed before it has said that it is ready.
        await site.startWorker(`${index}.${life}`).then(({ exited }) => exited, String);
        supervisor.crashes++;
      }
    });
    return supervisor;
  }

  const beginHealthy = (site, count, args) => times(count, (index) => site.begin(args, { tenant: `tenant-${index}` }));

  test.for([1, 2])("fails alone, after its attempts, with %i replicas", async (replicas) => {
    const site = await startSite();
    const early = await beginHealthy(site, 10, { steps: 2, stepMs: 200 });
    const guilty = await site.begin({ steps: 2, stepMs: 20, kills: 2 }, { tenant: "mallory" });
    const healthy = [...early, ...(await beginHealthy(site, 10, { steps: 2, stepMs: 200 }))];
    const supervisor = supervise(site, replicas);
    expect((await guilty.outcome()).error.message).toContain("lost its worker in each of 3 attempts");
    expect(await statusesOf(healthy)).toEqual(Array(20).fill("completed"));
    expect(supervisor.crashes).toBe(3);
  });

  test("is found behind healthy tasks whose first step is longer than a trial", async () => {
    const site = await startSite({ limits: { taskLeaseMs: 300 } });
    const healthy = await beginHealthy(site, 4, { holds: 1 });
    const guilty = await site.begin({ stepMs: 100, kills: 1 }, { tenant: "mallory" });
    healthy.push(...(await beginHealthy(site, 4, { holds: 1 })));
    supervise(site, 1);
    expect((await guilty.outcome()).status).toBe("failed");
    site.open();
    expect(await statusesOf(healthy)).toEqual(Array(8).fill("completed"));
  });

  test("is not the one on trial when an earlier suspect, which ignored its signal, kills the worker", async () => {
    const site = await startSite({ limits: { taskLeaseMs: 300 } });
    const begin = () => beginHealthy(site, 4, { holds: 1 });
    const healthy = await begin();
    const guilty = await site.begin({ stepMs: 450, kills: 1, ignoresSignal: true }, { tenant: "mallory" });
    healthy.push(...(await begin()));
    const supervisor = supervise(site, 1);
    await eventually(() => expect(supervisor.crashes).toBeGreaterThan(2));
    site.open();
    expect(await statusesOf(healthy)).toEqual(Array(8).fill("completed"));
    expect((await guilty.outcome()).status).toBe("failed");
  });

  test("is not one that saves a step between crashes", async () => {
    const site = await startSite({ engine: { attempts: 2 } });
    const task = await site.begin({ steps: 60, stepMs: 50 });
    for (const name of ["first", "second", "third"]) {
      const worker = await site.startWorker(name);
      await eventually(() => expect(site.lines({ worker: name, kind: "saved", value: name })).not.toEqual([]));
      await worker.stop("SIGKILL");
    }
    await site.startWorker("last");
    expect((await task.outcome()).status).toBe("completed");
  });
});
