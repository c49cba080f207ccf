import type { ResourceItem } from "../items/resource.ts";
import { decoded, folded } from "../items/uri-spellings.ts";
import type { Entry } from "./entry.ts";

type Template = Entry<ResourceItem>;

interface Filed {
  readonly entry: Template;
  /** It grows with each registration, so it gives their order. */
  readonly serial: number;
}

/** The templates that are filed under one word. */
interface Bucket {
  readonly templates: Filed[];
  /** The number of the last lookup that took them, so that a word which a URI repeats counts once. */
  lastLookup: number;
}

/** Stands for the word of a template that has none, which is a candidate for every URI. */
const NO_WORD = -1;

/** Narrows templates down to those that a URI may fit. Each is filed under the rarest word that its URIs must have. */
export class TemplateIndex {
  /** The key is the hash of a word. Two words with one hash only make for more candidates. */
  readonly #byWord = new Map<number, Bucket>();
  /** How many templates have each word. */
  readonly #counts = new Map<number, number>();
  #serial = 0;
  #lookups = 0;

  /** Returns the function that removes the template. */
  add(entry: Template): () => void {
    const words = hashesOfWords(entry.item.template?.words.join() ?? "");
    this.#count(words, 1);
    // Of equally rare words the last is taken, since later templates tend to share the scheme and the host.
    const [word = NO_WORD] = words.toReversed().sort((a, b) => (this.#counts.get(a) ?? 0) - (this.#counts.get(b) ?? 0));
    const filed = { entry, serial: this.#serial++ };
    const bucket = this.#byWord.get(word) ?? { templates: [], lastLookup: 0 };
    this.#byWord.set(word, bucket);
    const siblings = bucket.templates;
    siblings.push(filed);
    return () => {
      this.#count(words, -1);
      siblings.splice(siblings.indexOf(filed), 1);
      if (siblings.length === 0) this.#byWord.delete(word);
    };
  }

  /**
   * Gives the templates that a URI may fit, in any letter case, in the order of registration. `text` is one URI, or several
   * that are joined by spaces.
   */
  candidatesFor(text: string): Template[] {
    const lookup = ++this.#lookups;
    const found: Filed[] = [];
    const words = hashesOfWords(folded(decoded(text)));
    words.push(NO_WORD);
    for (const word of words) {
      const bucket = this.#byWord.get(word);
      if (bucket === undefined || bucket.lastLookup === lookup) continue;
      bucket.lastLookup = lookup;
      for (const filed of bucket.templates) found.push(filed);
    }
    if (found.length > 1) found.sort((a, b) => a.serial - b.serial);
    return found.map(({ entry }) => entry);
  }

  #count(words: readonly number[], step: number): void {
    for (const word of words) {
      const count = (this.#counts.get(word) ?? 0) + step;
      if (count > 0) this.#counts.set(word, count);
      else this.#counts.delete(word);
    }
  }
}

/** Hashes each run of letters and digits. Cutting the runs out, to look them up as text, would cost several times this. */
function hashesOfWords(text: string): number[] {
  const hashes: number[] = [];
  let hash: number | undefined;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if ((code >= 0x30 && code <= 0x39) || (code >= 0x61 && code <= 0x7a))
      hash = (Math.imul(hash ?? 0, 131) + code) & 0x3fffffff;
    else if (hash !== undefined) {
      hashes.push(hash);
      hash = undefined;
    }
  }
  if (hash !== undefined) hashes.push(hash);
  return hashes;
}
