import type { ExtensionHost, RequestContext } from "@tripod-mcp/core";
import type { EventType } from "./event-type.ts";
import { History } from "./history/history.ts";
import type { Settings } from "./options.ts";

/** The event types that a server offers. */
export class Catalog {
  readonly #settings: Settings;
  readonly #types = new Map<string, EventType>();
  /** A history outlives its definition, so that subscriptions go on when a name is defined again. */
  readonly #histories = new Map<string, History>();
  readonly #undeclare = new Map<EventType, () => void>();
  #host: ExtensionHost | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get host(): ExtensionHost {
    if (this.#host) return this.#host;
    throw new Error("These events belong to no server yet. Call server.extend(feed) first");
  }

  attach(host: ExtensionHost): void {
    if (this.#host) throw new TypeError("These events belong to a server already. Call events() once for each server");
    this.#host = host;
    for (const type of this.#types.values()) this.#declare(type);
  }

  add(type: EventType): void {
    if (this.#types.has(type.name)) throw new TypeError(`${type.label} is defined already. Remove it first`);
    if (this.#host) this.#declare(type);
    this.#types.set(type.name, type);
  }

  /** Returns false if the type was removed already. */
  remove(type: EventType): boolean {
    if (this.#types.get(type.name) !== type) return false;
    this.#types.delete(type.name);
    this.#undeclare.get(type)?.();
    this.#undeclare.delete(type);
    this.#histories.get(type.name)?.wakeOnThisReplica();
    return true;
  }

  get(name: string): EventType | undefined {
    return this.#types.get(name);
  }

  visibleTo(ctx: RequestContext): EventType[] {
    return [...this.#types.values()].filter((type) => this.isVisible(type, ctx));
  }

  isVisible({ definition: { visible }, label }: EventType, ctx: RequestContext): boolean {
    return visible === undefined || this.passes(label, "visible", () => visible(ctx));
  }

  /** Runs an author's predicate. One that throws or is async counts as false, so that a fault in it leaks nothing. */
  passes(label: string, field: string, test: () => unknown): boolean {
    try {
      const verdict = test();
      if (!(verdict instanceof Promise)) return Boolean(verdict);
      verdict.catch(() => undefined);
      throw new TypeError(`${label}: ${field} must not be async. Look slow things up in the context option`);
    } catch (error) {
      this.host.explain(error);
      return false;
    }
  }

  historyOf(name: string): History {
    const history = this.#histories.get(name) ?? new History(this.host, name, this.#settings);
    this.#histories.set(name, history);
    return history;
  }

  #declare(type: EventType): void {
    this.#undeclare.set(type, this.host.declareAccess(type.label, type.definition));
  }
}
