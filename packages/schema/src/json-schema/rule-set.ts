// Which rules apply to one place in a value. Repair, stripping, defaults and error messages all ask here.
import { isObject, own } from "../json.ts";
import { memoize } from "../memoize.ts";
import { type Discriminator, discriminatorOf } from "./discriminator.ts";
import { choicesOf, typeOf } from "./fields.ts";
import { ANYTHING, membersOf, NOTHING, partsOf, type Rule, rulesIn, rulesOfItem, rulesOfKey } from "./link.ts";

/** The keys of a row are remembered by their position, up to this many. */
const MAX_POSITIONS = 64;

/** Callers' values decide which rules come together, so the cached sets of a schema may hold only this many in all. */
const MAX_CACHED_RULES = 200_000;
/** A set itself takes about as much memory as this many of its rules. */
const SET_OVERHEAD = 20;
/** Unions inside intersections multiply. A union that would give more variants than this is not looked into. */
export const MAX_VARIANTS = 1000;
/** How many levels of an object `mayFit` looks at. */
export const FIT_DEPTH = 2;

/** An `anyOf` or a `oneOf`. */
export interface Union {
  readonly branches: readonly Rule[];
  readonly condition?: undefined;
}

/** An `if`, or one entry of `dependentSchemas`. */
export interface Conditional {
  readonly condition: Rule;
  readonly whenTrue: Rule | undefined;
  readonly whenFalse: Rule | undefined;
  readonly branches?: undefined;
}

/** A point at which the rules that apply depend on the value. */
export type Fork = Union | Conditional;

export const forksOf: (rule: Rule) => readonly Fork[] = memoize((rule) => [
  ...[rule.anyOf, rule.oneOf].flatMap((branches) => (branches ? [{ branches }] : [])),
  ...(rule.if ? [{ condition: rule.if, whenTrue: rule.then, whenFalse: rule.else }] : []),
  ...Object.entries(rule.dependentSchemas ?? {}).map(([key, whenTrue]) => ({
    condition: { type: "object", required: [key] },
    whenTrue,
    whenFalse: undefined,
  })),
]);

interface Default {
  readonly key: string;
  readonly value: unknown;
}

/** The rules of a schema that lead to another which has a `default`. */
const rulesAboveDefaults = memoize((root: Rule) => {
  const parents = new Map([...rulesIn(root)].map((rule) => [rule, [] as Rule[]]));
  for (const rule of parents.keys())
    for (const part of [...partsOf(rule), ...membersOf(rule)]) parents.get(part)?.push(rule);
  const above = new Set([...parents].flatMap(([rule, holders]) => ("default" in rule ? holders : [])));
  for (const rule of above) for (const holder of parents.get(rule) as Rule[]) above.add(holder);
  return above;
});

/** The set that applies at the root of a linked schema. */
export function ruleSetOf(root: Rule): RuleSet {
  return new RuleSetCache(root).get([root], []);
}

/** The rule sets of one schema. Each is made once, so that a recursive schema has finitely many. */
class RuleSetCache {
  readonly #numbers = new Map<Rule | Fork, number>();
  readonly #sets = new Map<string, RuleSet>();
  readonly #root: Rule;
  #size = 0;

  constructor(root: Rule) {
    this.#root = root;
  }

