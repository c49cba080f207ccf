import type { ResourceItem } from "../items/resource.ts";
import type { Variables } from "../items/uri-template.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import { bothOf, isVisible, type Viewer } from "./access.ts";
import type { Catalog } from "./catalog.ts";
import type { Entry } from "./entry.ts";
import type { ProvidedItems } from "./provider.ts";
import { TemplateIndex } from "./template-index.ts";

export interface FoundResource extends Entry<ResourceItem> {
  readonly variables: Variables;
  readonly provider?: ProvidedItems<ResourceItem>;
}

/** Where resources come from. */
export interface ResourceSources {
  readonly resources: Catalog<ResourceItem>;
  readonly templates: Catalog<ResourceItem>;
  readonly provided: { readonly resources: readonly ProvidedItems<ResourceItem>[] };
}

/** Finds what serves a URI for one caller: a fixed resource, or else the first template that fits, or else a provider's. */
export class ResourceFinder {
  readonly #sources: ResourceSources;
  readonly #viewer: Viewer;
  #providers: Map<ProvidedItems<ResourceItem>, (uri: string) => Promise<readonly Entry<ResourceItem>[]>> | undefined;

  constructor(sources: ResourceSources, viewer: Viewer) {
    this.#sources = sources;
    this.#viewer = viewer;
  }

  find(uri: string): MaybePromise<FoundResource | undefined> {
    return andThen(this.#match(uri), (found) => {
      const plain = found?.item.template ? plainSpelling(uri) : uri;
      if (found === undefined || plain === uri) return found;
      // A handler gets its variables decoded, so another spelling must not get round a narrower entry's scopes.
      return andThen(this.#match(plain), (narrower) => ({ ...found, scopes: bothOf(found, narrower ?? {}).scopes }));
    });
  }

  #match(uri: string): MaybePromise<FoundResource | undefined> {
    const { resources, templates, provided } = this.#sources;
    const fixed = resources.find(uri, this.#viewer);
    if (fixed) return foundAs(fixed, {});
    for (const entry of templates.derived(TemplateIndex).candidatesFor(uri)) {
      const variables = entry.item.template?.match(uri);
      if (variables && isVisible(entry, this.#viewer)) return foundAs(entry, variables);
    }
    return provided.resources.length === 0 ? undefined : this.#matchProvided(uri);
  }

  async #matchProvided(uri: string): Promise<FoundResource | undefined> {
    this.#providers ??= new Map(
      this.#sources.provided.resources.map((each) => [each, each.candidatesFor(this.#viewer)]),
    );
    for (const [provider, candidatesOf] of this.#providers) {
      const entries = await candidatesOf(uri);
      const fixed = entries.find(({ item }) => !item.template && item.key === uri);
      if (fixed) return foundAs(fixed, {}, provider);
      for (const entry of entries) {
        const variables = entry.item.template?.match(uri);
        if (variables) return foundAs(entry, variables, provider);
      }
    }
    return undefined;
  }
}

function foundAs(
  entry: Entry<ResourceItem>,
  variables: Variables,
  provider?: ProvidedItems<ResourceItem>,
): FoundResource {
  const { item, enclosure, scopes, visible } = entry;
  return { item, enclosure, scopes, visible, variables, provider };
}

/** The URI with its ASCII escapes undone, and without "." or empty segments. */
function plainSpelling(uri: string): string {
  const hasEmptySegment = uri.includes("//", uri.indexOf("/") + 1);
  if (!hasEmptySegment && !uri.includes("%") && !uri.includes("/./")) return uri;
  const decoded = uri.replace(/%(?!25)[2-7][\da-f]/gi, decodeURIComponent);
  const start = /^[^/]*\/\/[^/]*/.exec(decoded)?.[0] ?? "";
  return start + decoded.slice(start.length).replace(/\/\.?(?=\/)/g, "");
}
