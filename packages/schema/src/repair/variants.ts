// What repair asks about the variants of a schema. It carries all the branches of a union along together, in one pass.
import type { JsonObject } from "../json.ts";
import type { Rule } from "../json-schema/link.ts";
import { regExpOf } from "../json-schema/pattern.ts";
import type { RuleSet } from "../json-schema/rule-set.ts";
import { memoize } from "../memoize.ts";
import { scalarOf } from "./json-text.ts";

/** The alternatives that a schema allows at one place in a value. It is empty for a key that is not declared. */
export type Variants = readonly RuleSet[];

export const DATE_FORMATS: readonly unknown[] = ["date", "date-time", "time", "duration"];
const SAMPLE_DATES = [
  "2001-02-03",
  "2001-02-03T04:05",
  "2001-02-03T04:05:06",
  "2001-02-03T04:05:06.000Z",
  "04:05",
  "04:05:06",
];

/** Like `flatMap`, but without duplicates, so that the variants never outgrow the schema. */
export function gather(variants: Variants, next: (variant: RuleSet) => Variants): Variants {
  if (variants.length === 1) return next(variants[0] as RuleSet);
  return [...new Map(variants.flatMap(next).map((variant) => [variant.id, variant])).values()];
}

export function variantsOfKey(objects: Variants, key: string): Variants {
  return gather(objects, (variant) => variant.key(key).variants);
}

export function variantsOfItem(arrays: Variants, index: number): Variants {
  return gather(arrays, (variant) => variant.item(index).variants);
}

export function admits(variants: Variants, value: unknown): boolean {
  return variants.some((variant) => variant.admits(value));
}

/** The variants that an object may be meant for, or all that take an object if it is meant for none. */
export function meantBy(object: JsonObject, variants: Variants): Variants {
  if (variants.length === 1) return variants;
  const objects = variants.filter((variant) => variant.takes("object"));
  const meant = objects.filter((variant) => mayBeMeantBy(object, variant));
  return meant.length > 0 ? meant : objects;
}

/** Whether an object has a variant's required keys and discriminators, even if a client has mangled their values. */
export function mayBeMeantBy(object: JsonObject, variant: RuleSet): boolean {
  const isEmpty = (key: string): boolean => !Object.hasOwn(object, key) || object[key] === null || isBlank(object[key]);
  const has = (key: string): boolean =>
    Object.hasOwn(object, key) &&
    (!isEmpty(key) || !variant.properties.has(key) || admits(variant.key(key).variants, object[key]));
  const isChoice = (key: string): boolean => {
    const [value, choices] = [object[key], variant.key(key).variants];
    if (admits(choices, value) || (typeof value === "string" && admits(choices, scalarOf(value.trim())))) return true;
    return isEmpty(key) && !variant.required.includes(key);
  };
  return variant.required.every(has) && discriminatorsOf(variant).every(isChoice);
}

/** The properties that are enums or constants, and so may tell a branch of a union from the others. */
const discriminatorsOf = memoize((variant: RuleSet) =>
  [...variant.properties].filter((key) => variant.key(key).variants.every(({ choices }) => choices)),
);

/** Whether a value is a null or a blank that the schema has no use for, as clients send for a field left empty. */
export function meansNone(value: unknown, variants: Variants): boolean {
  if (value === null) return !admits(variants, null);
  return isBlank(value) && !variants.some((variant) => mayTakeBlank(variant, value));
}

function isBlank(value: unknown): value is string {
  return typeof value === "string" && value.trim() === "";
}

/** A blank may mean an empty text, list or object. It is never a number, a boolean or a date. */
function mayTakeBlank(variant: RuleSet, blank: string): boolean {
  if (variant.choices) return variant.choices.has(blank);
  return variant.takes("array") || variant.takes("object") || (variant.takes("string") && !isDate(variant));
}

const isDate = memoize((variant: RuleSet) => variant.rules.some(describesDate));

/** Libraries list some dates by a pattern alone. Such a pattern takes a date, but not its characters in another order. */
function describesDate({ format, pattern }: Rule): boolean {
  if (format !== undefined || typeof pattern !== "string") return DATE_FORMATS.includes(format);
  const expression = regExpOf(pattern);
  return SAMPLE_DATES.some((date) => expression.test(date) && !expression.test(date.slice(1) + date[0]));
}
