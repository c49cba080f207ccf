import * as z from "zod";
import type { SharedChannel } from "../backplane/channels.ts";
import type { MaybeAuth, RequestContext } from "../items/context.ts";
import { type Access, type Item, type ItemKind, LIST_KINDS, type ListKind } from "../items/item.ts";
import { optionsShape, shapes } from "../items/shapes.ts";
import { checkUsage } from "../schema/check.ts";
import type { Warn } from "../util/log.ts";
import { andThen, ignore, type MaybePromise } from "../util/maybe-promise.ts";
import { isVisible, type Viewer } from "./access.ts";
import { compileItem, type Defined } from "./define.ts";
import { type Enclosure, type Entry, entryOf } from "./entry.ts";
import { unlessUnavailable } from "./outages.ts";

/** One client that listens for changes, on this replica. */
export interface Watch {
  /** Tells this client, and no other. */
  changed(): void;
  /** Aborts when it stops listening. */
  readonly signal: AbortSignal;
}

/** Has a provider follow something for a client. The client's request is answered once this has resolved. */
export type Follow = (watch: Watch) => MaybePromise<void>;

/** Gives each caller items of one kind. */
export interface ItemSource<Kind extends ItemKind, C = unknown, A extends MaybeAuth = MaybeAuth, L = unknown> {
  list: (ctx: RequestContext<C, A>) => MaybePromise<readonly Defined<Kind, C, A, L>[]>;
  /** Finds the item with this name, or the resource or template that serves this URI. Default: a search of `list`. */
  get?: (name: string, ctx: RequestContext<C, A>) => MaybePromise<Defined<Kind, C, A, L> | undefined | null>;
  /** Called when a client begins to listen for changes to this list. */
  watch?: (watch: Watch, ctx: RequestContext<C, A>) => MaybePromise<void>;
  /** For resources: called when a client that may read one begins to listen for its updates. */
  subscribe?: (uri: string, watch: Watch, ctx: RequestContext<C, A>) => MaybePromise<void>;
}

/** Limits a change to the listeners of one tenant. */
export interface ChangeOptions {
  /** Undefined means the listeners that have no tenant. Leave the field out to reach everybody. */
  tenant?: string | undefined;
}

/** Tells listeners of changes, on every replica. Each promise resolves once the change has been handed to the backplane. */
export interface Announcer {
  /** Tells those who subscribe to this URI that it has changed. */
  resourceUpdated(uri: string, options?: ChangeOptions): Promise<void>;
  /** Tells listeners that what a provider, `visible` or a template's `list` gives has changed. */
  listChanged(kind: ListKind, options?: ChangeOptions): Promise<void>;
}

/** What a provider can do on the server that starts it. */
export interface ProviderHost extends Announcer {
  /** Writes a line to the server's log. Repeats of a `kind` are counted, so it must never hold a caller's text. */
  readonly warn: Warn;
  /** A channel that reaches every replica. All providers share the names, so begin with one of your own. */
  channel<T>(...names: string[]): SharedChannel<T>;
  /** Checks and advertises scopes that its items will need. Returns the function that withdraws them. */
  declareAccess(label: string, access: Access): () => void;
}

/** Gives each caller tools, prompts or resources of their own. */
export interface Provider<C = unknown, A extends MaybeAuth = MaybeAuth, L = unknown> {
  tools?: ItemSource<"tool", C, A, L> | undefined;
  prompts?: ItemSource<"prompt", C, A, L> | undefined;
  resources?: ItemSource<"resource", C, A, L> | undefined;
  /** Runs before the server serves. If it throws, the server does not start. */
  start?(server: ProviderHost): MaybePromise<void>;
  /** Runs when the server has stopped serving, or the provider is removed. */
  stop?(): MaybePromise<void>;
}

const hook = shapes.callback.optional();
const sourceShape = z.lazy(() =>
  z.looseObject({ list: shapes.callback, get: hook, watch: hook, subscribe: hook }).optional(),
);
const providerShape = z.lazy(() =>
  optionsShape({
    tools: sourceShape,
    prompts: sourceShape,
    resources: sourceShape,
    start: shapes.callback.optional(),
    stop: shapes.callback.optional(),
  }).refine((provider) => LIST_KINDS.some((kind) => provider[kind]), "give it tools, prompts or resources"),
);

export function checkProvider(provider: unknown): void {
  checkUsage(providerShape, provider, "provide");
}

/** The same source, which is asked nothing until `started` has resolved. */
export function askedAfter(started: Promise<void>, source: ItemSource<ItemKind>): ItemSource<ItemKind> {
  let hasStarted = false;
  started.then(() => {
    hasStarted = true;
  }, ignore);
  const later =
    (name: keyof typeof source) =>
    (...args: unknown[]): unknown =>
      andThen(hasStarted ? undefined : started, () => Reflect.apply(source[name] as () => unknown, source, args));
  const names = (["list", "get", "watch", "subscribe"] as const).filter((name) => source[name]);
  return Object.fromEntries(names.map((name) => [name, later(name)])) as object as typeof source;
}

