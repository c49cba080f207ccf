export { type Compiled, compileInput, compileOutput } from "./compile.ts";
export { basicFormOf, type Form, formOf } from "./form.ts";
export { describeIssues, type Issue, type Validation } from "./issues.ts";
export {
  canonicalJson,
  isObject,
  type JsonObject,
  mapValues,
  own,
  pick,
  quote,
  setOwn,
  shorten,
  throughJson,
} from "./json.ts";
export { listedInput, listedOutput } from "./portable.ts";
export { type Repaired, type Repairer, type RepairOptions, repairerOf } from "./repair.ts";
export { type Finding, originalOf, portableSchema, toolFindings } from "./rewrite.ts";
export type { Flat, InputOf, JsonSchema, NoBareShape, OutputOf, Schema } from "./types.ts";
export { argumentSchema, choicesOf, propertiesOf, requiredOf, subschemas, typesOf } from "./walk.ts";
export { guarded } from "./zod-guard.ts";
