import { serve } from "@tripod-mcp/node";
import { CHECKS, runSuite } from "conformance/run-suite";
import { conformanceServer } from "conformance/server";
import { expect, onTestFinished, test } from "vitest";
import { gateway, HANDSHAKE, MODERN } from "./support/index.js";

/** The suite skips these unless a tool closes the caller's connection, which an upstream cannot do. */
const POLLING_CHECKS = 3;

test.for([
  [MODERN, MODERN, CHECKS[MODERN]],
  [HANDSHAKE, MODERN, CHECKS[HANDSHAKE] - POLLING_CHECKS],
  [HANDSHAKE, HANDSHAKE, CHECKS[HANDSHAKE] - POLLING_CHECKS],
])("the official suite for %s passes in front of a %s upstream", async ([version, era, checks]) => {
  const behind = await serve(conformanceServer({ versions: [era], log: "silent" }), { port: 0 });
  const front = await serve(gateway({ url: behind.url }), { port: 0 });
  onTestFinished(() => front.close().then(() => behind.close()));
  const { code, passed, failed, output } = await runSuite(String(front.url), [
    "--suite",
    "all",
    "--spec-version",
    version,
  ]);
  expect({ code, failed }, output).toEqual({ code: 0, failed: 0 });
  expect(passed, output).toBeGreaterThanOrEqual(checks);
});
