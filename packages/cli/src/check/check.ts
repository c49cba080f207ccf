export interface Check {
  readonly name: string;
  readonly status: "pass" | "warn" | "fail" | "skip";
  /** The rule that was checked. A finding adds what was sent, as a `curl` line, and what came back. */
  readonly detail: string;
  /** The clients that are known to stop at this step of sign-in. */
  readonly stops?: string;
  readonly remedy?: string;
  /** The page that publishes a directory's rule. */
  readonly source?: string;
}

const MAX_PLACES = 10;

/** Lists the first few places where a rule is broken, and counts the rest. */
export function someOf(places: readonly string[]): string {
  const more = places.length > MAX_PLACES ? `, and ${places.length - MAX_PLACES} more` : "";
  return places.slice(0, MAX_PLACES).join(", ") + more;
}
