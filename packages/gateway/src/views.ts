import type { Defined, RequestContext } from "@tripod-mcp/core";
import { isObject, type Json } from "./json.ts";

const EXTENSION_ID = "io.modelcontextprotocol/ui";

const WITHOUT_VIEW = new WeakMap<Defined, Defined>();

/** A session may serve hosts with and without MCP Apps. So it declares them, and the gateway fits each caller's list. */
export const VIEW_EXTENSIONS = { [EXTENSION_ID]: { mimeTypes: ["text/html;profile=mcp-app"] } };

/** Gives the caller's own declaration of MCP Apps, if it has one. */
export function viewExtensionsOf({ clientCapabilities }: RequestContext): Json | undefined {
  return clientCapabilities.extensions?.[EXTENSION_ID] ? VIEW_EXTENSIONS : undefined;
}

/** Gives the URIs of the views that a tool names. */
export function viewsIn(tool: Defined): unknown[] {
  const meta = metaOf(tool);
  return [Object(meta.ui).resourceUri, meta["ui/resourceUri"], meta["openai/outputTemplate"]];
}

/** Whether only a view may call the tool. A host that shows no views would offer such a tool to its model. */
export function isAppOnly(tool: Defined): boolean {
  const { ui } = metaOf(tool);
  return isObject(ui) && Array.isArray(ui.visibility) && !ui.visibility.includes("model");
}

/** Gives the tool as a host without MCP Apps is shown it. Each is made once, since core compiles each new definition. */
export function withoutView(tool: Defined): Defined {
  const { ui, "ui/resourceUri": olderSpelling, ...others } = metaOf(tool);
  if (ui === undefined && olderSpelling === undefined) return tool;
  const _meta = Object.keys(others).length > 0 ? others : undefined;
  const plain = WITHOUT_VIEW.get(tool) ?? { ...tool, definition: { ...tool.definition, _meta } };
  WITHOUT_VIEW.set(tool, plain);
  return plain;
}

function metaOf({ definition }: Defined): Json {
  return (definition as { _meta?: Json })._meta ?? {};
}
