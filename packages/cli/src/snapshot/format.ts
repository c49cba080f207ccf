import { readFileSync } from "node:fs";
import { canonicalJson, isObject, type JsonObject, subschemas } from "@tripod-mcp/schema";
import { Failure, reasonOf } from "../failure.ts";

export const SNAPSHOT_VERSION = 1;

/** The lists of a snapshot. Each has a name for one of its items, and the member by which clients address that item. */
export const LISTS = {
  tools: { kind: "tool", key: "name" },
  prompts: { kind: "prompt", key: "name" },
  resources: { kind: "resource", key: "uri" },
  resourceTemplates: { kind: "template", key: "uriTemplate" },
  views: { kind: "view", key: "uri" },
  skills: { kind: "skill", key: "uri" },
  events: { kind: "event", key: "name" },
} as const;

export type ListName = keyof typeof LISTS;
export const LIST_NAMES = Object.keys(LISTS) as ListName[];

export interface Snapshot extends Record<ListName, JsonObject[]> {
  snapshotVersion: number;
  server?: unknown;
  instructions?: unknown;
  capabilities?: unknown;
  protocolVersions?: unknown;
}

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Sorts keys, lists and each `required`, so that the same offer always gives the same text. */
export function sorted(snapshot: Snapshot): Snapshot {
  const copy: Snapshot = JSON.parse(canonicalJson(snapshot));
  for (const list of LIST_NAMES) {
    const { key } = LISTS[list];
    copy[list].sort((a, b) => compareText(String(a[key]), String(b[key])));
    for (const { inputSchema, outputSchema, payloadSchema } of copy[list])
      for (const root of [inputSchema, outputSchema, payloadSchema])
        for (const { schema } of subschemas(root)) if (Array.isArray(schema.required)) schema.required.sort();
  }
  return copy;
}

export function isListOf(list: ListName, items: unknown): items is JsonObject[] {
  return Array.isArray(items) && items.every((item) => isObject(item) && typeof item[LISTS[list].key] === "string");
}

export function readSnapshot(file: string): Snapshot {
  try {
    const bytes = readFileSync(file);
    // The `>` of Windows PowerShell writes UTF-16.
    const snapshot = JSON.parse(new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes));
    if (snapshot?.snapshotVersion > SNAPSHOT_VERSION) throw new Error("a later version of tripod made it");
    if (snapshot?.snapshotVersion !== SNAPSHOT_VERSION) throw new Error("tripod snapshot did not make it");
    const damaged = LIST_NAMES.find((list) => !isListOf(list, snapshot[list]));
    if (damaged) throw new Error(`its list of ${damaged} is damaged`);
    return sorted(snapshot);
  } catch (error) {
    throw new Failure(`Cannot read the snapshot ${file}: ${reasonOf(error)}`);
  }
}
