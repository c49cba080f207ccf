import { choicesOf, isObject, type JsonObject, own, propertiesOf, setOwn } from "@tripod-mcp/schema";

/** Gives a part's replacement. `schemas` are all that may describe it, and `depth` counts the objects around it. */
export type Visit = (value: unknown, schemas: readonly JsonObject[], depth: number) => unknown;

/**
 * Copies a value, with each part replaced by what `visit` gives, from the inside out. It validates nothing, and follows
 * only references that are JSON Pointers into `root`. Given `matters`, it passes on whole each part that has no such schema.
 */
export function mapBySchema(
  value: unknown,
  root: JsonObject,
  visit: Visit,
  matters?: (schema: JsonObject) => boolean,
): unknown {
  const map = (part: unknown, position: Position, depth: number): unknown => {
    if (matters && !position.schemas.some(matters)) return part;
    const here = position.narrowedFor(part);
    if (Array.isArray(part))
      return visit(
        part.map((item, index) => map(item, here.item(index), depth)),
        here.schemas,
        depth,
      );
    if (!isPlain(part)) return visit(part, here.schemas, depth);
    const copy: JsonObject = {};
    for (const key of Object.keys(part)) setOwn(copy, key, map(part[key], here.member(key), depth + 1));
    return visit(copy, here.schemas, depth);
  };
  return map(value, new Position([root], root), 0);
}

/** The schemas of one position in a value. The items of a list share theirs, so each is worked out once. */
class Position {
  readonly schemas: readonly JsonObject[];
  readonly #declared: readonly unknown[];
  readonly #root: JsonObject;
  readonly #next = new Map<string | number, Position>();

  constructor(declared: readonly unknown[], root: JsonObject, value?: unknown) {
    this.#declared = declared;
    this.#root = root;
    this.schemas = schemasFor(value, declared, root);
  }

  /** Gives the position without the branches that an object rules out. */
  narrowedFor(value: unknown): Position {
    const isUnion = isObject(value) && this.schemas.some(({ anyOf, oneOf }) => anyOf || oneOf);
    if (!isUnion) return this;
    const narrowed = new Position(this.#declared, this.#root, value);
    return narrowed.schemas.length === this.schemas.length ? this : narrowed;
  }

  item(index: number): Position {
    const isTuple = this.schemas.some(({ prefixItems, items }) => Array.isArray(prefixItems ?? items));
    return this.#step(
      isTuple ? index : 0,
      (schema) => listOf(schema.prefixItems ?? schema.items)[index] ?? schema.items,
    );
  }

  member(key: string): Position {
    if (this.schemas.length === 0) return this;
    return this.#step(
      key,
      (schema) =>
        own(propertiesOf(schema), key) ?? [
          schema.additionalProperties,
          ...Object.values(schema.patternProperties ?? {}),
        ],
    );
  }

  #step(key: string | number, partsOf: (schema: JsonObject) => unknown): Position {
    const known = this.#next.get(key);
    if (known) return known;
    const position = new Position(this.schemas.flatMap(partsOf), this.#root);
    this.#next.set(key, position);
    return position;
  }
}

/** Lists schemas with all that they refer to or combine, less the branches of a union that the value rules out. */
export function schemasFor(value: unknown, declared: readonly unknown[], root: JsonObject): JsonObject[] {
  const schemas = new Set(declared.filter(isObject));
  for (const schema of schemas) {
    const branches = [...listOf(schema.anyOf), ...listOf(schema.oneOf)];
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
  const parts = new Set([branch]);
  for (const part of parts) for (const base of basesOf(part, root)) if (isObject(base)) parts.add(base);
  return [...parts].some((part) =>
    Object.entries(propertiesOf(part)).some(([name, property]) => {
      const choices = isObject(property) && !property.anyOf && !property.oneOf ? choicesOf(property) : [];
      return choices.length > 0 && typeof own(value, name) === "string" && !choices.includes(value[name]);
    }),
  );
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

/** An instance of a class, such as a file, is passed on whole. */
function isPlain(value: unknown): value is JsonObject {
  return isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
