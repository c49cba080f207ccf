import { chosen, commandFor, launch, RUNTIMES } from "@tripod-mcp/harness";
import { describe, expect, test } from "vitest";

/** What became of the application: what it printed, how often the runtime reported its rejection, and its exit code. */
async function outcomeOf(runtime, env, mode) {
  const { command, args } = commandFor(runtime, new URL("servers/stray-abort.js", import.meta.url));
  const program = launch({ command, args: mode ? [`--unhandled-rejections=${mode}`, ...args] : args }, { env });
  const { code } = await program.exited;
  return { stdout: program.stdout, reports: program.stderr.split("the host's own").length - 1, code };
}

describe.for(chosen(RUNTIMES))("a mounted handler on %s outlives a stray abort", (runtime) => {
  const expectSameAsUnmounted = async (env, mode) => {
    const [mounted, unmounted] = await Promise.all([
      outcomeOf(runtime, { MOUNT: "toFetchHandler", ...env }, mode),
      outcomeOf(runtime, { ...env, MOUNT: "" }, mode),
    ]);
    expect(mounted.stdout).toMatch(/^alive\n/);
    expect(mounted).toEqual(unmounted);
    return mounted;
  };

  test.for(["toFetchHandler", "toNodeHandler"])(
    "in %s, and the host's own rejection ends the process",
    async (MOUNT) => {
      expect(await expectSameAsUnmounted({ MOUNT })).toEqual({ stdout: "alive\n", reports: 1, code: 1 });
    },
  );

  test("and a listener for exceptions hears no more than without it", async () => {
    const { stdout } = await expectSameAsUnmounted({ LISTENER: "uncaughtException" });
    expect(stdout).toBe(runtime === "bun" ? "alive\n" : "alive\nheard the host's own\nsurvived\n");
  });

  // Bun has no way to keep a rejection from the host's listener.
  test.skipIf(runtime === "bun")("and a listener that exits, as Lambda's does, hears only the host's own", async () => {
    const outcome = await expectSameAsUnmounted({ LISTENER: "unhandledRejection" });
    expect(outcome).toMatchObject({ stdout: "alive\nheard the host's own\n", code: 128 });
  });

  const MODES = {
    node: ["strict", "warn", "warn-with-error-code", "none"],
    bun: ["warn", "warn-with-error-code", "none"],
  };
  for (const mode of MODES[runtime] ?? [])
    test(`and --unhandled-rejections=${mode} holds for the host's own`, () => expectSameAsUnmounted({}, mode));

  test.runIf(runtime === "node")("after another library has replaced process.emit", () =>
    expectSameAsUnmounted({ REPLACES_EMIT: "1" }),
  );
});
