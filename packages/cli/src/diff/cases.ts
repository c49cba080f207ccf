// A schema is split into cases, each of one type and with no alternatives left, since those can be compared keyword by keyword.
import { ANYTHING, CONSTRAINTS, canonicalJson, isObject, mapValues, NOTHING, type Rule } from "@tripod-mcp/schema";

/** A number is either an integer or a fraction, so that no value is of two kinds. */
export type Kind = "object" | "array" | "string" | "integer" | "fraction" | "boolean" | "null";

const KINDS: readonly Kind[] = ["object", "array", "string", "integer", "fraction", "boolean", "null"];
const VALUES_OF_KIND: Partial<Record<Kind, unknown[]>> = { boolean: [true, false], null: [null] };
const MAX_ALTERNATIVES = 4096;

/** The values of one kind that satisfy all of `rules`. */
export interface Case {
  readonly kind: Kind;
  /** Every `allOf` and every chosen alternative is here as a rule of its own. */
  readonly rules: readonly Rule[];
  /** If the case has only one value, this is that value and its canonical JSON. */
  readonly only?: { readonly value: unknown; readonly json: string };
}

/** The schemas are too intricate to compare within the limits. */
export class TooIntricate extends Error {}

export const keywordsIn = (rule: Rule): string[] => Object.keys(rule).filter((key) => CONSTRAINTS.includes(key));
export const allowsAll = (rule: Rule): boolean => keywordsIn(rule).length === 0;
export const allowsNone = (rule: Rule): boolean => isObject(rule.not) && allowsAll(rule.not);

export function hasKind(rule: Rule, kind: Kind): boolean {
  const types = [rule.type ?? kind].flat();
  return types.includes(kind) || (types.includes("number") && isNumeric(kind));
}

export const isNumeric = (kind: Kind): boolean => kind === "integer" || kind === "fraction";

function kindOf(value: unknown): Kind {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "fraction";
  return value === null ? "null" : Array.isArray(value) ? "array" : (typeof value as Kind);
}

const listedValues = new WeakMap<Rule, Map<string, unknown>>();

/** The values that a rule's `const` and `enum` leave, by their canonical JSON. */
export function valuesOf(rule: Rule): ReadonlyMap<string, unknown> | undefined {
  if (!("const" in rule || "enum" in rule)) return undefined;
  if (!listedValues.has(rule)) {
    const entries = ((rule.enum ?? [rule.const]) as unknown[]).map((value) => [canonicalJson(value), value] as const);
    listedValues.set(
      rule,
      new Map(entries.filter(([json]) => !("const" in rule) || json === canonicalJson(rule.const))),
    );
  }
  return listedValues.get(rule);
}

/** Describes one value with the keywords of its type, so that a constant is compared as any other schema is. */
function ruleOfValue(value: unknown): Rule {
  if (typeof value === "number") return { minimum: value, maximum: value };
  if (typeof value === "string") return { minLength: [...value].length, maxLength: [...value].length };
  if (Array.isArray(value)) {
    const prefixItems = value.map((item) => ({ const: item }));
    return { prefixItems, items: NOTHING, minItems: value.length, maxItems: value.length };
  }
  if (!isObject(value)) return ANYTHING;
  const required = Object.keys(value);
  const properties = mapValues(value, (member) => ({ const: member }));
  return { properties, required, additionalProperties: NOTHING, maxProperties: required.length };
}

function product(left: Rule[][], right: Rule[][]): Rule[][] {
  if (left.length * right.length > MAX_ALTERNATIVES) throw new TooIntricate();
  return left.flatMap((one) => right.map((other) => [...new Set([...one, ...other])]));
}

const knownAlternatives = new WeakMap<Rule, Rule[][]>();

/** Lists each way to satisfy a rule. `oneOf` is read as `anyOf`, which can only add values. */
function alternativesOf(rule: Rule): Rule[][] {
  let alternatives = knownAlternatives.get(rule);
  if (!alternatives) {
    const choices = [rule.anyOf, rule.oneOf].flatMap((branches) =>
      branches ? [branches.flatMap(alternativesOf)] : [],
    );
    alternatives = [...(rule.allOf ?? []).map(alternativesOf), ...choices].reduce(
      product,
      allowsNone(rule) ? [] : [[rule]],
    );
    knownAlternatives.set(rule, alternatives);
  }
  return alternatives;
}

/** Every value that satisfies all of the rules is in one of these cases. */
export function casesOf(all: readonly Rule[]): Case[] {
  return all
    .map(alternativesOf)
    .reduce(product, [[]])
    .flatMap((rules) => {
      const lists = rules.flatMap((rule) => valuesOf(rule) ?? []);
      const kinds = KINDS.filter((kind) => rules.every((rule) => hasKind(rule, kind)));
      return kinds.flatMap((kind): Case[] => {
        const values = lists[0]
          ? [...lists[0].values()].filter((value) => kindOf(value) === kind)
          : VALUES_OF_KIND[kind];
        if (!values) return [{ kind, rules }];
        return values
          .map((value) => ({
            kind,
            rules: [...rules, ruleOfValue(value)],
            only: { value, json: canonicalJson(value) },
          }))
          .filter(({ only }) => lists.every((list) => list.has(only.json)));
      });
    });
}

export const requiredBy = ({ rules }: Case): string[] => rules.flatMap((rule) => rule.required ?? []);

/** A limit from below or above. One from above is negated, so that a larger `value` is always stricter. */
export interface Bound {
  readonly value: number;
  readonly isExclusive: boolean;
  readonly text: string;
}

/** The strictest limit that the rules set with a keyword such as `maxLength`, or with the exclusive form of `minimum` or `maximum`. */
export function boundOf(rules: readonly Rule[], keyword: string, kind: Kind): Bound {
  const sign = keyword.startsWith("min") ? 1 : -1;
  const isCount = !isNumeric(kind);
  let strictest: Bound = { value: isCount && sign > 0 ? 0 : -Infinity, isExclusive: false, text: "not set" };
  for (const rule of rules)
    for (const name of isCount ? [keyword] : [keyword, `exclusiveM${keyword.slice(1)}`]) {
      const limit = rule[name];
      if (typeof limit !== "number") continue;
      const isExclusive = name !== keyword;
      const text = isExclusive ? `${limit} (exclusive)` : `${limit}`;
      const value = limit * sign;
      const bound =
        kind === "integer" && Math.abs(value) <= Number.MAX_SAFE_INTEGER
          ? { value: isExclusive ? Math.floor(value) + 1 : Math.ceil(value), isExclusive: false, text }
          : { value, isExclusive, text };
      if (isStricter(bound, strictest)) strictest = bound;
    }
  return strictest;
}

export function isStricter(one: Bound, other: Bound): boolean {
  return one.value > other.value || (one.value === other.value && one.isExclusive && !other.isExclusive);
}

/** The keywords that limit a value of each kind from below and from above. */
export const LIMITS: Partial<Record<Kind, readonly [string, string]>> = {
  object: ["minProperties", "maxProperties"],
  array: ["minItems", "maxItems"],
  string: ["minLength", "maxLength"],
  integer: ["minimum", "maximum"],
  fraction: ["minimum", "maximum"],
};
