import { type JsonObject, setOwn } from "../json.ts";

/** A deeper value may hold itself, so it is not taken for JSON without a closer look. */
const MAX_PLAIN_DEPTH = 32;

/**
 * Shows values as `JSON.stringify` would send them, but converts a member only when it is read. A BigInt, a cycle or a
 * large graph therefore does no harm in a field that nothing looks at.
 */
export class JsonViews {
  readonly #views = new Map<object, unknown>();

  isView(value: object): boolean {
    return this.#views.get(value) === value;
  }

  /** A BigInt stays one, and an object has the same view each time. */
  of(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return isScalar(value) ? value : this.#convert(value);
    if (!this.#views.has(value)) this.#views.set(value, this.#convert(value));
    return this.#views.get(value);
  }

  #convert(source: unknown): unknown {
    const toJSON = (source as { toJSON?: unknown } | undefined)?.toJSON;
    const value: unknown = typeof toJSON === "function" ? toJSON.call(source, "") : source;
    if (value instanceof Number || value instanceof String || value instanceof Boolean) return this.of(value.valueOf());
    if (typeof value === "number") return Number.isFinite(value) ? value : null;
    if (typeof value === "function" || typeof value === "symbol") return undefined;
    if (typeof value !== "object" || value === null) return value;
    const view: unknown[] | JsonObject = Array.isArray(value) ? [] : {};
    this.#views.set(source as object, view).set(view, view);
    if (Array.isArray(view)) for (const item of value as unknown[]) view.push(this.of(item) ?? null);
    else for (const [key, member] of Object.entries(value)) this.#addMember(view, key, member);
    return view;
  }

  #addMember(view: JsonObject, key: string, member: unknown): void {
    if (typeof member === "object" && member !== null && !(member instanceof Date)) {
      Object.defineProperty(view, key, { enumerable: true, get: () => this.of(member) });
      return;
    }
    const converted = this.of(member);
    if (converted !== undefined) setOwn(view, key, converted);
  }
}

export function isScalar(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value === "string" || typeof value === "boolean" || value === null;
}

/** Whether JSON has the same keys for an object or an array as it has itself. */
export function isPlain(value: object): boolean {
  return (
    (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) &&
    (value as JsonObject).toJSON === undefined
  );
}

/** Whether a trip through JSON would change nothing in a value, at any depth. */
export function isJson(value: unknown, depth: number = MAX_PLAIN_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return isScalar(value);
  if (depth === 0 || !isPlain(value)) return false;
  if (Array.isArray(value)) {
    for (const item of value) if (!isJson(item, depth - 1)) return false;
  } else for (const key in value) if (!isJson((value as JsonObject)[key], depth - 1)) return false;
  return true;
}
