import { commandFor, launch } from "@tripod-mcp/harness";
import { expect } from "vitest";
import { call } from "../../support/calls.js";
import { textOf } from "../../support/outcomes.js";
import { suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";

const wireCase = suiteWith("mistakes.js");

for (const [mistake, remedy] of Object.entries({
  "a duplicate name": /"commit" is already registered\. Rename/,
  "an invalid name": /"two words".*letters, digits/,
  "no handler": /a definition and then a handler/,
  "a misspelt field": /inputSchema/,
  "an unknown version": /2025-01-01.*2026-07-28/,
  "no versions": /at least one version/,
  "a limit of zero": /bodyBytes/,
  "an input that is no object": /z\.object/,
  "a bare shape as input": /z\.object/,
  "a schema that cannot be listed": /"tool", input.*Date/s,
  "an unwrapped Valibot schema": /toStandardJsonSchema/,
  "an empty x-mcp-header": /HTTP token/,
  "an x-mcp-header that is no token": /"My Region".*HTTP token/,
  "an x-mcp-header used twice": /used twice/,
  "an x-mcp-header on a number": /a string, an integer or a boolean/,
  "an x-mcp-header in an array": /not through an array/,
  "scopes without auth": /auth option/,
  "an API key that is not set": /environment variable/,
  "a shared-secret algorithm": /algorithms.*RS256/,
  "a port in use": /127\.0\.0\.1:\d+: the port is in use.*another port/,
  "a port out of range": /port.*65535/,
  "a path with no slash": /"\/mcp"/,
  "a URL in allowedHosts": /allowedHosts.*"mcp\.example\.com"/,
}))
  wireCase(`${mistake} fails at once, and says how to mend it`, async (wire) => {
    expect(textOf(await wire.send(call(MODERN, "commit", { mistake })))).toMatch(remedy);
  });

wireCase("a second process on the same port ends with a failure", async (wire) => {
  const command = commandFor(wire.runtime, new URL("../../servers/plain.js", import.meta.url));
  const second = launch(command, { env: { PORT: `${wire.server.port}` } });
  expect((await second.exited).code).toBe(1);
  expect(second.stderr).toContain("the port is in use");
});

wireCase("the default address is loopback", async (wire) => {
  expect(wire.server.url).toBe(`http://127.0.0.1:${wire.server.port}/mcp`);
});
