import { lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { BASE_LIBRARIES, manifestOf, ROOT } from "../../../scripts/packages.js";

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => lstatSync(join(folder, path)))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);

/** The folders of a package in the workspace's store, and of all that it depends on. */
function withDependencies(name, modules, found = new Set()) {
  const folder = realpathSync(join(modules, name));
  if (found.has(folder)) return found;
  found.add(folder);
  const siblings = folder.slice(0, -name.length);
  for (const dependency of Object.keys(manifestOf(folder).dependencies ?? {})) {
    withDependencies(dependency, siblings, found);
  }
  return found;
}

/** The official SDK is weighed where the benchmark has it installed, and without its adapter for Node. */
export function expectSmallerThanOfficial({ folder }) {
  const official = withDependencies("@modelcontextprotocol/server", join(ROOT, "apps/bench/node_modules"));
  const officialBytes = [...official].reduce((sum, part) => sum + bytesIn(part), 0);
  expect(bytesIn(join(folder, "node_modules"))).toBeLessThan(officialBytes);
}

/** Checks that npm installed nothing but these packages and the libraries that every server needs. */
export function expectPlainInstall({ folder }, ours) {
  const { packages } = JSON.parse(readFileSync(join(folder, "package-lock.json"), "utf8"));
  const installed = Object.keys(packages).filter(Boolean);
  const expected = [...ours, ...Object.keys(BASE_LIBRARIES)];
  expect(installed.sort()).toEqual(expected.map((name) => `node_modules/${name}`).sort());
}
