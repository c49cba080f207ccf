import { canonicalJson, shorten } from "@tripod-mcp/schema";

/** One change inside an item. "review" is what the command prints as "worth a look". */
export interface Difference {
  readonly severity: "breaking" | "review" | "safe";
  /** The place in the item, such as `input.filter.tags[]`. It is empty for the item as a whole. */
  readonly path: string;
  readonly message: string;
}

const MAX_SHOWN = 80;
const SHOWN_BEFORE_CHANGE = 20;

const clipped = (text: string): string => (text.length > MAX_SHOWN ? `${shorten(text, MAX_SHOWN)}…` : text);

export const shown = (value: unknown): string => (value === undefined ? "not set" : clipped(canonicalJson(value)));

export const wasAndIs = (before: string, after: string): string => `was ${before}, and is now ${after}`;

/** Says how a value changed. Long texts are shown from just before the first character that differs. */
export function changeOf(before: unknown, after: unknown): string {
  if (before === undefined || after === undefined) return wasAndIs(shown(before), shown(after));
  const [old, now] = [canonicalJson(before), canonicalJson(after)];
  let common = 0;
  while (common < old.length && old[common] === now[common]) common++;
  if (common < MAX_SHOWN - SHOWN_BEFORE_CHANGE) return wasAndIs(clipped(old), clipped(now));
  const start = common - SHOWN_BEFORE_CHANGE;
  return wasAndIs(`…${clipped(old.slice(start))}`, `…${clipped(now.slice(start))}`);
}

/** The step of a path that leads to a property. */
export const stepTo = (key: string): string => (/^[\w$-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`);
