import { choicesOf, isObject, type JsonObject, own, propertiesOf, setOwn } from "@tripod-mcp/schema";
import { isPlainObject } from "../util/json.ts";

/** Gives a part's replacement. `schemas` are all that may describe it, and `depth` counts the objects around it. */
export type Visit = (value: unknown, schemas: readonly JsonObject[], depth: number) => unknown;

/** A field that can hold only these constants, such as `kind: "cat"`. */
type Tag = readonly [name: string, choices: readonly unknown[]];

/** A schema's positions are forgotten at this count, so that values which combine many unions cannot fill the memory. */
const MAX_POSITIONS = 10_000;

const knownPositions = new WeakMap<JsonObject, Positions>();

/**
 * Copies a value, with each part replaced by what `visit` gives, from the inside out. It validates nothing, and follows
 * only references that are JSON Pointers into `root`. Given `matters`, it passes on whole each part that has no such schema.
 * An instance of a class, such as a file, is not copied. What is learnt of `root` is kept, so it must not change later.
 */
export function mapBySchema(
  value: unknown,
  root: JsonObject,
  visit: Visit,
  matters?: (schema: JsonObject) => boolean,
): unknown {
  const map = (part: unknown, position: Position, depth: number): unknown => {
    if (matters && !position.schemas.some(matters)) return part;
    if (typeof part !== "object" || part === null) return visit(part, position.schemas, depth);
    if (Array.isArray(part))
      return visit(
        part.map((item, index) => map(item, position.item(index), depth)),
        position.schemas,
        depth,
      );
    const here = position.narrowedFor(part as JsonObject);
    if (!isPlainObject(part)) return visit(part, here.schemas, depth);
    const copy = { ...part };
    for (const key of Object.keys(copy)) {
      const member = copy[key];
      const mapped = map(member, here.member(key), depth + 1);
      if (mapped !== member) setOwn(copy, key, mapped);
    }
    return visit(copy, here.schemas, depth);
  };
  let positions = knownPositions.get(root);
  if (positions === undefined || positions.size >= MAX_POSITIONS) {
    positions = new Positions(root);
    knownPositions.set(root, positions);
  }
  return map(value, positions.top, 0);
}

/** The positions of one root schema. Those with the same schemas are one object, so a recursive schema has only a few. */
class Positions {
  readonly root: JsonObject;
  readonly top: Position;
  /** This counts the results of `find`, each of which some position remembers. */
  size = 0;
  readonly #ids = new Map<JsonObject, number>();
  readonly #byIds = new Map<string, Position>();

  constructor(root: JsonObject) {
    this.root = root;
    this.top = this.find([root]);
  }

  /** Gives the position that these schemas describe, without the branches that `value` rules out. */
  find(parts: readonly unknown[], value?: JsonObject): Position {
    const declared = [...new Set(parts.filter(isObject))];
    const schemas = schemasFor(value, declared, this.root);
    const key = [declared, schemas].map((list) => list.map((schema) => this.#idOf(schema))).join("/");
    const position = this.#byIds.get(key) ?? new Position(this, declared, schemas);
    this.#byIds.set(key, position);
    this.size++;
    return position;
  }

  #idOf(schema: JsonObject): number {
    const id = this.#ids.get(schema) ?? this.#ids.size;
    this.#ids.set(schema, id);
    return id;
  }
}

/** The schemas of one position in a value. It remembers its neighbours by what the schemas declare, never by a caller's keys. */
class Position {
  readonly schemas: readonly JsonObject[];
  readonly #all: Positions;
  readonly #declared: readonly JsonObject[];
  /** The declared fields, each with its position once that has been needed. */
  readonly #members: Map<string, Position | undefined>;
  #otherMember: Position | undefined;
  /** The positions of a tuple's items, and last that of every further item. */
  readonly #items: Position[] = [];
  readonly #tupleLength: number;
  /** The constants that tell the branches of a union apart. It is undefined where there is no union. */
  readonly #tags: readonly Tag[] | undefined;
  readonly #narrowed = new Map<string, Position>();

