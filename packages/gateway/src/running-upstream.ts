import {
  type Context,
  type Defined,
  ErrorCode,
  type ListKind,
  ProtocolError,
  type ProviderHost,
  type RequestContext,
  type Watch,
} from "@tripod-mcp/core";
import { andThen, type MaybePromise } from "@tripod-mcp/core/toolkit";
import { dependsOnList, grants } from "./access.ts";
import type { Target } from "./call.ts";
import { completionShape, mendResult } from "./entries.ts";
import { describeCause, failureOf, ignore, UpstreamError } from "./failure.ts";
import { Items, type Listing } from "./items.ts";
import type { Json } from "./json.ts";
import { LinkedUris, urisIn } from "./linked-uris.ts";
import { Links } from "./links.ts";
import type { Settings } from "./options.ts";
import { Relay } from "./relay.ts";
import { isAppOnly, viewExtensionsOf, viewsIn, withoutView } from "./views.ts";

/** A list in which items are found is loaded again, in the background, at this age. */
const HIT_AGE_MS = 60_000;
/** This age applies instead where the list decides who may use an item. */
const GUARDING_HIT_AGE_MS = 1000;

/** One upstream, from the start of its server to the stop. It answers what the server asks of a provider. */
export class RunningUpstream {
  readonly #settings: Settings;
  readonly #items: Items;
  readonly #links: Links;
  readonly #relay: Relay;
  readonly #linkedUris: LinkedUris;

  constructor(settings: Settings, host: ProviderHost) {
    this.#settings = settings;
    this.#items = new Items(settings, {
      run: (ctx, target) => this.#run(ctx, target),
      complete: (ctx, params) => this.#complete(ctx, params),
      warn: (problem) => this.#links.report(problem),
    });
    this.#links = new Links(settings, host, (kind, list) => this.#items.listingOf(kind, list));
    this.#relay = new Relay(settings, this.#links);
    this.#linkedUris = new LinkedUris(settings, host);
  }

  async list(kind: ListKind, ctx: RequestContext): Promise<readonly Defined[]> {
    if (!ctx.method.endsWith("/list")) {
      // Core lists resources to find one. A template must not serve a URI that a newer list would restrict.
      const suffices = ({ byName }: Listing): boolean =>
        !dependsOnList(this.#settings) || byName.has(String(ctx.params.uri));
      return (await this.#lookUp(kind, ctx, suffices)).items;
    }
    const { items } = await this.#links.use(ctx, ({ catalogs }) => catalogs[kind].list());
    return kind !== "tools" || viewExtensionsOf(ctx)
      ? items
      : items.filter((tool) => !isAppOnly(tool)).map(withoutView);
  }

  get(kind: ListKind, name: string, ctx: RequestContext): MaybePromise<Defined | undefined> {
    const listing = this.#lookUp(kind, ctx, ({ byName }) => byName.has(name));
    return andThen(listing, ({ byName }) => byName.get(name));
  }

  /** Finds a resource that the upstream has named to this caller, or has listed since its list was last loaded. */
  async getUnlisted(uri: string, ctx: RequestContext): Promise<Defined | undefined> {
    if ((await this.#linkedUris.has(uri, ctx)) || (await this.#isView(uri, ctx))) return this.#items.unlisted(uri);
    const { byName, overlaps } = await this.#lookUp("resources", ctx, () => false);
    return byName.get(overlaps.find(uri) ?? uri);
  }

  watch(kind: ListKind, watch: Watch, ctx: RequestContext): Promise<void> {
    return this.#links.follow(ctx, watch, (link, own) => link.watch(kind, own));
  }

  async subscribe(uri: string, watch: Watch, ctx: RequestContext): Promise<void> {
    const { overlaps } = await this.#lookUp("resources", ctx, () => true);
    if (!(await this.#items.fitsBindings(overlaps, uri, ctx))) return;
    const tellOf = async (below: string): Promise<void> => {
      if (!(await this.#items.fitsBindings(overlaps, below, ctx))) return;
      await this.#linkedUris.add([below], ctx);
      watch.changed(below);
    };
    const changed = (below?: string): void =>
      void (below === undefined ? watch.changed() : tellOf(below).catch(ignore));
    await this.#links.follow(ctx, { changed, signal: watch.signal }, (link, own) => link.subscribe(uri, own));
  }

  close(): Promise<void> {
    return this.#links.close();
  }

  #lookUp(kind: ListKind, ctx: RequestContext, hasItem: (listing: Listing) => boolean): MaybePromise<Listing> {
    const hitAgeMs = dependsOnList(this.#settings) ? GUARDING_HIT_AGE_MS : HIT_AGE_MS;
    return this.#links.use(ctx, ({ catalogs }) => catalogs[kind].lookUp(hasItem, hitAgeMs));
  }

  /** Whether a tool that the caller may use names this URI as its view. */
  async #isView(uri: string, ctx: RequestContext): Promise<boolean> {
    if (!uri.startsWith("ui://")) return false;
    const namesIt = ({ items }: Listing): boolean =>
      items.some((tool) => viewsIn(tool).includes(uri) && grants(tool.definition, ctx));
    return namesIt(await this.#lookUp("tools", ctx, namesIt));
  }

  async #run(ctx: Context, target: Target): Promise<Json> {
    const result = await this.#relay.run(ctx, target);
    mendResult(result);
    const uris = urisIn(result, target.params.uri);
    if (uris.length > 0) await this.#linkedUris.add(uris, ctx);
    return result;
  }

  async #complete(ctx: RequestContext, params: Json): Promise<ReturnType<typeof completionShape.parse>> {
    const options = {
      signal: ctx.signal,
      timeoutMs: this.#settings.connectTimeoutMs,
      caller: this.#links.host.callerOf(ctx),
    };
    return this.#links.use(ctx, async ({ pool }) => {
      try {
        return completionShape.parse(Object((await pool.request("completion/complete", params, options)).completion));
      } catch (error) {
        ctx.signal.throwIfAborted();
        if (error instanceof UpstreamError) {
          const isOffered =
            error.code !== ErrorCode.MethodNotFound && (await pool.ready()).serverCapabilities.completions;
          if (isOffered) throw new ProtocolError(error.code, error.message, error.data);
          return { values: [], total: 0 };
        }
        const failure = failureOf(error);
        this.#links.report(failure.message, describeCause(failure));
        throw failure;
      }
    });
  }
}
