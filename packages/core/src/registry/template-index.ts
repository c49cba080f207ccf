import type { ResourceItem } from "../items/resource.ts";
import type { Entry } from "./entry.ts";

type Template = Entry<ResourceItem>;

/** Narrows templates down to those that a URI may fit. Each is filed under the rarest word that its URIs must have. */
export class TemplateIndex {
  readonly #templates: readonly Template[];
  /** Places in `templates`, in order, by the hash of a word. Two words with one hash only make for more candidates. */
  readonly #byWord = new Map<number, number[]>();
  readonly #unfiled: number[] = [];

  constructor(templates: Iterable<Template>) {
    this.#templates = [...templates];
    const wordsOf = this.#templates.map(({ item }) => hashesOfWords(item.template?.words.join() ?? ""));
    const counts = new Map<number, number>();
    for (const word of wordsOf.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
    for (const [place, words] of wordsOf.entries()) {
      const [rarest] = words.toSorted((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0));
      const places = rarest === undefined ? this.#unfiled : (this.#byWord.get(rarest) ?? []);
      if (rarest !== undefined) this.#byWord.set(rarest, places);
      places.push(place);
    }
  }

  /** In the order of registration. */
  candidatesFor(uri: string): Template[] {
    let places = this.#unfiled;
    const seen: number[][] = [];
    for (const word of hashesOfWords(uri)) {
      const filed = this.#byWord.get(word);
      if (filed === undefined || seen.includes(filed)) continue;
      seen.push(filed);
      places = places.length === 0 ? filed : merged(places, filed);
    }
    return places.map((place) => this.#templates[place] as Template);
  }
}

/** One for each run of letters and digits. Cutting the runs out, to look them up as text, would cost several times this. */
function hashesOfWords(text: string): number[] {
  const hashes: number[] = [];
  let hash: number | undefined;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const lowerCase = code | 0x20;
    if ((code >= 0x30 && code <= 0x39) || (lowerCase >= 0x61 && lowerCase <= 0x7a))
      hash = (Math.imul(hash ?? 0, 131) + code) & 0x3fffffff;
    else if (hash !== undefined) {
      hashes.push(hash);
      hash = undefined;
    }
  }
  if (hash !== undefined) hashes.push(hash);
  return hashes;
}

/** Two ascending lists as one. */
function merged(first: readonly number[], second: readonly number[]): number[] {
  const all: number[] = [];
  for (let one = 0, other = 0; one < first.length || other < second.length; )
    all.push(((first[one] ?? Infinity) < (second[other] ?? Infinity) ? first[one++] : second[other++]) as number);
  return all;
}
