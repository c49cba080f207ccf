import type { Options } from "./options.ts";

/** Gives the value below which this share of the values lies, between the two nearest if need be. */
export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}

/** The floor and Tripod are close to each other, so they get more rounds than `--rounds` gives a peer. */
export function closeRounds({ rounds, smoke }: Options): number {
  return smoke ? rounds : 3 * rounds;
}

/** The order of one round. Every other round runs backwards, so that a drift of the machine favours no case. */
export function orderOf<T>(cases: T[], round: number): T[] {
  return round % 2 === 0 ? cases : cases.toReversed();
}
