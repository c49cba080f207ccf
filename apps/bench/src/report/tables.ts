import { RUNTIME_NAMES } from "../machine.ts";
import type { Runtime, Section } from "../options.ts";
import { type Figure, valueText } from "./figure.ts";

const TITLES: Record<Section, string> = {
  table: "Workloads",
  more: "More workloads",
  workers: "A small tools/call on Cloudflare's runtime",
  memory: "Memory after calls",
  overload: "Memory under one caller's overload",
  streams: "Memory after dropped streams",
  listeners: "Open listeners",
  tasks: "Tasks, each started and read to its result",
  events: "One event to many subscribers",
  files: "An upload of 1 GiB",
  openapi: "A call to an HTTP API, through OpenAPI",
  gateway: "What a gateway adds to a call",
  start: "Start to first answer",
  install: "Install",
};

export function consoleTables(runtime: Runtime, figures: Figure[]): string {
  const titleOf = ({ section, workload }: Figure) => workload ?? TITLES[section];
  const lines = [...new Set(figures.map(titleOf))].flatMap((title) => [
    `\n${title === TITLES.workers ? "workerd" : RUNTIME_NAMES[runtime]}: ${title}`,
    ...figures
      .filter((figure) => titleOf(figure) === title)
      .map((figure) => `  ${figure.label.padEnd(60)}${valueText(figure).padStart(17)}`),
  ]);
  return lines.join("\n");
}
