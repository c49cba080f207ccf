import assert from "node:assert/strict";
import { commandFor } from "@tripod-mcp/harness";
import { oneByOne } from "../load/drivers.ts";
import { modern, type Probe } from "../load/requests.ts";
import { type Figure, figure, SUBJECT_NAMES } from "../report/figure.ts";
import { closeRounds } from "../rounds.ts";
import { type Server, type Stage, startSubject, withSubject } from "../stage.ts";
import { REPLIES, type Size } from "../subjects/relays/replies.ts";
import { type Case, timeCases } from "./timing.ts";

type RelaySection = "gateway" | "openapi";

/** A kind of server to relay to. */
interface Upstream {
  title: string;
  /** The subjects find it by these. */
  options: object;
  hasPeer?: boolean;
}

const PEER = "mcp-proxy";
/** Turns are longer here. At the end of each, Tripod cancels the calls in flight and connects again, which a floor does not. */
const TURN_FACTOR = 3;
const SIZES: Record<Size, string> = { small: "a small result", rows: "200 rows", large: "a result of 4 MiB" };
const WARM_REQUESTS: Record<Size, number> = { small: 60_000, rows: 6000, large: 1 };

export function probeOf(size: Size): Probe {
  const { rows } = REPLIES[size];
  return {
    ...modern("tools/call", { name: size, arguments: { id: "a1", limit: 10 } }, { "mcp-name": size }),
    // Every large answer is checked, and a comparison of all its rows would slow the load.
    check({ structuredContent }) {
      const given = (structuredContent as { rows: unknown[] }).rows;
      assert.deepEqual([given.length, given.slice(-200)], [rows.length, rows.slice(-200)]);
    },
  };
}

async function measureSize(stage: Stage, section: RelaySection, upstream: Upstream, size: Size): Promise<Figure[]> {
  const workload = `${upstream.title}, ${SIZES[size]}`;
  const files = new Map([
    [SUBJECT_NAMES.floor, "floor"],
    [SUBJECT_NAMES.tripod, section],
  ]);
  if (upstream.hasPeer) files.set(PEER, PEER);
  const cases = [...files].map(
    ([label, file]): Case => ({
      name: `${workload}: ${label}`,
      subject: "tripod",
      env: { BENCH_RELAY: file, BENCH_UPSTREAM: JSON.stringify(upstream.options) },
      probe: () => probeOf(size),
      // Tripod cancels the calls that wrk leaves in flight, which would count for much in a round of few calls.
      driver: size === "large" ? oneByOne : undefined,
      warmRequests: WARM_REQUESTS[size],
      longestWarmUp: size === "small" ? 4 : 1.5,
      rounds: size === "small" ? closeRounds(stage.options) : undefined,
      isReference: file === section,
    }),
  );
  const options = { ...stage.options, seconds: stage.options.seconds * (stage.options.smoke ? 1 : TURN_FACTOR) };
  const timings = await timeCases({ ...stage, options }, cases, (_stage, _subject, setup) =>
    startSubject(stage, `relays/${setup?.env?.BENCH_RELAY}`, { ...setup, startsProcesses: true }),
  );
  const timingOf = (label: string) => timings.get(`${workload}: ${label}`) ?? { rate: Number.NaN, spread: 0 };
  const labels = [...files.keys()];
  const rates = labels.map((label) => ({
    ...figure(section, label, timingOf(label).rate, "/s"),
    spread: timingOf(label).spread,
  }));
  const ratios = labels
    .filter((label) => label !== SUBJECT_NAMES.tripod)
    .map((label) =>
      figure(section, `Tripod ÷ ${label}`, timingOf(SUBJECT_NAMES.tripod).rate / timingOf(label).rate, "×"),
    );
  return [...rates, ...ratios].map((each) => ({ ...each, workload }));
}

/** Times each relay by its own process's CPU time. The server behind it runs on Node, on the core of the load. */
async function measureRelays(
  stage: Stage,
  section: RelaySection,
  upstreamsOf: (behind: Server) => Upstream[],
): Promise<Figure[]> {
  if (!stage.options.subjects.includes("tripod")) return [];
  return withSubject({ ...stage, runtime: "node", serverCore: undefined }, "relays/upstream", {}, async (behind) => {
    const figures: Figure[] = [];
    for (const upstream of upstreamsOf(behind))
      for (const size of Object.keys(SIZES) as Size[])
        figures.push(...(await measureSize(stage, section, upstream, size)));
    return figures;
  });
}

export function measureGateway(stage: Stage): Promise<Figure[]> {
  const program = commandFor("node", new URL("../subjects/relays/upstream.js", import.meta.url));
  return measureRelays(stage, "gateway", ({ url }) => [
    { title: "An upstream on HTTP", options: { url } },
    { title: "An upstream on stdio", options: { ...program, args: [...program.args, "stdio"] }, hasPeer: true },
  ]);
}

export function measureOpenApi(stage: Stage): Promise<Figure[]> {
  return measureRelays(stage, "openapi", ({ url }) => [{ title: "An OpenAPI tool", options: { baseUrl: url.origin } }]);
}
