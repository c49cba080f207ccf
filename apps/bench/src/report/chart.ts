import { RUNTIME_NAMES } from "../machine.ts";
import { amount, type Figure, type Results, SUBJECT_NAMES } from "./figure.ts";

export const CHART_TITLE = "A small tools/call: requests per second of the server's CPU time";

const WIDTH = 720;
const MARGIN = 20;
const BARS_LEFT = 170;
const LONGEST_BAR = 450;
const ROW = 24;
const GROUP_GAP = 16;

// The chart brings its own background, since a page's theme need not be the system's.
const STYLE = `text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.strong { font-weight: 600 } .paper { fill: #ffffff } .bar { fill: #8c959f } .ours { fill: #0969da }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .paper { fill: #0d1117 } .bar { fill: #6e7681 } .ours { fill: #4493f8 }
}`;

const isRate = ({ section, unit }: Figure) => section === "call" && unit === "/s";

/** The small call's rates as bars on one scale, or undefined if it was not measured. */
export function drawChart(results: Results): string | undefined {
  const rates = [...results.values()].flat().filter(isRate);
  if (rates.length === 0) return undefined;
  const scale = LONGEST_BAR / Math.max(...rates.map(({ value }) => value));
  const shapes = [`<text class="strong" x="${MARGIN}" y="30">${CHART_TITLE}</text>`];
  let top = 50;
  for (const [runtime, figures] of results) {
    shapes.push(`<text class="strong" x="${MARGIN}" y="${top + 14}">${RUNTIME_NAMES[runtime]}</text>`);
    for (const { label, value } of figures.filter(isRate)) {
      const length = Math.max(1, Math.round(value * scale));
      const kind = label === SUBJECT_NAMES.tripod ? "ours" : "bar";
      shapes.push(
        `<text x="${BARS_LEFT - 8}" y="${top + 14}" text-anchor="end">${label}</text>`,
        `<rect class="${kind}" x="${BARS_LEFT}" y="${top}" width="${length}" height="18" rx="2"/>`,
        `<text x="${BARS_LEFT + length + 6}" y="${top + 14}">${amount(value, "")}</text>`,
      );
      top += ROW;
    }
    top += GROUP_GAP;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${top}" viewBox="0 0 ${WIDTH} ${top}" role="img">`,
    `<title>${CHART_TITLE}</title>`,
    `<style>\n${STYLE}\n</style>`,
    `<rect class="paper" width="${WIDTH}" height="${top}" rx="6"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}
