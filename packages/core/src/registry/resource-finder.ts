import type { ResourceItem } from "../items/resource.ts";
import { canonicalUri, folded } from "../items/uri-spellings.ts";
import { patternOf, type UriPattern, type Variables } from "../items/uri-template.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import { bothOf, hasScopes, isVisible, type Requester } from "./access.ts";
import type { Entry } from "./entry.ts";
import type { Names } from "./last-lists.ts";
import { noteOutage, UnavailableError } from "./outages.ts";
import { type Candidate, type Match, Overlaps } from "./overlaps.ts";
import type { Answer, ProvidedItems } from "./provided-items.ts";
import type { Registry } from "./registry.ts";

type Resource = Entry<ResourceItem>;
type Provider = ProvidedItems<ResourceItem>;

/** The entry that serves a URI, with the access and the wrappers of every entry that guards that URI. */
export interface FoundResource extends Resource {
  readonly variables: Variables;
  readonly provider?: Provider | undefined;
}

/** These are a provider's candidates, with the fixed ones filed by canonical URI, since a request may look up thousands. */
interface FiledList {
  readonly fixed: ReadonlyMap<string, readonly Candidate[]>;
  readonly templates: readonly Candidate[];
}

/** The key is a provider's list of entries, or a remembered list of names. */
const FILED = new WeakMap<object, FiledList>();

/** Finds what serves URIs for one request. However many URIs it gets, it has each provider list once at most. */
export class ResourceFinder {
  readonly #registry: Registry;
  readonly #requester: Requester;
  #lists: Map<Provider, Promise<Answer<Resource[]>>> | undefined;

  constructor(registry: Registry, requester: Requester) {
    this.#registry = registry;
    this.#requester = requester;
  }

