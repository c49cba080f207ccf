import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { apiKeyVerifier, createServer, toFetchHandler } from "../dist/index.js";
import { makeServer, object, valibot } from "./support.js";

const handler = () => "";
const verify = () => undefined;
const resource = "https://example.com/mcp";

function expectMistake(work, message) {
  expect(work).toThrow(TypeError);
  expect(work).toThrow(message);
}

describe("createServer", () => {
  test.each([
    [{ name: "" }, "createServer: name: "],
    [{ version: 1 }, "createServer: version: "],
    [{ versions: ["2025-01-01"] }, "unknown version 2025-01-01. Use 2026-07-28, 2025-11-25,"],
    [{ versions: [] }, "name at least one version, or leave it out"],
    [{ port: 3000 }, 'Unrecognized key: "port"'],
    [{ secret: "x".repeat(31) }, "use 32 or more random characters"],
    [{ secret: ["x".repeat(32), "old"] }, "secret.1: use 32 or more"],
    [{ backplane: "redis://localhost" }, "expected one such as redisBackplane({ url })"],
    [{ limits: { bodySize: 1 } }, 'limits: Unrecognized key: "bodySize"'],
    [{ limits: { stateTtlMs: 2 ** 31 } }, "limits.stateTtlMs: Too big"],
    [{ limits: { callsPerSecond: 0 } }, "limits.callsPerSecond: expected a positive number"],
    [{ auth: { resource } }, "auth.verify: expected a function"],
    [{ auth: { resource: "/mcp", verify } }, "auth.resource: expected a URL"],
    [{ auth: { resource, verify, scopes: ["read write"] } }, "auth.scopes.0: a scope is printable ASCII with no space"],
    [{ onError: "stderr" }, "onError: expected a function"],
    [{ pageSize: 0 }, "pageSize: Too small"],
  ])("refuses %j", (options, message) => expectMistake(() => makeServer(options), message));

  test("refuses no options at all", () => expectMistake(createServer, "createServer: "));
});

describe("registering", () => {
  const name = "n";
  test.each([
    ["tool", "two words", {}, "a name is 1 to 128 letters"],
    ["tool", "", {}, "a name is 1 to 128 letters"],
    ["tool", "x".repeat(129), {}, "a name is 1 to 128 letters"],
    ["tool", "t", { inputSchema: {} }, 'Tool "t": Unrecognized key: "inputSchema"'],
    ["tool", "t", { task: "always" }, 'task: expected true, "required" or {'],
    ["tool", "t", { scopes: ["write"] }, "names scopes, but nothing grants any. Give createServer an auth option"],
    ["tool", "t", { _meta: { size: 1n } }, 'The tool "t" cannot be listed'],
    ["prompt", "a\nb", {}, "with no control character"],
    ["prompt", "p", { scopes: ["read"] }, "names scopes"],
    ["prompt", "p", { input: z.object({ tags: z.array(z.string()) }) }, '"tags" must be a string, number or boolean'],
    ["prompt", "p", { input: z.object({ a: z.string() }), complete: { b: [] } }, '"b", which is not one of [a]'],
    ["prompt", "p", { input: z.union([z.object({ a: z.int() }), z.object({ b: z.int() })]) }, "not a union"],
    ["resource", "notes/1", { name }, "a URI starts with a scheme"],
    ["resource", "a://b", {}, 'Resource "a://b": name: '],
    ["resource", "a://b", { name, scopes: ["read"] }, "names scopes"],
    ["resource", "a://b", { name, list: () => [] }, "list and input are for templates"],
    ["resource", "a://{id", { name }, "a brace is not closed"],
    ["resource", "a://{user-id}", { name }, '"user-id" is not an RFC 6570 variable'],
    ["resource", "a://{id}/{id}", { name }, 'the variable "id" is used twice'],
    ["resource", "a://{id}", { name, input: z.object({ key: z.string() }) }, 'input names "key", which is not one of'],
  ])("%s %j is refused (%#)", (kind, key, definition, message) => {
    expectMistake(() => makeServer()[kind](key, definition, handler), message);
  });

  test.each([
    ["tool", "t", {}],
    ["prompt", "p", {}],
    ["resource", "a://b", { name }],
    ["resource", "a://{b}", { name }],
  ])("%s %j needs a handler, and its name is taken until it is removed", (kind, key, definition) => {
    const server = makeServer();
    const register = () => server[kind](key, definition, handler);
    expectMistake(() => server[kind](key, handler), "pass a definition and then a handler function");
    const first = register();
    expectMistake(register, `The ${kind} "${key}" is already registered. Rename one, or remove() the first`);
    first.remove();
    expect(register).not.toThrow();
  });
});

