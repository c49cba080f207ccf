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
import type { Viewer } from "./access.ts";
import { Catalog } from "./catalog.ts";
import type { Enclosure, Entry } from "./entry.ts";
import { onceForEachName } from "./findings.ts";
import { askedAfter, type ItemSource, ProvidedItems, type Provider } from "./provider.ts";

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
  onProvider(provider: Provider): RunningProvider;
}

interface RunningProvider {
  /** On a server that is serving already, the provider is not asked until this has resolved. */
  readonly started: Promise<void>;
  /** Stops it for good. */
  stop(): void;
}

/** These hooks get each tool or prompt that a provider gives for a request, with the caller that it was found for. */
export const ON_PROVIDED_ITEM = hookPoint<(item: Item, viewer: Viewer) => void>();

const NEWEST = revisionOf(PROTOCOL_VERSIONS[0]);

/** All the tools, prompts and resources that a server offers. */
export class Registry {
  readonly tools = new Catalog<Tool>();
  readonly prompts = new Catalog<Prompt>();
  readonly resources = new Catalog<ResourceItem>();
  readonly templates = new Catalog<ResourceItem>();
  readonly provided: { [Kind in ListKind]: ProvidedItems<Items[Kind]>[] } = { tools: [], prompts: [], resources: [] };
  /** A capability stays once it is offered, since clients that were told of it go on using it. */
  readonly offered: Set<Capability>;
  readonly #options: RegistryOptions;
  readonly #otherAccess = new Set<Access>();
  /** A provider that is held in several places is started with the first, and stopped with the last. */
  readonly #running = new Map<Provider, RunningProvider & { places: number }>();

  constructor(options: RegistryOptions) {
    this.offered = new Set(options.capabilities);
    this.#options = options;
  }

  /** The log of the server, for the modules that it holds. */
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
    this.#check(entry);
    catalog.add(entry);
    this.offered.add(kind);
    if (isTemplate || kind === "prompts") this.offered.add("completions");
    if (item instanceof Tool) this.#options.onTool(item);
    if (item instanceof Tool && item.task) this.offered.add("tasks");
    this.#options.onChange(kind, entry);
    return () => {
      if (catalog.delete(entry)) this.#options.onChange(kind, entry);
    };
  }

  /** Returns the function that removes it. */
  provide(provider: Provider, enclosure: Enclosure): () => void {
    const undeclare = this.declareAccess("A provider's module", enclosure);
    const running = this.#running.get(provider) ?? { ...this.#options.onProvider(provider), places: 0 };
    this.#running.set(provider, running);
    running.places++;
    const removals = LIST_KINDS.filter((kind) => provider[kind]).map((kind) => {
      const all = this.provided as Record<ListKind, ProvidedItems[]>;
      const source = askedAfter(running.started, provider[kind] as ItemSource<ItemKind>);
      const onTool = onceForEachName(this.#options.onTool);
      const items = new ProvidedItems(kind.slice(0, -1) as ItemKind, source, enclosure, (entry) => {
        this.#check(entry);
        if (entry.item instanceof Tool) onTool(entry.item);
      });
      all[kind] = [...all[kind], items];
      // A provider's items are not known yet, so every capability that they could need is offered.
      this.offered.add(kind).add(kind === "tools" ? "tasks" : "completions");
      this.#options.onChange(kind, enclosure);
      return () => {
        all[kind] = all[kind].filter((each) => each !== items);
        this.#options.onChange(kind, enclosure);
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
    viewer: Viewer,
  ): MaybePromise<Entry<Items[Kind]> | undefined> {
    const registered = (this[kind] as Catalog<Item>).find(name, viewer) as Entry<Items[Kind]> | undefined;
    return registered ?? this.#findProvided(this.provided[kind], 0, name, viewer);
  }

  /** What all providers of a kind give this caller. It rejects if any of them fails. */
  async listProvided<Kind extends ListKind>(kind: Kind, viewer: Viewer): Promise<Entry<Items[Kind]>[]> {
    return (await Promise.all(this.provided[kind].map((provider) => provider.list(viewer)))).flat();
  }

  /** The scopes of hidden items are left out, since the metadata that lists these is public. */
  publicScopes(): string[] {
    const catalogs = [this.tools, this.prompts, this.resources, this.templates];
    const all = [...catalogs.flatMap((catalog): Access[] => [...catalog.values()]), ...this.#otherAccess];
    return all.flatMap(({ visible, scopes = [] }) => (visible ? [] : scopes));
  }

  /** Asks the providers one after another, from the one at `index`. */
  #findProvided<I extends Item>(
    providers: readonly ProvidedItems<I>[],
    index: number,
    name: string,
    viewer: Viewer,
  ): MaybePromise<Entry<I> | undefined> {
    const provider = providers[index];
    if (provider === undefined) return undefined;
    return andThen(provider.find(name, viewer), (entry) => {
      if (entry === undefined) return this.#findProvided(providers, index + 1, name, viewer);
      for (const hook of this.#options.hooks.at(ON_PROVIDED_ITEM)) hook(entry.item, viewer);
      return entry;
    });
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
