import type { Item } from "../items/item.ts";
import { quote } from "../util/json.ts";
import type { Log } from "../util/log.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import { isVisible, type Requester } from "./access.ts";
import { type Entry, labelOf } from "./entry.ts";
import { noteOutage, UnavailableError } from "./outages.ts";
import type { Answer, ProvidedItems } from "./provided-items.ts";

/** The providers of one kind of item, in the order in which they were added. The first to have a name keeps it. */
export class ProviderChain<I extends Item> {
  /** Each change makes a new array, so a request that is under way keeps the providers that it began with. */
  all: readonly ProvidedItems<I>[] = [];
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  /** Returns the function that removes the provider. */
  add(provider: ProvidedItems<I>): () => void {
    this.all = [...this.all, provider];
    return () => {
      this.all = this.all.filter((each) => each !== provider);
    };
  }

  visibleTo(requester: Requester): ProvidedItems<I>[] {
    return this.all.filter(({ inherited }) => isVisible(inherited, requester));
  }

  /** Finds a tool or a prompt. If an outage keeps it from being found, `outagesOf` gives that outage first. */
  find(name: string, requester: Requester): MaybePromise<Entry<I> | undefined> {
    return this.#findAmong(this.all, name, requester);
  }

  /** Gives the entries that the caller's requests reach. It rejects if a provider fails. */
  async list(
    requester: Requester,
    listOne = (provider: ProvidedItems<I>): Promise<Answer<Entry<I>[]>> => provider.list(requester),
  ): Promise<Entry<I>[]> {
    const providers = this.visibleTo(requester);
    const answers = await Promise.all(providers.map((provider) => listOne(provider)));
    const unavailable: ProvidedItems<I>[] = [];
    const owners = new Map<string, ProvidedItems<I>>();
    return providers.flatMap((provider, index) => {
      const answer = answers[index] as Answer<Entry<I>[]>;
      if (answer instanceof UnavailableError) {
        unavailable.push(provider);
        return [];
      }
      return answer.filter(({ item }) => {
        if (!isVisible(item.definition, requester)) return false;
        const owner = owners.get(item.key) ?? unavailable.find((each) => each.lastHad(item.key, requester));
        if (owner === undefined) owners.set(item.key, provider);
        else if (owner !== provider) this.#warnOfClash(item);
        return owner === undefined;
      });
    });
  }

  /**
   * An unavailable provider is passed over only if the name is known not to be its own. `unlisted` is the outage of one
   * that has never listed. The search goes on after such a provider only to say which item is held back.
   */
  #findAmong(
    providers: readonly ProvidedItems<I>[],
    name: string,
    requester: Requester,
    unlisted?: UnavailableError,
  ): MaybePromise<Entry<I> | undefined> {
    for (const [index, provider] of providers.entries()) {
      const finding = provider.find(name, requester);
      if (finding === undefined) continue;
      const searchOn = (outage = unlisted): MaybePromise<Entry<I> | undefined> =>
        this.#findAmong(providers.slice(index + 1), name, requester, outage);
      return andThen(finding, (found) => {
        if (found === undefined) return searchOn();
        if (!(found instanceof UnavailableError))
          return unlisted ? this.#holdBack(found.item, unlisted, requester) : found;
        const hadName = provider.lastHad(name, requester);
        if (!hadName) return searchOn(hadName === false ? unlisted : (unlisted ?? found));
        noteOutage(requester, found, true);
        return undefined;
      });
    }
    return undefined;
  }

  #holdBack(item: Item, outage: UnavailableError, requester: Requester): undefined {
    const message = `${labelOf(item)} is held back, since an earlier provider may have one of that name and has not listed its own yet (${outage.message}). Give that provider a prefix`;
    this.#log.warn(`provider-clash:unlisted ${item.kind} ${item.key}`, message);
    noteOutage(requester, new UnavailableError(message), true);
  }

  /** Logs that `first` is used where a provider's item, with this name or URI, would fit too. */
  warnOfShadow(first: Item, key: string): void {
    const message = `${labelOf(first)} is used in place of a provider's ${quote(key)}`;
    this.#log.warn(`provider-clash:shadowed ${first.kind} ${key}`, message);
  }

  #warnOfClash(item: Item): void {
    const remedy = item.kind === "resource" ? "" : ". Give one of them a prefix";
    this.#log.warn(
      `provider-clash:${item.kind} ${item.key}`,
      `${labelOf(item)} is given by two providers, and only the first is ever used${remedy}`,
    );
  }
}
