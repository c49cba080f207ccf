import { isObject, type JsonObject } from "@tripod-mcp/schema";

/** A client that declares these capabilities is also offered views, and the tools that only a view may call. */
export const SHOWS_VIEWS = {
  extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } },
};

/** Reads a member at any depth of a server's JSON, whatever shape that turns out to have. */
export function memberOf(value: unknown, ...path: string[]): unknown {
  return path.reduce(
    (parent, key) => (isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined),
    value,
  );
}

/** The URIs of the views that these tools show, by the standard key, its older spelling or ChatGPT's own. */
export function viewUrisOf(tools: readonly JsonObject[]): string[] {
  const paths = [["ui", "resourceUri"], ["ui/resourceUri"], ["openai/outputTemplate"]];
  const uris = tools.flatMap((tool) => paths.map((path) => memberOf(tool, "_meta", ...path)));
  return [...new Set(uris.filter((uri) => typeof uri === "string"))];
}

/** The part of a `resources/read` result that holds the view. */
export function viewIn(result: unknown, uri: string): JsonObject | undefined {
  const contents = [memberOf(result, "contents")].flat().filter(isObject);
  return contents.find((each) => each.uri === uri) ?? contents[0];
}
