import { type Access, type Item, type ItemKind, LIST_KINDS, type ListKind } from "../items/item.ts";
import type { Prompt } from "../items/prompt.ts";
import { ResourceItem } from "../items/resource.ts";
import { Tool } from "../items/tool.ts";
import { PROTOCOL_VERSIONS, revisionOf } from "../protocol/revisions.ts";
import { explaining } from "../schema/check.ts";
import { type Hooks, hookPoint } from "../util/hooks.ts";
import { quote } from "../util/json.ts";
import type { Log } from "../util/log.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import { isVisible, type Requester } from "./access.ts";
import { Catalog } from "./catalog.ts";
import type { Entry, Inherited } from "./entry.ts";
import { onceForEachName } from "./findings.ts";
import { ListStore } from "./last-lists.ts";
import { noteOutage, UnavailableError } from "./outages.ts";
import { type Answer, ProvidedItems, type Readiness } from "./provided-items.ts";
import type { ItemSource, Provider } from "./provider.ts";
import { TemplateIndex } from "./template-index.ts";

export type Capability = ListKind | "completions" | "tasks";

interface Items {
  tools: Tool;
  prompts: Prompt;
  resources: ResourceItem;
}

export interface RegistryOptions {
  readonly hooks: Hooks;
  readonly log: Log;
  readonly hasAuth: boolean;
  readonly capabilities: readonly Capability[] | undefined;
  /** Told of an entry that was added or removed. For a provider, it gets the access of the modules around it. */
  onChange(kind: ListKind, changed: Access): void;
  /** Told of each tool that is registered. */
  onTool(tool: Tool): void;
  /** Has a provider started and stopped with the server. */
  onProvider(provider: Pick<Provider, "start" | "stop">): {
    /** On a server that is serving already, this resolves when the provider's `start` is over. */
    readonly started: Promise<void>;
    /** Stops the provider for good. */
    stop(): void;
  };
}

interface RunningProvider {
  readonly isReady: Readiness;
  stop(): void;
  places: number;
}

/** These hooks get each tool or prompt that a provider gives for a request, with the caller that it was found for. */
export const ON_PROVIDED_ITEM = hookPoint<(item: Item, requester: Requester) => void>();

const NEWEST = revisionOf(PROTOCOL_VERSIONS[0]);

/** All the tools, prompts and resources that a server offers. */
export class Registry {
  readonly tools = new Catalog<Tool>();
  readonly prompts = new Catalog<Prompt>();
  readonly resources = new Catalog<ResourceItem>();
  readonly templates = new Catalog<ResourceItem>();
  readonly templateIndex = new TemplateIndex();
  readonly fixedByCanonicalUri = new Map<string, Set<Entry<ResourceItem>>>();
  readonly provided: { [Kind in ListKind]: ProvidedItems<Items[Kind]>[] } = { tools: [], prompts: [], resources: [] };
  /** A capability stays once it is offered, since clients that were told of it go on using it. */
  readonly offered: Set<Capability>;
  readonly #options: RegistryOptions;
  readonly #otherAccess = new Set<Access>();
  /** A provider that is held in several places is started with the first, and stopped with the last. */
  readonly #running = new Map<Provider, RunningProvider>();
  readonly #lastLists = new ListStore();
  /** How many resources and templates have `scopes` or `visible`, or lie in a module, which can get wrappers at any time. */
  #restrictableUris = 0;
  #enumerableTemplates = 0;

  constructor(options: RegistryOptions) {
    this.offered = new Set(options.capabilities);
    this.#options = options;
  }

  /** The log of the server, for the modules that it holds. */
  get log(): Log {
    return this.#options.log;
  }

  /** Whether one entry may guard URIs that another serves. */
  get mayRestrictUris(): boolean {
    return this.#restrictableUris > 0 || this.provided.resources.length > 0;
  }

  /** Whether a template has `list`. */
  get hasEnumerableTemplates(): boolean {
    return this.#enumerableTemplates > 0;
  }

