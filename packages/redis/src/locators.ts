// The client's own cluster and sentinel modes are not used. They retry commands and move subscriptions in silence,
// whereas a replica must run each write once, and must learn of every gap in order to catch up.
import type { RedisNode } from "./node.ts";
import { Wire } from "./wire.ts";

/** Finds the server that is the primary at present, for one connection. */
export interface Locator {
  locate(): Promise<RedisNode>;
  /** Calls back if another server takes over. It may be long before the old one learns of that. */
  watch?(primary: RedisNode, onReplaced: (error: Error) => void): void;
  /** Called when the last answer led nowhere, so that another source is asked next. */
  tryAnother?(): void;
  close?(): void;
}

type Endpoint = [host: string | null, port: number];
type SlotRange = [first: number, last: number, primary: Endpoint, ...replicas: Endpoint[]];

const SENTINEL_POLL_MS = 250;

export function fixedLocator(node: RedisNode): Locator {
  return { locate: async () => node };
}

/** The nodes that can be asked where the primary is. The one that last answered is asked first. */
class Sources {
  nodes: RedisNode[];
  #wire: Wire | undefined;
  #isClosed = false;

  constructor(nodes: readonly RedisNode[]) {
    this.nodes = [...nodes];
  }

  async ask<T>(question: (wire: Wire) => Promise<T>): Promise<T> {
    const errors: Error[] = [];
    while (errors.length < this.nodes.length && !this.#isClosed) {
      const wire = this.#wire ?? new Wire(this.nodes[0] as RedisNode, () => {});
      this.#wire = wire;
      try {
        await wire.open();
        return await question(wire);
      } catch (error) {
        errors.push(error as Error);
        if (this.#wire === wire) this.skip();
      }
    }
    throw errors.length === 1 ? errors[0] : new Error(errors.map(({ message }) => message).join(". "));
  }

  skip(): void {
    this.hangUp();
    this.nodes.push(...this.nodes.splice(0, 1));
  }

  hangUp(): void {
    this.#wire?.end(new Error("The Redis backplane closed the connection"));
    this.#wire = undefined;
  }

  close(): void {
    this.#isClosed = true;
    this.hangUp();
  }
}

/** Finds the primary of a key's slot. A node that has lost the slot says so by itself. */
export class ClusterLocator implements Locator {
  readonly #seeds: readonly RedisNode[];
  readonly #key: string;
  readonly #sources: Sources;

  constructor(seeds: readonly RedisNode[], key: string) {
    this.#seeds = seeds;
    this.#key = key;
    this.#sources = new Sources(seeds);
  }

  locate(): Promise<RedisNode> {
    return this.#sources.ask((wire) => this.#askForOwner(wire)).finally(() => this.#sources.hangUp());
  }

  tryAnother(): void {
    this.#sources.skip();
  }

  close(): void {
    this.#sources.close();
  }

  async #askForOwner(wire: Wire): Promise<RedisNode> {
    const [slot, ranges] = await Promise.all([
      wire.send<number>(["CLUSTER", "KEYSLOT", this.#key]),
      wire.send<SlotRange[]>(["CLUSTER", "SLOTS"]),
    ]);
    // A node that gives no host means the one at which it was reached.
    const nodeAt = ([host, port]: Endpoint): RedisNode =>
      (this.#seeds[0] as RedisNode).at(host || wire.node.host, port);
    const owner = ranges.find(([first, last]) => first <= slot && slot <= last)?.[2];
    if (!owner) throw wire.describe(`no node of its cluster serves slot ${slot}`);
    this.#remember(ranges.flatMap(([, , ...endpoints]) => endpoints.map(nodeAt)));
    return nodeAt(owner);
  }

  /** Any member can be asked when the seeds are gone. Those known already keep their turns. */
  #remember(members: RedisNode[]): void {
    const current = new Map([...members, ...this.#seeds].map((node) => [node.address, node]));
    const kept = this.#sources.nodes.filter(({ address }) => current.delete(address));
    this.#sources.nodes = [...kept, ...current.values()];
  }
}

/** Asks the sentinels, and goes on asking: after a failover the old primary may take writes for several seconds. */
export class SentinelLocator implements Locator {
  readonly #name: string;
  readonly #settings: RedisNode;
  readonly #sources: Sources;
  #poll: ReturnType<typeof setTimeout> | undefined;

  constructor(sentinels: readonly RedisNode[], name: string, settings: RedisNode) {
    this.#name = name;
    this.#settings = settings;
    this.#sources = new Sources(sentinels);
  }

  locate(): Promise<RedisNode> {
    this.#stopWatching();
    return this.#ask();
  }

  watch(primary: RedisNode, onReplaced: (error: Error) => void): void {
    const poll = setTimeout(async () => {
      // While no sentinel answers, the present primary is kept.
      const { address } = await this.#ask().catch(() => primary);
      if (this.#poll !== poll) return;
      if (address === primary.address) this.watch(primary, onReplaced);
      else onReplaced(new Error(`Cannot use Redis at ${primary.address}: the primary is now ${address}`));
    }, SENTINEL_POLL_MS);
    this.#poll = poll;
  }

  tryAnother(): void {
    this.#sources.skip();
  }

  close(): void {
    this.#stopWatching();
    this.#sources.close();
  }

  #stopWatching(): void {
    clearTimeout(this.#poll);
    this.#poll = undefined;
  }

  #ask(): Promise<RedisNode> {
    return this.#sources.ask(async (wire) => {
      const found = await wire.send<[string, string] | null>(["SENTINEL", "GET-MASTER-ADDR-BY-NAME", this.#name]);
      if (!found) throw wire.describe(`this sentinel monitors no primary named ${JSON.stringify(this.#name)}`);
      return this.#settings.at(found[0], Number(found[1]));
    });
  }
}
