import { describe, expect } from "vitest";
import { call, ERAS, NEWEST_HANDSHAKE, request, WITH_PROGRESS } from "../../support/calls.js";
import { expectRefusal, failureOf, resultOf, textOf } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";

const wireCase = suiteWith("compatibility.js");
const send = (wire, tool, args, options) => wire.send(call(MODERN, tool, args, options));
const received = async (...args) => JSON.parse(textOf(await send(...args)));
const refused = async (...args) => failureOf(await send(...args));

describe("repair", () => {
  for (const library of ["zod", "valibot", "arktype", "raw"]) {
    wireCase(`${library}: what has one reading is repaired, at any depth`, async (wire) => {
      for (const [sent, expected] of [
        [
          { tags: '["x"]', filter: '{"shelf":"b","row":"2"}' },
          { tags: ["x"], filter: { shelf: "b", row: 2 } },
        ],
        [
          { limit: "5", exact: "true" },
          { limit: 5, exact: true },
        ],
        [
          { limit: null, note: null, filter: { shelf: "1", row: null } },
          { note: null, filter: { shelf: "1" } },
        ],
        [{ sort: "", limit: " ", exact: "", note: "" }, { note: "" }],
      ])
        expect(await received(wire, library, { q: "5", ...sent })).toEqual({ q: "5", ...expected });
    });

    wireCase(`${library}: what is still wrong is named, and what was repaired is not`, async (wire) => {
      for (const sent of [{ q: null }, { tags: "" }, { tags: "x" }, { filter: '{"shelf":"a","shelf":"b"}' }]) {
        const message = await refused(wire, library, { q: "a", limit: "5", ...sent });
        expect(message).toContain(Object.keys(sent)[0]);
        expect(message).not.toContain("limit");
      }
    });
  }

  wireCase("a destructive tool drops no blank", async (wire) => {
    expect(await refused(wire, "purge", { q: "a", sort: "" })).toContain("sort");
    expect(await received(wire, "purge", { q: "a", limit: "5" })).toEqual({ q: "a", limit: 5 });
  });

  wireCase("a tool with no hints drops no blank, and the model is told to leave it out", async (wire) => {
    expect(await refused(wire, "unhinted", { q: "a", sort: "" })).toMatch(/sort: is blank\. .*leave the field out/);
    expect(await received(wire, "unhinted", { q: "a", sort: null })).toEqual({ q: "a" });
  });

  wireCase("a misspelt key is renamed, unless that would hide it from a gateway", async (wire) => {
    expect(await received(wire, "unhinted", { q: "a", Exact: true })).toEqual({ q: "a", exact: true });
    expectRefusal(await send(wire, "route", { COUNT: 5 }), 400, { code: -32020, naming: "Mcp-Param-Count" });
  });

  wireCase("a handler never gets a mirrored value that a gateway did not see", async (wire) => {
    const headers = { "Mcp-Param-Count": "5" };
    expect(await received(wire, "route", { count: "5" }, { headers })).toEqual({ count: 5 });
    const hidden = { place: '{"zone":"b"}' };
    expectRefusal(await send(wire, "route", hidden), 400, { code: -32020, naming: "Mcp-Param-Zone" });
    expect(textOf(await wire.send(call(NEWEST_HANDSHAKE, "route", hidden)))).toBe('{"place":{"zone":"b"}}');
  });

  wireCase("JSON text is held to limits", async (wire) => {
    expect(await refused(wire, "zod", { q: "a", tags: "[".repeat(200) + "]".repeat(200) })).toContain("jsonDepth");
    expect(await refused(wire, "zod", { q: "a", tags: `[${"{},".repeat(60_000)}{}]` })).toContain("too much JSON");
  });
});

describe("listed schemas", () => {
  const listed = async (wire, tool) =>
    resultOf(await wire.send(request(MODERN, "tools/list"))).tools.find(({ name }) => name === tool).inputSchema;

  wireCase("a union is one object, and is still enforced", async (wire) => {
    expect(await listed(wire, "shape")).toEqual({
      type: "object",
      description: 'Send the fields of one of these:\n- kind = "point", at\n- kind = "host", host, port (optional)',
      properties: {
        kind: { type: "string", enum: ["point", "host"] },
        at: { type: "array", items: { type: "number" }, minItems: 2, maxItems: 2 },
        host: { type: "string", description: "Format: hostname." },
        port: { type: "integer", minimum: 1, maximum: Number.MAX_SAFE_INTEGER },
      },
      required: ["kind"],
    });
    expect(await refused(wire, "shape", { kind: "point", host: "a.example" })).toContain("at");
    expect(await refused(wire, "shape", { kind: "host", host: "no host" })).toContain("host");
  });

  wireCase("draft-07 is named only where it changes the meaning", async (wire) => {
    expect(await listed(wire, "draft7")).not.toHaveProperty("$schema");
    expect((await listed(wire, "draft7_tuple")).$schema).toContain("draft-07");
  });

  wireCase(
    "a raw schema is listed as written, unless it is wrapped, and is enforced whole either way",
    async (wire) => {
      expect((await listed(wire, "as_written")).properties.price).toEqual({ $ref: "#/$defs/price" });
      const price = { type: "number", minimum: 0, description: "Greater than 0." };
      expect(await listed(wire, "rewritten")).toEqual({ type: "object", properties: { price } });
      for (const tool of ["as_written", "rewritten"])
        expect(await refused(wire, tool, { price: 0 })).toContain("price");
    },
  );

  wireCase("each tool that clients may refuse gets one warning, and is served", async (wire) => {
    await wire.server.printed("n{65}");
    const warned = Array.from(wire.server.stderr.matchAll(/refuse the tool "(.*?)"/g), ([, name]) => name);
    expect(warned).toEqual(["draft7_tuple", "as_written", "notes.read", "n".repeat(65)]);
    expect(wire.server.stderr).toMatch(/notes\.read.*page\[size\]/);
    expect(await received(wire, "notes.read", { "page[size]": 1 })).toEqual({ "page[size]": 1 });
  });
});

for (const version of ERAS) {
  wireCase(`${version}: half a character is sent as U+FFFD, and line separators are escaped`, async (wire) => {
    const text = "\ude80 🚀 \\ud83d \\\ud83d \u0085\u2028\u2029";
    const expected = { text: text.toWellFormed() };
    const reply = await wire.send(call(version, "say", { text }, { _meta: WITH_PROGRESS }));
    expect(reply.text).not.toMatch(/[\u0085\u2028\u2029]|^retry:/m);
    expect(reply.messages[0].params.message).toBe(expected.text);
    expect(resultOf(reply).structuredContent).toEqual(expected);
    expect(JSON.parse(textOf(reply))).toEqual(expected);
    expect(failureOf(await wire.send(call(version, "complain", { text })))).toBe(expected.text);
  });

  wireCase(`${version}: a URI of 60,000 characters is read`, async (wire) => {
    const reply = await wire.send(request(version, "resources/read", { uri: "long://".padEnd(60_000, "a") }));
    expect(resultOf(reply).contents[0].text).toBe("59993");
  });
}

wireCase("our own messages are shortened between characters", async (wire) => {
  const { json } = await wire.send(call(NEWEST_HANDSHAKE, `a${"🚀".repeat(200)}`));
  expect(json.error.message).toMatch(/🚀…"$/u);
});
