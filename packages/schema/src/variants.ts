import { consequencesOf, rulesOfItem, rulesOfKey } from "./applicable.ts";
import { type JsonObject, own } from "./json.ts";
import { scalarOf } from "./json-text.ts";
import { ANYTHING, acceptsAnything, NOTHING, type Rule } from "./link.ts";
import { regExpOf } from "./pattern.ts";
import { choicesOf, typeOf } from "./walk.ts";

/** Unions inside intersections multiply. Past this many variants, further ones are not looked into. */
const MAX_VARIANTS = 1000;
const DATE_FORMATS: unknown[] = ["date", "date-time", "time", "duration"];
/** No text in these formats spells a number, a boolean or JSON. */
const UNMISTAKABLE_FORMATS: unknown[] = [...DATE_FORMATS, "uuid", "email", "uri", "ipv4", "ipv6"];
/** A pattern can run out of stack on more. */
const MAX_MATCHED_LENGTH = 65_536;
const DATES = [
  "2001-02-03",
  "2001-02-03T04:05",
  "2001-02-03T04:05:06",
  "2001-02-03T04:05:06.000Z",
  "04:05",
  "04:05:06",
];

/** All that a schema allows at one place in a value. */
export type Place = readonly Variant[];

/** Splits the rules of one schema into variants. Each is made once, so a set of them never outgrows the schema. */
export class Variants {
  readonly #ids = new Map<Rule, number>();
  readonly #byRules = new Map<string, readonly Variant[]>();

  /** The ways in which a value can satisfy all of these rules. */
  of(rules: readonly Rule[]): readonly Variant[] {
    for (const rule of rules) if (!this.#ids.has(rule)) this.#ids.set(rule, this.#ids.size);
    const key = rules.map((rule) => this.#ids.get(rule)).join();
    const variants = this.#byRules.get(key) ?? allOf(rules).map((each) => new Variant([...new Set(each)], this));
    this.#byRules.set(key, variants);
    return variants;
  }
}

const splits = new WeakMap<Rule, Rule[][]>();

function split(rule: Rule): Rule[][] {
  let ways = splits.get(rule);
  if (!ways) {
    const unions = [rule.anyOf, rule.oneOf].flatMap((branches) => (branches ? [branches.flatMap(split)] : []));
    ways = rule === NOTHING ? [] : [allOf(rule.allOf ?? []), ...unions].reduce(product, [[rule]]);
    splits.set(rule, ways);
  }
  return ways;
}

function allOf(rules: readonly Rule[]): Rule[][] {
  return rules.map(split).reduce(product, [[]]);
}

function product(left: Rule[][], right: Rule[][]): Rule[][] {
  if (left.length * right.length > MAX_VARIANTS) return left;
  return left.flatMap((first) => right.map((second) => [...new Set([...first, ...second])]));
}

/** Rules that hold together, with one branch chosen from each union. */
export class Variant {
  readonly required: readonly string[];
  /** Undefined unless it is an enum or a constant. */
  readonly choices: ReadonlySet<unknown> | undefined;
  readonly isConditional: boolean;
  readonly #rules: readonly Rule[];
  readonly #variants: Variants;
  readonly #types: ReadonlySet<unknown> | undefined;
  readonly #tupleLength: number;
  readonly #members = new Map<string | number, readonly Variant[]>();
  #isDate: boolean | undefined;
  #withConditionalParts: Place | undefined;
  #spellings: Map<string, string[]> | undefined;
  #discriminators: [key: string, variants: readonly Variant[]][] | undefined;

  constructor(rules: readonly Rule[], variants: Variants) {
    this.isConditional = rules.some((rule) => rule.if ?? rule.dependentSchemas);
    this.#rules = rules;
    this.#variants = variants;
    this.required = rules.flatMap((rule) => rule.required ?? []);
    this.#tupleLength = Math.max(0, ...rules.map((rule) => rule.prefixItems?.length ?? 0));
    const enums = rules.filter((rule) => rule.enum || "const" in rule).map(choicesOf);
    const types = rules.flatMap(({ type }) => (type ? [[type].flat()] : []));
    this.choices = common(enums);
    this.#types = common([
      ...types.map((names) => names.map((name) => (name === "integer" ? "number" : name))),
      ...enums.map((choices) => choices.map(typeOf)),
    ]);
  }

