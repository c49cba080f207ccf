import { startRedis } from "@tripod-mcp/harness/redis-server";
import { type Issuer, startIssuer } from "../load/issuer.ts";
import { WORKLOADS } from "../load/workloads.ts";
import type { Section, Subject } from "../options.ts";
import { type Figure, figure, SHARE, SUBJECT_NAMES } from "../report/figure.ts";
import { closeRounds } from "../rounds.ts";
import type { Stage } from "../stage.ts";
import { MORE, SMALL_CALLS, TABLE, type WorkloadName } from "../subjects/workload.ts";
import { PeerPool } from "./peer-pool.ts";
import { type Case, type Timing, timeCases } from "./timing.ts";

export const MEAN = "Geometric mean, without the small calls";

const CALLERS = 20_000;
/** This is more than the number of callers, so that each has called before the timing starts. */
const WARM_REQUESTS = 2 * CALLERS;

const USED_PEER = { longestWarmUp: 0.6 };
const NEW_PEER = { warmRequests: WARM_REQUESTS, longestWarmUp: 4 };
/** A peer is close to Tripod if Tripod's rate is less than this multiple of its own. */
const CLOSE = 2.5;

// Signing takes seconds, so all the runtimes are sent the same tokens.
let issuing: Promise<Issuer> | undefined;

/** A close ratio needs more rounds than a wide one, and a new process needs a longer warm-up than a used one. */
function effortFor({ options }: Stage, subject: Subject, name: WorkloadName, peers: PeerPool): Partial<Case> {
  if (subject !== "floor" && subject !== "tripod") return peers.isWarm(subject, name) ? USED_PEER : NEW_PEER;
  // The floor has little code to compile, and a caller's first call has a signature to verify.
  const longestWarmUp = subject === "floor" ? 1 : name === "callers" ? 12 : 2;
  return {
    rounds: closeRounds(options),
    warmRequests: WARM_REQUESTS,
    longestWarmUp,
    isReference: subject === "tripod",
  };
}

/** A used process is somewhat slower than a new one that is fully warm, so the best peer gets a new one if it is close. */
async function retimeClosePeer(stage: Stage, cases: Case[], timings: Map<string, Timing>): Promise<void> {
  const rateOf = (timed: Case | undefined) => timings.get(timed?.name ?? "")?.rate ?? Number.NaN;
  const ours = cases.find(({ subject }) => subject === "tripod");
  const [best] = cases
    .filter((timed) => timed !== ours && timed.subject !== "floor")
    .sort((a, b) => rateOf(b) - rateOf(a));
  if (!ours || !best || best.longestWarmUp === NEW_PEER.longestWarmUp || !(rateOf(ours) < CLOSE * rateOf(best))) return;
  const again = await timeCases(stage, [ours, { ...best, ...NEW_PEER, rounds: ours.rounds }]);
  const [{ rate: oursAgain }, peer] = [...again.values()] as [Timing, Timing];
  const rate = (peer.rate * rateOf(ours)) / oursAgain;
  if (rate > rateOf(best)) timings.set(best.name, { ...peer, rate });
}

async function measureWorkload(stage: Stage, section: Section, name: WorkloadName, peers: PeerPool): Promise<Figure[]> {
  const { title, probe, driver, needsIssuer, needsRedis } = WORKLOADS[name];
  if (needsIssuer) issuing ??= startIssuer(stage.options.smoke ? 20 : CALLERS);
  const issuer = needsIssuer ? await issuing : undefined;
  const redis = needsRedis ? await startRedis() : undefined;
  const able: Subject[] = ["floor", "tripod", ...WORKLOADS[name].peers];
  const subjects = stage.options.subjects.filter((subject) => able.includes(subject));
  const cases = subjects.map(
    (subject): Case => ({
      name: `${name} ${subject}`,
      subject,
      env: { BENCH_WORKLOAD: name, BENCH_REDIS: redis?.url ?? "", ...issuer?.env },
      probe: (url) => probe(url, { issuer }),
      driver,
      ...effortFor(stage, subject, name, peers),
    }),
  );
  const timings = await timeCases(stage, cases, peers.start).finally(() => redis?.stop());
  await retimeClosePeer(stage, cases, timings);
  const timingOf = (subject: Subject) => timings.get(`${name} ${subject}`) ?? { rate: Number.NaN, spread: 0 };
  const rates = subjects.map((subject) => ({
    ...figure(section, SUBJECT_NAMES[subject], timingOf(subject).rate, "/s"),
    spread: timingOf(subject).spread,
  }));
  const ratios = subjects
    .filter((other) => other !== "tripod")
    .map((other) =>
      figure(section, `Tripod ÷ ${SUBJECT_NAMES[other]}`, timingOf("tripod").rate / timingOf(other).rate, "×"),
    );
  return [...rates, ...ratios].map((each) => ({ ...each, workload: title }));
}

async function measureEach(stage: Stage, section: Section, names: readonly WorkloadName[]): Promise<Figure[]> {
  const chosen = names.filter(
    (name) => stage.options.workloads.includes(name) && (WORKLOADS[name].runtimes?.includes(stage.runtime) ?? true),
  );
  const peers = new PeerPool();
  const figures: Figure[] = [];
  try {
    for (const name of chosen) figures.push(...(await measureWorkload(stage, section, name, peers)));
  } finally {
    await peers.stop();
  }
  return figures;
}

export async function measureTable(stage: Stage): Promise<Figure[]> {
  const figures = await measureEach(stage, "table", [...SMALL_CALLS, ...TABLE]);
  const shareOf = (name: WorkloadName) =>
    figures.find((each) => each.workload === WORKLOADS[name].title && each.label === SHARE)?.value ?? Number.NaN;
  const product = TABLE.reduce((all, name) => all * shareOf(name), 1);
  return [...figures, { ...figure("table", SHARE, product ** (1 / TABLE.length), "×"), workload: MEAN }];
}

export function measureMore(stage: Stage): Promise<Figure[]> {
  return measureEach(stage, "more", MORE);
}
