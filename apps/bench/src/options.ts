import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { WORKLOAD_NAMES } from "./subjects/workload.ts";

export const RUNTIMES = ["node", "bun", "deno"] as const;
export const PEERS = ["official", "tmcp", "mcp-use"] as const;
export const SUBJECTS = ["floor", "tripod", ...PEERS] as const;
export const SECTIONS = [
  "table",
  "start",
  "more",
  "gateway",
  "openapi",
  "overload",
  "files",
  "workers",
  "memory",
  "streams",
  "listeners",
  "tasks",
  "events",
  "install",
] as const;

export type Runtime = (typeof RUNTIMES)[number];
export type Subject = (typeof SUBJECTS)[number];
export type Section = (typeof SECTIONS)[number];
export type Options = ReturnType<typeof parseOptions>;

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export const USAGE = `Usage: npm run bench -- [flags]

  --runtimes LIST   of ${RUNTIMES.join(",")}
  --sections LIST   of ${SECTIONS.join(",")}
  --workloads LIST  only these of table and more: ${WORKLOAD_NAMES.join(",")}
  --subjects LIST   of ${SUBJECTS.join(",")}
  --loads TEXT      only the loads of the overload section that have TEXT in their names
  --rounds N        timed rounds of each peer. Tripod and the floor get three times as many (3)
  --seconds N       seconds in a round (0.15)
  --warm-up N       seconds of CPU time that a usual case warms up for, and more if its rate is not steady by then (2)
  --profile DIR     write a CPU profile of each server under load to DIR
  --write           run the sections that the page has markers for, and rewrite it, its chart and the README's figures
  --page FILE       the page for --write (docs/internals/performance.md)
  --smoke           the smallest form of each section, whose figures mean nothing
  --help`;

/** A mistake in how the benchmark was started, for which a stack trace would not help. */
export class UsageError extends Error {}

function choose<T extends string>(flag: string, list: string | undefined, known: readonly T[]): T[] {
  const names = list?.split(",") ?? known;
  const unknown = names.find((name) => !known.includes(name as T));
  if (unknown !== undefined) throw new UsageError(`--${flag} has no "${unknown}". Choose from ${known.join(",")}`);
  return known.filter((name) => names.includes(name));
}

function whole(flag: string, text: string | undefined, least: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new UsageError(`--${flag} takes a whole number from ${least} up, not "${text}"`);
}

function seconds(flag: string, text: string | undefined, least: number): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d*\.?\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new UsageError(`--${flag} takes a number of seconds from ${least} up, not "${text}"`);
}

function readFlags(args: string[]) {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const choices = { runtimes: text, sections: text, subjects: text, rounds: text, seconds: text, "warm-up": text };
  try {
    return parseArgs({
      args,
      options: {
        ...choices,
        workloads: text,
        loads: text,
        profile: text,
        page: text,
        write: flag,
        smoke: flag,
        help: flag,
      },
    });
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\n\n${USAGE}`);
  }
}

export function parseOptions(args: string[]) {
  const { values } = readFlags(args);
  const { smoke = false, write = false, help = false } = values;
  const publishes = write && !values.page;
  if (publishes && (smoke || values.profile)) {
    throw new UsageError("Figures from --smoke or --profile do not belong in the manual. Name another --page");
  }
  if (publishes && values.runtimes) throw new UsageError("The manual shows every runtime, so leave out --runtimes");
  if (write && values.workloads) throw new UsageError("--write takes whole sections, so leave out --workloads");
  const page = resolve(values.page ?? resolve(ROOT, "docs/internals/performance.md"));
  const implied = values.workloads ? "table,more" : undefined;
  return {
    runtimes: choose("runtimes", values.runtimes, RUNTIMES),
    sections: choose("sections", values.sections ?? implied, SECTIONS),
    workloads: choose("workloads", values.workloads, WORKLOAD_NAMES),
    subjects: choose("subjects", values.subjects, SUBJECTS),
    namesSections: values.sections !== undefined,
    namesSubjects: values.subjects !== undefined,
    loads: values.loads ?? "",
    rounds: whole("rounds", values.rounds, 1) ?? (smoke ? 1 : 3),
    seconds: seconds("seconds", values.seconds, 0.1) ?? (smoke ? 0.1 : 0.15),
    warmUp: seconds("warm-up", values["warm-up"], 0) ?? (smoke ? 0 : 2),
    counts: smoke
      ? { calls: 100, streams: 100, listeners: 50 }
      : { calls: 1_000_000, streams: 100_000, listeners: 10_000 },
    profile: values.profile && resolve(values.profile),
    page,
    readme: resolve(values.page ? dirname(page) : ROOT, "README.md"),
    smoke,
    write,
    publishes,
    help,
  };
}
