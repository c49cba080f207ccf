import {
  createModule,
  type Extension,
  type MaybeAuth,
  type Next,
  type RequestContext,
  type Result,
  type Schema,
  type ToolDefinition,
} from "@tripod-mcp/core";
import { checkUsage } from "@tripod-mcp/core/toolkit";
import { EXTENSION_ID, listFor, showsViews } from "./negotiation.ts";
import { optionsShape } from "./shapes.ts";
import type { AppsOptions, View, ViewDefinition } from "./types.ts";
import { addView, whereVisible, withUi } from "./view.ts";

export interface Apps<C = unknown, A extends MaybeAuth = MaybeAuth> extends Extension<C, A> {
  /** Declares a view, before `server.extend` or after. `Data` is the `structuredContent` that it shows. */
  view<Data = unknown>(uri: `ui://${string}`, definition: ViewDefinition<C, A>): View<Data, C, A>;
  /** Marks a tool's definition as app-only: views can call the tool, and the model does not see it. */
  appOnly<const I extends Schema | undefined = undefined, const O extends Schema | undefined = undefined>(
    definition: ToolDefinition<I, O, C, A>,
  ): NoInfer<ToolDefinition<I, O, C, A>>;
}

/**
 * The Apps extension. It adapts the listing of every tool that has `_meta.ui` to the host, wherever the tool comes
 * from.
 */
export function apps<C = unknown, A extends MaybeAuth = MaybeAuth>(options: AppsOptions<C, A> = {}): Apps<C, A> {
  checkUsage(optionsShape, options, "apps");
  const hasViews = options.showsViews ?? showsViews;
  const views = createModule();
  const adaptedList = async (ctx: RequestContext<C, A>, next: Next): Promise<Result> =>
    listFor(hasViews(ctx) === true, await next());
  let isExtended = false;
  // Without the extension, app-only tools would be listed to every model, and links would name views that are not served.
  const requireExtension = (): true => {
    if (isExtended) return true;
    throw new Error("A tool from ui.appOnly or view.link is hidden, since its server lacks ui. Call server.extend(ui)");
  };
  const guard = (): (() => true) | undefined => (isExtended ? undefined : requireExtension);
  return {
    id: EXTENSION_ID,
    setup(_host, server) {
      isExtended = true;
      server.include(views);
      server.use((ctx, next) => (ctx.method === "tools/list" ? adaptedList(ctx, next) : next()));
    },
    view: (uri, definition) => addView(views, uri, definition as ViewDefinition, guard) as never,
    appOnly: (definition) => withUi(whereVisible(guard(), definition), { visibility: ["app"] }),
  };
}
