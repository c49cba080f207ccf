import type { Runtime, Section, Subject } from "../options.ts";

export const SUBJECT_NAMES: Record<Subject, string> = {
  floor: "Floor",
  tripod: "Tripod",
  official: "Official SDK",
  tmcp: "tmcp",
};

const DECIMALS = { "/s": 0, "×": 2, ms: 1, µs: 1, ns: 2, KiB: 1, MiB: 1, MB: 1, "": 0 };

export type Unit = keyof typeof DECIMALS;
export type Target = readonly ["≥" | "≤" | "<" | "=", number];

export interface Figure {
  section: Section;
  label: string;
  /** NaN if it takes a subject that was left out. Such a figure is not shown. */
  value: number;
  unit: Unit;
  target?: Target;
  /** Half the range of the rounds, as a share of the value. */
  spread?: number;
}

export type Results = Map<Runtime, Figure[]>;

export function figure(section: Section, label: string, value: number, unit: Unit, target?: Target): Figure {
  return { section, label, value, unit, target };
}

export function amount(value: number, unit: Unit): string {
  const digits = DECIMALS[unit];
  const number = value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return /^[a-zµ]/i.test(unit) ? `${number} ${unit}` : `${number}${unit}`;
}

export function valueText({ value, unit, spread }: Figure): string {
  return amount(value, unit) + (spread ? ` ±${Math.round(spread * 100)}%` : "");
}

export function targetText({ target, unit }: Figure): string {
  return target ? `${target[0]} ${amount(target[1], unit)}` : "";
}

export function verdictOf({ value, target }: Figure): "met" | "missed" | undefined {
  if (!target) return undefined;
  const [relation, bound] = target;
  const holds = { "≥": value >= bound, "≤": value <= bound, "<": value < bound, "=": value === bound };
  return holds[relation] ? "met" : "missed";
}

export function tally(results: Results): string {
  const verdicts = [...results.values()].flat().map(verdictOf).filter(Boolean);
  return `${verdicts.filter((verdict) => verdict === "met").length} of ${verdicts.length} targets met`;
}
