import type { BackplaneClient } from "../backplane/client.ts";
import type { Access, ListKind } from "../items/item.ts";
import { invalidParams } from "../protocol/errors.ts";
import { hasScopes, isVisible } from "../registry/access.ts";
import type { Follow } from "../registry/provider.ts";
import type { Registry } from "../registry/registry.ts";
import { ResourceFinder } from "../registry/resource-finder.ts";
import { andThen } from "../util/maybe-promise.ts";
import type { Topic } from "./watcher.ts";

/** A message on the channel of a list or a resource. With none, the change is for everybody. */
export interface Change {
  /** Null stands for the listeners that have no tenant. */
  readonly onlyTenant?: string | null;
  /** The entries that changed, if all have `visible`. Such a message stays on its replica. */
  readonly restricted?: readonly Access[];
}

/** Bounds the time that matching a listener's URIs takes. */
const MAX_TOTAL_LENGTH = 262_144;

/** The lists and resources that clients can follow. Each has a channel, so a change costs only its own listeners. */
export class Topics {
  readonly #backplane: BackplaneClient;
  readonly #registry: Registry;
  readonly #maxSubscriptions: number;

  constructor(backplane: BackplaneClient, registry: Registry, maxSubscriptions: number) {
    this.#backplane = backplane;
    this.#registry = registry;
    this.#maxSubscriptions = maxSubscriptions;
  }

  list(kind: ListKind): Topic {
    return {
      channel: listChannel(this.#backplane, kind),
      sourcesFor: (call) => this.#registry.provided[kind].flatMap((provider) => provider.followList(call) ?? []),
      tell(watcher, change) {
        const restricted = (change as Change | undefined)?.restricted;
        if (restricted && !restricted.some((access) => isVisible(access, watcher.call))) return;
        watcher.notify(`notifications/${kind}/list_changed`);
      },
    };
  }

  resource(uri: string): Topic {
    return {
      channel: resourceChannel(this.#backplane, uri),
      sourcesFor: (call) => {
        const follow: Follow = async (watch) => {
          const found = await new ResourceFinder(this.#registry, call).find(uri);
          if (found && hasScopes(found, call)) await found.provider?.subscribe(uri, watch, call);
        };
        return this.#registry.provided.resources.some((provider) => provider.takesSubscriptions) ? [follow] : [];
      },
      // Access is judged at each change, as it may have been lost since subscribing.
      tell: (watcher) =>
        andThen(new ResourceFinder(this.#registry, watcher.call).find(uri), (found) => {
          if (found && hasScopes(found, watcher.call)) watcher.notify("notifications/resources/updated", { uri });
        }),
    };
  }

  /** Refuses more than one listener or session may follow. */
  checkCount(names: readonly string[]): void {
    if (names.length > this.#maxSubscriptions)
      throw invalidParams(`Cannot subscribe to more than ${this.#maxSubscriptions} things (limits.subscriptions)`);
    if (names.reduce((sum, name) => sum + name.length, 0) > MAX_TOTAL_LENGTH)
      throw invalidParams(`Cannot subscribe to URIs of more than ${MAX_TOTAL_LENGTH} characters in all`);
  }
}

export function listChannel(backplane: BackplaneClient, kind: ListKind): string {
  return backplane.name("list", kind);
}

export function resourceChannel(backplane: BackplaneClient, uri: string): string {
  return backplane.name("resource", uri);
}
