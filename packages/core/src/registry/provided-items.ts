import type { Item, ItemKind } from "../items/item.ts";
import { andThen, type MaybePromise, orElse, promised } from "../util/maybe-promise.ts";
import { isVisible, type Viewer } from "./access.ts";
import { compileItem, type Defined } from "./define.ts";
import { type Enclosure, type Entry, entryOf } from "./entry.ts";
import { LastLists, type ListStore, type Names } from "./last-lists.ts";
import { noteOutage, UnavailableError } from "./outages.ts";
import type { Follow, ItemSource, Watch } from "./provider.ts";

/** Says whether a provider may be asked: not if its `start` failed. It gives a promise while the provider starts. */
export type Readiness = () => MaybePromise<boolean>;

export interface ProvidedItemsOptions {
  readonly kind: ItemKind;
  readonly source: ItemSource<ItemKind>;
  readonly enclosure: Enclosure;
  readonly isReady: Readiness;
  readonly store: ListStore;
  /** Throws if the server cannot offer the entry. */
  check(entry: Entry): void;
}

/** What a provider gave, or else the error with which it said that it is unavailable. */
export type Answer<T> = T | UnavailableError;

const MAX_REPORTED = 1000;

/** One kind of a provider's items, as entries of a server. */
export class ProvidedItems<I extends Item = Item> {
  readonly enclosure: Enclosure;
  readonly lastLists: LastLists;
  readonly #options: ProvidedItemsOptions;
  readonly #source: ItemSource<ItemKind>;
  /** Null stands for a bad definition. */
  readonly #compiled = new WeakMap<Defined, Entry<I> | null>();
  readonly #reported = new Set<string>();
  #listingForNobody: Promise<void> | undefined;

  constructor(options: ProvidedItemsOptions) {
    this.enclosure = options.enclosure;
    this.lastLists = new LastLists(options.store, options.source.list.length > 0);
    this.#options = options;
    this.#source = options.source;
  }

  get hasGet(): boolean {
    return this.#source.get !== undefined;
  }

  get takesSubscriptions(): boolean {
    return this.#source.subscribe !== undefined;
  }

