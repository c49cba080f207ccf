import { canonicalJson, isObject, type JsonObject, own } from "@tripod-mcp/schema";
import { memberOf } from "../offered-views.ts";
import { LIST_NAMES, LISTS, type Snapshot } from "../snapshot/format.ts";
import { changeOf, type Difference, shown, stepTo } from "./difference.ts";
import { diffSchemas } from "./schemas.ts";

export interface Change extends Difference {
  /** It is "server", or the kind of an item, such as "tool". */
  readonly kind: string;
  readonly name: string;
}

/** Judges a member whose value has changed. */
type Judge = (before: unknown, after: unknown, path: string) => Difference[];

const judged =
  (severityOf: (before: unknown, after: unknown) => Difference["severity"]): Judge =>
  (before, after, path) => [{ severity: severityOf(before, after), path, message: changeOf(before, after) }];

const safe = judged(() => "safe");
const worthALook = judged(() => "review");

/** Judges a list of things that clients may rely on. `whenAbsent` is what it means to have no list. */
const offers =
  (added: Difference["severity"], whenAbsent: readonly string[] = []): Judge =>
  (before, after, path) => {
    const [old, now] = [new Set([before ?? whenAbsent].flat()), new Set([after ?? whenAbsent].flat())];
    const onlyIn = (one: Set<unknown>, other: Set<unknown>, severity: Difference["severity"], verb: string) =>
      [...one]
        .filter((each) => !other.has(each))
        .map((each) => ({ severity, path, message: `${shown(each)} was ${verb}` }));
    return [...onlyIn(old, now, "breaking", "removed"), ...onlyIn(now, old, added, "added")];
  };

/** Losing a capability breaks the clients that use it, unless they only miss notifications or log lines. */
const capabilities: Judge = (before, after, path) => {
  if (isObject(before) && isObject(after)) return membersOf(before, after, path, () => capabilities);
  const isOptional = /\.(listChanged|logging|experimental)\b/.test(path);
  return judged(() => (!before ? "safe" : after || isOptional ? "review" : "breaking"))(before, after, path);
};

const input: Judge = (before, after) => diffSchemas(before, after, "input");

const output: Judge = (before, after) => {
  if (before && after) return diffSchemas(before, after, "output");
  const message = `the schema was ${before ? "removed" : "added"}`;
  return [{ severity: before ? "breaking" : "safe", path: "output", message }];
};

/** The arguments of a prompt are compared as the schema that they stand for. */
function schemaOfArguments(list: unknown): JsonObject {
  const all = [list].flat().filter(isObject);
  const properties = all.map(({ name, required: _required, ...labels }) => [name, { ...labels, type: "string" }]);
  const required = all.filter((each) => each.required === true).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required: required.sort() };
}

/** The members that have a rule of their own, by kind and path. A change to any other is worth a look. */
const JUDGES: Readonly<Record<string, Judge>> = {
  "server capabilities": (before, after, path) => capabilities(before ?? {}, after ?? {}, path),
  "server protocolVersions": offers("safe"),
  "server info.version": safe,
  "tool inputSchema": input,
  "tool outputSchema": output,
  "tool execution.taskSupport": judged((_before, after) => (after === "required" ? "breaking" : "review")),
  "tool _meta.ui.visibility": offers("review", ["model", "app"]),
  "prompt arguments": (before, after, path) => input(schemaOfArguments(before), schemaOfArguments(after), path),
  "view sha256": () => [{ severity: "review", path: "", message: "its HTML changed" }],
  "event inputSchema": input,
  "event payloadSchema": output,
  "event delivery": offers("safe"),
};

function membersOf(
  before: JsonObject,
  after: JsonObject,
  path: string,
  judgeAt: (path: string) => Judge,
): Difference[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].sort().flatMap((key) => {
    const [old, now] = [own(before, key), own(after, key)];
    const place = (path + stepTo(key)).replace(/^\./, "");
    return canonicalJson(old) === canonicalJson(now) ? [] : judgeAt(place)(old, now, place);
  });
}

function diffItem(kind: string, before: JsonObject, after: JsonObject): Difference[] {
  const judgeAt = (path: string): Judge => own(JUDGES, `${kind} ${path}`) ?? byDefault;
  const byDefault: Judge = (old, now, path) => {
    const [was, is] = [old ?? {}, now ?? {}];
    const hasMembers = isObject(was) && isObject(is) && Object.keys({ ...was, ...is }).length > 0;
    return hasMembers ? membersOf(was, is, path, judgeAt) : worthALook(old, now, path);
  };
  return membersOf(before, after, "", judgeAt);
}

/** Finds what changed between two snapshots, in a stable order. */
export function diffSnapshots(before: Snapshot, after: Snapshot): Change[] {
  const about = (kind: string, name: string, differences: Difference[]): Change[] =>
    differences.map(({ severity, path, message }) => ({ severity, kind, name, path, message }));
  const serverOf = ({ server, instructions, capabilities, protocolVersions }: Snapshot): JsonObject => ({
    info: server,
    instructions,
    capabilities,
    protocolVersions,
  });
  const ofItems = LIST_NAMES.flatMap((list) => {
    const { kind, key } = LISTS[list];
    const byName = (snapshot: Snapshot) => new Map(snapshot[list].map((item) => [String(item[key]), item]));
    const [old, now] = [byName(before), byName(after)];
    return [...new Set([...old.keys(), ...now.keys()])].sort().flatMap((name) => {
      const [was, is] = [old.get(name), now.get(name)];
      if (was && is) return about(kind, name, diffItem(kind, was, is));
      return about(kind, name, [{ severity: is ? "safe" : "breaking", path: "", message: is ? "added" : "removed" }]);
    });
  });
  const name = String(memberOf(after.server, "name") ?? "");
  return [...about("server", name, diffItem("server", serverOf(before), serverOf(after))), ...ofItems];
}
