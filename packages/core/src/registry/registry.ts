import { type Access, type Item, type ItemKind, LIST_KINDS, type ListKind } from "../items/item.ts";
import type { Prompt } from "../items/prompt.ts";
import { ResourceItem } from "../items/resource.ts";
import { Tool } from "../items/tool.ts";
import { type Hooks, hookPoint } from "../util/hooks.ts";
import type { Log } from "../util/log.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import type { Requester } from "./access.ts";
import { Catalog } from "./catalog.ts";
import { onceForEachName, warnOfFindings } from "./client-warnings.ts";
import { type Entry, type Inherited, labelOf } from "./entry.ts";
import { ListStore } from "./last-lists.ts";
import { ProvidedItems, type Readiness } from "./provided-items.ts";
import type { ItemSource, Provider } from "./provider.ts";
import { ProviderChain } from "./provider-chain.ts";
import { ResourceIndex } from "./resource-index.ts";

export type Capability = ListKind | "completions";

interface Items {
  tools: Tool;
  prompts: Prompt;
  resources: ResourceItem;
}

export interface RegistryOptions {
  readonly hooks: Hooks;
  readonly log: Log;
  readonly hasAuth: boolean;
  readonly capabilities: readonly string[] | undefined;
  /** This is called when an entry is added or removed. For a provider, it gets the access of the modules around it. */
  onChange(kind: ListKind, changed: Access): void;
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
  inclusions: number;
}

/** These hooks get each tool or prompt that a provider gives for a request, with the caller that it was found for. */
export const ON_PROVIDED_ITEM = hookPoint<(item: Item, requester: Requester) => void>();

/** These hooks get each item that is registered. For a provider, whose items are not known yet, they get the kind alone. */
export const ON_REGISTERED = hookPoint<(kind: ListKind, item: Item | undefined) => void>();

const CAPABILITIES: readonly Capability[] = [...LIST_KINDS, "completions"];

/** All the tools, prompts and resources that a server offers. */
export class Registry {
  readonly tools = new Catalog<Tool>();
  readonly prompts = new Catalog<Prompt>();
  readonly resources = new Catalog<ResourceItem>();
  readonly templates = new Catalog<ResourceItem>();
  readonly resourceIndex = new ResourceIndex();
  readonly provided: { readonly [Kind in ListKind]: ProviderChain<Items[Kind]> };
  /** A capability stays once it is offered, since clients that were told of it go on using it. */
  readonly offered: Set<Capability>;
  /** How many times a module with a quota has been included. */
  modulesWithQuota = 0;
  readonly #options: RegistryOptions;
  readonly #otherAccess = new Set<Access>();
  /** A provider that is held in several places is started with the first, and stopped with the last. */
  readonly #running = new Map<Provider, RunningProvider>();
  readonly #lastLists = new ListStore();

  constructor(options: RegistryOptions) {
    this.offered = new Set(CAPABILITIES.filter((each) => options.capabilities?.includes(each)));
    const { log } = options;
    this.provided = {
      tools: new ProviderChain(log),
      prompts: new ProviderChain(log),
      resources: new ProviderChain(log),
    };
    this.#options = options;
  }

  /** Modules write their warnings to this log. */
  get log(): Log {
    return this.#options.log;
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
    this.#checkScopes(labelOf(entry.item), entry);
    const removals = [catalog.add(entry)];
    if (item instanceof ResourceItem) removals.push(this.resourceIndex.add(entry as Entry<ResourceItem>));
    if (isTemplate || kind === "prompts") this.offered.add("completions");
    if (item instanceof Tool) warnOfFindings(item, this.log);
    this.#added(kind, entry, item);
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
    running.inclusions++;
    const removals = LIST_KINDS.filter((kind) => provider[kind]).map((kind) => {
      const warn = onceForEachName((tool) => warnOfFindings(tool, this.log));
      const items = new ProvidedItems({
        kind: kind.slice(0, -1) as ItemKind,
        source: provider[kind] as ItemSource<ItemKind>,
        inherited,
        isReady: running.isReady,
        store: this.#lastLists,
        check: (entry) => {
          this.#checkScopes(labelOf(entry.item), entry);
          if (entry.item instanceof Tool) warn(entry.item);
        },
      });
      const remove = (this.provided[kind] as ProviderChain<Item>).add(items);
      // A provider's items are not known yet, so completions are offered in case they need them.
      if (kind !== "tools") this.offered.add("completions");
      this.#added(kind, inherited);
      return () => {
        remove();
        this.#options.onChange(kind, inherited);
      };
    });
    return () => {
      for (const remove of [...removals, undeclare]) remove();
      if (--running.inclusions > 0) return;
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
    if (registered) return registered;
    return andThen(this.provided[kind].find(name, requester), (entry) => {
      if (entry) for (const hook of this.#options.hooks.at(ON_PROVIDED_ITEM)) hook(entry.item, requester);
      return entry;
    });
  }

  /** The scopes of hidden items are left out, since the metadata that lists these is public. */
  publicScopes(): string[] {
    const catalogs = [this.tools, this.prompts, this.resources, this.templates];
    const all = [...catalogs.flatMap((catalog): Access[] => [...catalog.values()]), ...this.#otherAccess];
    return all.flatMap(({ visible, scopes = [] }) => (visible ? [] : scopes));
  }

  #added(kind: ListKind, access: Access, item?: Item): void {
    this.offered.add(kind);
    for (const hook of this.#options.hooks.at(ON_REGISTERED)) hook(kind, item);
    this.#options.onChange(kind, access);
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
    return { isReady: () => (isStarting ? ready : !hasFailed), stop, inclusions: 0 };
  }

  #checkScopes(label: string, { scopes }: Access): void {
    if (scopes?.length && !this.#options.hasAuth)
      throw new TypeError(`${label} names scopes, but nothing grants any. Give createServer an auth option`);
  }
}

export function alreadyRegistered(item: Item): TypeError {
  const prefix = item.kind === "resource" ? "" : ". A module can be included with a prefix";
  return new TypeError(`${labelOf(item)} is already registered. Rename one, or remove() the first${prefix}`);
}