  leadsToDefault(rules: readonly Rule[]): boolean {
    return rules.some((rule) => rulesAboveDefaults(this.#root).has(rule));
  }

  get(rules: readonly Rule[], decided: readonly Fork[]): RuleSet {
    const all = new Set(rules);
    for (const rule of all) for (const part of rule.allOf ?? []) all.add(part);
    const id = [...all, ...decided].map((part) => this.#numberOf(part)).join();
    const known = this.#sets.get(id);
    if (known) return known;
    const set = new RuleSet(id, [...all], decided, this, this.#size < MAX_CACHED_RULES);
    if (!set.isCached) return set;
    this.#sets.set(id, set);
    this.#size += all.size + SET_OVERHEAD;
    return set;
  }

  #numberOf(part: Rule | Fork): number {
    if (!this.#numbers.has(part)) this.#numbers.set(part, this.#numbers.size);
    return this.#numbers.get(part) as number;
  }
}

/** Rules that all apply to one value, with everything that their `allOf`s and references bring. */
export class RuleSet {
  /** Equal for two sets of one schema that have the same rules and have decided the same forks. */
  readonly id: string;
  readonly isCached: boolean;
  readonly rules: readonly Rule[];
  /** The unions that are not decided yet. */
  readonly unions: readonly Union[];
  /** The conditionals that are not decided yet. They are decided together, once no union is left. */
  readonly conditionals: readonly Conditional[];
  readonly isDecided: boolean;
  readonly required: readonly string[];
  /** The names under `properties`. */
  readonly properties: ReadonlySet<string>;
  /** Whether the rules say nothing about an object's keys, so that it may have any. */
  readonly isFreeForm: boolean;
  /** Whether this is the set of a member that no rule allows. */
  readonly isUndeclared: boolean;
  readonly #decided: readonly Fork[];
  readonly #cache: RuleSetCache;
  readonly #tupleLength: number;
  readonly #hasPatterns: boolean;
  // The sets below are made on demand, since a schema may hold itself.
  readonly #byKey = new Map<string, RuleSet>();
  readonly #lastKeys: string[] = [];
  readonly #lastSets: RuleSet[] = [];
  readonly #byIndex: RuleSet[] = [];
  readonly #byDecision = new Map<Rule | undefined, RuleSet>();
  readonly #byRule = new Map<Rule, RuleSet>();
  #ofOtherKeys: RuleSet | undefined;
  #discriminator: Discriminator | undefined;
  #variants: readonly RuleSet[] | undefined;
  #allowed: Allowed | undefined;
  #defaults: readonly Default[] | undefined;
  #mayLackDefault: boolean | undefined;
  #membersMayLackDefault: boolean | undefined;

  constructor(id: string, rules: readonly Rule[], decided: readonly Fork[], cache: RuleSetCache, isCached: boolean) {
    this.id = id;
    this.isCached = isCached;
    this.rules = rules;
    const isClosed = new Set(decided);
    const forks = rules.flatMap(forksOf).filter((fork) => !isClosed.has(fork));
    this.unions = forks.filter((fork) => fork.branches !== undefined);
    this.conditionals = forks.filter((fork) => fork.condition !== undefined);
    this.isDecided = forks.length === 0;
    this.required = rules.flatMap((rule) => rule.required ?? []);
    this.properties = new Set(rules.flatMap((rule) => Object.keys(rule.properties ?? {})));
    this.isFreeForm = !rules.some(
      (rule) => rule.properties ?? rule.patternProperties ?? rule.additionalProperties ?? rule.unevaluatedProperties,
    );
    this.isUndeclared = rules.length === 1 && rules[0] === NOTHING;
    this.#decided = decided;
    this.#cache = cache;
    this.#tupleLength = Math.max(0, ...rules.map((rule) => rule.prefixItems?.length ?? 0));
    this.#hasPatterns = rules.some((rule) => rule.patternProperties);
  }

  /** The set that applies to one property of an object. */
  key(key: string): RuleSet {
    const known = this.#byKey.get(key);
    if (known) return known;
    if (this.properties.has(key) || this.required.includes(key))
      return remember(this.#byKey, key, this.#cache.get(this.#rulesOfKey(key), []));
    // Other keys are not cached one by one, since a caller can send any number of them.
    const set = this.#ofOtherKeys ?? this.#cache.get(this.#rulesOfKey(key), []);
    if (set.isCached && !this.#hasPatterns) this.#ofOtherKeys = set;
    return set;
  }

  /** The same as `key`. Rows have their keys in one order, so the last row's answer at this position is tried first. */
  keyAt(key: string, position: number): RuleSet {
    return this.#lastKeys[position] === key ? (this.#lastSets[position] as RuleSet) : this.#rememberAt(key, position);
  }

  #rememberAt(key: string, position: number): RuleSet {
    const set = this.key(key);
    if (position >= MAX_POSITIONS || !set.isCached) return set;
    this.#lastKeys[position] = key;
    this.#lastSets[position] = set;
    return set;
  }

  #rulesOfKey(key: string): Rule[] {
    const declared = this.rules.flatMap((rule) => rulesOfKey(rule, key));
    const rules = declared.length > 0 ? declared : this.rules.flatMap((rule) => listOf(rule.unevaluatedProperties));
    return rules.length > 0 ? rules : [this.required.includes(key) ? ANYTHING : NOTHING];
  }

  /** The set that applies to one item of an array. */
  item(index: number): RuleSet {
    const at = Math.min(index, this.#tupleLength);
    const known = this.#byIndex[at];
    if (known) return known;
    const set = this.#cache.get(this.#rulesOfItem(at), []);
    if (set.isCached) this.#byIndex[at] = set;
    return set;
  }

  #rulesOfItem(index: number): Rule[] {
    const declared = this.rules.flatMap((rule) => rulesOfItem(rule, index));
    if (declared.length > 0 || this.rules.some((rule) => rule.contains)) return declared;
    return this.rules.flatMap((rule) => listOf(rule.unevaluatedItems));
  }

  /** The set that applies once the first union, or else every conditional, is decided in favour of these rules. */
  decide(chosen: readonly Rule[]): RuleSet {
    const known = chosen.length <= 1 && this.#byDecision.get(chosen[0]);
    if (known) return known;
    const forks = this.unions.length > 0 ? this.unions.slice(0, 1) : this.conditionals;
    const set = this.#cache.get([...this.rules, ...chosen], [...this.#decided, ...forks]);
    return chosen.length <= 1 ? remember(this.#byDecision, chosen[0], set) : set;
  }

  /** The set that applies to a plain array or object, once each union that its type or its tag decides is decided. */
  discriminate(value: object): RuleSet {
    if (this.unions.length === 0) return this;
    this.#discriminator ??= discriminatorOf(this);
    const branch = this.#discriminator(value);
    return branch ? this.decide([branch]).discriminate(value) : this;
  }

  /** The set of one rule of the same schema, such as a branch or a condition, by itself. */
  only(rule: Rule): RuleSet {
    return this.#byRule.get(rule) ?? remember(this.#byRule, rule, this.#cache.get([rule], []));
  }

  /** The ways to satisfy this set, each with one branch of every union. Conditionals are left undecided. */
  get variants(): readonly RuleSet[] {
    if (this.#variants) return this.#variants;
    let sets: RuleSet[] = [this];
    while (sets.some((set) => set.unions.length > 0)) {
      const count = sets.reduce((sum, set) => sum + (set.unions[0]?.branches.length ?? 1), 0);
      sets = sets.flatMap((set) => {
        const branches = set.unions[0]?.branches;
        if (!branches) return set;
        return count > MAX_VARIANTS ? set.decide([]) : branches.map((branch) => set.decide([branch]));
      });
    }
    this.#variants = sets.filter((set) => !set.rules.includes(NOTHING));
    return this.#variants;
  }

  /** The properties that have a `default`. */
  get defaults(): readonly Default[] {
    this.#defaults ??= [...this.properties].flatMap((key) => {
      const holder = this.key(key).rules.find((rule) => "default" in rule);
      return holder ? { key, value: holder.default } : [];
    });
    return this.#defaults;
  }

  /** Whether a default may have to be filled in, in the value itself or deeper. */
  get mayLackDefault(): boolean {
    this.#mayLackDefault ??= this.#cache.leadsToDefault(this.rules);
    return this.#mayLackDefault;
  }

  /** Whether a default may have to be filled in inside a member of the value. */
  get membersMayLackDefault(): boolean {
    this.#membersMayLackDefault ??= this.#cache.leadsToDefault(this.rules.flatMap(membersOf));
    return this.#membersMayLackDefault;
  }

  /** The values of its `enum` or `const`, if it has one. */
  get choices(): ReadonlySet<unknown> | undefined {
    this.#allowed ??= allowedBy(this.rules);
    return this.#allowed.choices;
  }

  /** Whether it allows a type. Here "number" includes integers. */
  takes(type: string): boolean {
    this.#allowed ??= allowedBy(this.rules);
    return this.#allowed.types?.has(type) ?? true;
  }

  /** Whether it allows a value, judged by `type`, `enum` and `const` alone. */
  admits(value: unknown): boolean {
    if (!this.takes(typeOf(value))) return false;
    const { choices } = this;
    return !choices || (typeof value === "object" && value !== null) || choices.has(value);
  }

  /**
   * A quick test by types, constants and required keys, which never rules out a value that is valid. It serves where the
   * validator cannot: for a value that is faulty or not yet stripped, and for a schema that a library validates.
   */
  mayFit(value: unknown, depth: number = FIT_DEPTH): boolean {
    return this.variants.some(
      (variant) => variant.admits(value) && (depth === 0 || variant.#membersMayFit(value, depth)),
    );
  }

  #membersMayFit(value: unknown, depth: number): boolean {
    if (!isObject(value)) return true;
    if (!this.required.every((key) => Object.hasOwn(value, key))) return false;
    for (const key of this.properties)
      if (own(value, key) !== undefined && !this.key(key).mayFit(value[key], depth - 1)) return false;
    return true;
  }

  /** The branches of a union that a value may fit, or all of them if it fits none. */
  likelyBranches(branches: readonly Rule[], value: unknown): readonly Rule[] {
    const fitting = branches.filter((branch) => this.only(branch).mayFit(value));
    return fitting.length > 0 ? fitting : branches;
  }
}

/** A rule that may be absent, as a list. */
export function listOf(rule: Rule | undefined): Rule[] {
  return rule ? [rule] : [];
}

/** A set that is not cached must not be held by one that is, or the bound would not hold. */
function remember<Key>(sets: Map<Key, RuleSet>, key: Key, set: RuleSet): RuleSet {
  if (set.isCached) sets.set(key, set);
  return set;
}

/** A member is undefined where the rules set no limit. */
interface Allowed {
  readonly types: ReadonlySet<unknown> | undefined;
  readonly choices: ReadonlySet<unknown> | undefined;
}

function allowedBy(rules: readonly Rule[]): Allowed {
  const enums = rules.filter((rule) => rule.enum || "const" in rule).map(choicesOf);
  const types = rules.flatMap(({ type }) =>
    type ? [[type].flat().map((name) => (name === "integer" ? "number" : name))] : [],
  );
  return { choices: intersect(enums), types: intersect([...types, ...enums.map((choices) => choices.map(typeOf))]) };
}

function intersect([first, ...others]: readonly unknown[][]): Set<unknown> | undefined {
  const sets = others.map((list) => new Set(list));
  return first && new Set(first.filter((each) => sets.every((set) => set.has(each))));
}
