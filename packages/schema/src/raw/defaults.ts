import { copyJson, type JsonObject, setOwn } from "../json.ts";
import type { RuleSet } from "../json-schema/rule-set.ts";

/** Gives a JSON value with each missing property set to its `default`. Only what changes is copied. */
export function fillDefaults(value: unknown, rules: RuleSet): unknown {
  return fill(value, rules, []);
}

/** `filling` holds the defaults that enclose this value, so that a default which holds itself comes to an end. */
function fill(value: unknown, undecided: RuleSet, filling: readonly unknown[]): unknown {
  if (typeof value !== "object" || value === null || !undecided.mayLackDefault) return value;
  const rules = certainRules(undecided, value);
  if (!Array.isArray(value)) return fillObject(value as JsonObject, rules, filling);
  let items = value;
  for (let index = 0; index < value.length; index++) {
    const item = typeof value[index] === "object" ? fill(value[index], rules.item(index), filling) : value[index];
    if (item === value[index]) continue;
    if (items === value) items = [...value];
    items[index] = item;
  }
  return items;
}

function fillMembers(object: JsonObject, rules: RuleSet, filling: readonly unknown[]): JsonObject {
  let filled = object;
  for (const key in object) {
    const given = object[key];
    const member = typeof given === "object" ? fill(given, rules.key(key), filling) : given;
    if (member === given) continue;
    if (filled === object) filled = copyOf(object);
    setOwn(filled, key, member);
  }
  return filled;
}

function fillObject(object: JsonObject, rules: RuleSet, filling: readonly unknown[]): JsonObject {
  let filled = rules.membersMayLackDefault ? fillMembers(object, rules, filling) : object;
  for (const { key, value } of rules.defaults) {
    if (Object.hasOwn(object, key)) continue;
    if (filled === object) filled = copyOf(object);
    setOwn(filled, key, typeof value === "object" ? copyOfDefault(value, rules.key(key), filling) : value);
  }
  return filled;
}

function copyOfDefault(value: unknown, rules: RuleSet, filling: readonly unknown[]): unknown {
  return filling.includes(value) ? copyJson(value) : fill(copyJson(value), rules, [...filling, value]);
}

/** A default in a union counts only if the value can fit no other branch. One under a condition never counts. */
function certainRules(rules: RuleSet, value: object): RuleSet {
  const branches = rules.unions[0]?.branches;
  if (!branches) return rules;
  const likely = rules.likelyBranches(branches, value);
  return certainRules(rules.decide(likely.length === 1 ? likely : []), value);
}

/**
 * The copy is made by assigning, since Node 20 is very slow to add a key to one that was made by spreading. Only an object with
 * a `__proto__` key is spread, since assigning that key would set the prototype.
 */
function copyOf(object: JsonObject): JsonObject {
  return Object.hasOwn(object, "__proto__") ? { ...object } : Object.assign({}, object);
}
