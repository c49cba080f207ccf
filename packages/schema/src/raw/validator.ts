// Validates raw JSON Schema with TypeBox, and explains why a value failed.
import { type Issue, MAX_FAULTS, type Validation } from "../issues.ts";
import { isObject, type JsonObject, own, pick } from "../json.ts";
import { ASSERTIONS, IN_PLACE, mapSchemas, ON_MEMBERS } from "../json-schema/keywords.ts";
import { ANYTHING, NOTHING, partsOf, type Rule, rulesOfItem, rulesOfKey } from "../json-schema/link.ts";
import { patternFor, regExpOf, unicodePattern } from "../json-schema/pattern.ts";
import { forksOf, type RuleSet } from "../json-schema/rule-set.ts";
import type { MaybePromise } from "../maybe-promise.ts";
import { memoize } from "../memoize.ts";
import { ValidationState } from "../validation-state.ts";
import { ASSERTION_FAULTS } from "./assertion-faults.ts";
import { Fingerprints } from "./unique-items.ts";
import { USUAL_FORMATS } from "./usual-formats.ts";

type Check = (value: unknown) => boolean;

/** A custom check, as TypeBox takes it under `~refine`. */
interface Refinement {
  check: Check;
  error(): string;
}

/** The messages for keywords that fail with no single member or branch at fault. */
const WHOLE_VALUE_FAULTS: [keywords: string[], message: string][] = [
  [["not"], 'must not match the schema in "not"'],
  [["oneOf"], 'must match only one of the schemas in "oneOf"'],
  [["contains", "minContains", "maxContains"], 'must have the right number of items that match "contains"'],
];

/** TypeBox is loaded when a raw schema is first used, so that a server without one never pays for it. */
let typebox: typeof import("#typebox");
// These two belong to the validation that is running, which never yields.
let state: ValidationState | undefined;
let fingerprints: Fingerprints | undefined;

export function isValidatorLoaded(): boolean {
  return typebox !== undefined;
}

/** Runs `check` once TypeBox is loaded. `validate` and `holds` may be called only from inside it. */
export function withValidator(check: (value: unknown) => Validation, value: unknown): MaybePromise<Validation> {
  if (!isValidatorLoaded()) return loadTypeBox().then(() => withValidator(check, value));
  try {
    return check(value);
  } finally {
    state = undefined;
    fingerprints = undefined;
  }
}

async function loadTypeBox(): Promise<void> {
  typebox = await import("#typebox");
}

/** `rules` is the set at the root of a schema, whose first rule brings all the others. */
export function validate(rules: RuleSet, value: unknown): Validation {
  const rule = rules.rules[0] as Rule;
  try {
    if (checkOf(rule)(value)) return { value };
    const report: Report = { rules, issues: [] };
    explain(rule, value, [], report);
    return { issues: report.issues };
  } catch (error) {
    // A pattern can run out of stack on megabytes of text.
    if (error instanceof RangeError) return { issues: [{ message: "The value is too large to check" }] };
    throw error;
  }
}

/** Whether a value is valid by one rule. */
export function holds(rule: Rule, value: unknown): boolean {
  state ??= new ValidationState();
  return state.once(rule, value, checkOf(rule));
}

const checkOf: (rule: Rule) => Check = memoize((rule) => typebox.checkerOf(translate(rule, isUnevaluating(rule))));

/**
 * Gives a rule as TypeBox takes it. A member that has a reference is checked through a callback, so that the result is
 * finite. So is a member in or under an `unevaluated` keyword, for which TypeBox would track members at every depth.
 */
function translate(rule: Rule, usesCallbacks: boolean): JsonObject | boolean {
  if (rule === ANYTHING || rule === NOTHING) return rule === ANYTHING;
  const schema: JsonObject = {
    ...translateAssertions(rule),
    ...mapSchemas(rule, IN_PLACE, (part) => translate(part, usesCallbacks)),
    ...mapSchemas(rule, ON_MEMBERS, (member) =>
      usesCallbacks || hasReference(member) || isUnevaluating(member)
        ? { "~refine": [refinement((value) => holds(member, value), "")] }
        : translate(member, false),
    ),
  };
  const usual = own(USUAL_FORMATS, String(rule.format));
  if (usual) {
    schema.allOf = [...((schema.allOf ?? []) as unknown[]), { anyOf: [{ pattern: usual }, { format: rule.format }] }];
    delete schema.format;
  }
  const properties = Object.entries((schema.properties ?? {}) as JsonObject);
  const patterns = Object.entries((schema.patternProperties ?? {}) as JsonObject);
  const keyed = [
    ...patterns.map(([source, part]) => [unicodePattern(source), part]),
    ...properties.filter(([name]) => isInherited(name)).map(([name, part]) => [patternFor(name), part]),
  ];
  if (keyed.length === 0) return schema;
  const plain = properties.filter(([name]) => !isInherited(name));
  return { ...schema, properties: Object.fromEntries(plain), patternProperties: Object.fromEntries(keyed) };
}

