import { createHash } from "node:crypto";
import type { Client, RequestOptions, StandardSchemaV1 } from "@modelcontextprotocol/client";
import { isObject, type JsonObject } from "@tripod-mcp/schema";
import { HANDSHAKE, hasNextPage, MODERN } from "../check/requests.ts";
import { agreesTo, type Target, withClient } from "../client/connect.ts";
import type { Flags } from "../commands.ts";
import { EXIT } from "../failure.ts";
import { memberOf, SHOWS_VIEWS, viewIn, viewUrisOf } from "../offered-views.ts";
import { isListOf, LISTS, type ListName, SNAPSHOT_VERSION, type Snapshot, sorted } from "./format.ts";

const HANDSHAKE_REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", HANDSHAKE];
const MAX_PAGES = 10_000;
const METHOD_NOT_FOUND = -32601;
/** A resource that does not exist is reported with the first code before 2026-07-28, and with the second since. */
const RESOURCE_NOT_FOUND = [-32002, -32602];

/** The client's own result schemas drop the members that it does not know, and a snapshot must have those too. */
const AS_SENT: StandardSchemaV1<JsonObject> = {
  "~standard": { version: 1, vendor: "tripod", validate: (value) => ({ value: Object(value) }) },
};

/** Takes a snapshot of a server, and resolves to the exit code that `use` gives. */
export async function withSnapshot(target: Target, flags: Flags, use: (snapshot: Snapshot) => number): Promise<number> {
  let snapshot: Snapshot | undefined;
  let listed: string[] = [];
  let agreed: string | undefined;
  const read = async (client: Client, options: RequestOptions): Promise<number> => {
    listed = client.getDiscoverResult()?.supportedVersions ?? [];
    agreed = client.getNegotiatedProtocolVersion();
    snapshot = await take(client, options);
    return EXIT.ok;
  };
  const code = await withClient(target, flags, read, SHOWS_VIEWS);
  if (!snapshot) return code;
  const served = new Set(listed);
  if (agreed) served.add(agreed);
  // An older server lists no revision, and the official SDK lists only modern ones, so the others are tried in turn.
  if (listed.every((revision) => revision >= MODERN))
    for (const revision of HANDSHAKE_REVISIONS)
      if (!served.has(revision) && (await agreesTo(revision, target, flags))) served.add(revision);
  return use(sorted({ ...snapshot, protocolVersions: [...served].sort() }));
}

async function take(client: Client, options: RequestOptions): Promise<Snapshot> {
  const capabilities = client.getServerCapabilities() ?? {};
  const extension = (name: string): unknown => memberOf(capabilities, "extensions", `io.modelcontextprotocol/${name}`);
  const ask: Ask = (method, params) =>
    client.request({ method, params }, AS_SENT, options).catch((error) => {
      const message = `${method}${params.uri ? ` of ${params.uri}` : ""} failed: ${error.message}`;
      // The error keeps its class and code, by which a refused token is told from other failures.
      throw Object.defineProperty(error, "message", { value: message });
    });
  const version = client.getNegotiatedProtocolVersion() ?? HANDSHAKE;
  const all = (method: string, list: ListName) => listAll(ask, method, list, version);
  const tools = capabilities.tools ? await all("tools/list", "tools") : [];
  const resources = capabilities.resources ? await all("resources/list", "resources") : [];
  const listedViews = resources.map(({ uri }) => String(uri)).filter((uri) => uri.startsWith("ui://"));
  return {
    snapshotVersion: SNAPSHOT_VERSION,
    server: client.getServerVersion(),
    instructions: client.getInstructions(),
    capabilities,
    tools,
    prompts: capabilities.prompts ? await all("prompts/list", "prompts") : [],
    resources: resources.map(withoutContentFacts),
    resourceTemplates: capabilities.resources ? await all("resources/templates/list", "resourceTemplates") : [],
    views: capabilities.resources ? await readViews(ask, new Set([...viewUrisOf(tools), ...listedViews])) : [],
    skills: extension("skills") ? await all("skills/list", "skills") : [],
    events: extension("events") ? await all("events/list", "events") : [],
  };
}

type Ask = (method: string, params: JsonObject) => Promise<JsonObject>;

/** Reads every page. A list that cannot be read whole is an error, since a part of it would pass for the whole. */
async function listAll(ask: Ask, method: string, list: ListName, version: string): Promise<JsonObject[]> {
  const pages: JsonObject[][] = [];
  const cursors = new Set<unknown>();
  let cursor: unknown;
  do {
    if (cursors.has(cursor)) throw new Error(`${method} never ends: it gave the same cursor twice`);
    if (pages.length === MAX_PAGES) throw new Error(`${method} has more than ${MAX_PAGES} pages`);
    cursors.add(cursor);
    const page = await ask(method, { cursor }).catch((error): JsonObject => {
      if (error.code !== METHOD_NOT_FOUND || pages.length > 0) throw error;
      return { [list]: [] };
    });
    const items = page[list];
    if (!isListOf(list, items)) throw new Error(`${method} must give ${list} that each have a ${LISTS[list].key}`);
    pages.push(items);
    cursor = page.nextCursor;
  } while (hasNextPage(cursor, version));
  return pages.flat();
}

/** The size and the date of a resource change with its content, while what is offered stays the same. */
function withoutContentFacts({ size: _size, annotations, ...resource }: JsonObject): JsonObject {
  const { lastModified: _date, ...others } = isObject(annotations) ? annotations : ({} as JsonObject);
  return Object.keys(others).length > 0 ? { ...resource, annotations: others } : resource;
}

/** A digest stands for a view's HTML, which is often a large bundle. A view that the server lacks is left out. */
async function readViews(ask: Ask, uris: Iterable<string>): Promise<JsonObject[]> {
  const views: JsonObject[] = [];
  for (const uri of uris) {
    const result = await ask("resources/read", { uri }).catch((error) => {
      if (![METHOD_NOT_FOUND, ...RESOURCE_NOT_FOUND].includes(error.code)) throw error;
    });
    const view = viewIn(result, uri);
    if (!view) continue;
    const { text, blob, ...others } = view;
    const content = typeof text === "string" ? text : Buffer.from(String(blob ?? ""), "base64");
    views.push({ ...others, uri, sha256: createHash("sha256").update(content).digest("hex") });
  }
  return views;
}
