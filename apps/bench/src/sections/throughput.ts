import assert from "node:assert/strict";
import { wholeUploads } from "../load/drivers.ts";
import { type Issuer, startIssuer } from "../load/issuer.ts";
import { send, sessionCall, toolCall, toolList } from "../load/requests.ts";
import { PEERS, type Section, SUBJECTS, type Subject } from "../options.ts";
import { type Figure, figure, SUBJECT_NAMES, type Target } from "../report/figure.ts";
import type { Stage } from "../stage.ts";
import { type Case, type Timing, timeCases } from "./timing.ts";

/** A section of rates: what it times, and what it makes of the timings. */
interface Plan {
  section: Section;
  cases: Case[];
  figures(timingOf: (timed: Case) => Timing): Figure[];
}

const SHARE_OF_FLOOR = { node: 0.75, bun: 0.75, deno: 0.55 };
const NOT_TIMED: Timing = { rate: Number.NaN, spread: Number.NaN, p99Ms: Number.NaN };
const SIZES = { "400 KiB": 400 * 1024, "4 MiB": 4 * 1024 * 1024 };

const smallCall = (subject: Subject): Case => ({
  name: `${subject} call`,
  subject,
  probe: () => toolCall(),
  warmRequests: 15_000,
});
const listing = (subject: Subject): Case => ({ name: `${subject} list`, subject, probe: toolList });

function rateFigure(section: Section, label: string, { rate, spread }: Timing): Figure {
  return { ...figure(section, label, rate, "/s"), spread };
}

/** One request to every subject. `multiples` says how many times another's rate Tripod must reach. */
function contest(section: Section, caseOf: typeof smallCall, multiples: Partial<Record<Subject, number>>): Plan {
  return {
    section,
    cases: SUBJECTS.map(caseOf),
    figures(timingOf) {
      const of = (subject: Subject) => timingOf(caseOf(subject));
      const against = (other: Subject) => {
        const least = multiples[other];
        const target: Target | undefined = least === undefined ? undefined : ["≥", least];
        return figure(section, `Tripod ÷ ${SUBJECT_NAMES[other]}`, of("tripod").rate / of(other).rate, "×", target);
      };
      return [
        ...SUBJECTS.map((subject) => rateFigure(section, SUBJECT_NAMES[subject], of(subject))),
        ...(["floor", ...PEERS] as const).map(against),
        ...SUBJECTS.map((subject) =>
          figure(section, `${SUBJECT_NAMES[subject]}, p99 latency`, of(subject).p99Ms, "ms"),
        ),
      ];
    },
  };
}

/** Tripod's small call with one thing changed, against the call as it is. */
function variation(section: Section, change: Partial<Case>, target?: Target): Plan {
  const plain = smallCall("tripod");
  const varied = { ...plain, name: `tripod ${section}`, ...change };
  return {
    section,
    cases: [plain, varied],
    figures(timingOf) {
      const [before, after] = [timingOf(plain), timingOf(varied)];
      return [
        rateFigure(section, "Tripod", after),
        figure(section, "÷ the small call", after.rate / before.rate, "×", target),
        figure(section, "CPU time added to a call", 1e6 / after.rate - 1e6 / before.rate, "µs"),
        figure(section, "p99 latency", after.p99Ms, "ms"),
      ];
    },
  };
}

function withToken({ env, token }: Issuer): Partial<Case> {
  const probe = async (url: URL) => {
    assert.equal((await send(url, toolCall())).status, 401, "A call with no token must be refused");
    return toolCall({ headers: { authorization: `Bearer ${token}` } });
  };
  return { env, probe };
}

/** The floor shows how much of any growth is the runtime's own. */
function largeArguments(subject: "floor" | "tripod"): Plan {
  const name = SUBJECT_NAMES[subject];
  const cases = Object.entries(SIZES).map(([size, bytes]) => {
    const probe = () => toolCall({ query: "".padEnd(bytes, "overdue invoices ") });
    return { name: `${subject} ${size}`, subject, probe, driver: wholeUploads, size, bytes };
  });
  return {
    section: "large",
    cases,
    figures(timingOf) {
      const costs = cases.map((timed) =>
        figure("large", `${name}, CPU time per byte at ${timed.size}`, 1e9 / timingOf(timed).rate / timed.bytes, "ns"),
      );
      const growth = costs.map(({ value }) => value).reduce((smaller, larger) => larger / smaller);
      const target: Target | undefined = subject === "tripod" ? ["≤", 1.5] : undefined;
      return [...costs, figure("large", `${name}, 4 MiB ÷ 400 KiB`, growth, "×", target)];
    },
  };
}

/** Every section that is a rate. They share their rounds, since several are ratios to the same small call. */
export async function measureThroughput(stage: Stage): Promise<Figure[]> {
  const { sections, subjects } = stage.options;
  const issuer = sections.includes("jwt") ? await startIssuer() : undefined;
  const plans = [
    contest("call", smallCall, { floor: SHARE_OF_FLOOR[stage.runtime], official: 5, tmcp: 2.5 }),
    variation("async", { env: { BENCH_ASYNC: "1" } }, ["≥", 0.85]),
    variation("session", { probe: sessionCall }, ["≥", 0.85]),
    variation("tools", { env: { BENCH_TOOLS: "2000" } }, ["≥", 0.9]),
    ...(issuer ? [variation("jwt", withToken(issuer))] : []),
    contest("list", listing, { official: 15, tmcp: 15 }),
    largeArguments("floor"),
    largeArguments("tripod"),
  ].filter(({ section }) => sections.includes(section));

  const distinct = new Map(plans.flatMap(({ cases }) => cases).map((timed) => [timed.name, timed]));
  const cases = [...distinct.values()].filter(({ subject }) => subjects.includes(subject));
  const timings = await timeCases(stage, cases).finally(issuer?.close);
  return plans.flatMap((plan) => plan.figures(({ name }) => timings.get(name) ?? NOT_TIMED));
}