  /** A fixed resource comes first, then templates, then providers. `Overlaps` has the exceptions for restricted entries. */
  find(uri: string): MaybePromise<FoundResource | undefined> {
    const { resources, resourceIndex } = this.#registry;
    const fixed = resources.find(uri, this.#requester);
    if (fixed) return foundAs(fixed, {});
    if (this.#mayBeGuarded)
      return andThen(this.#overlapsOf(uri), (overlaps) => {
        const found = this.#resolve(overlaps);
        const forms = found?.item.template?.formsWithNamedValues(found.variables).filter((form) => form !== uri);
        return found && forms?.length ? this.#guardedAt(forms, found) : found;
      });
    for (const entry of resourceIndex.templates.candidatesFor(uri)) {
      const variables = entry.item.template?.match(uri);
      if (variables) return foundAs(entry, variables);
    }
    return undefined;
  }

  /** Gives a provider's entries. Later lookups search them, and do not call its `get`. */
  readonly list = (provider: Provider): Promise<Answer<Resource[]>> => {
    this.#lists ??= new Map();
    const listing = this.#lists.get(provider) ?? provider.list(this.#requester);
    this.#lists.set(provider, listing);
    return listing;
  };

  /** Keeps the values that a template may list or suggest: all but those whose URI a narrower entry keeps from the caller. */
  async disclosable<T>(template: Resource, values: readonly T[], uriOf: (value: T) => string): Promise<readonly T[]> {
    if (!this.#mayBeGuarded) return values;
    if (values.length > 0)
      await Promise.all(this.#registry.provided.resources.visibleTo(this.#requester).map(this.list));
    const own = candidateOf(template);
    const kept: T[] = [];
    for (const value of values) {
      const overlaps = await this.#overlapsOf(uriOf(value));
      const found = overlaps.guardsOf(own).length === 0 ? template : this.#resolve(overlaps);
      // Middleware judges requests, and there is none for this URI. So what other middleware guards is left out.
      const isUnguarded = found?.inherited.middleware.every((each) => own.inherited.middleware.includes(each));
      if (found && isUnguarded && hasScopes(found, this.#requester)) kept.push(value);
    }
    return kept;
  }

  get #mayBeGuarded(): boolean {
    return this.#registry.resourceIndex.mayBeRestricted || this.#registry.provided.resources.all.length > 0;
  }

  #overlapsOf(uri: string): MaybePromise<Overlaps> {
    const { resourceIndex, provided } = this.#registry;
    const overlaps = new Overlaps(uri, this.#requester);
    for (const form of new Set(overlaps.canonicalForms))
      for (const entry of resourceIndex.fixedAt(form)) overlaps.add(candidateOf(entry));
    for (const entry of resourceIndex.templates.candidatesFor(overlaps.forms.join(" ")))
      overlaps.add(candidateOf(entry));
    return provided.resources.all.length === 0 ? overlaps : this.#addProvided(overlaps, uri);
  }

  async #addProvided(overlaps: Overlaps, uri: string): Promise<Overlaps> {
    const hidden: Provider[] = [];
    for (const provider of this.#registry.provided.resources.all) {
      if (!isVisible(provider.inherited, this.#requester)) {
        hidden.push(provider);
        continue;
      }
      // Nothing is narrower than a fixed resource, so the other providers need not be asked.
      if (overlaps.first && !overlaps.first.pattern.template) return overlaps;
      for (const candidate of await this.#candidatesOf(provider, overlaps, uri)) overlaps.add(candidate);
    }
    for (const provider of this.#registry.provided.resources.all) {
      const unlisted = overlaps.matches.length === 0 && (await provider.getUnlisted(uri, this.#requester));
      if (unlisted && !(unlisted instanceof UnavailableError)) overlaps.add(candidateOf(unlisted, provider));
    }
    const { first } = overlaps;
    if (!first?.pattern.template) return overlaps;
    for (const provider of hidden) {
      // One tenant's provider must not take URIs from another tenant's module.
      if (!first.inherited.hideable.every((module) => provider.inherited.hideable.includes(module))) continue;
      const names = await provider.namesWhileHidden(this.#requester);
      for (const candidate of remembered(provider, names, overlaps)) overlaps.add(candidate);
    }
    return overlaps;
  }

  async #candidatesOf(provider: Provider, overlaps: Overlaps, uri: string): Promise<Candidate[]> {
    const answer = await (provider.hasGet && !this.#lists?.has(provider)
      ? this.#get(provider, overlaps)
      : this.list(provider));
    if (answer instanceof UnavailableError)
      return this.#lastClaims(provider, overlaps, uri).map((candidate) => ({ ...candidate, outage: answer }));
    return lookUp(answer, overlaps, () => answer.map((entry) => candidateOf(entry, provider)));
  }

  /** A provider's `get` compares URIs as they are written, so it is asked for each form. */
  async #get(provider: Provider, { forms }: Overlaps): Promise<Answer<Resource[]>> {
    const names = [...new Set([...forms, ...forms.map(folded)])];
    const answers = await Promise.all(names.map((name) => provider.get(name, this.#requester)));
    const outage = answers.find((answer) => answer instanceof UnavailableError);
    return outage ?? (answers.filter((answer) => answer !== undefined) as Resource[]);
  }

  /** An unavailable provider keeps its claim to what it last gave. If that was forgotten, it may have had any URI. */
  #lastClaims(provider: Provider, overlaps: Overlaps, uri: string): Candidate[] {
    const { lastLists } = provider;
    const { listed, unlisted } = lastLists.of(this.#requester.ctx);
    if (listed || !lastLists.hasForgotten)
      return [listed ?? lastLists.newest, new Map(unlisted)].flatMap((names) => remembered(provider, names, overlaps));
    return [
      standIn(provider, { key: uri, canonical: canonicalUri(uri), template: undefined }, lastLists.hasRestricted),
    ];
  }

  #resolve(overlaps: Overlaps): FoundResource | undefined {
    const server = overlaps.choose();
    if (server?.outage) noteOutage(this.#requester, server.outage, true);
    if (server?.entry === undefined) return undefined;
    const shadowed = overlaps.matches.find(
      (other) => other.provider && other.provider !== server.provider && other.isVisible && other.fit === "exact",
    );
    if (shadowed) this.#registry.provided.resources.warnOfShadow(server.entry.item, shadowed.pattern.key);
    const variables = server.pattern.template?.match(server.spelling) ?? {};
    return this.#guardedBy(overlaps.guardsOf(server), foundAs(server.entry, variables, server.provider));
  }

  /** Adds the guards of other URIs that give the template's handler the same values. */
  async #guardedAt(uris: readonly string[], found: FoundResource): Promise<FoundResource | undefined> {
    const all = await Promise.all(uris.map((uri) => this.#overlapsOf(uri)));
    return this.#guardedBy(
      all.flatMap((overlaps) => overlaps.guardsOf(candidateOf(found))),
      found,
    );
  }

  #guardedBy(guards: readonly Match[], found: FoundResource): FoundResource | undefined {
    const refusing = guards.find((guard) => guard.outage || !guard.isVisible);
    if (refusing?.outage) noteOutage(this.#requester, refusing.outage, true);
    return refusing
      ? undefined
      : foundAs(guards.reduce<Resource>(withAccessOf, found), found.variables, found.provider);
  }
}

function candidateOf(entry: Resource, provider?: Provider): Candidate {
  const { item, inherited, scopes, visible } = entry;
  return { pattern: item.pattern, inherited, scopes, visible, entry, provider };
}

/** Gives the candidates of a list that a URI may fit, with the fixed ones first. It calls `all` once for each list. */
function lookUp(list: object, { canonicalForms }: Overlaps, all: () => Candidate[]): Candidate[] {
  const { fixed, templates } = FILED.get(list) ?? file(list, all());
  return [...[...new Set(canonicalForms)].flatMap((form) => fixed.get(form) ?? []), ...templates];
}

function file(list: object, candidates: readonly Candidate[]): FiledList {
  const filed = { fixed: new Map<string, Candidate[]>(), templates: [] as Candidate[] };
  for (const candidate of candidates) {
    const { template, canonical } = candidate.pattern;
    if (template) filed.templates.push(candidate);
    else filed.fixed.set(canonical, [...(filed.fixed.get(canonical) ?? []), candidate]);
  }
  FILED.set(list, filed);
  return filed;
}

function remembered(provider: Provider, names: Names | undefined, overlaps: Overlaps): Candidate[] {
  if (names === undefined) return [];
  return lookUp(names, overlaps, () =>
    [...names].flatMap(([key, isRestricted]) => {
      try {
        return standIn(provider, patternOf(key), isRestricted);
      } catch {
        // A malformed template was reported when it was given, and has never served anything.
        return [];
      }
    }),
  );
}

/** The item's own access is not remembered, so a `visible` that no other entry has marks it as restricted. */
function standIn(provider: Provider, pattern: UriPattern, isRestricted: boolean): Candidate {
  const { inherited } = provider;
  return { ...bothOf(inherited, isRestricted ? { visible: () => true } : {}), pattern, inherited, provider };
}

function withAccessOf(entry: Resource, guard: Candidate): Resource {
  const [own, other] = [entry.inherited, guard.inherited];
  const union = <T>(first: readonly T[], second: readonly T[]): T[] => [
    ...first,
    ...second.filter((each) => !first.includes(each)),
  ];
  const wrappers = {
    middleware: union(own.middleware, other.middleware),
    arounds: union(own.arounds, other.arounds),
    quotas: union(own.quotas, other.quotas),
  };
  return { ...bothOf(entry, guard), item: entry.item, inherited: { ...own, ...wrappers } };
}

function foundAs(entry: Resource, variables: Variables, provider?: Provider): FoundResource {
  const { item, inherited, scopes, visible } = entry;
  return { item, inherited, scopes, visible, variables, provider };
}
