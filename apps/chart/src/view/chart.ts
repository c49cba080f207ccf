import { App, applyDocumentTheme } from "@modelcontextprotocol/ext-apps";
import type { Sales } from "../sales.ts";

const TALLEST_PX = 170;
const LOADING = "Loading…";
const FAILED = "The figures could not be loaded. Pick a region to try again.";
const CANCELLED = "The request was cancelled. Pick a region to try again.";

const app = new App({ name: "sales-chart", version: "1.0.0" });
const buttons = document.querySelectorAll("button");
const list = document.querySelector("ol") as HTMLOListElement;

function say(message: string): void {
  document.querySelector("[role=status]")?.replaceChildren(message);
  list.ariaBusy = `${message === LOADING}`;
}

function show(result: { isError?: boolean; structuredContent?: unknown }): void {
  const sales = result.isError ? undefined : (result.structuredContent as Sales | undefined);
  say(sales ? "" : FAILED);
  if (!sales) return;
  const most = Math.max(1, ...sales.months.map(({ units }) => units));
  const columns = sales.months.map(({ month, units }) => {
    const bar = document.createElement("div");
    bar.style.height = `${(TALLEST_PX * units) / most}px`;
    const column = document.createElement("li");
    column.append(`${units}`, bar, month);
    return column;
  });
  list.replaceChildren(...columns);
  for (const button of buttons) button.ariaPressed = `${button.value === sales.region}`;
}

/** The last press wins: it cancels the call before it, and the host's own call no longer counts. */
let lastPress: AbortController | undefined;

async function load(region: string): Promise<void> {
  lastPress?.abort();
  lastPress = new AbortController();
  const { signal } = lastPress;
  say(LOADING);
  const call = { name: "load_sales", arguments: { region } };
  const result = await app.callServerTool(call, { signal }).catch(() => ({ isError: true }));
  if (!signal.aborted) show(result);
}

for (const button of buttons) button.onclick = () => load(button.value);

// These are set before connecting, since the host may send the first result at once.
app.ontoolresult = (result) => lastPress || show(result);
app.ontoolcancelled = () => lastPress || say(CANCELLED);
app.onhostcontextchanged = ({ theme }) => theme && applyDocumentTheme(theme);
await app.connect().catch(() => say(FAILED));
applyDocumentTheme(app.getHostContext()?.theme ?? "light");
