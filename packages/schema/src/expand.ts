import { isObject, type JsonObject, pick } from "./json.ts";
import { IN_PLACE, mapSchemas, ON_MEMBERS } from "./link.ts";
import { addNote } from "./merge.ts";
import { References } from "./references.ts";
import { branchesOf } from "./walk.ts";

/** Past this many schemas, references are followed less deeply. Shared ones could else multiply without bound. */
const MAX_SCHEMAS = 2000;
const DEPTHS = [32, 8, 4, 3, 2, 1];
const LABELS = ["title", "description", "default"];
const NAMING = ["$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$defs", "definitions"];
const REFERRING = ["$ref", "$dynamicRef", "$recursiveRef"];
const APPLYING = [...IN_PLACE, ...ON_MEMBERS, "additionalItems"];

/** A schema that is being written out, and the name of the field that it describes. */
type Trail = readonly (readonly [schema: JsonObject, field: string])[];

/** A copy with no references: each is written out in `allOf`, or outlined where it leads back or too deep. */
export function expand(root: JsonObject): JsonObject {
  const references = new References(root);
  let left = 0;
  let maxDepth = 0;

  const copy = (written: unknown, field: string, trail: Trail): unknown => {
    if (!isObject(written)) return written;
    left--;
    // Draft-07 ignores what stands beside a `$ref`.
    const isBare = "$ref" in written && written !== root && references.resourceOf(written).isDraft7;
    const schema = isBare ? pick(written, LABELS) : { ...written };
    const { properties, ...others } = schema;
    const parts = mapSchemas(others, APPLYING, (part) => copy(part, field, trail));
    Object.assign(schema, parts);
    if (isObject(properties)) {
      const named = Object.entries(properties).map(([name, part]) => [name, copy(part, name, trail)]);
      schema.properties = Object.fromEntries(named);
    }
    for (const keyword of [...NAMING, ...REFERRING]) delete schema[keyword];
    const target = typeof written.$ref === "string" ? references.resolve(written.$ref, written) : undefined;
    if (isObject(target)) schema.allOf = [follow(target, field, trail), ...((schema.allOf as unknown[]) ?? [])];
    return schema;
  };

  const follow = (target: JsonObject, field: string, trail: Trail): unknown => {
    const [, outer] = trail.find(([schema]) => schema === target) ?? [];
    if (outer === undefined && trail.length <= maxDepth && (left > 0 || maxDepth === 1))
      return copy(target, field, [...trail, [target, field]]);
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
    if (left > 0) break;
  }
  return expanded as JsonObject;
}
