import { cached } from "./cache.ts";
import type { JsonObject } from "./json.ts";
import { objectForm, propertiesOf } from "./json-schema/fields.ts";
import { subschemas } from "./json-schema/keywords.ts";
import { link } from "./json-schema/link.ts";
import { convert } from "./libraries/convert.ts";
import { andThen } from "./maybe-promise.ts";
import { compileRawInput, compileRawOutput, copyResult, stripperOf } from "./raw/compile-raw.ts";
import { isStandard } from "./raw/source.ts";
import type { Compiled, Schema, StandardSchema } from "./types.ts";

/** These libraries drop undeclared keys themselves, unless a schema asks to keep them. Others may keep them all. */
const STRIPPING_VENDORS = ["zod", "valibot"];

/** Compiles the schema of arguments or of a form, which must describe an object. */
export const compileInput: (schema: Schema) => Compiled = cached(
  (schema) => requireObject(compileStandardInput(schema)),
  (source) => requireObject(compileRawInput(source)),
);

/** Compiles the schema of a result. Validation also strips the result to what the schema declares. */
export const compileOutput: (schema: Schema) => Compiled = cached(compileStandardOutput, compileRawOutput);

/** Gives a line for the server's log for each of a tool's schemas to which its library's guard did not attach. */
export function guardWarnings({ input, output }: { input?: Schema; output?: Schema }): string[] {
  const compiled = [
    isStandard(input) ? compileInput(input as Schema) : undefined,
    isStandard(output) ? compileOutput(output as Schema) : undefined,
  ];
  return compiled.flatMap((each) => each?.warning ?? []);
}

function requireObject(compiled: Compiled): Compiled {
  if (compiled.json.type === "object") return compiled;
  throw new Error("it must describe an object, such as z.object({ text: z.string() })");
}

function compileStandardInput(schema: StandardSchema): Compiled {
  const { declared, validate, warning } = convert(schema, "input");
  return { json: objectForm(declared), isRewritten: true, validate, warning };
}

function compileStandardOutput(schema: StandardSchema): Compiled {
  const { declared, validate, warning } = convert(schema, "output");
  const compiled = { json: objectForm(declared), isRewritten: true, validate, warning };
  if (STRIPPING_VENDORS.includes(schema["~standard"].vendor)) return compiled;
  const strip = stripperOf(link(withFreeForms(declared), true));
  return {
    ...compiled,
    sharesValues: true,
    validate(value) {
      const checked = validate(value);
      if (!(checked instanceof Promise)) return checked.issues ? checked : strip(checked.value);
      return checked.then((result) => (result.issues ? result : andThen(strip(result.value), copyResult)));
    },
  };
}

/** ArkType writes its "object", which takes any keys, with an empty `properties`, by which it would be stripped bare. */
function withFreeForms(json: JsonObject): JsonObject {
  const copy = structuredClone(json);
  for (const { schema } of subschemas(copy))
    if (Object.keys(propertiesOf(schema)).length === 0) delete schema.properties;
  return copy;
}
