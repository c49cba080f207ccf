import type { ResourceItem } from "../features/resource.ts";
import type { Entry } from "./entry.ts";

type Template = Entry<ResourceItem>;

/** Narrows templates down to those that a URI may fit. Each is filed under the rarest segment that its URIs must have. */
export class TemplateIndex {
  readonly #templates: readonly Template[];
  /** Places in `templates`, in order. */
  readonly #bySegment = new Map<string, number[]>();
  readonly #lengths = new Set<number>();
  readonly #unfiled: number[] = [];

  constructor(templates: Iterable<Template>) {
    this.#templates = [...templates];
    const segmentsOf = this.#templates.map(({ item }) => item.template?.segments ?? []);
    const counts = new Map<string, number>();
    for (const segment of segmentsOf.flat()) counts.set(segment, (counts.get(segment) ?? 0) + 1);
    for (const [place, segments] of segmentsOf.entries()) {
      const [rarest] = segments.toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0));
      const places = rarest === undefined ? this.#unfiled : (this.#bySegment.get(rarest) ?? []);
      if (rarest !== undefined) this.#bySegment.set(rarest, places);
      places.push(place);
    }
    for (const segment of this.#bySegment.keys()) this.#lengths.add(segment.length);
  }

  /** In the order of registration. */
  candidatesFor(uri: string): Template[] {
    let places = this.#unfiled;
    const seen: number[][] = [];
    for (let start = 0, end = 0; end < uri.length; start = end + 1) {
      end = uri.indexOf("/", start);
      if (end < 0) end = uri.length;
      // Hashing a segment costs more than all else here, and most are ruled out by their length.
      const filed = this.#lengths.has(end - start) ? this.#bySegment.get(uri.slice(start, end)) : undefined;
      if (filed === undefined || seen.includes(filed)) continue;
      seen.push(filed);
      places = places.length === 0 ? filed : places.concat(filed).sort((a, b) => a - b);
    }
    return places.map((place) => this.#templates[place] as Template);
  }
}
