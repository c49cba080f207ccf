import { type } from "arktype";
import * as v from "valibot";
import { expect, test } from "vitest";
import * as z from "zod";
import { clientOfTool, valibot } from "./support.js";

/** Registers a schema, checks that it validates, and gives the warnings about its guard. */
async function warningsFor(schema, side = "input") {
  const entries = [];
  const server = { log: (entry) => entries.push(entry) };
  const client = clientOfTool({ input: z.looseObject({}), [side]: schema }, (args) => (side === "input" ? "" : args), {
    server,
  });
  await client.call("run", { a: ["x"] });
  await expect(client.call("run", { a: [1] })).rejects.toThrow();
  return entries.filter(({ kind }) => kind === "schema-guard").map(({ message }) => message);
}

const inZod = () => z.object({ a: z.array(z.string()) });
const inValibot = () => v.object({ a: v.array(v.string()) });

test.each([
  ["Zod", inZod()],
  ["async Zod", inZod().refine(async () => true)],
  ["Valibot", valibot(inValibot())],
  ["a Valibot pipe", valibot(v.pipe(inValibot(), v.readonly()))],
  ["lazy Valibot", valibot(v.lazy(inValibot))],
  ["async Valibot", valibot(v.objectAsync({ a: v.arrayAsync(v.string()) }))],
  ["ArkType", type({ a: "string[]" })],
  ["an ArkType scope", type.scope({ root: { a: "string[]" } }).export().root],
])("the guard attaches to %s as it is installed", async (_library, schema) => {
  expect(await warningsFor(schema)).toEqual([]);
});

/** A schema from a copy of Zod whose arrays do not run their items as the guard expects. */
function fromChangedZod() {
  const schema = inZod();
  const ChangedArray = z.core.$constructor("ChangedArray", (array, def) =>
    z.ZodArray.init(array, { ...def, element: z.never() }),
  );
  Object.defineProperty(schema._zod, "version", { value: { major: 5, minor: 0, patch: 0 } });
  return Object.defineProperty(schema, "array", { value: () => new ChangedArray({ type: "array", element: schema }) });
}

/** A Valibot schema whose Standard Schema `validate` does not go through the method that the guard wraps. */
function fromChangedValibot() {
  return { "~standard": { ...valibot(inValibot())["~standard"], validate: inValibot()["~standard"].validate } };
}

test.each([
  ["Zod", "input", fromChangedZod()],
  ["Valibot", "input", fromChangedValibot()],
  ["Valibot", "output", valibot(Object.freeze(inValibot()))],
  ["ArkType", "input", { "~standard": type({ a: "string[]" })["~standard"] }],
])(
  "the log says when the guard of %s does not attach to an %s, which is still validated",
  async (library, side, schema) => {
    expect(await warningsFor(schema, side)).toEqual([expect.stringContaining(`could not attach to ${library}`)]);
  },
);
