import { describe, expect } from "vitest";
import { suiteWith } from "../../support/plain-suite.js";
import { RESOURCE } from "../../support/tokens.js";

const card = { name: "test.example/wire", description: "Answers the suite" };
const get = (wire, headers, method = "GET") => wire.send({ method, path: "/mcp/server-card", headers, body: "" });

describe("a server with auth and a card", () => {
  const wireCase = suiteWith("guarded.js", { server: { card, instructions: "For staff", versions: ["2026-07-28"] } });

  wireCase("any origin reads the card with no token, and it has no item, scope or instruction", async (wire) => {
    const reply = await get(wire, { origin: "https://other.test", "x-forwarded-host": "other.test" });
    expect(reply).toMatchObject({
      status: 200,
      headers: {
        "content-type": "application/mcp-server-card+json",
        "access-control-allow-origin": "*",
        "cache-control": "public, max-age=3600",
      },
    });
    expect(JSON.parse(reply.text)).toEqual({
      $schema: "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json",
      ...card,
      version: "1.0.0",
      remotes: [{ type: "streamable-http", url: RESOURCE, supportedProtocolVersions: ["2026-07-28"] }],
    });
  });

  wireCase("the card is revalidated by its ETag, and is only read", async (wire) => {
    const { etag } = (await get(wire)).headers;
    expect(await get(wire, { "if-none-match": `"old", W/${etag}` })).toMatchObject({ status: 304, text: "" });
    expect((await get(wire, { "if-none-match": '"old"' })).status).toBe(200);
    expect(await get(wire, { origin: "https://other.test" }, "OPTIONS")).toMatchObject({
      status: 204,
      headers: { "access-control-allow-headers": "Content-Type, If-None-Match" },
    });
    expect(await get(wire, {}, "POST")).toMatchObject({ status: 405, headers: { allow: "GET, HEAD" } });
  });
});

describe("a server with a card and a fallback", () => {
  const wireCase = suiteWith("fallback.js", { server: { card: { ...card, url: "https://example.test/mcp" } } });

  wireCase("the card is served before the fallback, with the URL that it was given", async (wire) => {
    expect(JSON.parse((await get(wire)).text).remotes[0].url).toBe("https://example.test/mcp");
  });
});

describe("a server with no card", () => {
  suiteWith("plain.js")("nothing is at the card's path", async (wire) => {
    expect((await get(wire)).status).toBe(404);
  });
});
