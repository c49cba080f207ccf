import type { Schema } from "@tripod-mcp/core";
import { type Compiled, compileInput, LISTED_AS, mapValues } from "@tripod-mcp/schema";
import { type Json, objectOf } from "./json.ts";
import { DEFINITIONS } from "./schemas.ts";

/**
 * Each tool of a large document may reach most of its definitions, so compiling every tool at start-up would compile them
 * all once for each tool. A tool is therefore compiled at its first call, and start-up checks each definition only once.
 */
export class LazyInputs {
  /** The name and JSON text of each definition that has been compiled without a fault. */
  readonly #checked = new Set<string>();

  /** Gives a tool's input as a Standard Schema. It throws if the input could not be compiled. */
  schemaOf(input: Json): Schema {
    try {
      this.#checkWhatIsNew(input);
    } catch {
      // The fault does no harm if it is in a definition that only a hidden field refers to.
      compileInput(input);
    }
    let compiled: Compiled | undefined;
    const validate = (value: unknown) => {
      compiled ??= compileInput(input);
      return compiled.validate(value);
    };
    const toJson = (): Json => input;
    return {
      "~standard": { version: 1, vendor: "tripod", validate, jsonSchema: { input: toJson, output: toJson } },
    } as Schema;
  }

  #checkWhatIsNew({ $defs, [LISTED_AS]: _listed, ...root }: Json): void {
    const texts = new Map<string, string>();
    const definitions = mapValues(objectOf($defs), (definition, name) => {
      const text = JSON.stringify([name, definition]);
      if (this.#checked.has(text)) return true;
      texts.set(name, text);
      return definition;
    });
    // Only what the root leads to is compiled, so a keyword that no object uses refers to each new definition.
    const references = Array.from(texts.keys(), (name) => ({ $ref: DEFINITIONS + name }));
    compileInput({ ...root, items: { allOf: [true, ...references] }, $defs: definitions });
    for (const text of texts.values()) this.#checked.add(text);
  }
}
