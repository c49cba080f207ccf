import { checkAnswer, checkResponse, type Probe, toolCall, toolList } from "../load/requests.ts";
import { WORKLOADS } from "../load/workloads.ts";
import type { Subject } from "../options.ts";
import { type Figure, figure, SUBJECT_NAMES } from "../report/figure.ts";
import { median, orderOf } from "../rounds.ts";
import { type Stage, withSubject } from "../stage.ts";
import { againstPeers } from "./against-peers.ts";

/** A start is short and noisy, so it gets more rounds than a rate does. */
const STARTS_PER_ROUND = 7;

/** The first request that a new process gets. */
interface Start {
  title: string;
  /** The workload that serves the 20 tools over the right transport. */
  workload: "call" | "stdio";
  probe(): Probe;
}

const STARTS: Start[] = [
  { title: "a call over HTTP", workload: "call", probe: toolCall },
  { title: "a call over stdio", workload: "stdio", probe: toolCall },
  { title: "a list over stdio", workload: "stdio", probe: toolList },
];

/** Gives the milliseconds of CPU time that a new process has used, in all its threads, when it has given one answer. */
function timeStart(stage: Stage, subject: Subject, start: Start): Promise<number> {
  // The floor has no list, and stands here only for what every server must load.
  const probe = subject === "floor" ? toolCall() : start.probe();
  // Reading commands would load a stream that no subject needs.
  const env = { BENCH_WORKLOAD: start.workload, BENCH_CONTROL: "" };
  return withSubject(stage, subject, { env }, async ({ url, pipes, cpuSeconds }) => {
    if (pipes) checkResponse((await pipes.exchange([`${probe.body}\n`])).join(), probe);
    else await checkAnswer(url, probe);
    return (await cpuSeconds()) * 1000;
  });
}

async function measureEach(stage: Stage, start: Start): Promise<Figure[]> {
  const { options } = stage;
  const able: Subject[] = ["tripod", ...WORKLOADS[start.workload].peers];
  const servers = options.subjects.filter((subject) => able.includes(subject));
  // The floor loads Zod and builds the same schemas, so what a server adds to it is the SDK's own work.
  const subjects: Subject[] = ["floor", ...servers];
  const times = new Map<Subject, number[]>(subjects.map((subject) => [subject, []]));
  // The first start fills the caches of the disk and the runtime.
  if (options.warmUp > 0) for (const subject of subjects) await timeStart(stage, subject, start);
  const starts = options.smoke ? 1 : options.rounds * STARTS_PER_ROUND;
  for (let round = 0; round < starts; round++) {
    for (const subject of orderOf(subjects, round)) times.get(subject)?.push(await timeStart(stage, subject, start));
  }
  const medianOf = (subject: Subject) => median(times.get(subject) ?? []);
  const added = new Map(servers.map((subject) => [subject, medianOf(subject) - medianOf("floor")]));
  return [
    figure("start", `${SUBJECT_NAMES.floor}, CPU for ${start.title}`, medianOf("floor"), "ms"),
    ...againstPeers("start", { quantity: `CPU above the floor for ${start.title}`, unit: "ms" }, added),
  ];
}

export async function measureStart(stage: Stage): Promise<Figure[]> {
  // Only Linux tells the CPU time of another process to better than a clock tick.
  if (process.platform !== "linux") return [];
  const figures: Figure[] = [];
  for (const start of STARTS) figures.push(...(await measureEach(stage, start)));
  return figures;
}
