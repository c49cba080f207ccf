import type { ResourceItem } from "../items/resource.ts";
import { decoded, folded } from "../items/uri-spellings.ts";
import type { Entry } from "./entry.ts";

type Template = Entry<ResourceItem>;

interface Filed {
  readonly entry: Template;
  /** It grows with each registration, so it gives their order. */
  readonly serial: number;
}

/** Stands for the word of a template that has none, which is a candidate for every URI. */
const NO_WORD = -1;

/** Narrows templates down to those that a URI may fit. Each is filed under the rarest word that its URIs must have. */
export class TemplateIndex {
  /** The key is the hash of a word. Two words with one hash only make for more candidates. */
  readonly #byWord = new Map<number, Filed[]>();
  /** How many templates have each word. */
  readonly #counts = new Map<number, number>();
  #serial = 0;

  /** Returns the function that removes the template. */
  add(entry: Template): () => void {
    const words = hashesOfWords(entry.item.template?.words.join() ?? "");
    this.#count(words, 1);
    // Of equally rare words the last is taken, since later templates tend to share the scheme and the host.
    const [word = NO_WORD] = words.toReversed().sort((a, b) => (this.#counts.get(a) ?? 0) - (this.#counts.get(b) ?? 0));
    const filed = { entry, serial: this.#serial++ };
    const siblings = this.#byWord.get(word) ?? [];
    this.#byWord.set(word, siblings);
    siblings.push(filed);
    return () => {
      this.#count(words, -1);
      siblings.splice(siblings.indexOf(filed), 1);
      if (siblings.length === 0) this.#byWord.delete(word);
    };
  }

  /** Gives the templates that one of the URIs may fit, in any letter case, in the order of registration. */
  candidatesFor(...uris: readonly string[]): Template[] {
    let found = this.#byWord.get(NO_WORD) ?? [];
    const seen = new Set<Filed[]>();
    for (const word of hashesOfWords(folded(decoded(uris.join(" "))))) {
      const filed = this.#byWord.get(word);
      if (filed === undefined || seen.has(filed)) continue;
      seen.add(filed);
      found = found.concat(filed);
    }
    return found.sort((a, b) => a.serial - b.serial).map(({ entry }) => entry);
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
