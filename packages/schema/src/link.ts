import { isObject, type JsonObject, mapValues, pick, quote, throughJson } from "./json.ts";
import { dropFaultyKeywords } from "./raw-check.ts";
import { References } from "./references.ts";

/** The keywords that look at a value without applying another schema. */
export const ASSERTIONS = [
  ...["type", "const", "enum", "format", "pattern", "minLength", "maxLength"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  ...["minItems", "maxItems", "uniqueItems", "minContains", "maxContains"],
  ...["required", "dependentRequired", "minProperties", "maxProperties"],
];

/** The keywords whose schemas apply to the value itself. */
export const IN_PLACE = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"] as const;
/** The keywords whose schemas apply to its members. */
export const ON_MEMBERS = [
  ...["properties", "patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames"],
  ...["prefixItems", "items", "unevaluatedItems", "contains"],
] as const;
/** Every keyword by which a value can fail. */
export const CONSTRAINTS: readonly string[] = [...ASSERTIONS, ...IN_PLACE, ...ON_MEMBERS];
const MAPS = ["properties", "patternProperties", "dependentSchemas"];

/** A schema in the words of 2020-12 alone, whose references are in `allOf` as the very rules that they name. */
export interface Rule extends JsonObject {
  hasReference?: boolean;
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
}

/** What the schemas `true` and `false` become. */
export const ANYTHING: Rule = {};
export const NOTHING: Rule = { not: ANYTHING };

/** The dynamic anchors that are in force, each as the outermost resource on the way here gave it. */
type Scope = ReadonlyMap<string, JsonObject>;

/** Follows every reference once, so that no call has to. `prepare` sees each schema that is reached. */
export function link(root: JsonObject, prepare?: (schema: JsonObject) => void, isLenient = false): Rule {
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
      unfinished.push(() => Object.assign(rule, build(schema, scope)));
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
    prepare?.(written);
    // Draft-07 ignores what stands beside a `$ref`. At the root it is listed, so there it holds.
    const isBare = "$ref" in written && written !== root && references.resourceOf(written).isDraft7;
    const schema = isBare ? pick(written, ["$ref", "default"]) : in202012(written);
    const rule: Rule = {
      ...pick(schema, [...ASSERTIONS, "default"]),
      ...mapSchemas(schema, [...IN_PLACE, ...ON_MEMBERS], (part) => ruleOf(part, scope)),
    };
    for (const keyword of ["$ref", "$dynamicRef", "$recursiveRef"].filter((each) => each in schema)) {
      rule.allOf = [targetOf(keyword, written, scope), ...(rule.allOf ?? [])];
      rule.hasReference = true;
    }
    if (schema.nullable !== true) return rule;
    // OpenAPI 3.0's way to allow null.
    if (rule.type !== undefined) return { ...rule, type: [...new Set([rule.type, "null"].flat())] };
    return { ...pick(rule, ["default"]), anyOf: [{ type: "null" }, rule] };
  };

  const linked = ruleOf(root, new Map());
  for (const finish of unfinished) finish();
  const sound = new Set<Rule>();
  for (const byScope of rules.values()) for (const rule of byScope.values()) checkEnds(rule, [], sound);
  return linked;
}

/**
 * Links a schema that something else enforces, such as a library or another server. A faulty keyword, an unknown dialect
 * or a reference that leads nowhere allows anything, so that the rest of the schema can still be used.
 */
export function linkLeniently(schema: JsonObject): Rule {
  try {
    return link(throughJson(schema) as JsonObject, dropFaultyKeywords, true);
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

export function acceptsAnything(rule: Rule): boolean {
  return !CONSTRAINTS.some((keyword) => keyword in rule);
}

/** Those of `keywords` that a schema has, with each schema in them replaced. */
export function mapSchemas<T>(schema: JsonObject, keywords: readonly string[], map: (part: Rule) => T): JsonObject {
  return mapValues(pick(schema, keywords), (held, keyword) => {
    if (MAPS.includes(keyword)) return mapValues(held as Record<string, Rule>, (part) => map(part));
    return Array.isArray(held) ? held.map((part) => map(part)) : map(held as Rule);
  });
}

/** The rules that apply to the same value as this one. */
export function partsOf(rule: Rule): Rule[] {
  const parts: Rule[] = [];
  mapSchemas(rule, IN_PLACE, (part) => parts.push(part));
  return parts;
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
function checkEnds(rule: Rule, trail: readonly Rule[], sound: Set<Rule>): void {
  if (sound.has(rule)) return;
  if (trail.includes(rule)) throw new Error("a $ref leads back to itself with no property or item in between");
  for (const part of partsOf(rule)) checkEnds(part, [...trail, rule], sound);
  sound.add(rule);
}
