import { isObject, type JsonObject, own } from "./json.ts";
import { CONSTRAINTS, NOTHING, type Rule } from "./link.ts";
import { regExpOf } from "./pattern.ts";
import { choicesOf, typeOf } from "./walk.ts";

/** How far into a value to look for what tells the branches of a union apart. */
const DISCRIMINATOR_DEPTH = 2;

type Fit = (value: unknown, depth?: number) => boolean;

const fits = new WeakMap<Rule, Fit>();
const patterns = new WeakMap<Rule, [RegExp, Rule][]>();

/**
 * Rules a branch out by its types, its required keys or a discriminating constant. It never rules out one that fits.
 * A full check would not do, since a result is yet to be stripped, and a faulty argument fits no branch.
 */
export function mayFit(rule: Rule, value: unknown): boolean {
  return fitOf(rule)(value);
}

export function fitOf(rule: Rule): Fit {
  let fit = fits.get(rule);
  if (!fit) {
    fit = rule === NOTHING ? () => false : compileFit(rule);
    fits.set(rule, fit);
  }
  return fit;
}

function compileFit(rule: Rule): Fit {
  const { required = [] } = rule;
  const types = rule.type === undefined ? undefined : [rule.type].flat();
  const takesIntegers = types?.includes("integer");
  const choices = "const" in rule ? [rule.const] : (rule.enum as unknown[] | undefined);
  // Made on first use, since a schema may hold itself.
  const makeParts = () => ({
    all: (rule.allOf ?? []).map(fitOf),
    branches: (rule.anyOf ?? rule.oneOf)?.map(fitOf),
    // A constant is what most often rules a branch out.
    properties: Object.entries(rule.properties ?? {})
      .sort(([, a], [, b]) => Number(hasChoices(b)) - Number(hasChoices(a)))
      .map(([key, part]) => ({ key, fit: fitOf(part), isRequired: required.includes(key) })),
    otherRequired: required.filter((key) => own(rule.properties, key) === undefined),
  });
  let parts: ReturnType<typeof makeParts> | undefined;
  const isCombined = Boolean(rule.allOf ?? rule.anyOf ?? rule.oneOf);
  return (value, depth = DISCRIMINATOR_DEPTH) => {
    const type = typeOf(value);
    if (types && !types.includes(type) && !(takesIntegers && Number.isInteger(value))) return false;
    if (choices && !(typeof value === "object" ? hasOfType(choices, type) : choices.includes(value))) return false;
    const hasMembers = type === "object" && depth > 0;
    if (!isCombined && !hasMembers) return true;
    parts ??= makeParts();
    const { all, branches, properties, otherRequired } = parts;
    if (isCombined && !(all.every((fit) => fit(value, depth)) && (branches?.some((fit) => fit(value, depth)) ?? true)))
      return false;
    if (!hasMembers) return true;
    const object = value as JsonObject;
    for (const { key, fit, isRequired } of properties)
      if (Object.hasOwn(object, key) ? !fit(object[key], depth - 1) : isRequired) return false;
    for (const key of otherRequired) if (!Object.hasOwn(object, key)) return false;
    return true;
  };
}

function hasChoices(rule: Rule): boolean {
  return "const" in rule || "enum" in rule;
}

function hasOfType(values: readonly unknown[], type: string): boolean {
  return values.some((each) => typeOf(each) === type);
}

/** The branches of a union that a value may be meant for, or all of them if it is meant for none. */
export function likelyBranches(branches: Rule[], value: unknown): Rule[] {
  const fitting = branches.filter((branch) => mayFit(branch, value));
  return fitting.length > 0 ? fitting : branches;
}

/** The rules in `dependentSchemas` whose key a value has. */
export function dependentsOf({ dependentSchemas }: Rule, value: unknown): Rule[] {
  if (!dependentSchemas || !isObject(value)) return [];
  return Object.entries(dependentSchemas).flatMap(([key, part]) => (Object.hasOwn(value, key) ? [part] : []));
}

/** The rules that an object brings on itself through `if` and `dependentSchemas`, as far as that is sure. */
export function consequencesOf(rule: Rule, object: JsonObject): Rule[] {
  const outcome = rule.if && (mayFit(rule.if, object) ? isPlainCondition(rule.if) && rule.then : rule.else);
  return [...dependentsOf(rule, object), ...(outcome ? [outcome] : [])];
}

/** Whether a condition is sure to hold where `mayFit` says that it may. */
function isPlainCondition(rule: Rule, depth: number = DISCRIMINATOR_DEPTH): boolean {
  return Object.keys(rule).every((keyword) => {
    if (keyword === "const" || keyword === "enum")
      return choicesOf(rule).every((choice) => typeof choice !== "object" || choice === null);
    if (keyword === "properties")
      return depth > 0 && Object.values(rule.properties ?? {}).every((part) => isPlainCondition(part, depth - 1));
    return keyword === "required" ? depth > 0 : keyword === "type" || !CONSTRAINTS.includes(keyword);
  });
}

export function rulesOfItem(rule: Rule, index: number): Rule[] {
  const part = rule.prefixItems?.[index] ?? rule.items;
  return part ? [part] : [];
}

export function rulesOfKey(rule: Rule, key: string): Rule[] {
  const named = own(rule.properties, key);
  const found = named ? [named] : [];
  if (rule.patternProperties) {
    const compiled =
      patterns.get(rule) ?? Object.entries(rule.patternProperties).map(([source, part]) => [regExpOf(source), part]);
    patterns.set(rule, compiled);
    for (const [pattern, part] of compiled) if (pattern.test(key)) found.push(part);
  }
  return found.length === 0 && rule.additionalProperties ? [rule.additionalProperties] : found;
}
