import { type Issue, MAX_FAULTS } from "../issues.ts";
import { isObject, type JsonObject, setOwn, shorten } from "../json.ts";
import { CONSTRAINTS } from "../json-schema/keywords.ts";
import { NOTHING, type Rule, rulesIn, rulesOfKey } from "../json-schema/link.ts";
import type { RuleSet } from "../json-schema/rule-set.ts";
import { memoize } from "../memoize.ts";
import { gather, mayBeMeantBy, meansNone, meantBy, type Variants, variantsOfItem, variantsOfKey } from "./variants.ts";

/** The declared names that each misspelt key of one object may stand for. */
type Misspellings = Map<string, readonly string[]>;

/** A message shows at most this many characters of a misspelt key. */
const MAX_NAMED_LENGTH = 100;

/** How many keys the quick test remembers. It is a power of two. */
const SLOTS = 64;
/** The keys of a nested object are remembered this many slots further on, so that they seldom displace those of its row. */
const NESTED = 19;

/** Keys that differ only in case, `_` or `-` have the same folded form. */
function foldKey(key: string): string {
  return key.toLowerCase().replace(/[_-]/g, "");
}

/** The names that some rules declare or require, by their folded form. */
function spellingsIn(rules: readonly Rule[]): Map<string, string[]> {
  const names = rules.flatMap((rule) => [...Object.keys(rule.properties ?? {}), ...(rule.required ?? [])]);
  const spellings = new Map<string, string[]>();
  for (const name of new Set(names)) spellings.set(foldKey(name), [...(spellings.get(foldKey(name)) ?? []), name]);
  return spellings;
}

/**
 * Gives a quick test of whether any key in a value resembles a name that is declared anywhere in the schema.
 * Nearly every call fails the test, and so is spared the walk that finds which rules apply where.
 */
export function misspellingTest(root: Rule): (value: object) => boolean {
  const spellings = spellingsIn([...rulesIn(root)]);
  const hasTwin = new Map([...spellings.values()].flatMap((names) => names.map((name) => [name, names.length > 1])));
  // The rows of a list have their keys in one order, so each slot holds the last declared name that passed there.
  // The slots start with such a name too, since engines compare two strings quicker than a string and undefined.
  const passed: unknown[] = Array(SLOTS).fill([...hasTwin.keys()].find((name) => !hasTwin.get(name)));
  const inArray = (items: unknown[], slot: number): boolean => {
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item !== "object" || item === null) continue;
      if (Array.isArray(item) ? inArray(item, slot) : inObject(item, slot)) return true;
    }
    return false;
  };
  const inObject = (object: object, firstSlot: number): boolean => {
    let slot = firstSlot;
    for (const key in object) {
      slot = (slot + 1) & (SLOTS - 1);
      if (passed[slot] !== key && isSuspect(key, slot)) return true;
      const member = (object as JsonObject)[key];
      if (typeof member !== "object" || member === null) continue;
      if (Array.isArray(member) ? inArray(member, slot + NESTED) : inObject(member, slot + NESTED)) return true;
    }
    return false;
  };
  const isSuspect = (key: string, slot: number): boolean => {
    const isTwin = hasTwin.get(key);
    if (isTwin === false) passed[slot] = key;
    return isTwin ?? spellings.has(foldKey(key));
  };
  return (value) => (Array.isArray(value) ? inArray(value, 0) : inObject(value, 0));
}

/** Renames each key that differs from an absent declared one only in case, `_` or `-`. Only what changes is copied. */
export class KeyRepair {
  /** The misspelt keys that were not renamed. */
  readonly refusals: Issue[] = [];
  readonly #isStrict: boolean;
  readonly #mayBeMisspelt: (value: object) => boolean;
  readonly #refusedKeys: ReadonlySet<string> | undefined;

  constructor(isStrict: boolean, mayBeMisspelt: (value: object) => boolean, refusedKeys?: ReadonlySet<string>) {
    this.#refusedKeys = refusedKeys;
    this.#isStrict = isStrict;
    this.#mayBeMisspelt = mayBeMisspelt;
  }

  /** `path` leads to the value. It is used as a stack, and is left as it was found. */
  repair(sent: object, variants: Variants, path: PropertyKey[]): unknown {
    return this.#mayBeMisspelt(sent) ? this.repairSuspect(sent, variants, path) : sent;
  }

  /** Does what `repair` does, without the quick test for misspellings. */
  repairSuspect(sent: unknown, variants: Variants, path: PropertyKey[]): unknown {
    if (variants.length === 0) return sent;
    if (Array.isArray(sent)) return this.#array(sent, variants, path);
    return isObject(sent) ? this.#object(sent, variants, path) : sent;
  }

