import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");

test("types flow from each definition with no cast, and wrong uses are errors", () => {
  const cwd = import.meta.dirname;
  const { status, stdout } = spawnSync(process.execPath, [tsc, "--listFiles"], { cwd, encoding: "utf8" });
  expect(stdout.split("\n").filter((line) => /error TS|^ /.test(line))).toEqual([]);
  for (const file of readdirSync(cwd).filter((name) => name.endsWith(".ts"))) expect(stdout).toContain(file);
  expect(status).toBe(0);
});

test("the error for a common mistake says what to do", () => {
  const cwd = join(import.meta.dirname, "mistakes");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd, encoding: "utf8" });
  const errors = stdout.split(/^(?=mistakes\.ts\()/m);
  const lines = readFileSync(join(cwd, "mistakes.ts"), "utf8").split("\n");
  const expected = lines.flatMap((line, index) =>
    line.includes("; // ") ? [[index + 1, line.split("; // ")[1]]] : [],
  );
  expect(errors).toHaveLength(expected.length);
  for (const [line, advice] of expected)
    expect(errors.find((error) => error.startsWith(`mistakes.ts(${line},`))).toContain(advice);
  const aboutReturns = errors.filter((error) =>
    /is not assignable to type '(Content|Output)</.test(error.split("\n")[0]),
  );
  expect(aboutReturns).toHaveLength(8);
  expect(aboutReturns.join()).not.toContain("'then'");
});