const MAX_REPORTED = 1000;

/** One kind of a provider's items, as entries of a server. */
export class ProvidedItems<I extends Item = Item> {
  readonly #kind: ItemKind;
  readonly #source: ItemSource<ItemKind>;
  readonly #enclosure: Enclosure;
  readonly #check: (entry: Entry) => void;
  /** Null stands for a bad definition. */
  readonly #compiled = new WeakMap<Defined, Entry<I> | null>();
  readonly #reported = new Set<string>();

  constructor(kind: ItemKind, source: ItemSource<ItemKind>, enclosure: Enclosure, check: (entry: Entry) => void) {
    this.#kind = kind;
    this.#source = source;
    this.#enclosure = enclosure;
    this.#check = check;
  }

  /** What the caller can see. It rejects if the provider fails. */
  async list(viewer: Viewer): Promise<Entry<I>[]> {
    if (!isVisible(this.#enclosure, viewer)) return [];
    const entries = ((await this.#definitions(viewer)) ?? []).map((defined) => this.#entryOf(defined, viewer));
    return entries.filter((entry) => entry !== undefined);
  }

  /** Finds a tool or a prompt by its full name. */
  find(fullName: string, viewer: Viewer): MaybePromise<Entry<I> | undefined> {
    const { prefix } = this.#enclosure;
    if (!fullName.startsWith(prefix) || !isVisible(this.#enclosure, viewer)) return undefined;
    const name = fullName.slice(prefix.length);
    const served = (defined: Defined | null | undefined): Entry<I> | undefined => {
      const entry = defined ? this.#entryOf(defined, viewer) : undefined;
      return entry?.item.key === fullName ? entry : undefined;
    };
    if (this.#source.get) return andThen(this.#get(name, viewer), served);
    return andThen(this.#definitions(viewer), (definitions) => {
      // As in the list, one that is hidden or bad gives way to the next of its name.
      for (const defined of definitions ?? []) {
        const entry = defined?.name === name && served(defined);
        if (entry) return entry;
      }
      return undefined;
    });
  }

  /** Returns a function that gives the entries that may serve a URI. However many URIs it gets, it lists once at most. */
  candidatesFor(viewer: Viewer): (uri: string) => Promise<readonly Entry<I>[]> {
    let listed: Promise<Entry<I>[]> | undefined;
    return async (uri) => {
      if (this.#source.get === undefined) {
        listed ??= this.list(viewer);
        return listed;
      }
      const defined = isVisible(this.#enclosure, viewer) && (await this.#get(uri, viewer));
      const entry = defined && this.#entryOf(defined, viewer);
      return entry ? [entry] : [];
    };
  }

  /** How to follow the list, if the provider offers that. */
  followList(viewer: Viewer): Follow | undefined {
    const { watch } = this.#source;
    return watch && ((each) => (isVisible(this.#enclosure, viewer) ? watch(each, viewer.ctx) : undefined));
  }

  get takesSubscriptions(): boolean {
    return this.#source.subscribe !== undefined;
  }

  subscribe(uri: string, watch: Watch, viewer: Viewer): MaybePromise<void> {
    return this.#source.subscribe?.(uri, watch, viewer.ctx);
  }

  #get(name: string, viewer: Viewer): MaybePromise<Defined | null | undefined> {
    return unlessUnavailable(viewer, () => this.#source.get?.(name, viewer.ctx));
  }

  #definitions(viewer: Viewer): MaybePromise<readonly Defined[] | undefined> {
    return unlessUnavailable(viewer, () =>
      andThen(this.#source.list(viewer.ctx), (definitions) => {
        if (Array.isArray(definitions)) return definitions;
        throw new TypeError(`A provider's ${this.#kind}s.list must return an array`);
      }),
    );
  }

  #entryOf(defined: Defined, viewer: Viewer): Entry<I> | undefined {
    let entry = this.#compiled.get(defined);
    if (entry === undefined) {
      entry = this.#compile(defined, viewer);
      if (Object(defined) === defined) this.#compiled.set(defined, entry);
    }
    return entry && isVisible(entry, viewer) ? entry : undefined;
  }

  #compile(defined: Defined, viewer: Viewer): Entry<I> | null {
    try {
      if (defined?.kind !== this.#kind)
        throw new TypeError(`make it with define${this.#kind.replace(/^./, (first) => first.toUpperCase())}`);
      const entry = entryOf(compileItem(defined) as I, this.#enclosure);
      this.#check(entry);
      return entry;
    } catch (cause) {
      // A provider that builds its definitions anew would otherwise have each fault reported on every request.
      const message = `A provider's ${this.#kind} was left out: ${(cause as Error).message}`;
      if (this.#reported.size === MAX_REPORTED) this.#reported.clear();
      if (!this.#reported.has(message)) viewer.report(new TypeError(message, { cause }));
      this.#reported.add(message);
      return null;
    }
  }
}
