import { isObject, type JsonObject, own, quote } from "../json.ts";
import { subschemas } from "./keywords.ts";

const DIALECT = /^https?:\/\/json-schema\.org\/(draft\/2020-12|draft\/2019-09|draft-07)\/schema#?$/;
/** The address of a document that has no `$id`. */
const DEFAULT_ADDRESS = "schema://local/";

/** The root, or a part with an `$id` of its own. References inside it start from its address. */
export interface Resource {
  readonly schema: JsonObject;
  readonly address: string;
  readonly isDraft7: boolean;
  readonly anchors: Map<string, JsonObject>;
  /** A `$recursiveAnchor` is the one whose name is empty. */
  readonly dynamicAnchors: Map<string, JsonObject>;
}

/** Finds what the references in one document name. Nothing is ever fetched. */
export class References {
  readonly #root: JsonObject;
  readonly #isLenient: boolean;
  readonly #byAddress = new Map<string, Resource>();
  readonly #byPart = new Map<JsonObject, Resource>();

  /** If `isLenient`, a dialect that is not supported is read as 2020-12. */
  constructor(root: JsonObject, isLenient = false) {
    this.#root = root;
    this.#isLenient = isLenient;
    this.#add(root, undefined);
  }

  resourceOf(part: JsonObject): Resource {
    return this.#byPart.get(part) ?? (this.#byPart.get(this.#root) as Resource);
  }

  /** Draft-07 ignores the keywords beside a `$ref`. Those at the root are listed to clients, so they are kept. */
  ignoresSiblings(part: JsonObject): boolean {
    return "$ref" in part && part !== this.#root && this.resourceOf(part).isDraft7;
  }

  resolve(ref: string, from: JsonObject): unknown {
    const [address, fragment] = split(ref, this.resourceOf(from).address);
    const resource = this.#byAddress.get(address);
    if (!resource) return undefined;
    if (fragment !== "" && !fragment.startsWith("/")) return resource.anchors.get(fragment);
    const keys = fragment.split("/").slice(1).map(keyOfPointer);
    const target = keys.reduce<unknown>((node, key) => own((node ?? undefined) as JsonObject, key), resource.schema);
    // A pointer may lead under a key that is no keyword, such as OpenAPI's `components`.
    if (isObject(target) && !this.#byPart.has(target)) this.#add(target, resource);
    return target;
  }

  #add(start: JsonObject, enclosing: Resource | undefined): void {
    const trail: { depth: number; resource: Resource }[] = [];
    for (const { schema, location } of subschemas(start)) {
      while ((trail.at(-1)?.depth ?? -1) >= location.length) trail.pop();
      const resource = this.#enter(schema, trail.at(-1)?.resource ?? enclosing);
      trail.push({ depth: location.length, resource });
      this.#byPart.set(schema, resource);
      const { $id, $anchor, $dynamicAnchor, $recursiveAnchor } = schema;
      for (const name of [$anchor, $dynamicAnchor, typeof $id === "string" && $id.split("#")[1]])
        if (name && typeof name === "string") resource.anchors.set(name, schema);
      if (typeof $dynamicAnchor === "string") resource.dynamicAnchors.set($dynamicAnchor, schema);
      if ($recursiveAnchor === true && resource.schema === schema) resource.dynamicAnchors.set("", schema);
    }
  }

  #enter(schema: JsonObject, enclosing: Resource | undefined): Resource {
    const { $id, $schema, $ref } = schema;
    // In draft-07, an `$id` beside a `$ref` does not change where that leads.
    const isIgnored = enclosing?.isDraft7 && !$schema && typeof $ref === "string" && !$ref.startsWith("#");
    const id = typeof $id === "string" && !isIgnored ? $id : "#";
    if (enclosing && id.startsWith("#")) return enclosing;
    const [address] = split(id, enclosing?.address ?? DEFAULT_ADDRESS);
    const isDraft7 =
      $schema === undefined
        ? (enclosing?.isDraft7 ?? false)
        : dialectOf(String($schema), this.#isLenient) === "draft-07";
    const resource = { schema, address, isDraft7, anchors: new Map(), dynamicAnchors: new Map() };
    if (!this.#byAddress.has(address)) this.#byAddress.set(address, resource);
    return resource;
  }
}

/** The key that one step of a JSON Pointer stands for. */
function keyOfPointer(step: string): string {
  return step.replaceAll("~1", "/").replaceAll("~0", "~");
}

function split(ref: string, base: string): [address: string, fragment: string] {
  const [address = "", ...fragment] = ref.split("#");
  const absolute = address === "" ? base : URL.canParse(address, base) ? new URL(address, base).href : address;
  return [absolute, decodeFragment(fragment.join("#"))];
}

/** A fragment with a stray "%" is taken as it was written. */
function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

function dialectOf(uri: string, isLenient: boolean): string | undefined {
  const dialect = DIALECT.exec(uri)?.[1];
  if (dialect || isLenient) return dialect;
  throw new Error(`the dialect ${quote(uri)} is not supported. Use JSON Schema 2020-12, 2019-09 or draft-07`);
}
