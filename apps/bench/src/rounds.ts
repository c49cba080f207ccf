export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** The order of one round. Every other round runs backwards, so that a drift of the machine favours no case. */
export function orderOf<T>(cases: T[], round: number): T[] {
  return round % 2 === 0 ? cases : cases.toReversed();
}
