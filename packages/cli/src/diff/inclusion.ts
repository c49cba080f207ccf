// This file decides whether a wide schema takes every value that a narrow one takes. It may report a gap where there is
// none, and then says that it is unsure where it can tell. It never misses one, but for keys that the narrow schema does
// not declare: nobody is taken to send those.
import {
  ANYTHING,
  canonicalJson,
  isObject,
  KEYWORDS,
  type Rule,
  regExpOf,
  rulesOfItem,
  rulesOfKey,
} from "@tripod-mcp/schema";
import {
  allowsAll,
  allowsNone,
  boundOf,
  type Case,
  casesOf,
  hasKind,
  isNumeric,
  isStricter,
  keywordsIn,
  LIMITS,
  requiredBy,
  TooIntricate,
  valuesOf,
} from "./cases.ts";
import { shown, stepTo } from "./difference.ts";

/** A place where the narrow schema takes a value that the wide one refuses. */
export interface Gap {
  readonly path: string;
  /** What differs, such as "maximum". `narrow` and `wide` say what it is in each schema, if that can be said briefly. */
  readonly subject: string;
  readonly narrow: string;
  readonly wide: string;
  readonly isCertain: boolean;
}

const MAX_STEPS = 3_000_000;
const MAX_GAPS = 50;
/** An alternative is told from another by its required properties, down to this depth. */
const DISCRIMINATOR_DEPTH = 2;

/** These keywords are met only by a schema that has the same ones. The keywords of one group work together. */
const OPAQUE_GROUPS = [
  ["contains", "minContains", "maxContains"],
  ["dependentRequired"],
  ["dependentSchemas"],
  ["unevaluatedItems"],
  ["unevaluatedProperties"],
];

const gap = (subject: string, narrow: string, wide: string, isCertain = true): Gap[] => [
  { path: "", subject, narrow, wide, isCertain },
];
const refused = (subject: string, isCertain = true): Gap[] => gap(subject, "allowed", "refused", isCertain);
const unsure = (keyword: string): Gap[] => gap(`"${keyword}"`, "", "", false);
const under = (step: string, gaps: readonly Gap[]): Gap[] => gaps.map((each) => ({ ...each, path: step + each.path }));

const typeName = ({ kind }: Case): string => (kind === "fraction" ? "number" : kind);
const rulesAt = ({ rules }: Case, key: string): Rule[] => rules.flatMap((rule) => rulesOfKey(rule, key));
const namesIn = (rule: Rule): string[] => Object.keys(rule.properties ?? {});
const patternsIn = (rule: Rule): string[] => Object.keys(rule.patternProperties ?? {}).sort();

/** Compares the parts of two linked schemas. It throws `TooIntricate` when it has taken too many steps. */
export class Inclusion {
  readonly #ids = new Map<Rule, number>();
  readonly #cases = new Map<string, Case[]>();
  readonly #gaps = new Map<string, readonly Gap[]>();
  /** The pairs that have no gap, or are assumed to have none while they are compared. That ends a recursive schema. */
  readonly #assumed: string[] = [];
  #steps = 0;

