import type { Access, Item } from "../items/item.ts";
import type { ModuleQuota, Quota } from "../items/quota.ts";
import type { Around, Middleware } from "../items/wrappers.ts";
import { MAX_KINDS, type Warn } from "../util/log.ts";
import { bothOf } from "./access.ts";
import { entryOf, type Inherited } from "./entry.ts";
import type { Provider } from "./provider.ts";
import { alreadyRegistered, type Registry } from "./registry.ts";

/** One place at which a server holds a module. A module that is included twice has two. */
interface Inclusion {
  readonly registry: Registry;
  readonly outer: Inherited;
  readonly inherited: Inherited;
  readonly warn: Warn;
  readonly removals: Map<Member, () => void>;
}

/** A member is an item, a provider or an inner module. It adds itself to a server, and returns the function that removes it. */
type Member = (inclusion: Inclusion) => () => void;

const OUTERMOST: Inherited = { prefix: "", isModule: false, hideable: [], quotas: [], middleware: [], arounds: [] };

/** This holds the members of a module. It copies each member into every server that includes it, then or later, so no request walks it. */
export class ModuleTree {
  readonly #access: Access;
  readonly #quota: Quota | undefined;
  readonly #middleware: Middleware[] = [];
  readonly #arounds: Around[] = [];
  readonly #members = new Set<Member>();
  readonly #itemKeys = new Set<string>();
  readonly #inner: ModuleTree[] = [];
  readonly #inclusions = new Set<Inclusion>();
  /** These warnings were given before any server held the module. Each server that includes it logs them. */
  readonly #warnings = new Map<string, string>();
  /** The first item that the module had. It stands for the module, which has no name, in the keys of its quota. */
  #firstItemKey: string | undefined;

  constructor({ quota, ...access }: Access & { quota?: Quota | undefined } = {}) {
    this.#quota = quota;
    this.#access = access;
  }

  /** Makes this the root of a server. The returned object is updated whenever the server gets a wrapper. */
  serve(registry: Registry): Inherited {
    return this.#enter(registry, OUTERMOST, "").inherited;
  }

  add(item: Item): () => void {
    const key = `${item.kind} ${item.key}`;
    if (this.#itemKeys.has(key)) throw alreadyRegistered(item);
    const member: Member = ({ registry, inherited }) => registry.add(entryOf(item, inherited));
    const remove = this.#add(member, () => this.#itemKeys.delete(key));
    this.#itemKeys.add(key);
    this.#firstItemKey ??= key;
    return remove;
  }

  provide(provider: Provider): () => void {
    return this.#add(({ registry, inherited }) => registry.provide(provider, inherited));
  }

  include(inner: ModuleTree, prefix: string): () => void {
    if (inner.#holds(this)) throw new TypeError("include: a module cannot hold itself, directly or through another");
    const member: Member = ({ registry, inherited }) => {
      const inclusion = inner.#enter(registry, inherited, prefix);
      return () => inner.#leave(inclusion);
    };
    const remove = this.#add(member, () => this.#inner.splice(this.#inner.indexOf(inner), 1));
    this.#inner.push(inner);
    return remove;
  }

  use(middleware: Middleware): void {
    this.#middleware.push(middleware);
    this.#resolveWrappers();
  }

  around(around: Around): void {
    this.#arounds.push(around);
    this.#resolveWrappers();
  }

  warn(kind: string, message: string): void {
    if (this.#inclusions.size === 0 && this.#warnings.size < MAX_KINDS) this.#warnings.set(kind, message);
    for (const { warn } of this.#inclusions) warn(kind, message);
  }

  /** A member that one server refuses is added to none. */
  #add(member: Member, onRemoved?: () => void): () => void {
    const takeAway = (): void => {
      for (const { removals } of this.#inclusions) {
        removals.get(member)?.();
        removals.delete(member);
      }
    };
    try {
      for (const inclusion of this.#inclusions) inclusion.removals.set(member, member(inclusion));
    } catch (error) {
      takeAway();
      throw error;
    }
    this.#members.add(member);
    return () => {
      if (!this.#members.delete(member)) return;
      takeAway();
      onRemoved?.();
    };
  }

  #enter(registry: Registry, outer: Inherited, prefix: string): Inclusion {
    const hideable = this.#access.visible ? [...outer.hideable, this.#access] : outer.hideable;
    const inherited = {
      ...bothOf(outer, this.#access),
      prefix: outer.prefix + prefix,
      isModule: outer !== OUTERMOST,
      hideable,
      quotas: [...outer.quotas, ...this.#quotasAt(registry, outer, prefix)],
      ...this.#wrappersIn(outer),
    };
    const inclusion: Inclusion = { registry, outer, inherited, warn: registry.log.writer(), removals: new Map() };
    try {
      for (const member of this.#members) inclusion.removals.set(member, member(inclusion));
    } catch (error) {
      this.#leave(inclusion);
      throw error;
    }
    this.#inclusions.add(inclusion);
    for (const [kind, message] of this.#warnings) inclusion.warn(kind, message);
    return inclusion;
  }

  /** A module that has only providers is told from others by the order in which the server included them. */
  #quotasAt(registry: Registry, outer: Inherited, prefix: string): ModuleQuota[] {
    if (this.#quota === undefined) return [];
    const number = ++registry.modulesWithQuota;
    let name: string | undefined;
    const defaultName = (): string => {
      name ??= `module ${outer.quotas.length} ${outer.prefix + prefix} ${this.#firstItem() ?? number}`;
      return name;
    };
    return [{ quota: this.#quota, defaultName }];
  }

  #firstItem(): string | undefined {
    return this.#firstItemKey ?? this.#inner.map((inner) => inner.#firstItem()).find(Boolean);
  }

  #leave(inclusion: Inclusion): void {
    this.#inclusions.delete(inclusion);
    for (const remove of inclusion.removals.values()) remove();
  }

  #holds(other: ModuleTree): boolean {
    return this === other || this.#inner.some((inner) => inner.#holds(other));
  }

  #resolveWrappers(): void {
    for (const { outer, inherited } of this.#inclusions) Object.assign(inherited, this.#wrappersIn(outer));
    for (const inner of this.#inner) inner.#resolveWrappers();
  }

  #wrappersIn(outer: Inherited): Pick<Inherited, "middleware" | "arounds"> {
    return { middleware: [...outer.middleware, ...this.#middleware], arounds: [...outer.arounds, ...this.#arounds] };
  }
}
