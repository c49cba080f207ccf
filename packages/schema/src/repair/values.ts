import { type Issue, MAX_FAULTS } from "../issues.ts";
import { isObject, type JsonObject } from "../json.ts";
import { choicesOf } from "../json-schema/fields.ts";
import { CONSTRAINTS } from "../json-schema/keywords.ts";
import type { Rule } from "../json-schema/link.ts";
import { regExpOf } from "../json-schema/pattern.ts";
import { FIT_DEPTH, listOf, MAX_VARIANTS, type RuleSet } from "../json-schema/rule-set.ts";
import { JsonTextReader, scalarOf, UNREADABLE } from "./json-text.ts";
import type { KeyRepair } from "./keys.ts";
import {
  admits,
  DATE_FORMATS,
  gather,
  meansNone,
  meantBy,
  type Variants,
  variantsOfItem,
  variantsOfKey,
} from "./variants.ts";

const NON_TEXT_TYPES = ["number", "boolean", "null", "array", "object"];
/** No text in these formats spells a number, a boolean or JSON. */
const UNMISTAKABLE_FORMATS = [...DATE_FORMATS, "uuid", "email", "uri", "ipv4", "ipv6"];
/** Longer text is taken to match any pattern, since matching it can run out of stack. */
const MAX_MATCHED_LENGTH = 65_536;
const BLANK_ADVICE = "is blank. If you mean no value, leave the field out";

/** Gives text the type that the schema asks for, and drops what stands for no value. Only what changes is copied. */
export class ValueRepair {
  readonly texts = new JsonTextReader();
  /** One for each blank that stands for no value, and was not dropped. */
  readonly hints: Issue[] = [];
  readonly #dropsBlanks: boolean;
  readonly #keys: KeyRepair;
  readonly #path: PropertyKey[] = [];
  /** The number of values that cannot be repaired. Each fails validation, so the pass stops after many. */
  #faults = 0;

  /** `keys` repairs the keys of what is parsed from JSON text. */
  constructor(dropsBlanks: boolean, keys: KeyRepair) {
    this.#dropsBlanks = dropsBlanks;
    this.#keys = keys;
  }

  /** `depth` is the number of levels that the value may still have. */
  value(sent: unknown, variants: Variants, depth: number): unknown {
    if (variants.length === 0) return sent;
    const value = isMistypedText(sent, variants) ? this.#parse(sent, variants, depth) : sent;
    if (!admits(variants, value)) {
      if (!admits(variants, sent)) this.#faults++;
      return sent;
    }
    if (Array.isArray(value)) return this.#array(value, variants, depth - 1);
    return isObject(value) ? this.#object(value, variants, depth - 1) : value;
  }

