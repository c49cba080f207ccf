import { readFileSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";

/** Where a file names other modules. It is parsed, since a template or a comment may hold what looks like an import. */
export function specifiersIn(file, code) {
  const found = [];
  const source = (node) => found.push(node.source);
  new Visitor({
    ImportDeclaration: source,
    ImportExpression: source,
    ExportAllDeclaration: source,
    ExportNamedDeclaration: source,
    TSImportType: source,
    TSModuleDeclaration: (node) => found.push(node.id),
  }).visit(parseSync(file, code).program);
  return found.filter((node) => node?.type === "Literal");
}

/** Turns a file's imports into relative ones. `targets` maps a specifier to the file that it stands for. */
export function pointImports(file, targets) {
  let code = readFileSync(file, "utf8");
  for (const { value, start, end } of specifiersIn(file, code).sort((a, b) => b.start - a.start)) {
    if (!targets.has(value)) continue;
    const path = relative(dirname(file), targets.get(value)).replaceAll("\\", "/");
    code = `${code.slice(0, start)}"${path.startsWith(".") ? path : `./${path}`}"${code.slice(end)}`;
  }
  writeFileSync(file, code);
}
