import { type Issue, MAX_FAULTS } from "./issues.ts";
import { isObject, type JsonObject, setOwn, shorten } from "./json.ts";
import { type Rule, rulesIn } from "./link.ts";
import { admits, foldKey, gather, likely, meansNone, type Place, type Variant } from "./variants.ts";

/** The declared names that each misspelt key of one object may stand for. */
type Misspellings = Map<string, readonly string[]>;

const MAX_NAMED_LENGTH = 100;

/**
 * Gives a quick test of whether any key in a value resembles a name that is declared anywhere in the schema.
 * Nearly every call fails the test, and so is spared the walk that finds which rules apply where.
 */
export function misspellingTest(root: Rule): (value: object) => boolean {
  const names = [...rulesIn(root)].flatMap((rule) => [...Object.keys(rule.properties ?? {}), ...(rule.required ?? [])]);
  const counts = new Map<string, number>();
  for (const name of new Set(names)) counts.set(foldKey(name), (counts.get(foldKey(name)) ?? 0) + 1);
  const hasTwin = new Map(names.map((name) => [name, counts.get(foldKey(name)) !== 1]));
  const isSuspect = (member: unknown): boolean => typeof member === "object" && member !== null && test(member);
  const test = (value: object): boolean => {
    if (Array.isArray(value)) return value.some(isSuspect);
    for (const key in value)
      if ((hasTwin.get(key) ?? counts.has(foldKey(key))) || isSuspect((value as JsonObject)[key])) return true;
    return false;
  };
  return test;
}

/** Renames each key that differs from an absent declared one only in case, `_` or `-`. Only what changes is copied. */
export class KeyRepair {
  /** The misspelt keys that were not renamed. */
  readonly refusals: Issue[] = [];
  readonly #isStrict: boolean;

  constructor(isStrict: boolean) {
    this.#isStrict = isStrict;
  }

  /** `path` leads to the value. It is used as a stack, and is left as it was found. */
  value(sent: unknown, place: Place, path: PropertyKey[]): unknown {
    if (place.length === 0) return sent;
    if (Array.isArray(sent)) return this.#array(sent, place, path);
    return isObject(sent) ? this.#object(sent, place, path) : sent;
  }

  #member(sent: unknown, key: PropertyKey, place: Place, path: PropertyKey[]): unknown {
    path.push(key);
    const member = this.value(sent, place, path);
    path.pop();
    return member;
  }

  #array(items: unknown[], place: Place, path: PropertyKey[]): unknown[] {
    const arrays = gather(place, (variant) => (variant.takes("array") ? variant.withConditionalParts : []));
    const repaired = items.map((item, index) =>
      this.#member(
        item,
        index,
        gather(arrays, (variant) => variant.item(index)),
        path,
      ),
    );
    return repaired.every((item, index) => item === items[index]) ? items : repaired;
  }

  #object(sent: JsonObject, place: Place, path: PropertyKey[]): JsonObject {
    const object = withKeysRenamed(sent, this.#renames(misspellingsIn(sent, place), path));
    const objects = gather(likely(place, object), (variant) => variant.withConditionalParts);
    let repaired = object;
    for (const key in object) {
      if (typeof object[key] !== "object") continue;
      const inner = gather(objects, (variant) => variant.key(key));
      const member = this.#member(object[key], key, inner, path);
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
      if (!this.#isStrict && names.length === 1 && claims.get(names[0] as string) === 1) renames.set(key, names);
      else if (this.refusals.length < MAX_FAULTS) {
        const message = `is not a field. Did you mean ${names.map((name) => JSON.stringify(name)).join(" or ")}?`;
        this.refusals.push({ path: [...path, shorten(key, MAX_NAMED_LENGTH)], message });
      }
    }
    return renames;
  }
}

/** In a union, a branch counts if the object fits it once its keys are spelt as that branch spells them. */
function misspellingsIn(object: JsonObject, place: Place): Misspellings {
  const keys = Object.keys(object).map((key): [string, string] => [key, foldKey(key)]);
  const branches = place.filter((variant) => variant.takes("object"));
  const readings = branches.map((variant) => ({ variant, found: misspellingsFor(variant, object, keys) }));
  const misspellings: Misspellings = new Map();
  if (readings.every(({ found }) => found.size === 0)) return misspellings;

  const judged = readings.map(({ variant, found }) => {
    const renamed = withKeysRenamed(object, found);
    return { variant, found, fits: variant.mayBeMeantBy(renamed), hasRightTypes: hasRightTypes(renamed, variant) };
  });
  const meant = judged.some(({ fits }) => fits) ? judged.filter(({ fits }) => fits) : judged;
  for (const [key] of keys) {
    const respelling = meant.filter(({ found }) => found.has(key));
    const declaring = meant.filter(({ variant }) => variant.declares(key));
    // A key that one branch declares as it was sent stays, unless the values fit only a branch that spells it otherwise.
    const stays =
      declaring.some(({ hasRightTypes }) => hasRightTypes) ||
      (declaring.length > 0 && !respelling.some(({ hasRightTypes }) => hasRightTypes));
    if (respelling.length > 0 && !stays)
      misspellings.set(key, [...new Set(respelling.flatMap(({ found }) => found.get(key) ?? []))]);
  }
  return misspellings;
}

function misspellingsFor(variant: Variant, object: JsonObject, keys: [key: string, folded: string][]): Misspellings {
  const isAbsent = (name: string): boolean =>
    !Object.hasOwn(object, name) || meansNone(object[name], variant.key(name));
  const found: Misspellings = new Map();
  for (const [key, folded] of keys) {
    const names = variant.spellings.get(folded);
    if (names && !variant.declares(key) && names.some(isAbsent)) found.set(key, names);
  }
  return found;
}

function hasRightTypes(object: JsonObject, variant: Variant): boolean {
  return Object.keys(object).every((key) => !variant.names(key) || admits(variant.key(key), object[key]));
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
