import Type from "typebox";
import { describe, expect, test } from "vitest";
import { createModule, portableSchema, testClient } from "../dist/index.js";
import { clientOfTool, delivered, makeServer, object, received } from "./support.js";

const register = (definition) => () => makeServer().tool("t", definition, () => "");

describe("what portableSchema gives", () => {
  const priced = () =>
    portableSchema(
      object({ price: { $ref: "#/$defs/price" } }, { $defs: { price: { type: "number", exclusiveMinimum: 0 } } }),
    );

  test.each([
    ["spread", () => ({ ...priced() }), (args) => args],
    ["spread with a description", () => ({ ...priced(), description: "A price" }), (args) => args],
    ["nested", () => object({ order: priced() }), (order) => ({ order })],
    ["nested and wrapped again", () => portableSchema(object({ order: { ...priced() } })), (order) => ({ order })],
  ])("is enforced whole when it is %s, and is listed in its rewritten form", async (_how, make, around) => {
    expect(await received(make(), around({ price: 1 }))).toEqual(around({ price: 1 }));
    await expect(received(make(), around({ price: 0 }))).rejects.toThrow("price: must be > 0");
    await expect(delivered(make(), around({ price: 0 }))).rejects.toMatchObject({ code: -32603 });

    const [server, module] = [makeServer(), createModule()];
    module.tool("run", { input: make() }, () => "");
    server.include(module, { prefix: "m_" });
    const client = testClient(server);
    await expect(client.call("m_run", around({ price: 0 }))).rejects.toThrow("price: must be > 0");
    expect((await client.list("tools"))[0].inputSchema).toEqual(JSON.parse(JSON.stringify(make())));
  });

  test("is refused once a constraint in it has been changed", () => {
    expect(register({ input: { ...priced(), required: ["price"] } })).toThrow(
      '"required" was changed after portableSchema',
    );
  });
});

describe("TypeBox", () => {
  const refined = Type.Refine(Type.String(), (text) => text !== "no");
  const older = { type: "string", [Symbol.for("TypeBox.Transform")]: { Decode: Number, Encode: String } };

  describe.each([
    ["Refine", Type.Refine(Type.Object({}), () => false)],
    ['Refine at "a"', Type.Object({ a: Type.Optional(refined) })],
    ["Refine", Type.Object({ a: Type.Array(Type.Union([refined, Type.Null()])) })],
    ["Codec", Type.Object({ a: Type.Codec(Type.String()).Decode(Number).Encode(String) })],
    ["Codec", Type.Object({ a: Type.Record(Type.String(), Type.Decode(Type.String(), Number)) })],
    ["Transform", object({ a: older })],
  ])("%s (%#)", (name, schema) => {
    test.each(["input", "output"])("is refused as %s", (side) => {
      // The same JSON without the code is in the cache by now.
      register({ [side]: JSON.parse(JSON.stringify(schema)) })();
      expect(register({ [side]: schema })).toThrow(name);
    });

    test("is refused by portableSchema", () => expect(() => portableSchema(schema)).toThrow(name));
  });

  test("a schema with no code in it works as raw JSON Schema", async () => {
    const client = clientOfTool({ input: Type.Object({ "~refine": Type.Optional(Type.Number()) }) }, () => "ran");
    expect((await client.call("run", { "~refine": 1 })).text).toBe("ran");
  });
});
