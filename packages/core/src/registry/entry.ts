import type { Access, Item } from "../items/item.ts";
import type { ModuleQuota } from "../items/quota.ts";
import type { Around, Middleware, RunningItem } from "../items/wrappers.ts";
import { quote } from "../util/json.ts";
import { bothOf } from "./access.ts";

/** An item inherits these from the server and the modules around it. The wrappers are listed from the outermost in. */
export interface Inherited extends Access {
  readonly prefix: string;
  /** This is false for an item that was added to the server itself. */
  readonly isModule: boolean;
  /** These are the modules around the item that have `visible`, from the outermost in. */
  readonly hideable: readonly Access[];
  readonly quotas: readonly ModuleQuota[];
  middleware: readonly Middleware[];
  arounds: readonly Around[];
}

/** An item as a server offers it: under its full name, and with the access rules of the modules around it. */
export interface Entry<I extends Item = Item> extends Access {
  readonly item: I;
  readonly inherited: Inherited;
}

export function entryOf<I extends Item>(item: I, inherited: Inherited): Entry<I> {
  const { scopes, visible } = bothOf(inherited, item.definition);
  return {
    item: inherited.prefix === "" ? item : (item.withPrefix(inherited.prefix) as I),
    inherited,
    scopes,
    visible,
  };
}

/** The item as `around` and extensions see it, under the name or URI that the request used. */
export function runningItemOf({ item }: Entry, name: string): RunningItem {
  return { kind: item.kind, name, definition: item.definition } as RunningItem;
}

/** Names an item at the start of a message. */
export function labelOf({ kind, key }: Item): string {
  return `The ${kind} ${quote(key)}`;
}
