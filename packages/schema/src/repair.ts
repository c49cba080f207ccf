import { type Issue, MAX_FAULTS } from "./issues.ts";
import { isObject, type JsonObject, own } from "./json.ts";
import { JsonTexts, scalarOf, UNREADABLE } from "./json-text.ts";
import { linkLeniently } from "./link.ts";
import { KeyRepair, misspellingTest } from "./repair-keys.ts";
import { admits, gather, likely, meansNone, type Place, type Variant, Variants } from "./variants.ts";

export interface RepairOptions {
  /** How many levels the arguments may have, once the JSON text in them is parsed. */
  readonly maxDepth: number;
  /** Whether a blank for an optional number, boolean, enum or date is taken for no value. */
  readonly dropsBlanks: boolean;
}

export interface Repaired {
  /** The very object that was given, if nothing was repaired. The given object is never changed. */
  readonly value: JsonObject;
  /** Reasons to refuse the call even if `value` is valid: a misspelt key that was not renamed, or text past a limit. */
  readonly refusals: readonly Issue[];
  /** Advice to give beside the validator's issues if `value` is invalid: the blanks that were not dropped. */
  readonly hints: readonly Issue[];
}

/** Repairs arguments by their JSON Schema alone. It validates nothing, and passes over keywords that it cannot read. */
export interface Repairer {
  /** Renames misspelt keys, or refuses them if `isStrict`. It is cheap, and has to run on valid calls too. */
  keys(args: JsonObject, isStrict: boolean): Repaired;
  /** Renames misspelt keys, gives text the type that the schema asks for, and drops what stands for no value. */
  all(args: JsonObject, options: RepairOptions): Repaired;
  /** Gives valid arguments with each value that the schema does not list replaced by what a library coerced it to. */
  coerced(args: JsonObject, output: unknown): JsonObject;
}

const OTHER_TYPES = ["number", "boolean", "null", "array", "object"];
const NO_ISSUES: readonly Issue[] = [];
const BLANK_ADVICE = "is blank. If you mean no value, leave the field out";

const repairers = new WeakMap<JsonObject, Repairer>();

/** The repairer is kept as long as the schema, which must not be changed afterwards. */
export function repairerOf(schema: JsonObject): Repairer {
  const repairer = repairers.get(schema) ?? createRepairer(schema);
  repairers.set(schema, repairer);
  return repairer;
}

function createRepairer(schema: JsonObject): Repairer {
  const rule = linkLeniently(schema);
  const root = new Variants().of([rule]);
  const mayBeMisspelt = misspellingTest(rule);
  return {
    keys(args, isStrict) {
      if (!mayBeMisspelt(args)) return { value: args, refusals: NO_ISSUES, hints: NO_ISSUES };
      const keys = new KeyRepair(isStrict);
      return { value: keys.value(args, root, []) as JsonObject, refusals: keys.refusals, hints: NO_ISSUES };
    },
    all(args, { maxDepth, dropsBlanks }) {
      const keys = new KeyRepair(false);
      const respell: Respell = (value, place, path) => (mayBeMisspelt(value) ? keys.value(value, place, path) : value);
      const pass = new ValueRepair(dropsBlanks, respell);
      const value = pass.value(respell(args, root, []), root, maxDepth) as JsonObject;
      const { refusal } = pass.texts;
      return { value, refusals: refusal ? [{ message: refusal }] : keys.refusals, hints: pass.hints };
    },
    coerced: (args, output) => coerced(args, output, root) as JsonObject,
  };
}

type Respell = (value: object, place: Place, path: PropertyKey[]) => unknown;

/** One pass over the values of a call. The branches of a union are carried along together, and none is tried alone. */
class ValueRepair {
  readonly texts = new JsonTexts();
  readonly hints: Issue[] = [];
  readonly #dropsBlanks: boolean;
  readonly #respell: Respell;
  readonly #path: PropertyKey[] = [];
  /** The number of values that cannot be repaired. Each fails validation, so the pass stops after many. */
  #faults = 0;

  constructor(dropsBlanks: boolean, respell: Respell) {
    this.#dropsBlanks = dropsBlanks;
    this.#respell = respell;
  }

  value(sent: unknown, place: Place, depth: number): unknown {
    if (place.length === 0) return sent;
    const value = typeof sent === "string" && standsForOther(sent, place) ? this.#read(sent, place, depth) : sent;
    if (!admits(place, value)) {
      if (!admits(place, sent)) this.#faults++;
      return sent;
    }
    if (Array.isArray(value)) return this.#array(value, place, depth - 1);
    return isObject(value) ? this.#object(value, place, depth - 1) : value;
  }