describe("a tool's schema", () => {
  const register = (definition) => () => makeServer().tool("t", definition, handler);
  const field = (schema, rest) => object({ a: schema }, rest);
  const marked = (name, type = "string") => ({ type, "x-mcp-header": name });

  test.each([
    ["a Zod date", z.object({ at: z.date() }), "such as an ISO string for a date"],
    ["a Valibot date", valibot(v.object({ at: v.date() })), "cannot be listed as JSON Schema"],
    ["a Zod example that JSON cannot hold", z.object({}).meta({ examples: [1n] }), "cannot be listed"],
    [
      "a Valibot example that JSON cannot hold",
      valibot(v.pipe(v.object({}), v.metadata({ examples: [1n] }))),
      "cannot be listed",
    ],
    ["Valibot unwrapped", v.object({}), "Wrap it in toStandardJsonSchema()"],
    ["Zod Mini", mini.object({}), "not zod/mini"],
    ["a bare shape", { text: z.string() }, "a plain object of schemas. Wrap it"],
    ["not an object", z.string(), "it must describe an object"],
    ["not a schema", "string", "it must be a schema"],
    ["an old dialect", field({}, { $schema: "http://json-schema.org/draft-04/schema#" }), "Use JSON Schema 2020-12"],
    ["a remote $ref", field({ $ref: "https://example.com/a.json" }), "nothing is fetched"],
    ["a $ref with no end", field({ $ref: "#/properties/a" }), "a $ref leads back to itself"],
    ["a root with no end", { allOf: [{ $ref: "#" }] }, "a $ref leads back to itself"],
    ["a $dynamicRef to nothing", field({ $dynamicRef: "#a" }), "is not in the schema"],
    ["a bound in quotes", field({ maximum: "9" }), '"maximum" must be a number'],
    ["a flag without its bound", field({ exclusiveMinimum: true }), '"exclusiveMinimum" must be a number'],
    ["a type for the items", field({ items: "string" }), '"items" must be a schema'],
    ["a fault under components", field({ $ref: "#/components/a" }, { components: { a: { type: "int" } } }), '"int"'],
    ["an unknown type", field({ type: "int" }), '"int" is not a JSON Schema type'],
    ["a type for a schema", field("string"), '"properties" must be an object of schemas'],
    ["required as a flag", field({ required: true }), '"required" must be a list'],
    ["an enum that is no list", field({ enum: "a" }), '"enum" must be a list'],
    ["a broken pattern", field({ pattern: "(" }), "Invalid regular expression"],
    ["a broken key pattern", field({ patternProperties: { "(": {} } }), "Invalid regular expression"],
    ["an empty header", field(marked("")), "must be an HTTP token"],
    ["a header with a space", field(marked("My Region")), "must be an HTTP token"],
    ["a header on a number", field(marked("A", "number")), "must be on a string, an integer or a boolean"],
    ["a nullable header", z.object({ a: z.string().nullable().meta({ "x-mcp-header": "A" }) }), "not nullable"],
    ["a header in an array", field({ items: marked("A") }), "at /properties/a/items must be on a property"],
    ["a header behind a $ref", field({ $ref: "#/$defs/a" }, { $defs: { a: marked("A") } }), "through properties alone"],
    ["a header used twice", object({ a: marked("Region"), b: marked("region") }), "is used twice"],
  ])("is refused for %s", (_name, input, message) => {
    expectMistake(register({ input }), 'Tool "t", input: ');
    expectMistake(register({ input }), message);
  });

  test("is refused for an output whose type a transform hides", () => {
    const output = z.object({ a: z.string().transform(Number) });
    expectMistake(register({ output }), 'Tool "t", output: it cannot be listed');
  });
});

test.each([
  ["server.use", () => makeServer().use({}), "takes a function"],
  ["server.listChanged", () => makeServer().listChanged("tool"), "one of tools, prompts, resources"],
  ["server.resourceUpdated", () => makeServer().resourceUpdated(new URL("a://b")), "a URI as a string"],
  ["apiKeyVerifier", () => apiKeyVerifier({ key: undefined, subject: "a" }), "Is its environment variable set?"],
  ["toFetchHandler", () => toFetchHandler(makeServer(), { allowedHosts: [resource] }), 'such as "mcp.example.com"'],
])("%s says what it takes", (_name, work, message) => expectMistake(work, message));
