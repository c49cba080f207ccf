import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { anchorsOf, DOCS, PAGES, ROOT, tableUnder, tokensOf } from "./pages.js";

function resolves(page, href) {
  const [path, anchor] = href.split("#");
  const target = path === "" ? page : posix.join(posix.dirname(page), path);
  return existsSync(join(ROOT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test("every relative link and anchor resolves", () => {
  const links = PAGES.flatMap((page) => tokensOf(page, "link", "image").map(({ href }) => ({ page, href })));
  const relative = links.filter(({ href }) => !URL.canParse(href));
  expect(relative).not.toEqual([]);
  expect(relative.filter(({ page, href }) => !resolves(page, href))).toEqual([]);
});

test("the README's table names every page", () => {
  const named = tableUnder("README.md", "Manual").map(([link]) => /\((.+)\)/.exec(link)[1]);
  expect(named.toSorted()).toEqual(DOCS.toSorted());
});
