import { isObject, type JsonObject, pick } from "../json.ts";
import { branchesOf } from "../json-schema/fields.ts";
import { removeFaults } from "../json-schema/keyword-faults.ts";
import { IN_PLACE, keywordsOf, LABELS, mapSchemas, ON_MEMBERS } from "../json-schema/keywords.ts";
import { References } from "../json-schema/references.ts";
import { addNote } from "./merge.ts";

/** Past this many schemas, references are followed less deeply. Otherwise shared ones could multiply without bound. */
const MAX_SCHEMAS = 2000;
const DEPTHS = [32, 8, 4, 3, 2, 1];
const REMOVED = keywordsOf("identifier", "reference");
const APPLICATORS = [...IN_PLACE, ...ON_MEMBERS, "additionalItems"];

/** The targets that are being written out, each with the name of the field that it describes. */
type Trail = readonly (readonly [schema: JsonObject, field: string])[];

/**
 * Gives a copy with no references. Each target is written out in `allOf`, or only by type if it recurs or is too deep.
 * Faulty keywords, which a library passes on from an author's metadata, are removed from the original too.
 */
export function expand(root: JsonObject): JsonObject {
  const references = new References(root, true);
  let left = 0;
  let maxDepth = 0;
  let hasReferences = false;

  const copy = (written: unknown, field: string, trail: Trail): unknown => {
    if (!isObject(written)) return written;
    left--;
    removeFaults(written);
    const schema = references.ignoresSiblings(written) ? pick(written, LABELS) : { ...written };
    const { properties, ...others } = schema;
    const parts = mapSchemas(others, APPLICATORS, (part) => copy(part, field, trail));
    Object.assign(schema, parts);
    if (isObject(properties)) {
      const named = Object.entries(properties).map(([name, part]) => [name, copy(part, name, trail)]);
      schema.properties = Object.fromEntries(named);
    }
    for (const keyword of REMOVED) delete schema[keyword];
    const target = typeof written.$ref === "string" ? references.resolve(written.$ref, written) : undefined;
    if (isObject(target)) schema.allOf = [follow(target, field, trail), ...((schema.allOf as unknown[]) ?? [])];
    return schema;
  };

  const follow = (target: JsonObject, field: string, trail: Trail): unknown => {
    hasReferences = true;
    const [, outer] = trail.find(([schema]) => schema === target) ?? [];
    if (outer === undefined && trail.length <= maxDepth && (left > 0 || maxDepth === 1))
      return copy(target, field, [...trail, [target, field]]);
    for (const part of [target, ...branchesOf(target)]) removeFaults(part);
    const outline = pick(target, ["type", "nullable", "description"]);
    // Gemini wants a type, which a union has only in its branches.
    const types = new Set(branchesOf(target).flatMap((branch) => (branch.nullable ? undefined : branch.type)));
    if (types.size > 0 && !types.has(undefined)) outline.type ??= [...types];
    if (outer !== undefined)
      addNote(outline, `Has the same form as ${outer === "" ? "the whole" : `the enclosing "${outer}"`}.`);
    return outline;
  };

  let expanded: unknown;
  for (maxDepth of DEPTHS) {
    left = MAX_SCHEMAS;
    expanded = copy(root, "", [[root, ""]]);
    if (left > 0 || !hasReferences) break;
  }
  return expanded as JsonObject;
}