  get isDate(): boolean {
    this.#isDate ??= this.#rules.some(describesDate);
    return this.#isDate;
  }

  takes(type: string): boolean {
    return this.#types?.has(type) ?? true;
  }

  /** Judges by type and choice alone. */
  admits(value: unknown): boolean {
    if (!this.takes(typeOf(value))) return false;
    return !this.choices || (typeof value === "object" && value !== null) || this.choices.has(value);
  }

  /** Whether text that spells another value may be meant as it stands. A library may trim it before it checks it. */
  mayMean(text: string): boolean {
    // With no type, any reading would pass, and so slip past a pattern.
    if (this.#types === undefined) return true;
    const matches = (pattern: RegExp): boolean =>
      text.length > MAX_MATCHED_LENGTH || pattern.test(text) || pattern.test(text.trim());
    const allows = ({ format, pattern }: Rule): boolean =>
      !UNMISTAKABLE_FORMATS.includes(format) && (typeof pattern !== "string" || matches(regExpOf(pattern)));
    return this.admits(text) && this.#rules.every(allows);
  }

  /** This variant with what its conditions ask of one object. `unsettled` holds the rules that are yet to be asked. */
  given(object: JsonObject, unsettled: readonly Rule[] = this.#rules): readonly Variant[] {
    const consequences = unsettled.flatMap((rule) => consequencesOf(rule, object));
    if (consequences.length === 0) return [this];
    return allOf(consequences).flatMap((way) => {
      const added = way.filter((rule) => !this.#rules.includes(rule));
      return new Variant([...this.#rules, ...added], this.#variants).given(object, added);
    });
  }

  /** The properties that have choices, and so may tell this branch of a union from the others. */
  get discriminators(): readonly [key: string, variants: readonly Variant[]][] {
    this.#discriminators ??= this.#rules
      .flatMap((rule) => Object.keys(rule.properties ?? {}))
      .map((key): [string, readonly Variant[]] => [key, this.key(key)])
      .filter(([, variants]) => variants.every(({ choices }) => choices));
    return this.#discriminators;
  }

  /** Whether an object has this variant's required keys and discriminators, mangled or not. */
  mayBeMeantBy(object: JsonObject): boolean {
    const mayBe = (value: unknown, choices: Place): boolean =>
      admits(choices, value) || (typeof value === "string" && admits(choices, scalarOf(value.trim())));
    const isAbsent = (key: string): boolean =>
      !Object.hasOwn(object, key) || object[key] === null || isBlank(object[key]);
    const has = (key: string): boolean =>
      Object.hasOwn(object, key) && (!isAbsent(key) || !this.names(key) || admits(this.key(key), object[key]));
    return (
      this.required.every(has) &&
      this.discriminators.every(
        ([key, choices]) => mayBe(object[key], choices) || (isAbsent(key) && !this.required.includes(key)),
      )
    );
  }

  /** This variant, and those that `if` and `dependentSchemas` may add to it. */
  get withConditionalParts(): Place {
    this.#withConditionalParts ??= [
      this,
      ...this.#rules
        .flatMap((rule) => [rule.if, rule.then, rule.else, ...Object.values(rule.dependentSchemas ?? {})])
        .flatMap((part) => (part ? gather(this.#variants.of([part]), (each) => each.withConditionalParts) : [])),
    ];
    return this.#withConditionalParts;
  }

  /** The names that it declares under any condition, by their folded form. */
  get spellings(): ReadonlyMap<string, readonly string[]> {
    if (this.#spellings) return this.#spellings;
    const rules = this.withConditionalParts.flatMap((variant) => variant.#rules);
    const names = rules.flatMap((rule) => [...Object.keys(rule.properties ?? {}), ...(rule.required ?? [])]);
    const spellings = new Map<string, string[]>();
    for (const name of new Set(names)) spellings.set(foldKey(name), [...(spellings.get(foldKey(name)) ?? []), name]);
    this.#spellings = spellings;
    return spellings;
  }

  /** Whether a key is a declared name, matches a declared pattern, or is an entry of a typed record. */
  declares(key: string): boolean {
    const takesAsData = (rule: Rule): boolean =>
      rulesOfKey(rule, key).some((part) => part !== rule.additionalProperties || isTyped(part));
    return this.spellings.get(foldKey(key))?.includes(key) || this.#rules.some(takesAsData);
  }

  names(key: string): boolean {
    return this.#rules.some((rule) => own(rule.properties, key));
  }

  /** Empty for a key that is not declared. */
  key(key: string): readonly Variant[] {
    const known = this.#members.get(key);
    if (known) return known;
    const declared = this.#rules.flatMap((rule) => rulesOfKey(rule, key));
    const rules =
      declared.length > 0
        ? declared
        : this.#rules.flatMap((rule) => (rule.unevaluatedProperties ? [rule.unevaluatedProperties] : []));
    const variants = rules.length > 0 ? this.#variants.of(rules) : [];
    // Only declared keys are cached, since a caller can send any number of others.
    if (this.names(key)) this.#members.set(key, variants);
    return variants;
  }

  item(index: number): readonly Variant[] {
    const at = Math.min(index, this.#tupleLength);
    const variants =
      this.#members.get(at) ?? this.#variants.of([ANYTHING, ...this.#rules.flatMap((rule) => rulesOfItem(rule, at))]);
    this.#members.set(at, variants);
    return variants;
  }
}

/** Libraries give some dates as a pattern alone. Such a one takes a date, but not its characters in another order. */
function describesDate({ format, pattern }: Rule): boolean {
  if (format !== undefined || typeof pattern !== "string") return DATE_FORMATS.includes(format);
  const expression = regExpOf(pattern);
  return DATES.some((date) => expression.test(date) && !expression.test(date.slice(1) + date[0]));
}

function common(lists: readonly unknown[][]): Set<unknown> | undefined {
  const [first, ...others] = lists;
  return first && new Set(first.filter((each) => others.every((list) => list.includes(each))));
}

function isTyped(rule: Rule): boolean {
  return rule !== NOTHING && !acceptsAnything(rule);
}

/** Keys that differ only in case, `_` or `-` have the same folded form. */
export function foldKey(key: string): string {
  return key.toLowerCase().replace(/[_-]/g, "");
}

export function admits(place: Place, value: unknown): boolean {
  return place.some((variant) => variant.admits(value));
}

export function gather(place: Place, inner: (variant: Variant) => Place): Place {
  return place.length === 1 ? inner(place[0] as Variant) : [...new Set(place.flatMap(inner))];
}

/** The branches that an object may be meant for, or all that take an object if it is meant for none. */
export function likely(place: Place, object: JsonObject): Place {
  if (place.length === 1) return place;
  const objects = place.filter((variant) => variant.takes("object"));
  const fitting = objects.filter((variant) => variant.mayBeMeantBy(object));
  return fitting.length > 0 ? fitting : objects;
}

/** Whether a value is a null or a blank that the schema has no use for, as clients send for a field left empty. */
export function meansNone(value: unknown, place: Place): boolean {
  if (value === null) return !admits(place, null);
  return isBlank(value) && place.every((variant) => hasNoBlank(variant, value));
}

function isBlank(value: unknown): value is string {
  return typeof value === "string" && value.trim() === "";
}

/** A blank may mean an empty text, list or object. It is no number, boolean, choice or date. */
function hasNoBlank(variant: Variant, blank: string): boolean {
  if (variant.choices) return !variant.choices.has(blank);
  return !variant.takes("array") && !variant.takes("object") && (variant.isDate || !variant.takes("string"));
}
