import type { ResourceItem } from "../items/resource.ts";
import { folded } from "../items/uri-spellings.ts";
import { patternOf, type UriPattern, type Variables } from "../items/uri-template.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import { bothOf, hasScopes, isVisible, type Requester } from "./access.ts";
import type { Entry } from "./entry.ts";
import type { Names } from "./last-lists.ts";
import { noteOutage, UnavailableError } from "./outages.ts";
import { type Candidate, Overlaps } from "./overlaps.ts";
import type { Answer, ProvidedItems } from "./provided-items.ts";
import type { Registry } from "./registry.ts";

type Resource = Entry<ResourceItem>;
type Provider = ProvidedItems<ResourceItem>;

/** The entry that serves a URI, with the access and the wrappers of every entry that guards that URI. */
export interface FoundResource extends Resource {
  readonly variables: Variables;
  readonly provider?: Provider | undefined;
}

/** The patterns of remembered lists, which are parsed when a list is first needed. */
const PATTERNS = new WeakMap<Names, { pattern: UriPattern; isRestricted: boolean }[]>();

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
    if (this.#mayBeGuarded) return andThen(this.#overlapsOf(uri), (overlaps) => this.#resolve(overlaps));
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
    for (const entry of resourceIndex.templates.candidatesFor(...overlaps.forms)) overlaps.add(candidateOf(entry));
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
    const { first } = overlaps;
    if (!first?.pattern.template) return overlaps;
    for (const provider of hidden) {
      // One tenant's provider must not take URIs from another tenant's module.
      if (!first.inherited.hideable.every((module) => provider.inherited.hideable.includes(module))) continue;
      for (const candidate of remembered(provider, await provider.namesWhileHidden(this.#requester)))
        overlaps.add(candidate);
    }
    return overlaps;
  }

  async #candidatesOf(provider: Provider, { forms }: Overlaps, uri: string): Promise<Candidate[]> {
    const answers =
      provider.hasGet && !this.#lists?.has(provider)
        ? await Promise.all(
            [...new Set([...forms, ...forms.map(folded)])].map((form) => provider.get(form, this.#requester)),
          )
        : [await this.list(provider)].flat();
    const outage = answers.find((answer) => answer instanceof UnavailableError);
    if (outage) return this.#candidatesInOutage(provider, uri, outage);
    const entries = answers.filter((answer) => answer !== undefined) as Resource[];
    const fixedFirst = [
      ...entries.filter(({ item }) => !item.template),
      ...entries.filter(({ item }) => item.template),
    ];
    return fixedFirst.map((entry) => candidateOf(entry, provider));
  }

  /** An unavailable provider keeps its claim to what it last gave. If that was forgotten, it may have had any URI. */
  #candidatesInOutage(provider: Provider, uri: string, outage: UnavailableError): Candidate[] {
    const { lastLists } = provider;
    const { listed, unlisted } = lastLists.of(this.#requester.ctx);
    const known = [listed ?? lastLists.newest, new Map(unlisted)].flatMap((names) =>
      remembered(provider, names, outage),
    );
    if (listed || !lastLists.hasForgotten) return known;
    return [standIn(provider, { key: uri, canonical: uri, template: undefined }, lastLists.hasRestricted, outage)];
  }

  #resolve(overlaps: Overlaps): FoundResource | undefined {
    const server = overlaps.choose();
    if (server === undefined) return undefined;
    const guards = overlaps.guardsOf(server);
    const outage = [server, ...guards].find((match) => match.outage)?.outage;
    if (outage) noteOutage(this.#requester, outage, true);
    if (outage || server.entry === undefined) return undefined;
    return foundAs(
      guards.reduce(guardedBy, server.entry),
      server.pattern.template?.match(server.spelling) ?? {},
      server.provider,
    );
  }
}

function candidateOf(entry: Resource, provider?: Provider): Candidate {
  const { item, inherited, scopes, visible } = entry;
  return { pattern: item.pattern, inherited, scopes, visible, entry, provider };
}

function remembered(provider: Provider, names: Names | undefined, outage?: UnavailableError): Candidate[] {
  if (names === undefined) return [];
  const patterns =
    PATTERNS.get(names) ??
    [...names].flatMap(([key, isRestricted]) => {
      try {
        return { pattern: patternOf(key), isRestricted };
      } catch {
        // A malformed template was reported when it was given, and has never served anything.
        return [];
      }
    });
  PATTERNS.set(names, patterns);
  return patterns.map(({ pattern, isRestricted }) => standIn(provider, pattern, isRestricted, outage));
}

/** The item's own access is not remembered, so a `visible` that no other entry has marks it as restricted. */
function standIn(provider: Provider, pattern: UriPattern, isRestricted: boolean, outage?: UnavailableError): Candidate {
  const { inherited } = provider;
  return { ...bothOf(inherited, isRestricted ? { visible: () => true } : {}), pattern, inherited, provider, outage };
}

function guardedBy(entry: Resource, guard: Candidate): Resource {
  const [own, other] = [entry.inherited, guard.inherited];
  const union = <T>(first: readonly T[], second: readonly T[]): T[] => [
    ...first,
    ...second.filter((each) => !first.includes(each)),
  ];
  const wrappers = { middleware: union(own.middleware, other.middleware), arounds: union(own.arounds, other.arounds) };
  return { ...bothOf(entry, guard), item: entry.item, inherited: { ...own, ...wrappers } };
}

function foundAs(entry: Resource, variables: Variables, provider?: Provider): FoundResource {
  const { item, inherited, scopes, visible } = entry;
  return { item, inherited, scopes, visible, variables, provider };
}
