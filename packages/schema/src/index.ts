export { compileInput, compileOutput, guardWarnings } from "./compile.ts";
export { compileForm } from "./compile-form.ts";
export { describeIssues, type Issue, type Validation } from "./issues.ts";
export {
  canonicalJson,
  copyJson,
  isObject,
  isPlainObject,
  type JsonObject,
  mapValues,
  own,
  pick,
  quote,
  setOwn,
  shorten,
  throughJson,
} from "./json.ts";
export { argumentSchema, choicesOf, propertiesOf, requiredOf, typesOf } from "./json-schema/fields.ts";
export { CONSTRAINTS, KEYWORDS, subschemas, TYPES } from "./json-schema/keywords.ts";
export { ANYTHING, link, NOTHING, partsOf, type Rule, rulesOfItem, rulesOfKey } from "./json-schema/link.ts";
export { isUnicodePattern, regExpOf } from "./json-schema/pattern.ts";
export { guarded } from "./libraries/zod-guard.ts";
export { compiledFindings, type Finding, toolFindings } from "./listing/findings.ts";
export { basicFormOf, type Form } from "./listing/form.ts";
export { LISTED_AS, listedInput, listedOutput } from "./listing/listed.ts";
export { memoize } from "./memoize.ts";
export { copySchema, portableSchema } from "./raw/source.ts";
export { type Repaired, type Repairer, type RepairOptions, repairerOf } from "./repair/repairer.ts";
export type { Compiled, Flat, InputOf, JsonSchema, NoBareShape, OutputOf, Schema } from "./types.ts";
