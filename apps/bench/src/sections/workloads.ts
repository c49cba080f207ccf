import { startRedis } from "@tripod-mcp/harness/redis-server";
import { type Issuer, startIssuer } from "../load/issuer.ts";
import { WORKLOADS } from "../load/workloads.ts";
import { PEERS, type Section, type Subject } from "../options.ts";
import { type Figure, figure, SHARE, SUBJECT_NAMES } from "../report/figure.ts";
import type { Stage } from "../stage.ts";
import { MORE, SMALL_CALLS, TABLE, type WorkloadName } from "../subjects/workload.ts";
import { type Case, timeCases } from "./timing.ts";

export const MEAN = "Geometric mean, without the small calls";

const CALLERS = 20_000;
const WARM_REQUESTS = 15_000;

// Signing takes seconds, so all the runtimes are sent the same tokens.
let issuing: Promise<Issuer> | undefined;

function subjectsOf({ options }: Stage, name: WorkloadName): Subject[] {
  // The other servers take many seconds to warm.
  const hasPeers = !options.quick || options.namesSubjects || name === "call";
  const able = ["floor", "tripod", ...(hasPeers ? WORKLOADS[name].peers : [])];
  return options.subjects.filter((subject) => able.includes(subject));
}

async function measureWorkload(stage: Stage, section: Section, name: WorkloadName): Promise<Figure[]> {
  const { title, probe, driver, needsIssuer, needsRedis } = WORKLOADS[name];
  const isSmoke = stage.options.smoke;
  if (needsIssuer) issuing ??= startIssuer(isSmoke ? 20 : CALLERS);
  const issuer = needsIssuer ? await issuing : undefined;
  const redis = needsRedis ? await startRedis() : undefined;
  const cases = subjectsOf(stage, name).map(
    (subject): Case => ({
      name: `${name} ${subject}`,
      subject,
      env: { BENCH_WORKLOAD: name, BENCH_REDIS: redis?.url ?? "", ...issuer?.env },
      probe: (url) => probe(url, { issuer, isSmoke }),
      driver,
      warmRequests: subject === "floor" ? undefined : subject === "tripod" ? 2 * CALLERS : WARM_REQUESTS,
      longestWarmUp: issuer || name === "call" ? undefined : 2,
    }),
  );
  const timings = await timeCases(stage, cases).finally(() => redis?.stop());
  const timingOf = (subject: Subject) => timings.get(`${name} ${subject}`);
  const rates = cases.map(({ subject }) => ({
    ...figure(section, SUBJECT_NAMES[subject], timingOf(subject)?.rate ?? Number.NaN, "/s"),
    spread: timingOf(subject)?.spread,
  }));
  const ratios = (["floor", ...PEERS] as const).map((other) => {
    const ratio = (timingOf("tripod")?.rate ?? Number.NaN) / (timingOf(other)?.rate ?? Number.NaN);
    return figure(section, `Tripod ÷ ${SUBJECT_NAMES[other]}`, ratio, "×");
  });
  return [...rates, ...ratios].map((each) => ({ ...each, workload: title }));
}

async function measureEach(stage: Stage, section: Section, names: readonly WorkloadName[]): Promise<Figure[]> {
  const chosen = names.filter(
    (name) => stage.options.workloads.includes(name) && (WORKLOADS[name].runtimes?.includes(stage.runtime) ?? true),
  );
  const figures: Figure[] = [];
  for (const name of chosen) figures.push(...(await measureWorkload(stage, section, name)));
  return figures;
}

export async function measureTable(stage: Stage): Promise<Figure[]> {
  const figures = await measureEach(stage, "table", [...SMALL_CALLS, ...TABLE]);
  const shareOf = (name: WorkloadName) =>
    figures.find((each) => each.workload === WORKLOADS[name].title && each.label === SHARE)?.value ?? Number.NaN;
  // Where Tripod beats a floor, that must not make up for a gap elsewhere.
  const product = TABLE.reduce((all, name) => all * Math.min(1, shareOf(name)), 1);
  return [...figures, { ...figure("table", SHARE, product ** (1 / TABLE.length), "×"), workload: MEAN }];
}

export function measureMore(stage: Stage): Promise<Figure[]> {
  return measureEach(stage, "more", MORE);
}
