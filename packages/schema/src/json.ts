export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isPlainObject(value: unknown): value is JsonObject {
  return isObject(value) && (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype;
}

/** Reads a key that a caller chose, without finding inherited members such as `constructor`. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Writes a key that a caller chose. Assigning to `__proto__` would set the prototype instead. */
export function setOwn<T>(record: Record<string, T>, key: string, value: NoInfer<T>): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

export function mapValues<T, U>(record: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> {
  const mapped: Record<string, U> = {};
  for (const key of Object.keys(record)) setOwn(mapped, key, map(record[key] as T, key));
  return mapped;
}

/** Copies plain objects and arrays at every depth. Unlike a trip through JSON, it shares strings, which may be long. */
export function copyJson<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copyJson) as T;
  if (!isPlainObject(value)) return value;
  const copy = { ...value } as JsonObject;
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = copyJson(copy[key]);
  return copy as T;
}

export function pick(object: object, keys: readonly string[]): JsonObject {
  const picked: JsonObject = {};
  for (const key of Object.keys(object)) {
    const value = keys.includes(key) ? (object as JsonObject)[key] : undefined;
    if (value !== undefined) setOwn(picked, key, value);
  }
  return picked;
}

/** The value as the other side of a wire would see it. */
export function throughJson(value: unknown): unknown {
  const text = JSON.stringify(value);
  return text === undefined ? undefined : JSON.parse(text);
}

/** JSON that is the same whatever order the keys came in. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(withSortedKeys(value));
}

function withSortedKeys(given: unknown): unknown {
  if (typeof given !== "object") return given;
  const value = isObject(given) && typeof given.toJSON === "function" ? given.toJSON() : given;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isObject(value)) return value;
  const sorted: JsonObject = {};
  const keys = Object.keys(value);
  if (keys.length > 1) keys.sort();
  for (const key of keys) setOwn(sorted, key, withSortedKeys(value[key]));
  return sorted;
}

const QUOTED_LENGTH = 200;

/** A caller's text, escaped and cut short, for use inside a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${shorten(text, QUOTED_LENGTH)}…` : text);
}

/** Cuts text to at most `length` code units, without splitting a surrogate pair. */
export function shorten(text: string, length: number): string {
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
}