  #member(sent: unknown, key: PropertyKey, variants: Variants, path: PropertyKey[]): unknown {
    path.push(key);
    const member = this.repairSuspect(sent, variants, path);
    path.pop();
    return member;
  }

  #array(items: unknown[], variants: Variants, path: PropertyKey[]): unknown[] {
    const arrays = gather(variants, (variant) => (variant.takes("array") ? withConditionalParts(variant) : []));
    const repaired = items.map((item, index) => this.#member(item, index, variantsOfItem(arrays, index), path));
    return repaired.every((item, index) => item === items[index]) ? items : repaired;
  }

  #object(sent: JsonObject, variants: Variants, path: PropertyKey[]): JsonObject {
    const object = withKeysRenamed(sent, this.#renames(misspellingsIn(sent, variants), path));
    const objects = gather(meantBy(object, variants), withConditionalParts);
    let repaired = object;
    for (const key in object) {
      if (typeof object[key] !== "object") continue;
      const member = this.#member(object[key], key, variantsOfKey(objects, key), path);
      if (member === object[key]) continue;
      if (repaired === sent) repaired = { ...sent };
      setOwn(repaired, key, member);
    }
    return repaired;
  }

  /** Gives the misspellings that have one reading, and refuses the others. */
  #renames(misspellings: Misspellings, path: readonly PropertyKey[]): Misspellings {
    const claims = new Map<string, number>();
    for (const name of [...misspellings.values()].flat()) claims.set(name, (claims.get(name) ?? 0) + 1);
    const renames: Misspellings = new Map();
    for (const [key, names] of misspellings) {
      const mayRename = !this.#isStrict && !this.#refusedKeys?.has(key);
      if (mayRename && names.length === 1 && claims.get(names[0] as string) === 1) renames.set(key, names);
      else if (this.refusals.length < MAX_FAULTS) {
        const message = `is not a field. Did you mean ${names.map((name) => JSON.stringify(name)).join(" or ")}?`;
        this.refusals.push({ path: [...path, shorten(key, MAX_NAMED_LENGTH)], message });
      }
    }
    return renames;
  }
}

/** In a union, a branch counts if the object fits it once its keys are spelt as that branch spells them. */
function misspellingsIn(object: JsonObject, variants: Variants): Misspellings {
  const keys = Object.keys(object).map((key): [string, string] => [key, foldKey(key)]);
  const branches = variants.filter((variant) => variant.takes("object"));
  const readings = branches.map((variant) => ({ variant, found: misspellingsFor(variant, object, keys) }));
  const misspellings: Misspellings = new Map();
  if (readings.every(({ found }) => found.size === 0)) return misspellings;

  const judged = readings.map(({ variant, found }) => {
    const renamed = withKeysRenamed(object, found);
    return { variant, found, fits: mayBeMeantBy(renamed, variant), hasRightTypes: variant.mayFit(renamed) };
  });
  const meant = judged.some(({ fits }) => fits) ? judged.filter(({ fits }) => fits) : judged;
  for (const [key] of keys) {
    const respelling = meant.filter(({ found }) => found.has(key));
    const declaring = meant.filter(({ variant }) => declares(variant, key));
    // A key that one branch declares as it was sent stays, unless the values fit only a branch that spells it otherwise.
    const stays =
      declaring.some(({ hasRightTypes }) => hasRightTypes) ||
      (declaring.length > 0 && !respelling.some(({ hasRightTypes }) => hasRightTypes));
    if (respelling.length > 0 && !stays)
      misspellings.set(key, [...new Set(respelling.flatMap(({ found }) => found.get(key) ?? []))]);
  }
  return misspellings;
}

function misspellingsFor(variant: RuleSet, object: JsonObject, keys: [key: string, folded: string][]): Misspellings {
  const isAbsent = (name: string): boolean =>
    !Object.hasOwn(object, name) || object[name] === undefined || meansNone(object[name], variant.key(name).variants);
  const found: Misspellings = new Map();
  for (const [key, folded] of keys) {
    const names = spellingsOf(variant).get(folded);
    if (names && !declares(variant, key) && names.some(isAbsent)) found.set(key, names);
  }
  return found;
}

/** A variant, and those that its conditions may add to it. A key counts as declared whichever way they turn out. */
const withConditionalParts: (variant: RuleSet) => Variants = memoize((variant) => [
  variant,
  ...variant.conditionals
    .flatMap(({ condition, whenTrue, whenFalse }) => [condition, whenTrue, whenFalse])
    .flatMap((part) => (part ? gather(variant.only(part).variants, withConditionalParts) : [])),
]);

const spellingsOf = memoize((variant: RuleSet) =>
  spellingsIn(withConditionalParts(variant).flatMap(({ rules }) => rules)),
);

/** Whether a key is a declared name, matches a declared pattern, or is an entry of a typed record. */
function declares(variant: RuleSet, key: string): boolean {
  const isTyped = (rule: Rule): boolean => rule !== NOTHING && CONSTRAINTS.some((keyword) => keyword in rule);
  const takesAsData = (rule: Rule): boolean =>
    rulesOfKey(rule, key).some((part) => part !== rule.additionalProperties || isTyped(part));
  return spellingsOf(variant).get(foldKey(key))?.includes(key) || variant.rules.some(takesAsData);
}

/** Each misspelt key takes the first name that it may stand for. */
function withKeysRenamed(object: JsonObject, misspellings: Misspellings): JsonObject {
  if (misspellings.size === 0) return object;
  const renamed = { ...object };
  for (const [key, [name]] of misspellings) {
    delete renamed[key];
    setOwn(renamed, name as string, object[key]);
  }
  return renamed;
}
