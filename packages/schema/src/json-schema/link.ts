import { isObject, type JsonObject, own, pick, quote, throughJson } from "../json.ts";
import { memoize } from "../memoize.ts";
import { removeFaults } from "./keyword-faults.ts";
import { ASSERTIONS, IN_PLACE, mapSchemas, ON_MEMBERS, REFERENCES } from "./keywords.ts";
import { regExpOf } from "./pattern.ts";
import { References } from "./references.ts";

/** One part of a linked schema. It has only keywords of 2020-12, and each reference is replaced by its target in `allOf`. */
export interface Rule extends JsonObject {
  hasReference?: boolean;
  written?: JsonObject;
  required?: string[];
  allOf?: Rule[];
  anyOf?: Rule[];
  oneOf?: Rule[];
  if?: Rule;
  then?: Rule;
  else?: Rule;
  dependentSchemas?: Record<string, Rule>;
  properties?: Record<string, Rule>;
  patternProperties?: Record<string, Rule>;
  additionalProperties?: Rule;
  unevaluatedProperties?: Rule;
  prefixItems?: Rule[];
  items?: Rule;
  unevaluatedItems?: Rule;
  contains?: Rule;
}

/** These are the rules for the schemas `true` and `false`. */
export const ANYTHING: Rule = {};
export const NOTHING: Rule = { not: ANYTHING };

/** The dynamic anchors that are in force, each with the schema that the outermost resource on the way gave it. */
type Scope = ReadonlyMap<string, JsonObject>;

/**
 * Follows every reference once, so that no call has to, and throws for a schema that cannot be enforced. It edits the
 * schema in one way: OpenAPI 3.0's exclusive bounds become those of JSON Schema. With `keepsWritten`, each rule also has the
 * schema that it was made from.
 */
export function link(root: JsonObject, isLenient = false, keepsWritten = false): Rule {
  const references = new References(root, isLenient);
  const rules = new Map<JsonObject, Map<string, Rule>>();
  const unfinished: (() => void)[] = [];

  const ruleOf = (schema: unknown, outer: Scope): Rule => {
    if (!isObject(schema)) return schema === false ? NOTHING : ANYTHING;
    const scope = new Map([...references.resourceOf(schema).dynamicAnchors, ...outer]);
    const key = JSON.stringify([...scope].map(([name, part]) => [name, references.resourceOf(part).address]).sort());
    const byScope = rules.get(schema) ?? new Map<string, Rule>();
    if (!byScope.has(key)) {
      const rule: Rule = {};
      rules.set(schema, byScope.set(key, rule));
      unfinished.push(() => Object.assign(rule, build(schema, scope), keepsWritten && { written: schema }));
    }
    return byScope.get(key) as Rule;
  };

  const targetOf = (keyword: string, schema: JsonObject, scope: Scope): Rule => {
    const ref = String(schema[keyword]);
    const target = references.resolve(ref, schema);
    if (!isObject(target) && typeof target !== "boolean" && !isLenient)
      throw new Error(`the ${keyword} ${quote(ref)} is not in the schema, and nothing is fetched. Put it under $defs`);
    const name = ref.split("#")[1] ?? "";
    const isDynamic =
      keyword !== "$ref" && isObject(target) && references.resourceOf(target).dynamicAnchors.get(name) === target;
    return ruleOf((isDynamic && scope.get(name)) || target, scope);
  };

  const build = (written: JsonObject, scope: Scope): Rule => {
    const [fault] = removeFaults(written);
    if (fault && !isLenient) throw new Error(fault);
    const schema = references.ignoresSiblings(written) ? pick(written, ["$ref", "default"]) : in202012(written);
    const rule: Rule = {
      ...pick(schema, [...ASSERTIONS, "default"]),
      ...mapSchemas(schema, [...IN_PLACE, ...ON_MEMBERS], (part) => ruleOf(part, scope)),
    };
    for (const keyword of REFERENCES.filter((each) => each in schema)) {
      rule.allOf = [targetOf(keyword, written, scope), ...(rule.allOf ?? [])];
      rule.hasReference = true;
    }
    if (schema.nullable !== true) return rule;
    // `nullable` is OpenAPI 3.0's way to allow null.
    if (rule.type !== undefined) return { ...rule, type: [...new Set([rule.type, "null"].flat())] };
    return { ...pick(rule, ["default"]), anyOf: [{ type: "null" }, rule] };
  };

  const linked = ruleOf(root, new Map());
  for (const finish of unfinished) finish();
  const sound = new Set<Rule>();
  for (const byScope of rules.values()) for (const rule of byScope.values()) refuseEndlessReferences(rule, [], sound);
  return linked;
}

