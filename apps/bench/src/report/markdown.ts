import { WORKLOADS } from "../load/workloads.ts";
import { RUNTIME_NAMES } from "../machine.ts";
import { PEERS, type Section } from "../options.ts";
import { MEAN } from "../sections/workloads.ts";
import { amount, type Figure, type Results, SHARE, SUBJECT_NAMES, valueText } from "./figure.ts";

/** This stands in a cell for a workload that a server cannot do, or that has no such figure. */
const NONE = "–";

const distinct = <T>(values: T[]) => [...new Set(values)];
const lineOf = (cells: string[]) => `| ${cells.join(" | ")} |`;
const runtimesOf = (results: Results) => [...results.keys()].map((runtime) => RUNTIME_NAMES[runtime]);
const ratioText = (ratio: number | undefined) => (ratio ? `${ratio.toFixed(ratio < 2 ? 2 : 1)}×` : NONE);

function tableOf(heads: string[], lines: string[]): string {
  return [lineOf(heads), lineOf(heads.map((_, index) => (index === 0 ? "---" : "--:"))), ...lines].join("\n");
}

function find(figures: Figure[], label: string, workload?: string): Figure | undefined {
  return figures.find((each) => each.label === label && each.workload === workload);
}

function cellOf(figures: Figure[], label: string, workload?: string): string {
  const found = find(figures, label, workload);
  return found ? valueText(found) : NONE;
}

function least(figures: (Figure | undefined)[]): number | undefined {
  return figures.flatMap((each) => each?.value ?? []).sort((a, b) => a - b)[0];
}

/** Gives Tripod's multiple of the best peer. Without a workload, it is the lowest multiple of all the workloads. */
function overBestPeer(figures: Figure[], workload?: string): number | undefined {
  const multiples = figures.filter(({ unit, label }) => unit === "×" && label !== SHARE);
  return least(multiples.filter((each) => workload === undefined || each.workload === workload));
}

/** One runtime's table has a row for each workload, and a column for each server's rate. */
function ratesTable(runtime: string, figures: Figure[]): string {
  const measured = figures.filter(({ unit }) => unit === "/s").map(({ label }) => label);
  const servers = distinct([...Object.values(SUBJECT_NAMES).filter((name) => measured.includes(name)), ...measured]);
  const hasPeers = overBestPeer(figures) !== undefined;
  const lines = distinct(figures.map(({ workload = "" }) => workload)).map((workload) => {
    const multiple = hasPeers ? [ratioText(overBestPeer(figures, workload))] : [];
    const rates = servers.map((server) => cellOf(figures, server, workload).replace("/s", ""));
    const rest = [...multiple, ...rates].map((cell) => (workload === MEAN ? "" : cell));
    return lineOf([workload, ratioText(find(figures, SHARE, workload)?.value), ...rest]);
  });
  return tableOf([`On ${runtime}`, "Tripod ÷ floor", ...(hasPeers ? ["Tripod ÷ best peer"] : []), ...servers], lines);
}

/** The labels of the overload section are a load's name, a colon and what was measured. */
function overloadTable(results: Results): string {
  const loads = distinct([...results.values()].flat().map(({ label }) => label.replace(/: [^:]*$/, "")));
  const cellsOf = (load: string) =>
    [...results.values()].map((figures) =>
      figures
        .filter(({ label }) => label.startsWith(`${load}: `))
        .map(({ value, unit }) => `${amount(value, "")} ${unit}`)
        .join(", "),
    );
  const lines = loads.map((load) => lineOf([load, ...cellsOf(load)]));
  return tableOf(["Peak RSS, and another caller's longest wait", ...runtimesOf(results)], lines);
}

export function sectionTables(section: Section, results: Results): string[] {
  const all = [...results.values()].flat();
  if (section === "overload") return [overloadTable(results)];
  if (all.some(({ workload }) => workload))
    return [...results].map(([runtime, figures]) => ratesTable(RUNTIME_NAMES[runtime], figures));
  const lines = distinct(all.map(({ label }) => label)).map((label) =>
    lineOf([label, ...[...results.values()].map((figures) => cellOf(figures, label))]),
  );
  // The workers section is measured once, in the first runtime's turn.
  return [tableOf(["", ...(section === "workers" ? ["workerd"] : runtimesOf(results))], lines)];
}

function coldStart(figures: Figure[]): string {
  const added = (name: string) => find(figures, `${name}, CPU above the floor for a call over HTTP`);
  const ours = added(SUBJECT_NAMES.tripod)?.value;
  const best = least(PEERS.map((peer) => added(SUBJECT_NAMES[peer])));
  return ours === undefined || best === undefined ? NONE : `${amount(ours, "")} ms (${amount(best, "")} ms)`;
}

const SMALL_CALL = WORKLOADS.call.title;
const HEADLINES: [title: string, section: Section, cell: (figures: Figure[]) => string][] = [
  ["A small call, against the bare runtime", "table", (all) => ratioText(find(all, SHARE, SMALL_CALL)?.value)],
  [
    "Eleven heavier workloads, against the bare runtime (geometric mean)",
    "table",
    (all) => ratioText(find(all, SHARE, MEAN)?.value),
  ],
  [
    "A small call, against the best of the official SDK, tmcp and mcp-use",
    "table",
    (all) => ratioText(overBestPeer(all, SMALL_CALL)),
  ],
  ["The closest of these workloads, against the best of those SDKs", "table", (all) => ratioText(overBestPeer(all))],
  ["Cold start: CPU time above the bare runtime's (and the best of those SDKs)", "start", coldStart],
];

/** The README's table. A row that comes from another section than the one just measured is kept from `old`. */
export function headlineTable(measured: Section, results: Results, old: string): string {
  const columns = [...results.values()];
  const lines = HEADLINES.flatMap(([title, section, cell]) =>
    section === measured
      ? lineOf([title, ...columns.map(cell)])
      : old.split("\n").filter((line) => line.startsWith(`| ${title} |`)),
  );
  return tableOf(["", ...runtimesOf(results)], lines);
}
