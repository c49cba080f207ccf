import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Says whether tests that need programs can run, for `describe.skipIf(!…)`. Under CI a missing one is a failure.
 * `needs` maps how to get each program to the names that it may have.
 */
export function requirePrograms(needs) {
  const missing = Object.entries(needs).filter(([, names]) => !findProgram(...names));
  if (missing.length === 0) return true;
  const advice = missing.map(([remedy, names]) => `${names.join(" or ")} is not on PATH (${remedy})`).join("; ");
  if (process.env.CI === "true") throw new Error(advice);
  process.stderr.write(`Skipping tests: ${advice}\n`);
  return false;
}
