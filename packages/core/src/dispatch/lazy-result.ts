import { asResult, type Serialized } from "../protocol/method-result.ts";
import type { Result } from "../protocol/types.ts";

const INSPECT = Symbol.for("nodejs.util.inspect.custom");

/** Shows a serialized result as an object, and parses it only if one of its fields is used. */
export class LazyResult {
  readonly view: Result = {};
  readonly source: Serialized;
  #parsed: Result | undefined;

  constructor(source: Serialized) {
    this.source = source;
    for (const field of source.fields) {
      Object.defineProperty(this.view, field, {
        configurable: true,
        enumerable: true,
        get: () => this.#parse()[field],
        set: (value) => {
          this.#parse()[field] = value;
        },
      });
    }
    // A console would show the accessors, and not their values.
    Object.defineProperty(this.view, INSPECT, { value: () => ({ ...this.view }) });
  }

  /** Whether no field has been read, set, added or removed, so that the serialized source can still be sent. */
  get isUntouched(): boolean {
    const { fields } = this.source;
    const isAccessor = (field: string): boolean => Object.getOwnPropertyDescriptor(this.view, field)?.get !== undefined;
    return this.#parsed === undefined && Object.keys(this.view).length === fields.length && fields.every(isAccessor);
  }

  #parse(): Result {
    this.#parsed ??= asResult(this.source);
    return this.#parsed;
  }
}