/**
 * Links a schema that something else enforces, such as a library or another server. A faulty keyword, an unknown dialect
 * or a reference that leads nowhere allows anything, so that the rest of the schema can still be used.
 */
export function linkLeniently(schema: JsonObject): Rule {
  try {
    return link(throughJson(schema) as JsonObject, true);
  } catch {
    return ANYTHING;
  }
}

/** A rule, and every rule that it leads to. */
export function rulesIn(root: Rule): Set<Rule> {
  const rules = new Set([root]);
  for (const rule of rules) mapSchemas(rule, [...IN_PLACE, ...ON_MEMBERS], (part) => rules.add(part));
  return rules;
}

/** The rules that one rule has for an item of an array. */
export function rulesOfItem(rule: Rule, index: number): Rule[] {
  const part = rule.prefixItems?.[index] ?? rule.items;
  return part ? [part] : [];
}

/** The rules that one rule has for a property of an object. */
export function rulesOfKey(rule: Rule, key: string): Rule[] {
  const named = own(rule.properties, key);
  const found = named ? [named] : [];
  if (rule.patternProperties)
    for (const [pattern, part] of keyPatternsOf(rule.patternProperties)) if (pattern.test(key)) found.push(part);
  return found.length === 0 && rule.additionalProperties ? [rule.additionalProperties] : found;
}

const keyPatternsOf = memoize((patterns: Record<string, Rule>) =>
  Object.entries(patterns).map(([source, part]): [RegExp, Rule] => [regExpOf(source), part]),
);

/** The rules that apply to the same value as this one. */
export function partsOf(rule: Rule): Rule[] {
  return rulesUnder(rule, IN_PLACE);
}

/** The rules that apply to the items and properties of a value. */
export function membersOf(rule: Rule): Rule[] {
  return rulesUnder(rule, ON_MEMBERS);
}

function rulesUnder(rule: Rule, keywords: readonly string[]): Rule[] {
  const rules: Rule[] = [];
  mapSchemas(rule, keywords, (part) => rules.push(part));
  return rules;
}

function in202012(written: JsonObject): JsonObject {
  const schema = { ...written };
  const { items, additionalItems, dependencies } = written;
  if (Array.isArray(items)) Object.assign(schema, { prefixItems: items, items: additionalItems });
  // With `items` or `additionalProperties` nothing stays unevaluated, and these keywords are slow to check.
  if (schema.items !== undefined) delete schema.unevaluatedItems;
  if (schema.additionalProperties !== undefined) delete schema.unevaluatedProperties;
  for (const [name, needs] of Object.entries(isObject(dependencies) ? dependencies : {})) {
    const keyword = Array.isArray(needs) ? "dependentRequired" : "dependentSchemas";
    schema[keyword] = { ...(schema[keyword] as JsonObject), [name]: needs };
  }
  return schema;
}

/** A schema may hold itself in a property or an item, but not as a rule for the very same value. */
function refuseEndlessReferences(rule: Rule, trail: readonly Rule[], sound: Set<Rule>): void {
  if (sound.has(rule)) return;
  if (trail.includes(rule)) throw new Error("a $ref leads back to itself with no property or item in between");
  for (const part of partsOf(rule)) refuseEndlessReferences(part, [...trail, rule], sound);
  sound.add(rule);
}
