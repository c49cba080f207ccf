/** Bun lets a burst of garbage grow to gigabytes before it collects any, so core asks for this when memory is short. */
export function collectGarbage(): void {
  Bun.gc(true);
}
