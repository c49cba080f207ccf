import { createServer, toFetchHandler } from "@tripod-mcp/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { PINNED_CLIENT, V1_CLIENT } from "./connect.js";
import { ownConnection } from "./targets.js";

const Tree = z.object({
  get children() {
    return z.array(Tree);
  },
});

/** Values that Zod accepts, and that a literal translation of its schema would have the clients reject or warn of. */
const CASES = [
  ["a pattern that is invalid with the u flag", z.string().regex(/^[\w-.]+$/), "a-b.c"],
  ["a pattern with the i flag", z.string().regex(/^[a-z]+$/i), "ABC"],
  ["a multiple of a fraction", z.number().multipleOf(0.01), 0.07],
  ["a URL with a space", z.url(), "https://example.com/a b"],
  ["a time with no zone", z.iso.datetime({ local: true }), "2026-01-01T10:00:00"],
  ["a format of Zod's own", z.emoji(), "🍵"],
  ["a prefix", z.string().startsWith("a-"), "a-b"],
  ["an unknown that is undefined", z.unknown(), undefined],
  ["a tuple", z.tuple([z.string(), z.number()]), ["a", 1]],
  ["a tuple with a rest", z.tuple([z.string()], z.number()), ["a", 1, 2]],
  ["an intersection", z.object({ a: z.int() }).and(z.object({ b: z.int() })), { a: 1, b: 2 }],
  ["a recursive type", Tree, { children: [{ children: [] }] }],
];

describe.each([V1_CLIENT, PINNED_CLIENT])("the $name client, which checks results against listed schemas", (kind) => {
  test.each(CASES)("accepts %s", async (_name, schema, value) => {
    const warn = vi.spyOn(console, "warn");
    onTestFinished(() => warn.mockRestore());
    const server = createServer({ name: "schemas", version: "1.0.0" });
    server.tool("give", { description: "Give a value", output: z.object({ value: schema }) }, () => ({ value }));
    const handler = toFetchHandler(server);
    onTestFinished(handler.close);

    const fetch = (url, init) => handler(new Request(url, init));
    const connection = await ownConnection(kind, { url: "http://127.0.0.1/mcp", fetch });
    const [{ outputSchema }] = (await connection.client.listTools()).tools;
    expect(outputSchema.properties).toHaveProperty("value");
    expect((await connection.call("give")).structuredContent).toEqual({ value });
    expect(warn).not.toHaveBeenCalled();
  });
});
