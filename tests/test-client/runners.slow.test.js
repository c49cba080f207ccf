import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { binaryOf, commandFor, launch, RUNTIMES } from "@tripod-mcp/harness";
import { describe, expect, onTestFinished, test } from "vitest";

const cwd = fileURLToPath(new URL("fixtures", import.meta.url));
const vitest = join(dirname(createRequire(import.meta.url).resolve("vitest/package.json")), "vitest.mjs");

async function run(command) {
  const program = launch(command, { cwd });
  onTestFinished(() => program.stop());
  const { code } = await program.exited;
  return { code, output: program.stdout + program.stderr };
}

describe.each([
  ["Vitest", "node", [vitest, "run", "--no-cache", "--configLoader=native"]],
  ["bun test", "bun", ["test"]],
  ["deno test", "deno", ["test", "--no-lock", "--no-check"]],
])("under %s", (_runner, runtime, args) => {
  const runSpec = (file) => run({ command: binaryOf(runtime), args: [...args, `./${file}`] });

  test("tests pass, and clients that are never closed leak nothing", async () => {
    const { code, output } = await runSpec("passing.spec.js");
    expect(output).toMatch(/\b18 pass/);
    expect(code).toBe(0);
  });

  test("a failure prints what went wrong, the handler's line and the test's line", async () => {
    const { code, output } = await runSpec("failing.spec.js");
    expect(output).toMatch(
      /tools\/call crash failed with -32603: Internal error \(reference \w+\): the database is down/,
    );
    expect(output).toMatch(/RangeError: the database is down[\s\S]*connectToDatabase.*shop\.js:\d+/);
    expect(output).toContain('The server asked "Order a teapot?", and answers.confirm has no answer');
    expect(output).toContain("Invalid arguments for add: a: ");
    for (const line of [8, 11, 14]) expect(output).toContain(`failing.spec.js:${line}:`);
    expect(code).toBe(1);
  });
});

test.each(RUNTIMES)("%s exits with a client open and its task running", async (runtime) => {
  expect(await run(commandFor(runtime, "abandoned.js"))).toEqual({ code: 0, output: "working\n" });
});
