// The cases that any server is held to are written once, as the probes of `tripod check`.
import { audit } from "@tripod-mcp/cli";
import { expect } from "vitest";
import { suiteWith } from "../../support/plain-suite.js";

const wireCase = suiteWith("plain.js");

wireCase("every probe of tripod check passes", async (wire) => {
  const send = (sent) => (sent.method === "GET" ? wire.open(sent) : wire.send(sent));
  const checks = await audit(wire.server.url, { send });
  expect(checks.filter(({ status }) => status !== "pass").map(({ name, status }) => `${status} ${name}`)).toEqual([
    "skip http/challenge",
    "skip modern/name-mismatch",
    "skip sign-in/resource-metadata",
  ]);
});
