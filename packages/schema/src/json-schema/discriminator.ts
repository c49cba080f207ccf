import type { JsonObject } from "../json.ts";
import type { Rule } from "./link.ts";

/** What a discriminator reads of a `RuleSet`. */
interface Rules {
  readonly unions: readonly { readonly branches: readonly Rule[] }[];
  readonly properties: ReadonlySet<string>;
  readonly choices: ReadonlySet<unknown> | undefined;
  only(rule: Rule): Rules;
  key(key: string): Rules;
  takes(type: string): boolean;
}

/** Gives the one branch of a union that an array or an object can match, if the others are ruled out. */
export type Discriminator = (value: object) => Rule | undefined;

/**
 * Tells the branches of a set's first union apart without validating: by their types, or by a tag, which is a key whose
 * `const` or `enum` differs in each. Stripping changes neither, so a value cannot come to match another branch.
 */
export function discriminatorOf(rules: Rules): Discriminator {
  const taking = (type: string): Rule[] =>
    (rules.unions[0]?.branches ?? []).filter((branch) => rules.only(branch).takes(type));
  const arrays = taking("array");
  const objects = taking("object");
  const ofArray = arrays.length === 1 ? arrays[0] : undefined;
  const ofObject = objects.length > 1 ? byTag(rules, objects) : () => objects[0];
  return (value) => (Array.isArray(value) ? ofArray : ofObject(value));
}

function byTag(rules: Rules, branches: readonly Rule[]): Discriminator {
  for (const tag of rules.only(branches[0] as Rule).properties) {
    const branchOf = branchesByChoice(rules, branches, tag);
    if (branchOf) return (value) => branchOf.get((value as JsonObject)[tag]);
  }
  return () => undefined;
}

/** Gives undefined unless every branch lists its choices for the key, and no two have one in common. */
function branchesByChoice(rules: Rules, branches: readonly Rule[], key: string): Map<unknown, Rule> | undefined {
  const branchOf = new Map<unknown, Rule>();
  for (const branch of branches) {
    const set = rules.only(branch);
    const choices = set.properties.has(key) && set.key(key).choices;
    if (!choices) return undefined;
    for (const choice of choices) {
      if (branchOf.has(choice)) return undefined;
      branchOf.set(choice, branch);
    }
  }
  return branchOf;
}