function translateAssertions(rule: Rule): JsonObject {
  const { pattern, uniqueItems, ...schema } = pick(rule, ASSERTIONS);
  const refinements: Refinement[] = [];
  if (typeof pattern === "string") {
    const expression = regExpOf(pattern);
    const matches: Check = (value) => typeof value !== "string" || expression.test(value);
    refinements.push(refinement(matches, `must match the pattern ${pattern}`));
  }
  // TypeBox compares hashes, which may collide, and takes quadratic time to report duplicates.
  if (uniqueItems) refinements.push(refinement(hasUniqueItems, "Items must be unique"));
  // An enum is looked up in a set, since TypeBox would compile a long one into too deep an expression.
  if (Array.isArray(rule.enum) && rule.enum.every((choice) => typeof choice !== "object" || choice === null)) {
    const choices = new Set(rule.enum);
    refinements.push(refinement((value) => choices.has(value), `must be one of ${JSON.stringify(rule.enum)}`));
    delete schema.enum;
  }
  for (const name of rule.required?.filter(isInherited) ?? []) {
    const has: Check = (value) => !isObject(value) || Object.hasOwn(value, name);
    refinements.push(refinement(has, `must have required properties ${name}`));
  }
  // "url" is no format of JSON Schema, but authors write it for "uri".
  if (schema.format === "url") schema.format = "uri";
  return refinements.length > 0 ? { ...schema, "~refine": refinements } : schema;
}

function refinement(check: Check, message: string): Refinement {
  return { check, error: () => message };
}

function hasReference(rule: Rule): boolean {
  return rule.hasReference || partsOf(rule).some(hasReference);
}

function isUnevaluating(rule: Rule): boolean {
  return Boolean(rule.unevaluatedItems ?? rule.unevaluatedProperties) || partsOf(rule).some(isUnevaluating);
}

/** An inherited name needs a check of our own, since TypeBox looks for keys with `in` and finds `toString` everywhere. */
function isInherited(name: string): boolean {
  return name in Object.prototype;
}

function hasUniqueItems(value: unknown): boolean {
  fingerprints ??= new Fingerprints();
  return !Array.isArray(value) || value.length < 2 || fingerprints.areUnique(value);
}

interface Report {
  /** Any rule set of the schema, through which those of its branches are found. */
  readonly rules: RuleSet;
  readonly issues: Issue[];
}

/**
 * Adds the issues of a value that is known to break a rule. TypeBox's own report would interpret the whole value in every
 * branch. So the compiled checks find each faulty part, and then each assertion that it breaks.
 */
function explain(rule: Rule, value: unknown, path: (string | number)[], report: Report): void {
  const { issues } = report;
  const before = issues.length;
  const enter = (part: Rule | undefined, member: unknown, key?: string | number): void => {
    if (part && issues.length < MAX_FAULTS && !holds(part, member))
      explain(part, member, key === undefined ? path : [...path, key], report);
  };
  if (rule === NOTHING) return void issues.push({ path, message: "is not allowed" });
  for (const message of assertionsOf(rule).flatMap((faultsOf) => faultsOf(value))) issues.push({ path, message });
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && issues.length < MAX_FAULTS; index++)
      enter(rulesOfItem(rule, index)[0], value[index], index);
  } else if (isObject(value)) {
    for (const key in value) {
      if (issues.length >= MAX_FAULTS) break;
      for (const part of rulesOfKey(rule, key)) enter(part, value[key], key);
      if (rule.propertyNames && !holds(rule.propertyNames as Rule, key))
        issues.push({ path: [...path, key], message: "is not an allowed name" });
    }
  }
  for (const part of rule.allOf ?? []) enter(part, value);
  for (const fork of forksOf(rule)) {
    const { branches } = fork;
    if (fork.condition) enter(holds(fork.condition, value) ? fork.whenTrue : fork.whenFalse, value);
    if (!branches || branches.some((branch) => holds(branch, value))) continue;
    const likely = report.rules.likelyBranches(branches, value);
    if (likely.length !== 1) issues.push({ path, message: "must match one of its alternatives" });
    for (const branch of likely) enter(branch, value);
  }
  if (issues.length === before) issues.push(wholeValueFault(rule, value, path));
}

/** Gives each assertion of a rule as a function that says what is wrong with a value, if anything. */
const assertionsOf = memoize((rule: Rule): ((value: unknown) => string | string[])[] => {
  const { "~refine": refinements = [], ...schema } = translateAssertions(rule);
  const keywords = Object.entries(ASSERTION_FAULTS).filter(([keyword]) => keyword in schema);
  return [
    ...keywords.map(([keyword, describe]) => {
      const check = typebox.checkerOf({ [keyword]: schema[keyword] });
      return (value: unknown) => (check(value) ? [] : describe(schema[keyword] as never, value as never));
    }),
    ...(refinements as Refinement[]).map(
      ({ check, error }) =>
        (value: unknown) =>
          check(value) ? [] : error(),
    ),
  ];
});

function wholeValueFault(rule: Rule, value: unknown, path: (string | number)[]): Issue {
  for (const [keywords, message] of WHOLE_VALUE_FAULTS)
    if (own(rule, keywords[0] as string) && !holds(pick(rule, keywords), value)) return { path, message };
  // The only other keywords that can fail are `unevaluatedProperties` and `unevaluatedItems`.
  const parts = new Set([rule]);
  for (const part of parts) for (const inner of partsOf(part)) parts.add(inner);
  const isStray = (key: string): boolean =>
    [...parts].every((part) => rulesOfKey(part, key).length === 0) &&
    !holds(rule.unevaluatedProperties ?? ANYTHING, (value as JsonObject)[key]);
  const stray = isObject(value) ? Object.keys(value).find(isStray) : undefined;
  if (stray !== undefined) return { path: [...path, stray], message: "is not allowed" };
  return { path, message: "has a member that its schema does not allow" };
}