  /** Gives the caller's entries, with those that their own `visible` hides. It rejects if the provider fails. */
  async list(viewer: Viewer): Promise<Answer<Entry<I>[]>> {
    const definitions = await this.#list(viewer);
    if (definitions instanceof UnavailableError) return definitions;
    return definitions.flatMap((defined) => this.#entryOf(defined, viewer) ?? []);
  }

  /** Gives what the provider's `get` has for a name or a URI, even if its own `visible` hides it. */
  get(name: string, viewer: Viewer): MaybePromise<Answer<Entry<I> | undefined>> {
    return this.#ask(viewer, undefined, () =>
      andThen(this.#source.get?.(name, viewer.ctx), (defined) => {
        this.lastLists.found(name, defined, viewer.ctx);
        return defined ? this.#entryOf(defined, viewer) : undefined;
      }),
    );
  }

  /** Finds a tool or a prompt that the caller can see, by its full name. */
  find(fullName: string, viewer: Viewer): MaybePromise<Answer<Entry<I> | undefined>> {
    const { prefix } = this.enclosure;
    if (!fullName.startsWith(prefix)) return undefined;
    const name = fullName.slice(prefix.length);
    const serves = (entry: Entry<I> | undefined): boolean => entry?.item.key === fullName && isVisible(entry, viewer);
    if (this.hasGet)
      return andThen(this.get(name, viewer), (got) =>
        got instanceof UnavailableError || serves(got) ? got : undefined,
      );
    return andThen(this.#list(viewer), (definitions) => {
      if (definitions instanceof UnavailableError) return definitions;
      // A definition that is hidden or bad gives way to the next of its name, as it does in the list.
      const defined = definitions.find((each) => each?.name === name && serves(this.#entryOf(each, viewer)));
      return defined && this.#entryOf(defined, viewer);
    });
  }

  /** Says whether the provider last gave the caller this tool or prompt. It gives undefined if that is not known. */
  lastHad(fullName: string, viewer: Viewer): boolean | undefined {
    const { prefix } = this.enclosure;
    if (!fullName.startsWith(prefix)) return false;
    const name = fullName.slice(prefix.length);
    const { listed, unlisted } = this.lastLists.of(viewer.ctx);
    return unlisted.has(name) || listed?.has(name);
  }

  /**
   * Gives what the provider last listed, for a caller from whom its module is hidden. The provider never gets that
   * caller's `ctx`, which it might send to another tenant's upstream. A `list` that takes no `ctx` is safe to call.
   */
  async namesWhileHidden(viewer: Viewer): Promise<Names | undefined> {
    if (this.lastLists.newest === undefined && this.#source.list.length === 0) {
      this.#listingForNobody ??= promised(async () => {
        if (await this.#options.isReady()) this.lastLists.listed(await (this.#source.list as () => Defined[])());
      }).catch((error: unknown) => (error instanceof UnavailableError ? undefined : viewer.report(error)));
      await this.#listingForNobody;
    }
    return this.lastLists.newest;
  }

  /** Gives the function that follows the list, if the provider offers that. */
  followList(viewer: Viewer): Follow | undefined {
    const source = this.#source;
    return source.watch && ((watch) => this.#ifReady(viewer, undefined, () => source.watch?.(watch, viewer.ctx)));
  }

  subscribe(uri: string, watch: Watch, viewer: Viewer): MaybePromise<void> {
    return this.#ifReady(viewer, undefined, () => this.#source.subscribe?.(uri, watch, viewer.ctx));
  }

  #list(viewer: Viewer): MaybePromise<Answer<readonly Defined[]>> {
    return this.#ask<readonly Defined[]>(viewer, [], () =>
      andThen(this.#source.list(viewer.ctx), (definitions) => {
        if (!Array.isArray(definitions))
          throw new TypeError(`A provider's ${this.#options.kind}s.list must return an array`);
        this.lastLists.listed(definitions, viewer.ctx);
        return definitions;
      }),
    );
  }

  #ask<T>(viewer: Viewer, nothing: T, ask: () => MaybePromise<T>): MaybePromise<Answer<T>> {
    return orElse(
      () => this.#ifReady(viewer, nothing, ask),
      (error) => {
        if (!(error instanceof UnavailableError)) throw error;
        noteOutage(viewer, error);
        return error;
      },
    );
  }

  /** A provider is asked nothing if its module is hidden from the caller, or if it failed to start. */
  #ifReady<T>(viewer: Viewer, nothing: T, ask: () => MaybePromise<T>): MaybePromise<T> {
    if (!isVisible(this.enclosure, viewer)) return nothing;
    return andThen(this.#options.isReady(), (isReady) => (isReady ? ask() : nothing));
  }

  #entryOf(defined: Defined, viewer: Viewer): Entry<I> | undefined {
    let entry = this.#compiled.get(defined);
    if (entry === undefined) {
      entry = this.#compile(defined, viewer);
      if (Object(defined) === defined) this.#compiled.set(defined, entry);
    }
    return entry ?? undefined;
  }

  #compile(defined: Defined, viewer: Viewer): Entry<I> | null {
    const { kind, check } = this.#options;
    try {
      if (defined?.kind !== kind)
        throw new TypeError(`make it with define${kind.replace(/^./, (first) => first.toUpperCase())}`);
      const entry = entryOf(compileItem(defined) as I, this.enclosure);
      check(entry);
      return entry;
    } catch (cause) {
      // A provider that builds its definitions anew would otherwise have each fault reported on every request.
      const message = `A provider's ${kind} was left out: ${(cause as Error).message}`;
      if (this.#reported.size === MAX_REPORTED) this.#reported.clear();
      if (!this.#reported.has(message)) viewer.report(new TypeError(message, { cause }));
      this.#reported.add(message);
      return null;
    }
  }
}
