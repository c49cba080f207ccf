import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { UsageError } from "../options.ts";
import { CHART_TITLE, drawChart } from "./chart.ts";
import { type Results, tally } from "./figure.ts";
import { markdownTables } from "./tables.ts";

const START = "<!-- figures:start -->";
const END = "<!-- figures:end -->";

/** The text on either side of the figures. */
export function readPage(page: string): { before: string; after: string } {
  const text = existsSync(page) ? readFileSync(page, "utf8") : "";
  const start = text.indexOf(START);
  const end = text.indexOf(END, start);
  if (start < 0 || end < 0) throw new UsageError(`${page} must exist, and hold ${START} and then ${END}`);
  return { before: text.slice(0, start + START.length), after: text.slice(end) };
}

/** Replaces the page's figures, and writes the chart beside it. */
export function writePage(page: string, facts: string[], results: Results): void {
  const { before, after } = readPage(page);
  const chart = drawChart(results);
  const chartFile = `${page.replace(/\.md$/, "")}.svg`;
  if (chart) writeFileSync(chartFile, chart);
  const blocks = [
    before,
    ...(chart ? [`![${CHART_TITLE}](${basename(chartFile)})`] : []),
    [...facts, tally(results)].map((fact) => `- ${fact}`).join("\n"),
    ...markdownTables(results),
    after,
  ];
  writeFileSync(page, blocks.join("\n\n"));
}
