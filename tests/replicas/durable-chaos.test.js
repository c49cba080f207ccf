// TRIPOD_CHAOS_SEED chooses the faults and the tasks, and TRIPOD_CHAOS_SECONDS says how long they go on.
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS } from "@tripod-mcp/harness/redis-server";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { eventually, textOf } from "./support/callers.js";
import { Effects } from "./support/effects.js";

const SEED = Number(process.env.TRIPOD_CHAOS_SEED ?? 25);
const SECONDS = Number(process.env.TRIPOD_CHAOS_SECONDS ?? 8);
const WORKERS = 3;
const FAULTS = ["SIGTERM", "kill", "freeze", "cut"];
const MAX_OPEN_TASKS = 30;
/** A worker trusts what it read of a task for a quarter of a second. The rest is for a busy machine. */
const CANCEL_MS = 1000;

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const TASK = fc.record({
  args: fc.record({ lanes: fc.constantFrom(1, 4), steps: between(0, 5), stepMs: between(5, 150) }),
  tool: fc.constantFrom("steps", "wrapped-steps"),
  tenant: fc.constantFrom("ada", "bob", "eve"),
  cancelsAfterMs: fc.option(between(0, 600), { freq: 2 }).map((ms) => (ms % 2 ? ms : null)),
});
// The longest freezes and cuts outlast a lease and the two seconds that a silent worker has to answer.
const FAULT = fc.record({ afterMs: between(300, 2000), lastsMs: between(100, 4000) });
const draw = (arbitrary, offset, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: SEED + offset, numRuns });

