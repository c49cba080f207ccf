import { LISTED_AS, mapValues } from "@tripod-mcp/schema";
import { checkOf } from "./checks.ts";
import { admitExample } from "./examples.ts";
import { isObject, type Json, joinLines, listOf, objectOf } from "./json.ts";
import { Listing } from "./listing.ts";
import { portableName, withHash } from "./names.ts";
import { DEFINITIONS } from "./schemas.ts";

/** A parameter, a field of the body, or the whole body. */
export interface Argument {
  /** Its name in the request. */
  readonly name: string;
  readonly place: string;
  /** Its converted schema. */
  readonly schema: unknown;
  readonly isRequired: boolean;
  /** Whether a null in it is sent, though its schema takes none. */
  readonly takesNulls?: boolean;
}

/** The input schema of one tool, as it is built. */
export class Input {
  readonly #arguments = new Map<string, Argument>();
  readonly #definitions: Json = {};
  readonly #listing: Listing;

  constructor(isHidden: (key: string) => boolean) {
    this.#listing = new Listing(this.#definitions, isHidden);
  }

  has(name: string): boolean {
    return this.#arguments.has(name);
  }

  /** Takes over the definitions of a bundled schema. */
  define($defs: unknown): void {
    Object.assign(this.#definitions, $defs);
  }

  /** Returns the argument's name. If two names clash, the later one gets its location in its name too. */
  add(argument: Argument): string {
    const { name, place } = argument;
    const plain = portableName(name);
    const choices = [plain, portableName(`${place}_${name}`)];
    const chosen = choices.find((each) => each && !this.has(each)) ?? withHash(plain || place, `${place} ${name}`);
    const schema = objectOf(argument.schema);
    const note = `The API calls it ${JSON.stringify(name)}${chosen === plain ? "" : `, in the ${place}`}.`;
    const description = joinLines(schema.description, note);
    this.#arguments.set(chosen, chosen === name ? argument : { ...argument, schema: { ...schema, description } });
    return chosen;
  }

  describeExamples(examples: readonly unknown[]): string | undefined {
    return this.#listing.examples(examples, "Example of the body");
  }

  /** Gives the schema that arguments are checked against, which holds the one that is listed. */
  finish(exampleArguments: readonly Json[], hidesNames: boolean): { input: Json; listed: Json; nullSchema: Json } {
    const all = Object.fromEntries(this.#arguments);
    const required = Object.keys(all).filter((name) => all[name]?.isRequired);
    const root = { type: "object", properties: mapValues(all, ({ schema }) => schema), required };
    const listed = this.#listing.write({ ...root, additionalProperties: false });
    const takesNulls = Object.values(all).some((each) => each.takesNulls);
    const input = {
      ...objectOf(checkOf(root, false)),
      properties: mapValues(all, (each) =>
        checkOf(
          (each.takesNulls ? each.place === "body" : !each.isRequired) && isObject(each.schema)
            ? { ...each.schema, nullable: true }
            : each.schema,
          takesNulls,
        ),
      ),
      additionalProperties: false,
      $defs: mapValues(this.#definitions, (definition) => checkOf(definition, takesNulls)),
      [LISTED_AS]: listed,
    };
    for (const args of exampleArguments) admitExample(args, input, hidesNames);
    for (const [name, { schema }] of Object.entries(all))
      for (const example of listOf(objectOf(schema).examples)) admitExample({ [name]: example }, input, hidesNames);
    for (const [name, definition] of Object.entries(this.#definitions))
      for (const example of listOf(objectOf(definition).examples))
        admitExample(
          { example },
          { properties: { example: { $ref: DEFINITIONS + name } }, $defs: input.$defs },
          hidesNames,
        );
    const properties = mapValues(all, (each) => (each.takesNulls ? {} : each.schema));
    return { input, listed, nullSchema: { properties, $defs: this.#definitions } };
  }
}
