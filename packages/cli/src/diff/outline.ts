// This file finds the changes that a validator cannot see: properties that come and go, and what is said about each value.
import { canonicalJson, KEYWORDS, own, partsOf, type Rule } from "@tripod-mcp/schema";
import { allowsNone, TooIntricate } from "./cases.ts";
import { changeOf, type Difference, stepTo } from "./difference.ts";

export type Side = "input" | "output";

const MAX_PLACES = 100_000;

/** These rules, and all that apply to the same value under some condition. */
function withParts(roots: readonly Rule[]): Rule[] {
  const rules = new Set(roots);
  for (const rule of rules) for (const part of partsOf(rule)) rules.add(part);
  return [...rules];
}

function grouped<T>(entries: readonly (readonly [string, T])[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const [key, value] of entries) groups.get(key)?.push(value) ?? groups.set(key, [value]);
  return groups;
}

/** A keyword that checks nothing is a label. `description`, `default` and `x-mcp-header` are examples. */
const isLabel = (keyword: string): boolean =>
  keyword !== "nullable" && (own(KEYWORDS, keyword)?.role ?? "annotation") === "annotation";

const labelsOf = (rules: readonly Rule[]): Map<string, unknown[]> =>
  grouped(rules.flatMap((rule) => Object.entries(rule.written ?? {}).filter(([keyword]) => isLabel(keyword))));

const hasMembers = (rule: Rule): boolean => Object.keys(rule).some((keyword) => KEYWORDS[keyword]?.role === "members");

const propertiesOf = (rules: readonly Rule[]): Map<string, Rule[]> =>
  grouped(rules.flatMap((rule) => Object.entries(rule.properties ?? {})));

const unnamedMembersOf = (rules: readonly Rule[]): Map<string, Rule[]> =>
  grouped(
    rules.flatMap(({ prefixItems = [], items, additionalProperties, patternProperties = {} }) => [
      ...prefixItems.map((part, index) => [`[${index}]`, part] as const),
      ...[items ?? []].flat().map((part) => ["[]", part] as const),
      ...[additionalProperties ?? [], Object.values(patternProperties)].flat().map((part) => [".*", part] as const),
    ]),
  );

function labelChanges(before: readonly Rule[], after: readonly Rule[], path: string): Difference[] {
  const [old, now] = [labelsOf(before), labelsOf(after)];
  const onlyIn = (values: unknown[] = [], others: unknown[] = []): unknown[] => {
    const shared = new Set(others.map(canonicalJson));
    return values.filter((value) => !shared.has(canonicalJson(value)));
  };
  return [...new Set([...old.keys(), ...now.keys()])].flatMap((keyword): Difference[] => {
    const [lost, gained] = [onlyIn(old.get(keyword), now.get(keyword)), onlyIn(now.get(keyword), old.get(keyword))];
    if (lost.length + gained.length === 0) return [];
    return [{ severity: "review", path, message: `${keyword} ${changeOf(lost[0], gained[0])}` }];
  });
}

/** Says whether an object still has a use for keys that it does not name. A nested one that names none is free-form. */
function takesOtherKeys(rules: readonly Rule[], isRoot: boolean): boolean {
  if (!isRoot && !rules.some((rule) => rule.properties)) return true;
  return rules.some(
    (rule) => rule.patternProperties || (rule.additionalProperties && !allowsNone(rule.additionalProperties)),
  );
}

/** Walks two schemas side by side, by the places in a value, so that moving a part into `$defs` changes nothing. */
export function outlineChanges(before: Rule, after: Rule, side: Side): Difference[] {
  const changes: Difference[] = [];
  const ids = new Map<Rule, number>();
  const idOf = (rule: Rule): number => ids.get(rule) ?? ids.set(rule, ids.size).size - 1;
  const seen = new Set<string>();
  const places: [path: string, before: Rule[], after: Rule[]][] = [[side, [before], [after]]];
  for (const [path, oldRoots, newRoots] of places) {
    if (places.length > MAX_PLACES) throw new TooIntricate();
    const [old, now] = [withParts(oldRoots), withParts(newRoots)];
    changes.push(...labelChanges(old, now, path));
    // A definition that is used in several places is reported once, at the shallowest.
    const key = [old, now].map((rules) => rules.filter(hasMembers).map(idOf)).join(" to ");
    if (seen.has(key)) continue;
    seen.add(key);
    const [oldProperties, newProperties] = [propertiesOf(old), propertiesOf(now)];
    // A server ignores an argument that it no longer knows, so the call would do something else than its caller meant.
    const removal = side === "input" && !takesOtherKeys(now, path === side) ? "breaking" : "review";
    for (const name of new Set([...oldProperties.keys(), ...newProperties.keys()])) {
      const [was, is] = [oldProperties.get(name), newProperties.get(name)];
      const place = path + stepTo(name);
      if (!was) changes.push({ severity: "safe", path: place, message: "added" });
      else if (!is) changes.push({ severity: removal, path: place, message: "removed" });
      else {
        if (is.length < was.length)
          changes.push({ severity: "review", path: place, message: "fewer alternatives have it" });
        places.push([place, was, is]);
      }
    }
    const newMembers = unnamedMembersOf(now);
    for (const [step, was] of unnamedMembersOf(old)) {
      const is = newMembers.get(step);
      if (is) places.push([path + step, was, is]);
    }
  }
  return changes;
}
