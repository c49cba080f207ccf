import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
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
