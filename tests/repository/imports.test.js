import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseSync } from "rolldown/utils";
import { describe, expect, test } from "vitest";
import { manifestOfPackage, PACKAGES, ROOT, SCOPE } from "../../scripts/packages.js";
import { specifiersIn } from "../../scripts/single-package/imports.js";

/** Returns one cycle, as "a > b > a", for each edge that closes one. */
function cyclesIn(graph) {
  const cycles = [];
  const visited = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) cycles.push([...trail.slice(trail.indexOf(node)), node].join(" > "));
    if (visited.has(node)) return;
    visited.add(node);
    for (const next of graph.get(node)) visit(next, [...trail, node]);
  };
  for (const node of graph.keys()) visit(node, []);
  return cycles;
}

describe.each(PACKAGES)("the package %s", (name) => {
  const folder = join(ROOT, "packages", name, "src");
  const sources = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => [file, readFileSync(join(folder, file), "utf8")]);

  test("has no import cycle, even through a type or a dynamic import", () => {
    const importsOf = (file, code) =>
      specifiersIn(file, code).flatMap(({ value }) => (value.startsWith(".") ? join(dirname(file), value) : []));
    expect(cyclesIn(new Map(sources.map(([file, code]) => [file, importsOf(file, code)])))).toEqual([]);
  });

  test("names each export, but for an adapter's export of all of core", () => {
    const isWildcard = ({ type, exportKind, source }) =>
      type === "ExportAllDeclaration" && (exportKind === "type" || source.value !== `${SCOPE}core`);
    const offenders = sources.filter(([file, code]) => parseSync(file, code).program.body.some(isWildcard));
    expect(offenders.map(([file]) => file)).toEqual([]);
  });
});

test("the packages depend on each other in no cycle", () => {
  const dependenciesOf = (name) =>
    Object.keys(manifestOfPackage(name).dependencies ?? {}).filter((dependency) => dependency.startsWith(SCOPE));
  expect(cyclesIn(new Map(PACKAGES.map((name) => [SCOPE + name, dependenciesOf(name)])))).toEqual([]);
});
