import { fitOf, likelyBranches, rulesOfItem, rulesOfKey } from "./applicable.ts";
import { isObject } from "./json.ts";
import { ANYTHING, NOTHING, type Rule } from "./link.ts";

/** A caller's values choose which branches come together, so what is kept of that is bounded. */
const MAX_KEPT = 2000;
const MAX_POSITIONS = 64;
/** As many answers as a number has bits for. */
const MAX_TESTS = 52;

/** One place in a value. Unless a union or a condition stands there, its layout is the same for every value. */
export interface Place {
  readonly isFixed: boolean;
  layoutFor(value: unknown): Layout;
}

/** The rules that a rule brings to bear on one value, besides its `allOf`. It may go only by what `testsOf` asks. */
export type Choose = (rule: Rule, value: unknown) => (Rule | undefined)[];

export function branchesFor(rule: Rule, value: unknown): Rule[][] {
  return [rule.anyOf, rule.oneOf].flatMap((branches) => (branches ? [likelyBranches(branches, value)] : []));
}

/** Works out once what each set of rules says of an object or an array. */
export class Layouts {
  readonly #choose: Choose;
  readonly #ids = new Map<Rule, number>();
  readonly #places = new Map<string, Place>();
  readonly #layouts = new Map<string, Layout>();
  #outcomes = 0;

  constructor(choose: Choose) {
    this.#choose = choose;
  }

  placeOf(rules: Rule[]): Place {
    return this.#kept(this.#places, rules, () => this.#place(closure(rules), []));
  }

  /** Decides one of the rules that depend on the value, and leaves the rest to the place that follows from that. */
  #place(rules: Rule[], decided: readonly Rule[]): Place {
    const open = rules.find((rule) => !decided.includes(rule) && testsOf(rule).length > 0);
    if (open === undefined) {
      const layout = this.#layoutOf(rules);
      return { isFixed: true, layoutFor: () => layout };
    }
    const tests = testsOf(open);
    const outcomes = new Map<number | string, Place>();
    const layoutFor = (value: unknown): Layout => {
      const answers = answersOf(tests, value);
      let next = outcomes.get(answers);
      if (next === undefined) {
        const chosen = this.#choose(open, value).filter((rule) => rule !== undefined);
        next = this.#place(closure([...rules, ...chosen]), [...decided, open]);
        if (this.#outcomes++ < MAX_KEPT) outcomes.set(answers, next);
      }
      return next.layoutFor(value);
    };
    return { isFixed: false, layoutFor };
  }

  #layoutOf(rules: Rule[]): Layout {
    return this.#kept(this.#layouts, rules, () => new Layout(rules, this));
  }

  #kept<T>(store: Map<string, T>, rules: Rule[], make: () => T): T {
    let key = "";
    for (const rule of rules) {
      if (!this.#ids.has(rule)) this.#ids.set(rule, this.#ids.size);
      key += `${this.#ids.get(rule)},`;
    }
    const found = store.get(key) ?? make();
    if (store.size < MAX_KEPT) store.set(key, found);
    return found;
  }
}

/** What the rules that bear on one object or array say of its members. */
export class Layout {
  /** An object that names no keys at all is free-form. */
  readonly namesKeys: boolean;
  readonly defaults: [key: string, fallback: unknown][];
  readonly #rules: Rule[];
  readonly #layouts: Layouts;
  readonly #tupleLength: number;
  readonly #hasPatterns: boolean;
  /** Filled as they are needed, since a schema may hold itself. Null is a key that is not declared. */
  readonly #named = new Map<string, Place | null | undefined>();
  readonly #items: Place[] = [];
  readonly #lastKeys: string[] = [];
  readonly #lastPlaces: (Place | null)[] = [];
  #unnamed: Place | null | undefined;

  constructor(rules: Rule[], layouts: Layouts) {
    this.#rules = rules;
    this.#layouts = layouts;
    this.namesKeys = rules.some((rule) => rule.properties ?? rule.patternProperties ?? rule.additionalProperties);
    this.#hasPatterns = rules.some((rule) => rule.patternProperties);
    this.#tupleLength = Math.max(0, ...rules.map((rule) => rule.prefixItems?.length ?? 0));
    const properties = rules.flatMap((rule) => Object.entries(rule.properties ?? {}));
    for (const key of [...properties.map(([name]) => name), ...rules.flatMap((rule) => rule.required ?? [])])
      this.#named.set(key, undefined);
    this.defaults = properties.flatMap(([key, property]) => {
      const holder = closure([property]).find((rule) => "default" in rule);
      return holder ? [[key, holder.default]] : [];
    });
  }

  item(index: number): Place {
    const at = Math.min(index, this.#tupleLength);
    this.#items[at] ??= this.#layouts.placeOf(this.#rules.flatMap((rule) => rulesOfItem(rule, at)));
    return this.#items[at];
  }

  /** The same as `key`. Rows have their keys in one order, so the last one's answer at this position is tried first. */
  keyAt(key: string, position: number): Place | null {
    if (position >= MAX_POSITIONS) return this.key(key);
    if (this.#lastKeys[position] !== key) {
      this.#lastKeys[position] = key;
      this.#lastPlaces[position] = this.key(key);
    }
    return this.#lastPlaces[position] as Place | null;
  }

  /** Null if the key is not declared. */
  key(key: string): Place | null {
    const known = this.#named.get(key);
    if (known !== undefined) return known;
    const isNamed = this.#named.has(key);
    if (!isNamed && this.#unnamed !== undefined) return this.#unnamed;
    const place = this.#find(key);
    if (isNamed) this.#named.set(key, place);
    else if (!this.#hasPatterns) this.#unnamed = place;
    return place;
  }

  #find(key: string): Place | null {
    const rules = this.#rules.flatMap((rule): Rule[] => {
      const declared = rulesOfKey(rule, key);
      if (declared.length > 0) return declared;
      return [rule.unevaluatedProperties ?? (rule.required?.includes(key) ? ANYTHING : NOTHING)];
    });
    const allowed = rules.filter((rule) => rule !== NOTHING);
    return allowed.length > 0 ? this.#layouts.placeOf(allowed) : null;
  }
}

type Test = (value: unknown) => boolean;

/** All that is asked of a value to tell which parts of a rule bear on it. */
function testsOf({ anyOf = [], oneOf = [], if: condition, dependentSchemas = {} }: Rule): Test[] {
  const hasKey = (key: string) => (value: unknown) => isObject(value) && Object.hasOwn(value, key);
  return [
    ...[...anyOf, ...oneOf, ...(condition ? [condition] : [])].map(fitOf),
    ...Object.keys(dependentSchemas).map(hasKey),
  ];
}

function answersOf(tests: readonly Test[], value: unknown): number | string {
  if (tests.length > MAX_TESTS) return tests.flatMap((test, index) => (test(value) ? [index] : [])).join();
  let bits = 0;
  for (const test of tests) bits = bits * 2 + (test(value) ? 1 : 0);
  return bits;
}

/** The rules, with all that their `allOf`s bring. */
function closure(rules: Rule[]): Rule[] {
  const found = new Set(rules);
  for (const rule of found) for (const part of rule.allOf ?? []) found.add(part);
  return [...found];
}
