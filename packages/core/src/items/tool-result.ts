import type { ContentBlock } from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";

/** What a tool sends beside its structured output. */
export interface ResultExtras {
  /** A summary to send in place of the output's JSON text. A client that is too old for structured output gets both. */
  text?: string | undefined;
  /** Blocks that follow the text, such as an image. */
  content?: ContentBlock[] | undefined;
  _meta?: JsonObject | undefined;
}

/** What `toolResult` returns. */
export class ToolOutput<T = unknown> {
  readonly #value: T;
  readonly #beside: ResultExtras;

  constructor(value: T, beside: ResultExtras) {
    this.#value = value;
    this.#beside = beside;
  }

  get value(): T {
    return this.#value;
  }

  get beside(): ResultExtras {
    return this.#beside;
  }
}

/** Returns a tool's `output` value, which is validated and stripped as usual, with a summary, blocks or `_meta` beside it. */
export function toolResult<T>(value: T, beside: ResultExtras = {}): ToolOutput<T> {
  return new ToolOutput(value, beside);
}