  #read(sent: string, place: Place, depth: number): unknown {
    const text = sent.trim();
    const type = text[0] === "[" ? "array" : text[0] === "{" ? "object" : undefined;
    if (type === undefined) return scalarOf(text);
    const value = place.some((variant) => variant.takes(type)) ? this.texts.read(text, depth) : UNREADABLE;
    return value === UNREADABLE ? sent : this.#respell(value as object, place, this.#path);
  }

  #member(sent: unknown, key: PropertyKey, place: Place, depth: number): unknown {
    this.#path.push(key);
    const member = this.value(sent, place, depth);
    this.#path.pop();
    return member;
  }

  #array(items: unknown[], place: Place, depth: number): unknown[] {
    const arrays = place.filter((variant) => variant.takes("array"));
    let repaired = items;
    for (let index = 0; index < items.length && this.#faults < MAX_FAULTS; index++) {
      const inner = gather(arrays, (variant) => variant.item(index));
      const item = this.#member(items[index], index, inner, depth);
      if (item === items[index]) continue;
      if (repaired === items) repaired = [...items];
      repaired[index] = item;
    }
    return repaired;
  }

  #object(object: JsonObject, place: Place, depth: number): JsonObject {
    const branches = likely(place, object);
    const objects = gather(branches, (variant) =>
      variant.isConditional ? variant.given(this.#withScalarsRead(object, variant)) : [variant],
    );
    let repaired = object;
    for (const key in object) {
      if (this.#faults >= MAX_FAULTS) break;
      const sent = object[key];
      const inner = gather(objects, (variant) => variant.key(key));
      const isNone =
        inner.length === 0 && isOfOtherBranch(key, branches, place)
          ? sent === null ||
            meansNone(
              sent,
              gather(place, (variant) => variant.key(key)),
            )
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

  /** What a condition is judged on, since the field that it looks at may be mangled too. */
  #withScalarsRead(object: JsonObject, variant: Variant): JsonObject {
    const entries = Object.entries(object).flatMap(([key, sent]) => {
      const inner = variant.key(key);
      if (this.#mayDrop(sent) && meansNone(sent, inner) && isOptional(key, [variant])) return [];
      const read = typeof sent === "string" && standsForOther(sent, inner) ? scalarOf(sent.trim()) : sent;
      return [[key, admits(inner, read) ? read : sent]];
    });
    return Object.fromEntries(entries);
  }

  #mayDrop(none: unknown): boolean {
    return none === null || this.#dropsBlanks;
  }
}

function coerced(sent: unknown, output: unknown, place: Place): unknown {
  if (sent === output || place.length === 0) return sent;
  if (!admits(place, sent)) {
    // The output may have been transformed as well, so a number is read from what was sent.
    const read = typeof output === "number" && Number.isFinite(Number(sent)) ? Number(sent) : output;
    return read !== undefined && admits(place, read) ? read : sent;
  }
  if (typeof sent !== "object" || sent === null || typeof output !== "object" || output === null) return sent;
  const isList = Array.isArray(sent);
  const variants = isList ? place.filter((variant) => variant.takes("array")) : likely(place, sent as JsonObject);
  let copy: JsonObject | undefined;
  for (const [key, member] of Object.entries(sent)) {
    const given = own(output as JsonObject, key);
    if (given === member) continue;
    const inner = gather(variants, (variant) => (isList ? variant.item(Number(key)) : variant.key(key)));
    const read = coerced(member, given, inner);
    if (read === member) continue;
    // The copy has each key as its own, so even `__proto__` is set as plain data.
    copy ??= (isList ? [...sent] : { ...sent }) as JsonObject;
    copy[key] = read;
  }
  return copy ?? sent;
}

/** Whether text cannot be meant as it stands, in a place that takes something else. */
function standsForOther(text: string, place: Place): boolean {
  if (!admits(place, text)) return true;
  const takesOther = place.some((variant) => OTHER_TYPES.some((type) => variant.takes(type)));
  return takesOther && !place.some((variant) => variant.mayMean(text));
}

/** An entry of a record is data, and never counts as optional. */
function isOptional(key: string, objects: Place): boolean {
  return objects.some((variant) => variant.names(key) && !variant.required.includes(key));
}

/**
 * A union is listed as one object, so a client fills in the fields of every branch. They go only where a required field
 * shows which branch is meant: a call must not fall through to one that asks for nothing.
 */
function isOfOtherBranch(key: string, meant: Place, all: Place): boolean {
  return (
    meant.every((variant) => variant.required.length > 0 && !variant.names(key)) &&
    all.some((variant) => variant.names(key))
  );
}
