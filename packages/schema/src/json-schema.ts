import { dependentsOf, likelyBranches, rulesOfItem, rulesOfKey } from "./applicable.ts";
import type { Issue, Validation } from "./issues.ts";
import { MAX_FAULTS } from "./issues.ts";
import { isObject, type JsonObject, own, pick } from "./json.ts";
import { ANYTHING, ASSERTIONS, IN_PLACE, mapSchemas, NOTHING, ON_MEMBERS, partsOf, type Rule } from "./link.ts";
import type { MaybePromise } from "./maybe-promise.ts";
import { patternFor, regExpOf, unicodePattern } from "./pattern.ts";
import { loadTypeBox, typebox } from "./typebox.ts";
import { Fingerprints } from "./unique.ts";
import { Work } from "./work.ts";

type Check = (value: unknown) => boolean;

/** TypeBox's way to add a check of one's own. */
interface Refinement {
  check: Check;
  error(): string;
}

/** What is said where no single member or branch is to blame. */
const WHOLE_VALUE_FAULTS: [keywords: string[], message: string][] = [
  [["not"], 'must not match the schema in "not"'],
  [["oneOf"], 'must match only one of the schemas in "oneOf"'],
  [["contains", "minContains", "maxContains"], 'must have the right number of items that match "contains"'],
];

const checks = new WeakMap<Rule, Check>();
const assertions = new WeakMap<Rule, Rule>();
/** These belong to the one validation that is running, which never yields. */
let work: Work | undefined;
let fingerprints: Fingerprints | undefined;

/** The check for a raw JSON Schema. */
export function jsonSchemaValidator(rule: Rule): (value: unknown) => MaybePromise<Validation> {
  return (value) => (typebox ? validate(rule, value) : loadTypeBox().then(() => validate(rule, value)));
}

function validate(rule: Rule, value: unknown): Validation {
  try {
    if (checkOf(rule)(value)) return { value };
    const issues: Issue[] = [];
    explain(rule, value, [], issues);
    return { issues };
  } catch (error) {
    // A pattern can run out of stack on megabytes of text.
    if (error instanceof RangeError) return { issues: [{ message: "The value is too large to check" }] };
    throw error;
  } finally {
    work = undefined;
    fingerprints = undefined;
  }
}

/** TypeBox generates code, or interprets the schema where `eval` is forbidden. */
function checkOf(rule: Rule): Check {
  let check = checks.get(rule);
  if (!check) {
    const validator = typebox.Compile(translate(rule, isUnevaluating(rule)));
    check = (value) => validator.Check(value);
    checks.set(rule, check);
  }
  return check;
}

function holds(rule: Rule, value: unknown): boolean {
  work ??= new Work();
  return work.once(rule, value, checkOf(rule));
}

/**
 * A rule as TypeBox takes it. It is cut at each member that has a reference, so it is finite. It is also cut around an
 * `unevaluated` keyword, for which TypeBox notes every member at every depth.
 */
function translate(rule: Rule, cutsAll: boolean): JsonObject | boolean {
  if (rule === ANYTHING || rule === NOTHING) return rule === ANYTHING;
  const schema: JsonObject = {
    ...translateAssertions(rule),
    ...mapSchemas(rule, IN_PLACE, (part) => translate(part, cutsAll)),
    ...mapSchemas(rule, ON_MEMBERS, (member) =>
      cutsAll || refers(member) || isUnevaluating(member)
        ? { "~refine": [refinement((value) => holds(member, value), "")] }
        : translate(member, false),
    ),
  };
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
  // A long enum would be too deep an expression to compile.
  if (Array.isArray(rule.enum) && rule.enum.every((choice) => typeof choice !== "object" || choice === null)) {
    const choices = new Set(rule.enum);
    refinements.push(refinement((value) => choices.has(value), `must be one of ${JSON.stringify(rule.enum)}`));
    delete schema.enum;
  }
  for (const name of rule.required?.filter(isInherited) ?? []) {
    const has: Check = (value) => !isObject(value) || Object.hasOwn(value, name);
    refinements.push(refinement(has, `must have required properties ${name}`));
  }
  // JSON Schema has no such format.
  if (schema.format === "url") schema.format = "uri";
  return refinements.length > 0 ? { ...schema, "~refine": refinements } : schema;
}

function refinement(check: Check, message: string): Refinement {
  return { check, error: () => message };
}

function refers(rule: Rule): boolean {
  return rule.hasReference || partsOf(rule).some(refers);
}

function isUnevaluating(rule: Rule): boolean {
  return Boolean(rule.unevaluatedItems ?? rule.unevaluatedProperties) || partsOf(rule).some(isUnevaluating);
}

/** TypeBox looks for a key with `in`, which finds `toString` on every object. */
function isInherited(name: string): boolean {
  return name in Object.prototype;
}

function hasUniqueItems(value: unknown): boolean {
  fingerprints ??= new Fingerprints();
  return !Array.isArray(value) || value.length < 2 || fingerprints.areUnique(value);
}

/**
 * Adds the faults of a value that is known to break a rule. TypeBox's own report interprets the whole value in every
 * branch, so the compiled checks lead to each faulty part, and it is asked about that part alone.
 */
function explain(rule: Rule, value: unknown, path: (string | number)[], issues: Issue[]): void {
  const before = issues.length;
  const enter = (part: Rule | undefined, member: unknown, key?: string | number): void => {
    if (part && issues.length < MAX_FAULTS && !holds(part, member))
      explain(part, member, key === undefined ? path : [...path, key], issues);
  };
  if (rule === NOTHING) return void issues.push({ path, message: "is not allowed" });
  for (const message of failedAssertions(rule, value)) issues.push({ path, message });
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
  for (const part of [...(rule.allOf ?? []), ...dependentsOf(rule, value)]) enter(part, value);
  if (rule.if) enter(holds(rule.if, value) ? rule.then : rule.else, value);
  for (const branches of [rule.anyOf, rule.oneOf]) {
    if (!branches || branches.some((branch) => holds(branch, value))) continue;
    const likely = likelyBranches(branches, value);
    if (likely.length !== 1) issues.push({ path, message: "must match one of its alternatives" });
    for (const branch of likely) enter(branch, value);
  }
  if (issues.length === before) issues.push(wholeValueFault(rule, value, path));
}

function failedAssertions(rule: Rule, value: unknown): string[] {
  const local = assertions.get(rule) ?? pick(rule, ASSERTIONS);
  assertions.set(rule, local);
  if (checkOf(local)(value)) return [];
  const [, errors] = typebox.Errors(translateAssertions(local), value);
  return errors.map(({ keyword, message }) =>
    keyword === "const" ? `must be ${JSON.stringify(rule.const)}` : message,
  );
}

function wholeValueFault(rule: Rule, value: unknown, path: (string | number)[]): Issue {
  for (const [keywords, message] of WHOLE_VALUE_FAULTS)
    if (own(rule, keywords[0] as string) && !holds(pick(rule, keywords), value)) return { path, message };
  // What is left is `unevaluatedProperties` or `unevaluatedItems`.
  const parts = new Set([rule]);
  for (const part of parts) for (const inner of partsOf(part)) parts.add(inner);
  const isStray = (key: string): boolean =>
    [...parts].every((part) => rulesOfKey(part, key).length === 0) &&
    !holds(rule.unevaluatedProperties ?? ANYTHING, (value as JsonObject)[key]);
  const stray = isObject(value) ? Object.keys(value).find(isStray) : undefined;
  if (stray !== undefined) return { path: [...path, stray], message: "is not allowed" };
  return { path, message: "has a member that its schema does not allow" };
}