  #parse(sent: string, variants: Variants, depth: number): unknown {
    const text = sent.trim();
    const type = text[0] === "[" ? "array" : text[0] === "{" ? "object" : undefined;
    if (type === undefined) return scalarOf(text);
    const value = variants.some((variant) => variant.takes(type)) ? this.texts.read(text, depth) : UNREADABLE;
    return value === UNREADABLE ? sent : this.#keys.repair(value as object, variants, this.#path);
  }

  #member(sent: unknown, key: PropertyKey, variants: Variants, depth: number): unknown {
    this.#path.push(key);
    const member = this.value(sent, variants, depth);
    this.#path.pop();
    return member;
  }

  #array(items: unknown[], variants: Variants, depth: number): unknown[] {
    const arrays = variants.filter((variant) => variant.takes("array"));
    let repaired = items;
    for (let index = 0; index < items.length && this.#faults < MAX_FAULTS; index++) {
      const item = this.#member(items[index], index, variantsOfItem(arrays, index), depth);
      if (item === items[index]) continue;
      if (repaired === items) repaired = [...items];
      repaired[index] = item;
    }
    return repaired;
  }

  #object(object: JsonObject, variants: Variants, depth: number): JsonObject {
    const meant = meantBy(object, variants);
    const objects = gather(meant, (variant) =>
      variant.isDecided ? [variant] : withConditionsDecided(variant, this.#withScalarsParsed(object, variant)),
    );
    let repaired = object;
    for (const key in object) {
      if (this.#faults >= MAX_FAULTS) break;
      const sent = object[key];
      const inner = variantsOfKey(objects, key);
      const isNone =
        inner.length === 0 && isOfOtherBranch(key, meant, variants)
          ? sent === null || meansNone(sent, variantsOfKey(variants, key))
          : meansNone(sent, inner) && isOptional(key, objects);
      const isDropped = isNone && this.#mayDrop(sent);
      if (isNone && !isDropped && this.hints.length < MAX_FAULTS)
        this.hints.push({ path: [...this.#path, key], message: BLANK_ADVICE });
      const member = isDropped ? undefined : this.#member(sent, key, inner, depth);
      if (member === sent) continue;
      // The copy has each key as its own, so even `__proto__` is set as plain data.
      if (repaired === object) repaired = { ...object };
      if (isDropped) delete repaired[key];
      else repaired[key] = member;
    }
    return repaired;
  }

  /** Gives the object that a condition is judged on, since the field that it looks at may be mangled too. */
  #withScalarsParsed(object: JsonObject, variant: RuleSet): JsonObject {
    const entries = Object.entries(object).flatMap(([key, sent]) => {
      const inner = variant.key(key).variants;
      if (this.#mayDrop(sent) && meansNone(sent, inner) && isOptional(key, [variant])) return [];
      const parsed = isMistypedText(sent, inner) ? scalarOf(sent.trim()) : sent;
      return [[key, admits(inner, parsed) ? parsed : sent]];
    });
    return Object.fromEntries(entries);
  }

  #mayDrop(none: unknown): boolean {
    return none === null || this.#dropsBlanks;
  }
}

/** Whether a value is text that cannot be meant as text, in a place that takes something else. */
function isMistypedText(value: unknown, variants: Variants): value is string {
  if (typeof value !== "string") return false;
  if (!admits(variants, value)) return true;
  const takesNonText = variants.some((variant) => NON_TEXT_TYPES.some((type) => variant.takes(type)));
  return takesNonText && !variants.some((variant) => mayBeMeantAsText(value, variant));
}

function mayBeMeantAsText(text: string, variant: RuleSet): boolean {
  // Where no type is given, the parsed value would always pass, and so get round a pattern.
  if (!variant.choices && variant.rules.every((rule) => !rule.type)) return true;
  // A library may trim the text before it applies the pattern.
  const matches = (pattern: RegExp): boolean =>
    text.length > MAX_MATCHED_LENGTH || pattern.test(text) || pattern.test(text.trim());
  const allows = ({ format, pattern }: Rule): boolean =>
    !UNMISTAKABLE_FORMATS.includes(format) && (typeof pattern !== "string" || matches(regExpOf(pattern)));
  return variant.admits(text) && variant.rules.every(allows);
}

/** An entry of a record is data, and never counts as optional. */
function isOptional(key: string, objects: Variants): boolean {
  return objects.some((variant) => variant.properties.has(key) && !variant.required.includes(key));
}

/**
 * A union is listed as one object, so a client may fill in the fields of every branch. Such a field is dropped only where
 * a required field shows which branch is meant, so that a call never falls through to a branch that asks for nothing.
 */
function isOfOtherBranch(key: string, meant: Variants, all: Variants): boolean {
  return (
    meant.every((variant) => variant.required.length > 0 && !variant.properties.has(key)) &&
    all.some((variant) => variant.properties.has(key))
  );
}

/** Adds the rules that a variant's conditions bring for one object, where their outcome is sure without a validator. */
function withConditionsDecided(variant: RuleSet, object: JsonObject): Variants {
  const decide = (set: RuleSet): Variants => {
    if (set.isDecided) return [set];
    const outcomes = set.conditionals.flatMap(({ condition, whenTrue, whenFalse }) => {
      if (!set.only(condition).mayFit(object)) return listOf(whenFalse);
      return isSimple(condition, object) ? listOf(whenTrue) : [];
    });
    return set.decide(outcomes).variants;
  };
  let sets: Variants = [variant];
  while (sets.length <= MAX_VARIANTS && !sets.every((set) => set.isDecided)) sets = gather(sets, decide);
  return sets;
}

/** Whether a condition is sure to hold for a value that `mayFit` does not rule out. */
function isSimple(rule: Rule, value: unknown, depth: number = FIT_DEPTH): boolean {
  return Object.keys(rule).every((keyword) => {
    switch (keyword) {
      case "type":
        return typeof value !== "number" || Number.isInteger(value) || [rule.type].flat().includes("number");
      case "const":
      case "enum":
        return choicesOf(rule).every((choice) => typeof choice !== "object" || choice === null);
      case "required":
        return depth > 0;
      case "properties":
        return (
          depth > 0 &&
          Object.entries(rule.properties ?? {}).every(([key, part]) =>
            isSimple(part, isObject(value) ? value[key] : undefined, depth - 1),
          )
        );
      default:
        return !CONSTRAINTS.includes(keyword);
    }
  });
}
