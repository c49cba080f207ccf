import { expect, vi } from "vitest";
import { call } from "./calls.js";
import { expectRefusal } from "./outcomes.js";
import { suiteWith } from "./plain-suite.js";
import { MODERN } from "./requests.js";

export const CLEAN_EXIT = { code: 0, signal: null };

/** By default the drain outlasts any test, so a case that passes has not waited for it. */
export function shutdownSuite({ limits, ...settings } = {}) {
  return suiteWith("plain.js", { ...settings, limits: { drainMs: 600_000, ...limits } }, { fresh: true });
}

export function expectTurnedAway(reply) {
  expectRefusal(reply, 503, { naming: "shutting down" });
  expect(reply.headers["retry-after"]).toMatch(/^\d+$/);
}

/** Resolves once new calls are turned away. Some call must be in flight. */
export async function beginShutdown(wire, signal = "SIGTERM") {
  wire.server.child.kill(signal);
  await vi.waitFor(async () => expectTurnedAway(await wire.send(call(MODERN, "echo"), { compared: false })), 20_000);
}

export function exitAfter(wire, signal) {
  wire.server.child.kill(signal);
  return wire.server.exited;
}