  /** Finds where a value that satisfies all of `narrow` may fail `wide`. */
  gapsOf(narrow: readonly Rule[], wide: Rule): readonly Gap[] {
    if (allowsAll(wide)) return [];
    const key = `${this.#keyOf(narrow)} in ${this.#keyOf([wide])}`;
    const known = this.#gaps.get(key);
    if (known) return known;
    const mark = this.#assumed.push(key) - 1;
    this.#gaps.set(key, []);
    const gaps = narrow.some((rule) => this.#isSame(rule, wide)) ? [] : this.#gapsOfCases(this.#casesOf(narrow), wide);
    if (gaps.length > 0) {
      // What was proved since then may rest on the assumption that has just failed.
      for (const stale of this.#assumed.splice(mark)) this.#gaps.delete(stale);
      this.#gaps.set(key, gaps);
    }
    return gaps;
  }

  #step(count = 1): void {
    this.#steps += count;
    if (this.#steps > MAX_STEPS) throw new TooIntricate();
  }

  #keyOf(rules: readonly Rule[]): string {
    for (const rule of rules) if (!this.#ids.has(rule)) this.#ids.set(rule, this.#ids.size);
    return [...new Set(rules.map((rule) => this.#ids.get(rule)))].join();
  }

  #casesOf(rules: readonly Rule[]): Case[] {
    const key = this.#keyOf(rules);
    const cases = this.#cases.get(key) ?? casesOf([...new Set(rules)]);
    this.#cases.set(key, cases);
    return cases;
  }

  #gapsOfCases(cases: readonly Case[], wide: Rule): Gap[] {
    const types = new Set(cases.map(typeName));
    if (types.has("number")) types.delete("integer");
    const narrowTypes = types.size === 6 ? "any" : [...types].join(" or ");
    const distinct = new Map<string, Gap>();
    for (const narrow of cases) {
      const gaps = this.#gapsOfCase(narrow, wide, narrowTypes);
      const isInDoubt = gaps.length > 0 && this.#hasOwnCondition(narrow, wide);
      for (const each of gaps) {
        const found = isInDoubt ? { ...each, isCertain: false } : each;
        distinct.set(JSON.stringify(found), found);
      }
    }
    return [...distinct.values()].sort((a, b) => Number(b.isCertain) - Number(a.isCertain)).slice(0, MAX_GAPS);
  }

  /** A condition that only the narrow schema has may rule out the very values in which a gap was found. */
  #hasOwnCondition({ rules }: Case, wide: Rule): boolean {
    const conditionsOf = (rule: Rule): string[] => keywordsIn(rule).filter((name) => KEYWORDS[name]?.isConditional);
    const isShared = (rule: Rule): boolean =>
      this.#casesOf([wide]).some((other) => this.#hasSame(other, rule, conditionsOf(rule)));
    return rules.some((rule) => conditionsOf(rule).length > 0 && !isShared(rule));
  }

  #gapsOfCase(narrow: Case, wide: Rule, narrowTypes = typeName(narrow)): Gap[] {
    this.#step();
    const { kind, only } = narrow;
    if (allowsNone(wide)) return refused("it");
    if (!hasKind(wide, kind)) return gap("the type", narrowTypes, [wide.type].flat().join(" or "));
    const values = valuesOf(wide);
    if (values && only) {
      if (!values.has(only.json)) return refused(`the value ${shown(only.value)}`);
    } else if (values)
      return gap(
        "the value",
        `any ${narrowTypes}`,
        `one of ${shown([...values.values()])}`,
        !isFew(narrow, values.size),
      );
    const isLacking = (group: string[]): boolean =>
      KEYWORDS[group[0] as string]?.type === kind &&
      (group[0] as string) in wide &&
      !this.#meetsOpaque(narrow, wide, group);
    return [
      ...limitGaps(narrow, wide),
      ...(kind === "string" ? textGaps(narrow, wide) : []),
      ...(isNumeric(kind) ? divisorGaps(narrow, wide) : []),
      ...(kind === "array" ? this.#arrayGaps(narrow, wide) : []),
      ...(kind === "object" ? [...this.#namedKeyGaps(narrow, wide), ...this.#otherKeyGaps(narrow, wide)] : []),
      ...(wide.allOf ?? []).flatMap((part) => this.#gapsOfCase(narrow, part, narrowTypes)),
      ...this.#unionGaps(narrow, wide, "anyOf"),
      ...this.#unionGaps(narrow, wide, "oneOf"),
      ...this.#conditionGaps(narrow, wide),
      ...OPAQUE_GROUPS.filter(isLacking).flatMap(([keyword]) => unsure(keyword as string)),
    ];
  }

  #meetsOpaque(narrow: Case, wide: Rule, group: string[]): boolean {
    // What is left unevaluated depends on all the other keywords of a rule.
    if (group[0]?.startsWith("unevaluated")) return narrow.rules.some((rule) => this.#isSame(rule, wide));
    return this.#hasSame(narrow, wide, group);
  }

  #arrayGaps(narrow: Case, wide: Rule): Gap[] {
    const { rules } = narrow;
    const most = -boundOf(rules, "maxItems", "array").value;
    const tupleLength = Math.max(...[wide, ...rules].map((rule) => rule.prefixItems?.length ?? 0));
    const gaps: Gap[] = [];
    if (wide.uniqueItems && most > 1 && !rules.some((rule) => rule.uniqueItems))
      gaps.push(...refused("a repeated item", !narrow.only));
    for (let index = 0; index <= tupleLength && index < most; index++) {
      const items = rules.flatMap((rule) => rulesOfItem(rule, index));
      for (const part of rulesOfItem(wide, index))
        gaps.push(...under(index < tupleLength ? `[${index}]` : "[]", this.gapsOf(items, part)));
    }
    return gaps;
  }

  #namedKeyGaps(narrow: Case, wide: Rule): Gap[] {
    const required = new Set(requiredBy(narrow));
    const declared = new Set([...required, ...narrow.rules.flatMap(namesIn)]);
    // A schema that names no type takes any object, so all keys count there.
    const isFreeForm = narrow.rules.every((rule) => rule.type === undefined);
    const missing = (wide.required ?? []).filter((key) => !required.has(key));
    const gaps = missing.flatMap((key) =>
      under(stepTo(key), gap("it", declared.has(key) ? "optional" : "absent", "required")),
    );
    for (const key of new Set([...declared, ...namesIn(wide)])) {
      this.#step();
      const members = rulesAt(narrow, key);
      if (!declared.has(key) && !isFreeForm && members.every(allowsAll) && !this.#isNamedByCondition(narrow, key))
        continue;
      for (const part of rulesOfKey(wide, key)) gaps.push(...under(stepTo(key), this.gapsOf(members, part)));
    }
    return gaps;
  }

  #isNamedByCondition({ rules }: Case, key: string): boolean {
    const parts = rules.flatMap((rule) => [
      rule.if,
      rule.then,
      rule.else,
      ...Object.values(rule.dependentSchemas ?? {}),
    ]);
    return (
      rules.some((rule) => rule.unevaluatedProperties && !allowsNone(rule.unevaluatedProperties)) ||
      parts.some((part) => part && this.#casesOf([part]).some((each) => rulesAt(each, key).length > 0))
    );
  }

  /** Compares the rules for the keys that neither schema names, and the rule for the keys' own text. */
  #otherKeyGaps(narrow: Case, wide: Rule): Gap[] {
    const { rules } = narrow;
    const patterns = patternsIn(wide);
    const isClosed = rules.some((rule) => !rule.patternProperties && allowsNone(rule.additionalProperties ?? ANYTHING));
    const gaps: Gap[] = [];
    if (isObject(wide.propertyNames)) {
      const names = rules.flatMap((rule) => (isObject(rule.propertyNames) ? [rule.propertyNames] : []));
      const listed = isClosed ? [{ enum: rules.flatMap(namesIn) }] : [];
      const found = this.gapsOf([{ type: "string" }, ...listed, ...names], wide.propertyNames);
      gaps.push(...found.map((each) => ({ ...each, subject: `for a key, ${each.subject}` })));
    }
    if (isClosed) return gaps;
    const plain: Rule[] = rules.flatMap((rule) =>
      rule.patternProperties || !rule.additionalProperties ? [] : [rule.additionalProperties],
    );
    const patterned = rules.find((rule) => rule.patternProperties);
    const compare = (member: Rule | undefined, part: Rule | undefined): void => {
      const members = member ? [...plain, member] : plain;
      if (part && allowsNone(part) && members.every(allowsAll)) gaps.push(...refused("an undeclared key", false));
      else if (part) gaps.push(...under(".*", this.gapsOf(members, part)));
    };
    if (patterned && patterns.length > 0 && canonicalJson(patternsIn(patterned)) !== canonicalJson(patterns))
      return [...gaps, ...unsure("patternProperties")];
    for (const pattern of patterns.length > 0 ? patterns : patternsIn(patterned ?? ANYTHING))
      compare(patterned?.patternProperties?.[pattern], wide.patternProperties?.[pattern] ?? wide.additionalProperties);
    compare(patterned?.additionalProperties, wide.additionalProperties);
    return gaps;
  }

  #unionGaps(narrow: Case, wide: Rule, keyword: "anyOf" | "oneOf"): Gap[] {
    const candidates = wide[keyword]?.filter((branch) => !this.#excludes(narrow, branch));
    if (!candidates) return [];
    const [first] = candidates;
    if (!first) return refused(this.#nameOf(narrow));
    if (this.#hasSame(narrow, wide, [keyword])) return [];
    if (candidates.length === 1) return this.#gapsOfCase(narrow, first);
    // A value that matches two alternatives fails `oneOf`.
    const isTaken = keyword === "anyOf" && candidates.some((branch) => this.#gapsOfCase(narrow, branch).length === 0);
    return isTaken ? [] : unsure(keyword);
  }

  #conditionGaps(narrow: Case, wide: Rule): Gap[] {
    const takes = (part: Rule | undefined): boolean => !part || this.#gapsOfCase(narrow, part).length === 0;
    const gaps: Gap[] = [];
    if (isObject(wide.not) && !this.#hasSame(narrow, wide, ["not"]) && !this.#excludes(narrow, wide.not))
      gaps.push(...unsure("not"));
    if (wide.if && !this.#hasSame(narrow, wide, ["if", "then", "else"]))
      if (!(takes(wide.else) && (this.#excludes(narrow, wide.if) || takes(wide.then)))) gaps.push(...unsure("if"));
    return gaps;
  }

  /** Says whether it is certain that no value of the case satisfies the rule. */
  #excludes(narrow: Case, rule: Rule): boolean {
    return this.#casesOf([rule]).every((other) => this.#areDisjoint(narrow, other, DISCRIMINATOR_DEPTH));
  }

  #areDisjoint(one: Case, other: Case, depth: number): boolean {
    this.#step();
    if (one.kind !== other.kind) return true;
    if (one.only && other.only) return one.only.json !== other.only.json;
    if (one.kind !== "object" || depth === 0) return false;
    return [...requiredBy(one), ...requiredBy(other)].some((key) => {
      const others = this.#casesOf(rulesAt(other, key));
      return this.#casesOf(rulesAt(one, key)).every((a) => others.every((b) => this.#areDisjoint(a, b, depth - 1)));
    });
  }

  /** Names a case for the reader. An object is named by its discriminator, if it has one. */
  #nameOf(narrow: Case): string {
    if (narrow.only) return `the value ${shown(narrow.only.value)}`;
    for (const key of narrow.kind === "object" ? requiredBy(narrow) : []) {
      const [first, second] = this.#casesOf(rulesAt(narrow, key));
      if (first?.only && !second) return `an object whose ${key} is ${shown(first.only.value)}`;
    }
    return `the type ${typeName(narrow)}`;
  }

  #hasSame({ rules }: Case, wide: Rule, keywords: readonly string[]): boolean {
    return rules.some((rule) => this.#isSame(rule, wide, keywords));
  }

  /** Says whether two rules are written alike in these keywords, and in all of their parts. */
  #isSame(one: Rule, other: Rule, keywords?: readonly string[], seen = new Map<Rule, Set<Rule>>()): boolean {
    this.#step();
    if (!keywords) {
      if (seen.get(one)?.has(other)) return true;
      seen.set(one, (seen.get(one) ?? new Set<Rule>()).add(other));
    }
    return (keywords ?? [...new Set([...keywordsIn(one), ...keywordsIn(other)])]).every((keyword) => {
      const [a, b] = [one[keyword], other[keyword]];
      if (a === undefined || b === undefined) return a === b;
      const { role, holds } = KEYWORDS[keyword] ?? {};
      if (role === "assertion") return a === b || canonicalJson(a) === canonicalJson(b);
      if (holds !== "schema map" && !Array.isArray(a)) return this.#isSame(a as Rule, b as Rule, undefined, seen);
      const [left, right] = [Object.entries(a as Record<string, Rule>), b as Record<string, Rule>];
      return (
        left.length === Object.keys(right).length &&
        left.every(
          ([key, part]) => Object.hasOwn(right, key) && this.#isSame(part, right[key] as Rule, undefined, seen),
        )
      );
    });
  }
}

/** Says whether a case may have so few values that a list of this length could name them all. */
function isFew({ kind, rules }: Case, length: number): boolean {
  if (kind !== "integer") return rules.some((rule) => "pattern" in rule);
  return -boundOf(rules, "maximum", kind).value - boundOf(rules, "minimum", kind).value < length;
}

function limitGaps(narrow: Case, wide: Rule): Gap[] {
  const { kind, rules, only } = narrow;
  // A pattern, a format or the keys of an object can imply a limit that no keyword states.
  const mayBeImplied = kind === "object" || (kind === "string" && rules.some((rule) => rule.pattern || rule.format));
  return (LIMITS[kind] ?? []).flatMap((keyword) => {
    const [held, wanted] = [boundOf(rules, keyword, kind), boundOf([wide], keyword, kind)];
    if (!isStricter(wanted, held)) return [];
    if (only) return refused(`the value ${shown(only.value)}`);
    return gap(keyword, held.text, wanted.text, !mayBeImplied || rules.some((rule) => keyword in rule));
  });
}

/** Two patterns or formats that differ are not compared. One where there was none is taken to refuse something. */
function textGaps({ rules, only }: Case, wide: Rule): Gap[] {
  const isConstrained = only !== undefined || rules.some((rule) => rule.pattern || rule.format);
  return ["pattern", "format"].flatMap((keyword) => {
    const wanted = wide[keyword] as string | undefined;
    if (wanted === undefined || rules.some((rule) => rule[keyword] === wanted)) return [];
    if (only && keyword === "pattern")
      return regExpOf(wanted).test(only.value as string) ? [] : refused(`the value ${shown(only.value)}`);
    return gap(keyword, shown(rules.find((rule) => keyword in rule)?.[keyword]), shown(wanted), !isConstrained);
  });
}

function divisorGaps({ kind, rules, only }: Case, wide: Rule): Gap[] {
  const wanted = wide.multipleOf as number | undefined;
  const stated = rules.flatMap((rule) => (rule.multipleOf as number | undefined) ?? []);
  const held = only ? [only.value as number, ...stated] : kind === "integer" ? [...stated, 1] : stated;
  if (wanted === undefined || held.some((each) => each % wanted === 0)) return [];
  // An integer's multiples are never fractions.
  if (kind === "fraction" && stated.some(Number.isInteger)) return [];
  // Validators disagree on decimal fractions, which binary numbers cannot hold exactly.
  return gap("multipleOf", shown(stated[0]), shown(wanted), Number.isInteger(wanted) || held.length === 0);
}
