import { expect, onTestFinished, test } from "vitest";
import { toFetchHandler } from "../dist/index.js";
import { makeServer } from "./support.js";

test("offline_access is in no challenge and no metadata", async () => {
  const origin = "https://example.com";
  const server = makeServer({ auth: { resource: `${origin}/mcp`, verify() {}, scopes: ["read", "offline_access"] } });
  server.tool("run", { scopes: ["offline_access", "write"] }, () => "");
  const handler = toFetchHandler(server);
  onTestFinished(handler.close);
  const refused = await handler(new Request(`${origin}/mcp`, { method: "POST" }));
  expect(refused.headers.get("www-authenticate")).toContain('scope="read",');
  const metadata = await handler(new Request(`${origin}/.well-known/oauth-protected-resource/mcp`));
  expect((await metadata.json()).scopes_supported).toEqual(["read", "write"]);
});
