import type { Call } from "../dispatch/call.ts";
import type { ProtocolVersion } from "../protocol/revisions.ts";
import type { Entry } from "../registry/entry.ts";
import { type Hooks, hookPoint } from "../util/hooks.ts";
import type { JsonObject } from "../util/json.ts";

export interface ListingHook {
  /** This makes `tools/list` private. Without it, the hook is called once for each tool and revision. */
  readonly variesByCaller: boolean;
  /** Returns the fields to replace in a tool's listing, or undefined to keep it. The listing itself must not be changed. */
  adjust(listing: Readonly<JsonObject>, call: Call, entry: Entry): JsonObject | undefined;
}

/** These hooks are called for each tool on a page of `tools/list`, whether it is registered or provided. */
export const ADJUST_LISTING = hookPoint<ListingHook>();

/** The listing that all callers of one revision start from. It is frozen, since they share it. */
interface SharedListing {
  readonly listing: JsonObject;
  readonly json: string;
}

/** Gives the JSON of tools as the hooks at `ADJUST_LISTING` leave it. */
export class ToolListings {
  readonly #hooks: readonly ListingHook[];
  readonly #shared = new WeakMap<Entry, Partial<Record<ProtocolVersion, SharedListing>>>();

  constructor(hooks: Hooks) {
    this.#hooks = hooks.at(ADJUST_LISTING);
  }

  get areAdjusted(): boolean {
    return this.#hooks.length > 0;
  }

  get varyByCaller(): boolean {
    return this.#hooks.some(({ variesByCaller }) => variesByCaller);
  }

  jsonOf(entry: Entry, call: Call): string {
    const { listing, json } = this.#sharedListingOf(entry, call);
    const adjusted = this.#adjust(listing, call, entry, true);
    return adjusted === listing ? json : JSON.stringify(adjusted);
  }

  #sharedListingOf(entry: Entry, call: Call): SharedListing {
    const { revision } = call;
    const byVersion = this.#shared.get(entry);
    const known = byVersion?.[revision.version];
    if (known) return known;
    const json = JSON.stringify(this.#adjust(JSON.parse(entry.item.listed(revision)), call, entry, false));
    const shared = { json, listing: JSON.parse(json, (_field, value) => Object.freeze(value)) };
    this.#shared.set(entry, { ...byVersion, [revision.version]: shared });
    return shared;
  }

  #adjust(original: JsonObject, call: Call, entry: Entry, variesByCaller: boolean): JsonObject {
    let listing = original;
    for (const hook of this.#hooks) {
      const fields = hook.variesByCaller === variesByCaller ? hook.adjust(listing, call, entry) : undefined;
      // A call finds its tool by the name, so that cannot change.
      if (fields) listing = { ...listing, ...fields, name: original.name };
    }
    return listing;
  }
}
