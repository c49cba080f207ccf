import type { Item, ItemKind } from "../items/item.ts";
import { andThen, type MaybePromise, orElse, promised } from "../util/maybe-promise.ts";
import { isVisible, type Requester } from "./access.ts";
import { compileItem, type Defined } from "./define.ts";
import { type Entry, entryOf, type Inherited } from "./entry.ts";
import { LastLists, type ListStore, type Names } from "./last-lists.ts";
import { noteOutage, UnavailableError } from "./outages.ts";
import type { ItemSource, StartWatch, Watch } from "./provider.ts";

/** Says whether a provider may be asked: not if its `start` failed. It gives a promise while the provider starts. */
export type Readiness = () => MaybePromise<boolean>;

export interface ProvidedItemsOptions {
  readonly kind: ItemKind;
  readonly source: ItemSource<ItemKind>;
  readonly inherited: Inherited;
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
  readonly inherited: Inherited;
  readonly lastLists: LastLists;
  readonly #options: ProvidedItemsOptions;
  readonly #source: ItemSource<ItemKind>;
  /** Null stands for a bad definition. */
  readonly #compiled = new WeakMap<Defined, Entry<I> | null>();
  /** A frozen array cannot change, so it keeps its entries, and a read need not go through them all again. */
  readonly #frozenLists = new WeakMap<readonly Defined[], Entry<I>[]>();
  readonly #reported = new Set<string>();
  #listingForNobody: Promise<void> | undefined;

  constructor(options: ProvidedItemsOptions) {
    this.inherited = options.inherited;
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
  async list(requester: Requester): Promise<Answer<Entry<I>[]>> {
    const definitions = await this.#list(requester);
    if (definitions instanceof UnavailableError) return definitions;
    const entries =
      this.#frozenLists.get(definitions) ?? definitions.flatMap((defined) => this.#entryOf(defined, requester) ?? []);
    if (Object.isFrozen(definitions)) this.#frozenLists.set(definitions, entries);
    return entries;
  }

  /** Gives what the provider's `get` has for a name or a URI, even if its own `visible` hides it. */
  get(name: string, requester: Requester): MaybePromise<Answer<Entry<I> | undefined>> {
    return this.#ask(requester, undefined, () =>
      andThen(this.#source.get?.(name, requester.ctx), (defined) => {
        this.lastLists.found(name, defined, requester.ctx);
        return defined ? this.#entryOf(defined, requester) : undefined;
      }),
    );
  }

  getUnlisted(uri: string, requester: Requester): MaybePromise<Answer<Entry<I> | undefined>> {
    return this.#ask(requester, undefined, () =>
      andThen(this.#source.getUnlisted?.(uri, requester.ctx), (defined) =>
        defined ? this.#entryOf(defined, requester) : undefined,
      ),
    );
  }

  /** Finds a tool or a prompt that the caller can see, by its full name. */
  find(fullName: string, requester: Requester): MaybePromise<Answer<Entry<I> | undefined>> {
    const { prefix } = this.inherited;
    if (!fullName.startsWith(prefix)) return undefined;
    const name = fullName.slice(prefix.length);
    const serves = (entry: Entry<I> | undefined): boolean =>
      entry?.item.key === fullName && isVisible(entry, requester);
    if (this.hasGet)
      return andThen(this.get(name, requester), (got) =>
        got instanceof UnavailableError || serves(got) ? got : undefined,
      );
    return andThen(this.#list(requester), (definitions) => {
      if (definitions instanceof UnavailableError) return definitions;
      // A definition that is hidden or bad gives way to the next of its name, as it does in the list.
      const defined = definitions.find((each) => each?.name === name && serves(this.#entryOf(each, requester)));
      return defined && this.#entryOf(defined, requester);
    });
  }

  /** Says whether the provider last gave the caller this tool or prompt. It gives undefined if that is not known. */
  lastHad(fullName: string, requester: Requester): boolean | undefined {
    const { prefix } = this.inherited;
    if (!fullName.startsWith(prefix)) return false;
    const name = fullName.slice(prefix.length);
    const { listed, unlisted } = this.lastLists.of(requester.ctx);
    return unlisted.has(name) || listed?.has(name);
  }

  /**
   * Gives what the provider last listed, for a caller from whom its module is hidden. The provider never gets that
   * caller's `ctx`, which it might send to another tenant's upstream. A `list` that takes no `ctx` is safe to call.
   */
  async namesWhileHidden(requester: Requester): Promise<Names | undefined> {
    if (this.lastLists.newest === undefined && this.#source.list.length === 0) {
      this.#listingForNobody ??= promised(async () => {
        if (await this.#options.isReady()) this.lastLists.listed(await (this.#source.list as () => Defined[])());
      }).catch((error: unknown) => (error instanceof UnavailableError ? undefined : requester.report(error)));
      await this.#listingForNobody;
    }
    return this.lastLists.newest;
  }

  /** Gives the function that follows the list, if the provider offers that. */
  followList(requester: Requester): StartWatch | undefined {
    const source = this.#source;
    return source.watch && ((watch) => this.#ifReady(requester, undefined, () => source.watch?.(watch, requester.ctx)));
  }

  subscribe(uri: string, watch: Watch, requester: Requester): MaybePromise<void> {
    return this.#ifReady(requester, undefined, () => this.#source.subscribe?.(uri, watch, requester.ctx));
  }

  #list(requester: Requester): MaybePromise<Answer<readonly Defined[]>> {
    return this.#ask<readonly Defined[]>(requester, [], () =>
      andThen(this.#source.list(requester.ctx), (definitions) => {
        if (!Array.isArray(definitions))
          throw new TypeError(`A provider's ${this.#options.kind}s.list must return an array`);
        this.lastLists.listed(definitions, requester.ctx);
        return definitions;
      }),
    );
  }

  #ask<T>(requester: Requester, nothing: T, ask: () => MaybePromise<T>): MaybePromise<Answer<T>> {
    return orElse(
      () => this.#ifReady(requester, nothing, ask),
      (error) => {
        if (!(error instanceof UnavailableError)) throw error;
        noteOutage(requester, error);
        return error;
      },
    );
  }

  /** A provider is asked nothing if its module is hidden from the caller, or if it failed to start. */
  #ifReady<T>(requester: Requester, nothing: T, ask: () => MaybePromise<T>): MaybePromise<T> {
    if (!isVisible(this.inherited, requester)) return nothing;
    return andThen(this.#options.isReady(), (isReady) => (isReady ? ask() : nothing));
  }

  #entryOf(defined: Defined, requester: Requester): Entry<I> | undefined {
    let entry = this.#compiled.get(defined);
    if (entry === undefined) {
      entry = this.#compile(defined, requester);
      if (Object(defined) === defined) this.#compiled.set(defined, entry);
    }
    return entry ?? undefined;
  }

  #compile(defined: Defined, requester: Requester): Entry<I> | null {
    const { kind, check } = this.#options;
    try {
      if (defined?.kind !== kind)
        throw new TypeError(`make it with define${kind.replace(/^./, (first) => first.toUpperCase())}`);
      const entry = entryOf(compileItem(defined) as I, this.inherited);
      check(entry);
      return entry;
    } catch (cause) {
      // A provider that builds its definitions anew would otherwise have each fault reported on every request.
      const message = `A provider's ${kind} was left out: ${(cause as Error).message}`;
      if (this.#reported.size === MAX_REPORTED) this.#reported.clear();
      if (!this.#reported.has(message)) requester.report(new TypeError(message, { cause }));
      this.#reported.add(message);
      return null;
    }
  }
}
