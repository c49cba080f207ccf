import Ajv2020 from "ajv/dist/2020.js";
import { expect } from "vitest";
import { call, ERAS } from "../../support/calls.js";
import { expectRefusal, failureOf, resultOf } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { MODERN, modern } from "../../support/requests.js";

const wireCase = suiteWith("schema-libraries.js");
const ORDER = { item: "pen", buyer: { name: "Ann" } };
const SOLD = { item: "1 pen", count: 1, buyer: { name: "Ann" } };

for (const library of ["zod", "valibot", "arktype", "raw"]) {
  const listed = async (wire) =>
    resultOf(await wire.send(modern("tools/list"))).tools.find(({ name }) => name === library);

  wireCase(`${library}: the listed schemas are JSON Schema 2020-12 that a strict client takes`, async (wire) => {
    const { inputSchema, outputSchema } = await listed(wire);
    const ajv = new Ajv2020({ strict: true });
    expect([ORDER, { item: 7 }].map((value) => ajv.validate(inputSchema, value))).toEqual([true, false]);
    expect([SOLD, { item: 7 }].map((value) => ajv.validate(outputSchema, value))).toEqual([true, false]);
  });

  wireCase(`${library}: a field with a default is optional in the input, and present in the output`, async (wire) => {
    const { inputSchema, outputSchema } = await listed(wire);
    expect(inputSchema.required.toSorted()).toEqual(["buyer", "item"]);
    // Valibot's converter lists it as optional on both sides, which its output also fits.
    if (library !== "valibot") expect(outputSchema.required.toSorted()).toEqual(["buyer", "count", "item"]);
  });

  for (const version of ERAS)
    wireCase(`${library}, ${version}: defaults are filled in, and undeclared output is not sent`, async (wire) => {
      const { structuredContent, content } = resultOf(await wire.send(call(version, library, ORDER)));
      expect(structuredContent).toEqual(SOLD);
      expect(JSON.parse(content[0].text)).toEqual(SOLD);
    });

  wireCase(`${library}: a bad argument is an error result that names the field`, async (wire) => {
    for (const [change, field] of [
      [{ count: 1.5 }, "count"],
      [{ item: undefined }, "item"],
      [{ buyer: { name: 7 } }, "buyer.name"],
    ])
      expect(failureOf(await wire.send(call(MODERN, library, { ...ORDER, ...change })))).toContain(field);
  });

  wireCase(`${library}: an argument named __proto__ supplies nothing`, async (wire) => {
    const args = JSON.parse('{"__proto__":{"item":"pen"},"buyer":{"name":"Ann"}}');
    expect(failureOf(await wire.send(call(MODERN, library, args)))).toContain("item");
  });

  wireCase(`${library}: output that its schema refuses is the server's fault`, async (wire) => {
    const reply = await wire.send(call(MODERN, library, { ...ORDER, item: "broken" }));
    expectRefusal(reply, 200, { code: -32603, naming: "reference" });
    await wire.server.printed(`"${library}" returned a value that its output schema refuses: item`);
  });
}
