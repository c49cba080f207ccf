import type { RequestInfo, Result } from "@tripod-mcp/core";

export const EXTENSION_ID = "io.modelcontextprotocol/ui";
export const VIEW_MIME_TYPE = "text/html;profile=mcp-app";

interface ListedTool {
  _meta?: { ui?: { visibility?: unknown }; [key: string]: unknown };
}

/** Whether the request's host has declared that it shows views. */
export function showsViews({ clientCapabilities }: Pick<RequestInfo, "clientCapabilities">): boolean {
  const settings: { mimeTypes?: unknown } | undefined = clientCapabilities.extensions?.[EXTENSION_ID];
  if (!settings) return false;
  // The settings may be missing, since a session id that would grow too long keeps only the extension's name.
  const { mimeTypes = [VIEW_MIME_TYPE] } = settings;
  const isOurs = (type: unknown): boolean =>
    typeof type === "string" && type.replace(/[\s"]/g, "").toLowerCase() === VIEW_MIME_TYPE;
  return Array.isArray(mimeTypes) && mimeTypes.some(isOurs);
}

/**
 * Adapts a list of tools to the host. The result depends on the host's capabilities, so no shared cache may keep it.
 */
export function listFor(hasViews: boolean, list: Result): Result {
  const tools = list.tools as ListedTool[];
  const scope = list.cacheScope === undefined ? undefined : "private";
  return { ...list, tools: hasViews ? tools : tools.filter(isForModel).map(withoutUi), cacheScope: scope };
}

function isForModel({ _meta }: ListedTool): boolean {
  const visibility = _meta?.ui?.visibility;
  return !Array.isArray(visibility) || visibility.includes("model");
}

function withoutUi(tool: ListedTool): ListedTool {
  const { ui: _ui, "ui/resourceUri": _olderSpelling, ...others } = tool._meta ?? {};
  return { ...tool, _meta: Object.keys(others).length > 0 ? others : undefined };
}
