import type { Access, MaybeAuth, ToolDefinition } from "@tripod-mcp/core";
import { checkUsage, type Definitions } from "@tripod-mcp/core/toolkit";
import { checkedDocument, documentIn } from "./document.ts";
import { VIEW_MIME_TYPE } from "./negotiation.ts";
import { linkShape, sourceShape, viewMetaShape } from "./shapes.ts";
import type { Link, View, ViewDefinition } from "./types.ts";

const SCHEME = "ui://";
const OWN_FIELDS = [...Object.keys(viewMetaShape.shape), ...Object.keys(sourceShape.shape)];

type Visible = Access["visible"];

/**
 * Adds a view to `module` as a resource. `guard` gives a further `visible` check for each tool that is linked to it.
 */
export function addView(
  module: Definitions,
  uri: string,
  definition: ViewDefinition<unknown, MaybeAuth>,
  guard: () => Visible,
): View {
  const label = `View ${JSON.stringify(uri)}`;
  if (typeof uri !== "string" || !/^ui:\/\/[^{}]+$/.test(uri))
    throw new TypeError(`${label}: its URI starts with ${SCHEME} and is no template, as in "ui://sales/chart"`);
  checkUsage(sourceShape, definition, label);
  const ui = checkUsage(viewMetaShape, definition, label);
  const { html, file, visible } = definition;
  const fromFile = file === undefined ? undefined : documentIn(file, label);
  const fixed = fromFile || typeof html === "function" ? undefined : checkedDocument(html, label);

  const rest = Object.fromEntries(Object.entries(definition).filter(([field]) => !OWN_FIELDS.includes(field)));
  const name = definition.name ?? uri.slice(SCHEME.length);
  // Hosts review the settings in the list, and enforce those beside the contents.
  const _meta = { ...definition._meta, ui };
  module.resource(uri, { ...rest, name, mimeType: VIEW_MIME_TYPE, _meta }, async (_variables, ctx) => {
    const text =
      typeof html === "function" ? checkedDocument(await html(ctx), label) : (fromFile?.() ?? (fixed as string));
    return { contents: [{ uri, mimeType: VIEW_MIME_TYPE, text, _meta }] };
  });

  const link = ({ visibility, entrypoints, ...tool }: ToolDefinition & Link): ToolDefinition => {
    const settings = checkUsage(linkShape, { visibility, entrypoints }, `${label}, link`);
    // A tool must not name a view that its caller cannot read.
    return withUi(whereVisible(bothOf(guard(), visible), tool), { resourceUri: uri, ...settings });
  };
  return { uri, link: link as View["link"] };
}

export function withUi<D extends { _meta?: Record<string, unknown> | undefined }>(definition: D, ui: object): D {
  const given = Object.entries(ui).filter(([, value]) => value !== undefined);
  const merged = { ...(definition._meta?.ui as object), ...Object.fromEntries(given) };
  return { ...definition, _meta: { ...definition._meta, ui: merged } };
}

/** Copies a definition, and makes it visible only to callers who also pass `test`. */
export function whereVisible<D extends object>(test: Visible, definition: D): D {
  return { ...definition, visible: bothOf(test, (definition as Access).visible) };
}

function bothOf(first: Visible, second: Visible): Visible {
  if (!first || !second) return first ?? second;
  return (ctx) => {
    const verdict: unknown = first(ctx);
    // A promise is returned as it is, so that the server reports the mistake.
    return verdict && !(verdict instanceof Promise) ? second(ctx) : (verdict as boolean);
  };
}
