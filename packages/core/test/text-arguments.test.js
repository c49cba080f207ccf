import { expect, test } from "vitest";
import { z } from "zod";
import { testClient } from "../dist/index.js";
import { makeServer, object } from "./support.js";

/** The variable `a`, as the handler of a template gets it. */
async function converted(field, query, template = "x://h{?a}") {
  const server = makeServer();
  const input = "~standard" in field ? z.object({ a: field }) : object({ a: field });
  server.resource(template, { name: "x", input }, (variables) => JSON.stringify(variables));
  return JSON.parse((await testClient(server).read(`x://h?${query}`)).text).a;
}

const numberOrAuto = z.union([z.number(), z.literal("auto")]);

test.each([
  ["-1.5e2", -150, z.number()],
  [" 42 ", 42, z.int()],
  [".5", 0.5, z.number().meta({ id: "Ratio" }).nullable()],
  ["TRUE", true, z.boolean()],
  ["false", false, z.boolean()],
  ["007", "007", z.string()],
  ["7", "7", z.union([z.number(), z.string()])],
  ["7", "7", z.enum(["7"])],
  ["7", 7, numberOrAuto],
  ["auto", "auto", numberOrAuto],
  ["2", 2, { enum: [1, 2] }],
  ["7", "7", {}],
  ["", "", z.string().optional()],
  ["", "", z.enum(["", "a"])],
  ["", undefined, z.enum(["a"]).optional()],
  ["", undefined, z.boolean().optional()],
  ["", 10, z.number().default(10)],
])("%j becomes %j (%#)", async (text, value, field) => {
  expect(await converted(field, `a=${encodeURIComponent(text)}`)).toBe(value);
});

test.each(["", "0x10", "1,5", "Infinity", "1e999", "12px"])("%j is not a number", (text) =>
  expect(converted(z.number(), `a=${text}`)).rejects.toMatchObject({ code: -32602 }),
);

test("each item of a list is converted", async () => {
  expect(await converted(z.array(z.number()), "a=1&a=2", "x://h{?a*}")).toEqual([1, 2]);
  expect(await converted(z.array(z.boolean()).nullish(), "a=true", "x://h{?a*}")).toEqual([true]);
});
