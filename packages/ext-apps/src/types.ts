import type {
  Access,
  CacheHints,
  Context,
  Icon,
  MaybeAuth,
  RequestContext,
  Schema,
  ToolDefinition,
} from "@tripod-mcp/core";
import type { OutputOf } from "@tripod-mcp/core/toolkit";

export interface AppsOptions<C = unknown, A extends MaybeAuth = MaybeAuth> {
  /** Whether a request's host shows views. Default: whether it has declared so. */
  showsViews?: ((ctx: RequestContext<C, A>) => boolean) | undefined;
}

/** The origins that a view may reach. A host blocks all others. */
export interface Csp {
  /** The origins for `fetch` and WebSocket. */
  connectDomains?: readonly string[] | undefined;
  /** The origins for scripts, styles, images, fonts and media. */
  resourceDomains?: readonly string[] | undefined;
  frameDomains?: readonly string[] | undefined;
  baseUriDomains?: readonly string[] | undefined;
}

export type Permission = "camera" | "microphone" | "geolocation" | "clipboardWrite";
export type DisplayMode = "inline" | "fullscreen" | "pip";

interface ViewSettings<C, A extends MaybeAuth> extends Access<C, A>, CacheHints {
  /** The resource's name. Default: the URI without "ui://". */
  name?: string | undefined;
  title?: string | undefined;
  description?: string | undefined;
  icons?: Icon[] | undefined;
  csp?: Csp | undefined;
  /** The browser permissions that the view requests. A host may refuse any of them. */
  permissions?: { [Name in Permission]?: Record<string, never> } | undefined;
  /** A stable origin for the view, in the form that the host prescribes. */
  domain?: string | undefined;
  prefersBorder?: boolean | undefined;
  availableDisplayModes?: readonly DisplayMode[] | undefined;
  preferredDisplayMode?: DisplayMode | undefined;
  /** This metadata goes beside `ui`, on the resource and on its contents. */
  _meta?: Record<string, unknown> | undefined;
}

/** A view is a whole HTML document: `html` itself, a function that gives it for each read, or a `file`, read again when it changes. */
export type ViewDefinition<C = unknown, A extends MaybeAuth = MaybeAuth> = ViewSettings<C, A> &
  (
    | { html: string | ((ctx: Context<C, A>) => string | Promise<string>); file?: undefined }
    | { file: string | URL; html?: undefined }
  );

export interface Link {
  /** Who may call the tool. The host enforces it. Default: both. */
  visibility?: readonly ("model" | "app")[] | undefined;
  /** Where the host may let the user open the view with no model, such as `{ type: "global" }`. */
  entrypoints?: readonly { type: string; [setting: string]: unknown }[] | undefined;
}

/** The compiler prints the advice when a tool's output is not what its view shows. */
type OutputMatching<O, Data> = (O extends Schema ? OutputOf<O> : unknown) extends Data
  ? unknown
  : { output: "The output must have the type that the view shows" };

/** `Data` is the `structuredContent` that the view shows. */
export interface View<Data = unknown, C = unknown, A extends MaybeAuth = MaybeAuth> {
  readonly uri: string;
  /** Links a tool's definition to this view, which then shows the tool's results. */
  link<const I extends Schema | undefined = undefined, const O extends Schema | undefined = undefined>(
    definition: ToolDefinition<I, O, C, A> & Link & NoInfer<OutputMatching<O, Data>>,
  ): NoInfer<ToolDefinition<I, O, C, A>>;
}
