import { isObject, type JsonObject } from "../json.ts";
import { subschemas } from "../json-schema/keywords.ts";

/** The patterns that must not be listed. Conversion loses their flags, and `/^abc$/` refuses what `/^abc$/i` takes. */
export class FlaggedPatterns {
  readonly #sources = new Set<unknown>();

  /** Notes a regular expression, or ArkType's description of one. Anything else is passed over. */
  note(candidate: unknown): void {
    if (isObject(candidate) && /[imsv]/.test(String(candidate.flags ?? "")))
      this.#sources.add(candidate.source ?? candidate.rule);
  }

  removeFrom(json: JsonObject): JsonObject {
    if (this.#sources.size > 0)
      for (const { schema } of subschemas(json)) if (this.#sources.has(schema.pattern)) delete schema.pattern;
    return json;
  }
}