  get providers(): Provider[] {
    return [...this.#running.keys()];
  }

  /** Returns the function that removes it. */
  add(entry: Entry): () => void {
    const { item } = entry;
    const kind: ListKind = `${item.kind}s`;
    const isTemplate = item instanceof ResourceItem && item.template !== undefined;
    const catalog: Catalog<Item> = isTemplate ? this.templates : this[kind];
    if (catalog.get(item.key)) throw alreadyRegistered(item);
    this.#check(entry);
    const removals = [catalog.add(entry)];
    if (item instanceof ResourceItem) removals.push(this.#index(entry as Entry<ResourceItem>));
    this.offered.add(kind);
    if (isTemplate || kind === "prompts") this.offered.add("completions");
    if (item instanceof Tool) this.#options.onTool(item);
    if (item instanceof Tool && item.task) this.offered.add("tasks");
    this.#options.onChange(kind, entry);
    return () => {
      if (catalog.get(item.key) !== entry) return;
      for (const remove of removals) remove();
      this.#options.onChange(kind, entry);
    };
  }

  /** Returns the function that removes it. */
  provide(provider: Provider, inherited: Inherited): () => void {
    const undeclare = this.declareAccess("A provider's module", inherited);
    const running = this.#running.get(provider) ?? this.#run(provider);
    this.#running.set(provider, running);
    running.places++;
    const removals = LIST_KINDS.filter((kind) => provider[kind]).map((kind) => {
      const all = this.provided as Record<ListKind, ProvidedItems[]>;
      const onTool = onceForEachName(this.#options.onTool);
      const items = new ProvidedItems({
        kind: kind.slice(0, -1) as ItemKind,
        source: provider[kind] as ItemSource<ItemKind>,
        inherited,
        isReady: running.isReady,
        store: this.#lastLists,
        check: (entry) => {
          this.#check(entry);
          if (entry.item instanceof Tool) onTool(entry.item);
        },
      });
      all[kind] = [...all[kind], items];
      // A provider's items are not known yet, so every capability that they could need is offered.
      this.offered.add(kind).add(kind === "tools" ? "tasks" : "completions");
      this.#options.onChange(kind, inherited);
      return () => {
        all[kind] = all[kind].filter((each) => each !== items);
        this.#options.onChange(kind, inherited);
      };
    });
    return () => {
      for (const remove of [...removals, undeclare]) remove();
      if (--running.places > 0) return;
      this.#running.delete(provider);
      running.stop();
    };
  }

  /** Checks and advertises scopes that belong to no registered item. Returns the function that withdraws them. */
  declareAccess(label: string, { scopes, visible }: Access): () => void {
    const access = { scopes, visible };
    this.#checkScopes(label, access);
    this.#otherAccess.add(access);
    return () => this.#otherAccess.delete(access);
  }

  /** A provider is asked only for a name that nothing registered serves for this caller. */
  find<Kind extends "tools" | "prompts">(
    kind: Kind,
    name: string,
    requester: Requester,
  ): MaybePromise<Entry<Items[Kind]> | undefined> {
    const registered = (this[kind] as Catalog<Item>).find(name, requester) as Entry<Items[Kind]> | undefined;
    return registered ?? this.#findProvided(this.provided[kind], name, requester);
  }

  /** Gives the provided entries that the caller's requests reach. It rejects if a provider fails. */
  async listProvided<Kind extends ListKind>(
    kind: Kind,
    requester: Requester,
    list = (provider: ProvidedItems<Items[Kind]>): Promise<Answer<Entry<Items[Kind]>[]>> => provider.list(requester),
  ): Promise<Entry<Items[Kind]>[]> {
    const providers = this.provided[kind].filter(({ inherited }) => isVisible(inherited, requester));
    const answers = await Promise.all(providers.map((provider) => list(provider)));
    const unavailable: ProvidedItems[] = [];
    const owners = new Map<string, ProvidedItems>();
    return providers.flatMap((provider, index) => {
      const answer = answers[index] as Answer<Entry<Items[Kind]>[]>;
      if (answer instanceof UnavailableError) unavailable.push(provider);
      return (answer instanceof UnavailableError ? [] : answer).filter(({ item }) => {
        if (!isVisible(item.definition, requester)) return false;
        const owner = owners.get(item.key) ?? unavailable.find((each) => each.lastHad(item.key, requester));
        if (owner === undefined) owners.set(item.key, provider);
        else if (owner !== provider) this.#warnOfClash(item);
        return owner === undefined;
      });
    });
  }

  /** The scopes of hidden items are left out, since the metadata that lists these is public. */
  publicScopes(): string[] {
    const catalogs = [this.tools, this.prompts, this.resources, this.templates];
    const all = [...catalogs.flatMap((catalog): Access[] => [...catalog.values()]), ...this.#otherAccess];
    return all.flatMap(({ visible, scopes = [] }) => (visible ? [] : scopes));
  }

  /**
   * Asks the providers one after another, from the one at `index`. An unavailable one is passed over only if the name is
   * known not to be its own. `blocker` is the first that was not, and the search then goes on only to explain the clash.
   */
  #findProvided<I extends Item>(
    providers: readonly ProvidedItems<I>[],
    name: string,
    requester: Requester,
    index = 0,
    blocker?: UnavailableError,
  ): MaybePromise<Entry<I> | undefined> {
    for (let next = index; next < providers.length; next++) {
      const provider = providers[next] as ProvidedItems<I>;
      const finding = provider.find(name, requester);
      if (finding === undefined) continue;
      return andThen(finding, (found) => {
        if (found === undefined) return this.#findProvided(providers, name, requester, next + 1, blocker);
        if (found instanceof UnavailableError) {
          const hadIt = provider.lastHad(name, requester);
          if (hadIt) return void noteOutage(requester, found, true);
          return this.#findProvided(
            providers,
            name,
            requester,
            next + 1,
            hadIt === false ? blocker : (blocker ?? found),
          );
        }
        if (blocker) return void noteOutage(requester, this.#heldBack(found.item, blocker), true);
        for (const hook of this.#options.hooks.at(ON_PROVIDED_ITEM)) hook(found.item, requester);
        return found;
      });
    }
    return undefined;
  }

  #heldBack(item: Item, outage: UnavailableError): UnavailableError {
    const message = `${labelOf(item)} is held back, since an earlier provider may have one of that name and has not listed its own yet (${outage.message}). Give that provider a prefix`;
    this.log.warn(`provider-clash:unlisted ${item.kind} ${item.key}`, message);
    return new UnavailableError(message);
  }

  #warnOfClash(item: Item): void {
    const remedy = item.kind === "resource" ? "" : ". Give one of them a prefix";
    this.log.warn(
      `provider-clash:${item.kind} ${item.key}`,
      `${labelOf(item)} is given by two providers, and only the first is ever used${remedy}`,
    );
  }

  #run(provider: Provider): RunningProvider {
    let isStarting = true;
    let hasFailed = false;
    const { started, stop } = this.#options.onProvider({
      async start(host) {
        try {
          await provider.start?.(host);
          hasFailed = false;
        } catch (error) {
          hasFailed = true;
          throw error;
        }
      },
      stop: () => provider.stop?.(),
    });
    const ready = started.then(() => {
      isStarting = false;
      return !hasFailed;
    });
    return { isReady: () => (isStarting ? ready : !hasFailed), stop, places: 0 };
  }

  /** Files a resource or a template for lookups by URI. Returns the function that removes it. */
  #index(entry: Entry<ResourceItem>): () => void {
    const { item, inherited, scopes, visible } = entry;
    const count = (step: number): void => {
      if (scopes || visible || inherited.isModule) this.#restrictableUris += step;
      if (item.isEnumerable) this.#enumerableTemplates += step;
    };
    const remove = item.template ? this.templateIndex.add(entry) : this.#indexFixed(entry);
    count(1);
    return () => {
      remove();
      count(-1);
    };
  }

  #indexFixed(entry: Entry<ResourceItem>): () => void {
    const { canonical } = entry.item.pattern;
    const alike = this.fixedByCanonicalUri.get(canonical) ?? new Set();
    this.fixedByCanonicalUri.set(canonical, alike.add(entry));
    return () => {
      alike.delete(entry);
      if (alike.size === 0) this.fixedByCanonicalUri.delete(canonical);
    };
  }

  #check(entry: Entry): void {
    const label = labelOf(entry.item);
    this.#checkScopes(label, entry);
    explaining(`${label} cannot be listed`, () => entry.item.listed(NEWEST));
  }

  #checkScopes(label: string, { scopes }: Access): void {
    if (scopes?.length && !this.#options.hasAuth)
      throw new TypeError(`${label} names scopes, but nothing grants any. Give createServer an auth option`);
  }
}

function labelOf({ kind, key }: Item): string {
  return `The ${kind} ${quote(key)}`;
}

export function alreadyRegistered(item: Item): TypeError {
  const prefix = item.kind === "resource" ? "" : ". A module can be included with a prefix";
  return new TypeError(`${labelOf(item)} is already registered. Rename one, or remove() the first${prefix}`);
}
