import { identityOf, type ProviderHost, type RequestContext, UnavailableError } from "@tripod-mcp/core";
import { describeCause } from "./failure.ts";
import { Link, type LinkOwner } from "./link.ts";
import type { Settings } from "./options.ts";

const SWEEP_MS = 60_000;
const IDLE_CALLER_MS = 600_000;

/** An upstream's links: one for everybody, or one for each caller where credentials differ. */
export class Links {
  readonly host: ProviderHost;
  readonly #settings: Settings;
  readonly #owner: LinkOwner;
  /** The links in LRU order, with the least recently used first. Only an idle link is evicted. */
  readonly #links = new Map<string, Link>();
  readonly #closing = new Set<Promise<void>>();
  #sweeper: ReturnType<typeof setInterval> | undefined;
  #isClosed = false;

  constructor(settings: Settings, host: ProviderHost, load: LinkOwner["load"]) {
    this.host = host;
    this.#settings = settings;
    this.#owner = {
      load,
      failed: (failure) => this.report(failure.message, describeCause(failure)),
      announce: typeof settings.credentials === "function" ? undefined : (kind) => void host.listChanged(kind),
    };
  }

  async of(ctx: RequestContext): Promise<Link> {
    const given = this.#settings.credentials;
    const credentials = typeof given === "function" ? await given(ctx) : given;
    const key = typeof given === "function" ? JSON.stringify([identityOf(ctx.auth), ctx.tenant, credentials]) : "";
    if (this.#isClosed) throw new UnavailableError(this.describe("was disconnected"));
    let link = this.#links.get(key);
    if (link === undefined) {
      this.#evictIfFull();
      link = new Link(this.#settings, credentials, this.#owner);
      this.#sweeper ??= setInterval(() => this.#sweep(), SWEEP_MS);
      this.#sweeper.unref?.();
    }
    this.#links.delete(key);
    this.#links.set(key, link);
    link.usedAt = performance.now();
    return link;
  }

  describe(problem: string): string {
    return `The upstream server ${JSON.stringify(this.#settings.name)} ${problem}`;
  }

  /** Logs a problem with its detail, and returns what a caller may be told. */
  report(problem: string, detail = ""): string {
    const message = this.describe(problem);
    this.host.warn(message, message + detail);
    return message;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#sweeper);
    for (const [key, link] of this.#links) this.#drop(key, link);
    await Promise.all(this.#closing);
  }

  #evictIfFull(): void {
    const { callers } = this.#settings;
    if (this.#links.size < callers) return;
    const idle = [...this.#links].find(([, link]) => !link.isBusy);
    if (!idle) throw new UnavailableError(this.report(`is in use by ${callers} callers already (callers)`));
    this.#drop(...idle);
  }

  #sweep(): void {
    const now = performance.now();
    for (const [key, link] of this.#links) {
      if (key !== "" && !link.isBusy && now - link.usedAt > IDLE_CALLER_MS) this.#drop(key, link);
      else link.pool.closeSpares(now - SWEEP_MS);
    }
  }

  #drop(key: string, link: Link): void {
    this.#links.delete(key);
    const closing: Promise<void> = link.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}