  constructor(all: Positions, declared: readonly JsonObject[], schemas: readonly JsonObject[]) {
    this.schemas = schemas;
    this.#all = all;
    this.#declared = declared;
    const fields = schemas.flatMap((schema) => Object.keys(propertiesOf(schema)));
    this.#members = new Map(fields.map((key) => [key, undefined]));
    this.#tupleLength = schemas.reduce((most, schema) => Math.max(most, tupleOf(schema).length), 0);
    const branches = schemas.flatMap(branchesOf).filter(isObject);
    this.#tags = branches.length > 0 ? mergedTags(branches.flatMap((branch) => tagsOf(branch, all.root))) : undefined;
  }

  /** Gives the position without the branches that an object rules out. */
  narrowedFor(value: JsonObject): Position {
    if (this.#tags === undefined) return this;
    let key = "";
    for (const [name, choices] of this.#tags) {
      const tag = own(value, name);
      key += typeof tag === "string" ? `${choices.indexOf(tag)},` : ",";
    }
    if (!this.#narrowed.has(key)) this.#narrowed.set(key, this.#all.find(this.#declared, value));
    return this.#narrowed.get(key) as Position;
  }

  item(index: number): Position {
    const at = Math.min(index, this.#tupleLength);
    this.#items[at] ??= this.#all.find(this.schemas.flatMap((schema) => tupleOf(schema)[at] ?? schema.items));
    return this.#items[at];
  }

  member(key: string): Position {
    const known = this.#members.get(key);
    if (known) return known;
    if (!this.#members.has(key)) {
      this.#otherMember ??= this.#all.find(this.schemas.flatMap(undeclaredOf));
      return this.#otherMember;
    }
    const position = this.#all.find(this.schemas.flatMap((each) => own(propertiesOf(each), key) ?? undeclaredOf(each)));
    this.#members.set(key, position);
    return position;
  }
}

/** Lists schemas with all that they refer to or combine, less the branches of a union that the value rules out. */
export function schemasFor(value: unknown, declared: readonly unknown[], root: JsonObject): JsonObject[] {
  const schemas = new Set(declared.filter(isObject));
  for (const schema of schemas) {
    const branches = branchesOf(schema);
    const possible = branches.filter((branch) => !rulesOut(value, branch, root));
    const parts = [...basesOf(schema, root), ...(possible.length > 0 ? possible : branches), schema.then, schema.else];
    for (const part of parts) if (isObject(part)) schemas.add(part);
  }
  return [...schemas];
}

/** Whether a branch is for null, or an object lacks the constant that tells it from the others, such as `kind: "cat"`. */
function rulesOut(value: unknown, branch: unknown, root: JsonObject): boolean {
  if (!isObject(value) || !isObject(branch)) return false;
  if (branch.type === "null") return true;
  return tagsOf(branch, root).some(
    ([name, choices]) => typeof own(value, name) === "string" && !choices.includes(value[name]),
  );
}

function tagsOf(branch: JsonObject, root: JsonObject): Tag[] {
  const parts = new Set([branch]);
  for (const part of parts) for (const base of basesOf(part, root)) if (isObject(base)) parts.add(base);
  return [...parts]
    .flatMap((part) => Object.entries(propertiesOf(part)))
    .map(([name, field]): Tag => [name, isObject(field) && !field.anyOf && !field.oneOf ? choicesOf(field) : []])
    .filter(([, choices]) => choices.length > 0);
}

function mergedTags(tags: readonly Tag[]): Tag[] {
  const merged = new Map<string, unknown[]>();
  for (const [name, choices] of tags) merged.set(name, [...(merged.get(name) ?? []), ...choices]);
  return [...merged];
}

function branchesOf({ anyOf, oneOf }: JsonObject): unknown[] {
  return [...listOf(anyOf), ...listOf(oneOf)];
}

function tupleOf({ prefixItems, items }: JsonObject): unknown[] {
  return listOf(prefixItems ?? items);
}

/** Gives the schemas that may describe a key which is not among the `properties`. */
function undeclaredOf({ additionalProperties, patternProperties }: JsonObject): unknown[] {
  return [additionalProperties, ...Object.values(patternProperties ?? {})];
}

function basesOf({ $ref, allOf }: JsonObject, root: JsonObject): unknown[] {
  if (typeof $ref !== "string" || !/^#(\/|$)/.test($ref)) return listOf(allOf);
  const keys = $ref.split("/").slice(1);
  const target = keys.reduce<unknown>(
    (node, key) => own(Object(node), decodeURIComponent(key).replaceAll("~1", "/").replaceAll("~0", "~")),
    root,
  );
  return [target, ...listOf(allOf)];
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
