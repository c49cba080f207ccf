import type { ResourceItem } from "../items/resource.ts";
import type { Entry } from "./entry.ts";
import { TemplateIndex } from "./template-index.ts";

type Resource = Entry<ResourceItem>;

/** Files the registered resources and templates for lookups by URI. Adding or removing one touches no other. */
export class ResourceIndex {
  readonly templates = new TemplateIndex();
  readonly #fixed = new Map<string, Set<Resource>>();
  #restrictable = 0;
  #enumerable = 0;

  /** This is true if an entry has `scopes` or `visible`, or lies in a module, which can get wrappers at any time. */
  get mayBeRestricted(): boolean {
    return this.#restrictable > 0;
  }

  /** This is true if a template has `list`. */
  get isEnumerable(): boolean {
    return this.#enumerable > 0;
  }

  /** Gives the fixed resources whose URIs have this canonical form. */
  fixedAt(canonical: string): Iterable<Resource> {
    return this.#fixed.get(canonical) ?? [];
  }

  /** Returns the function that removes the entry. */
  add(entry: Resource): () => void {
    const remove = entry.item.template ? this.templates.add(entry) : this.#addFixed(entry);
    this.#count(entry, 1);
    return () => {
      remove();
      this.#count(entry, -1);
    };
  }

  #addFixed(entry: Resource): () => void {
    const { canonical } = entry.item.pattern;
    const alike = this.#fixed.get(canonical) ?? new Set();
    this.#fixed.set(canonical, alike.add(entry));
    return () => {
      alike.delete(entry);
      if (alike.size === 0) this.#fixed.delete(canonical);
    };
  }

  #count({ item, inherited, scopes, visible }: Resource, step: number): void {
    if (scopes || visible || inherited.isModule) this.#restrictable += step;
    if (item.isEnumerable) this.#enumerable += step;
  }
}
