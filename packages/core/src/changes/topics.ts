import type { BackplaneClient } from "../backplane/client.ts";
import type { Call } from "../dispatch/call.ts";
import { throughMiddleware } from "../dispatch/middleware.ts";
import { RequestView } from "../dispatch/request-view.ts";
import type { Access, ListKind } from "../items/item.ts";
import { invalidParams } from "../protocol/errors.ts";
import { hasScopes, isVisible } from "../registry/access.ts";
import type { StartWatch } from "../registry/provider.ts";
import type { Registry } from "../registry/registry.ts";
import { type FoundResource, ResourceFinder } from "../registry/resource-finder.ts";
import type { JsonObject } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import type { Topic } from "./change-listener.ts";

/** A message on the channel of a list or a resource. An undefined message is for everybody. */
export interface Change {
  /** Null stands for the listeners that have no tenant. */
  readonly onlyTenant?: string | null;
  /** These are the `visible`s of the entries that changed, if all have one. Such a message stays on its replica. */
  readonly restricted?: readonly Access[];
  /** This is the URI that changed, if it lies below the one that the channel is for. */
  readonly uri?: string;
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
      sourcesFor: (call) => this.#registry.provided[kind].all.flatMap((provider) => provider.followList(call) ?? []),
      mayConcern: (call, change) =>
        (change as Change | undefined)?.restricted?.some((access) => mayBeVisible(access, call)) ?? true,
      tell(listener, change) {
        const restricted = (change as Change | undefined)?.restricted;
        if (restricted && !restricted.some((access) => isVisible(access, listener.call))) return;
        listener.notify(`notifications/${kind}/list_changed`);
      },
    };
  }

  resource(uri: string): Topic {
    return {
      channel: resourceChannel(this.#backplane, uri),
      sourcesFor: (call) => {
        const follow: StartWatch = async (watch) => {
          const found = await new ResourceFinder(this.#registry, call).find(uri);
          if (found && hasScopes(found, call)) await found.provider?.subscribe(uri, watch, call);
        };
        return this.#registry.provided.resources.all.some((provider) => provider.takesSubscriptions) ? [follow] : [];
      },
      // Access is judged at each change, as it may have been lost since subscribing.
      tell: (listener, change) => {
        const changed = (change as Change | undefined)?.uri ?? uri;
        return andThen(new ResourceFinder(this.#registry, listener.call).find(changed), (found) => {
          if (!found || !hasScopes(found, listener.call)) return;
          return andThen(middlewareAllows(listener.call, found, changed), (isAllowed) => {
            if (isAllowed) listener.notify("notifications/resources/updated", { uri: changed });
          });
        });
      },
    };
  }

  /** Throws if the names exceed what one listener or session may subscribe to. */
  checkCount(names: readonly string[]): void {
    if (names.length > this.#maxSubscriptions)
      throw invalidParams(`Cannot subscribe to more than ${this.#maxSubscriptions} things (limits.subscriptions)`);
    if (names.reduce((sum, name) => sum + name.length, 0) > MAX_TOTAL_LENGTH)
      throw invalidParams(`Cannot subscribe to URIs of more than ${MAX_TOTAL_LENGTH} characters in all`);
  }
}

/**
 * Asks the middleware around a resource whether a listener may follow it. In both eras it sees `resources/subscribe`.
 * It does not see a read, since a cache or a meter would act on one that never happened.
 */
export function middlewareAllows(call: Call, { inherited }: FoundResource, uri: string): MaybePromise<boolean> {
  if (inherited.middleware.length === 0) return true;
  let isReached = false;
  const subscribe = (): JsonObject => {
    isReached = true;
    return {};
  };
  return throughMiddleware(call, inherited.middleware, subscribe, new SubscribeView(call, uri)).then(
    () => isReached,
    (error: unknown) => {
      if (!call.isOver) call.explain(error);
      return false;
    },
  );
}

/** A listener's request, shown as a subscription to one URI. */
class SubscribeView extends RequestView {
  readonly #params: JsonObject;

  constructor(call: Call, uri: string) {
    super(call, call);
    const { _meta } = call.params;
    this.#params = _meta === undefined ? { uri } : { uri, _meta };
  }

  override get method(): string {
    return "resources/subscribe";
  }

  override get params(): JsonObject {
    return this.#params;
  }
}

/** A `visible` that refuses a listener without reading `ctx.context` would refuse it with a fresh context too. */
function mayBeVisible(access: Access, call: Call): boolean {
  let readsContext = false;
  const ctx = new Proxy(call.ctx, {
    get(target, member) {
      readsContext ||= member === "context";
      return Reflect.get(target, member);
    },
  });
  return isVisible(access, { ctx, report: (error) => call.report(error) }) || readsContext;
}

export function listChannel(backplane: BackplaneClient, kind: ListKind): string {
  return backplane.name("list", kind);
}

export function resourceChannel(backplane: BackplaneClient, uri: string): string {
  return backplane.name("resource", uri);
}