/** A worker's way to Redis, which can be cut. */
async function startLink(redis) {
  const sockets = new Set();
  const link = { isCut: false, drop: () => sockets.forEach((socket) => void socket.destroy()) };
  const server = createServer((near) => {
    if (link.isCut) return near.destroy();
    const far = connect(redis.port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("error", String).on("close", () => sockets.delete(from) && to.destroy());
      from.pipe(to);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return Object.assign(link, { url: `redis://127.0.0.1:${server.address().port}` });
}

/** Keeps one worker running, and gives it one fault after another. */
async function torment(site, note, index, until) {
  const link = await startLink(site.redis);
  let lives = 0;
  const start = () => site.startWorker(`${index}.${lives++}`, { url: link.url });
  let worker = await start();
  for (const [count, { afterMs, lastsMs }] of draw(FAULT, 1 + index, SECONDS * 4).entries()) {
    // The kinds take turns, so that even a short run has them all.
    if (count >= 2 && Date.now() > until) break;
    const kind = FAULTS[(SEED + index + count) % FAULTS.length];
    await sleep(afterMs);
    const since = Date.now();
    note({ kind, worker: worker.name });
    if (kind === "freeze") {
      worker.child.kill("SIGSTOP");
      await sleep(lastsMs);
      note({ kind: "thaw", worker: worker.name, since });
      worker.child.kill("SIGCONT");
    } else if (kind === "cut") {
      link.isCut = true;
      link.drop();
      await sleep(lastsMs);
      link.isCut = false;
      note({ kind: "mended", worker: worker.name, since });
    } else {
      const ending = await worker.stop(kind === "kill" ? "SIGKILL" : kind);
      if (kind === "kill") note({ kind: "dead", worker: worker.name, since });
      else expect(ending, worker.stderr).toEqual({ code: 0, signal: null });
      worker = await start();
    }
  }
}

/** Starts tasks, and cancels some. Resolves to them all, with how each ended. */
async function submit(site, note, isOver) {
  const [all, open] = [[], new Set()];
  const follow = async ({ args, cancelsAfterMs, ...who }) => {
    const task = await site.begin(args, who);
    if (cancelsAfterMs !== null) {
      await sleep(cancelsAfterMs);
      await task.cancel();
      if ((await task.get()).status === "cancelled") note({ kind: "cancelled", taskId: task.taskId });
    }
    let state;
    for (let polls = 0; polls < 240 && (state?.status ?? "working") === "working"; polls++)
      state = await sleep(500).then(task.get);
    return { ...task, ...who, state, wasCancelled: cancelsAfterMs !== null };
  };
  for (const plan of draw(TASK, 0, SECONDS * 30)) {
    if (isOver()) break;
    const following = follow(plan).finally(() => open.delete(following));
    all.push(following);
    open.add(following);
    await (open.size < MAX_OPEN_TASKS ? sleep(50) : Promise.race(open));
  }
  return Promise.all(all);
}

/** The broken promises of one task, and how many of its steps were repeated. `lines` are its own, in order. */
function judge({ args, tool, state, wasCancelled }, lines, log) {
  const broken = [];
  const check = (holds, promise, line) => holds || broken.push({ promise, args, tool, status: state.status, line });
  const of = (kind, key) => lines.filter((line) => line.kind === kind && (key === undefined || line.key === key));
  /** Whether the line's worker was dead, frozen or cut off at some time between it and the `next` line. */
  const wasInterrupted = ({ worker, index }, next) =>
    log.faults.some((fault) => fault.worker === worker && fault.index > index && fault.since <= (next?.at ?? Infinity));
  /** A freeze between the check of the lease and the step's first line lets that step begin as the worker wakes. */
  const beganOnWaking = ({ worker, index, taskId }) =>
    log.all.findLast(
      (line) => line.index < index && line.worker === worker && !(line.taskId === taskId && line.kind === "begin"),
    )?.kind === "thaw";

  check(
    state.status === "completed" || (wasCancelled && state.status === "cancelled") || isInDoubt(state),
    "it ends as asked",
  );
  if (isInDoubt(state)) check(wasCancelled, "only a cancelled commit is left in doubt");
  if (!wasCancelled) check(of("catch").length === 0, "no catch runs", of("catch")[0]);

  const result = state.status === "completed" ? JSON.parse(textOf(state)) : undefined;
  if (result) check(Object.keys(result).length === args.lanes * args.steps, "it does every step");
  let repeats = 0;
  for (const key of new Set(of("begin").map((line) => line.key))) {
    const [begins, saves] = [of("begin", key).filter((line) => !beganOnWaking(line)), of("saved", key)];
    const values = new Set([...saves.map(({ value }) => value), ...(result ? [result[key]] : [])]);
    check(values.size <= 1, "a step has one result", saves.at(-1));
    for (const line of begins) check(!(line.index > saves[0]?.index), "a saved step never runs again", line);
    for (const [count, line] of begins.slice(0, -1).entries())
      check(wasInterrupted(line, begins[count + 1]), "only a lost worker's step is repeated", line);
    repeats += of("begin", key).length - 1;
  }

  const [cancelled] = of("cancelled");
  for (const line of of("begin"))
    check(!(line.at > cancelled?.at + CANCEL_MS) || beganOnWaking(line), "a cancelled task starts no step", line);
  if (tool === "wrapped-steps" && result) check(of("committed").length > 0, "a completed task has committed");
  for (const line of state.status === "cancelled" ? of("committing") : of("committing").slice(0, -1))
    check(wasInterrupted(line), "only a lost worker's commit is not the task's outcome", line);
  return { broken, repeats };
}

const isInDoubt = ({ status, statusMessage }) => status === "failed" && statusMessage.includes("may have taken effect");

test.skipIf(!requirePrograms(NEEDS_REDIS))(
  `durable tasks keep their promises through ${SECONDS} s of mixed faults (seed ${SEED})`,
  { timeout: (SECONDS + 180) * 1000 },
  async ({ annotate }) => {
    // A task that is unlucky enough would otherwise fail, as it should.
    const site = await Effects.start({ engine: { attempts: 100, concurrency: 10 } });
    onTestFinished(() => site.stop());
    const note = (line) => appendFileSync(site.file, `${JSON.stringify({ ...line, at: Date.now() })}\n`);
    const until = Date.now() + SECONDS * 1000;
    let isOver = false;
    const faults = Promise.all(Array.from({ length: WORKERS }, (_, index) => torment(site, note, index, until)));
    const [tasks] = await Promise.all([submit(site, note, () => isOver), faults.finally(() => (isOver = true))]);

    const all = site.lines().map((line, index) => ({ ...line, index }));
    const log = { all, faults: all.filter(({ taskId }) => taskId === undefined) };
    const verdicts = tasks.map((task) =>
      judge(
        task,
        all.filter(({ taskId }) => taskId === task.taskId),
        log,
      ),
    );
    const counts = { tasks: tasks.length, repeats: verdicts.reduce((sum, { repeats }) => sum + repeats, 0) };
    for (const kind of [...FAULTS, "begin", "catch"]) counts[kind] = all.filter((line) => line.kind === kind).length;
    for (const { state } of tasks) counts[state.status] = (counts[state.status] ?? 0) + 1;
    await annotate(JSON.stringify(counts));

    expect(verdicts.flatMap(({ broken }) => broken)).toEqual([]);
    for (const kind of [...FAULTS, "begin", "completed", "cancelled"]) expect(counts[kind], kind).toBeGreaterThan(0);
    await eventually(async () => expect(await site.keysOf("task-journals")).toEqual([]));
  },
);
