import type { Runtime } from "../flags.ts";

/** The libraries that are built into the view, or that build it. A deployed server needs none of them. */
export const VIEW_TOOLS = {
  "@modelcontextprotocol/ext-apps": "^2.2.0",
  "@types/react": "^19.3.0",
  "@types/react-dom": "^19.3.0",
  react: "^19.3.0",
  "react-dom": "^19.3.0",
  vite: "^8.4.6",
  "vite-plugin-singlefile": "^2.3.4",
};

const FROM_FILE = `{ file: new URL("../dist/view/index.html", import.meta.url), prefersBorder: true }`;
const FROM_BUNDLE = `{
  // A Worker has no files, so wrangler bundles the view as text.
  html: async () => (await import("../dist/view/index.html")).default,
  prefersBorder: true,
}`;

const server = (name: string, prefix: string, source: string): string => `import { createServer } from "${prefix}/core";
import { apps } from "${prefix}/ext-apps";
import * as z from "zod";
import { region, type Sales, sales, salesIn } from "./sales.ts";

export const server = createServer({ name: "${name}", version: "0.1.0" });
const ui = apps();
server.extend(ui);

const chart = ui.view<Sales>("ui://${name}/chart", ${source});
const query = { input: z.object({ region }), output: sales, annotations: { readOnlyHint: true } };

export const showSales = server.tool(
  "show_sales",
  chart.link({ description: "Shows a region's sales by month", ...query }),
  ({ region }) => salesIn(region),
);

// The view calls this tool, and the model does not see it.
server.tool("load_sales", ui.appOnly({ description: "Loads another region into the chart", ...query }), ({ region }) =>
  salesIn(region),
);
`;

const SALES = `import * as z from "zod";

export const region = z.enum(["north", "south", "west"]);
export const sales = z.object({ region, months: z.array(z.object({ month: z.string(), units: z.int() })) });
export type Sales = z.infer<typeof sales>;

/** These figures are made up. */
const UNITS = {
  north: { Jan: 120, Feb: 135, Mar: 160, Apr: 150, May: 190, Jun: 230 },
  south: { Jan: 210, Feb: 180, Mar: 140, Apr: 155, May: 110, Jun: 95 },
  west: { Jan: 60, Feb: 90, Mar: 85, Apr: 130, May: 170, Jun: 165 },
};

export function salesIn(region: Sales["region"]): Sales {
  return { region, months: Object.entries(UNITS[region]).map(([month, units]) => ({ month, units })) };
}
`;

const test = (prefix: string, runner: string): string => `import assert from "node:assert/strict";
import { test } from "${runner}";
import { testClient } from "${prefix}/core";
import { server, showSales } from "./server.ts";

test("gives a region's sales", async () => {
  const { text } = await testClient(server).call(showSales, { region: "west" });
  assert.deepEqual(JSON.parse(text).months[0], { month: "Jan", units: 60 });
});
`;

const VITE_CONFIG = `import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  // A host is sent one document, so scripts, styles and images all go inside it.
  plugins: [viteSingleFile()],
  build: { outDir: "../dist/view", emptyOutDir: true },
});
`;

const INDEX = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Sales</title>
    <link rel="stylesheet" href="./style.css" />
  </head>
  <body>
    <div id="root"></div>
    <script type="module" src="./main.tsx"></script>
  </body>
</html>
`;

const MAIN = `import { createRoot } from "react-dom/client";
import type { Sales } from "../src/sales.ts";
import { useToolResult } from "./use-tool-result.ts";

const REGIONS = { north: "North", south: "South", west: "West" };
const MESSAGES = {
  loading: "Loading…",
  ready: "",
  failed: "The figures could not be loaded. Pick a region to try again.",
  cancelled: "The request was cancelled. Pick a region to try again.",
};

function Chart() {
  const { status, data, call } = useToolResult<Sales>({ name: "sales-chart", version: "0.1.0" });
  const months = data?.months ?? [];
  const most = Math.max(1, ...months.map(({ units }) => units));
  return (
    <>
      <header>
        <h1>Units sold</h1>
        <nav>
          {Object.entries(REGIONS).map(([region, label]) => (
            <button
              key={region}
              type="button"
              aria-pressed={region === data?.region}
              onClick={() => call("load_sales", { region })}
            >
              {label}
            </button>
          ))}
        </nav>
      </header>
      <p role="status">{MESSAGES[status]}</p>
      <ol aria-busy={status === "loading"}>
        {months.map(({ month, units }) => (
          <li key={month}>
            {units}
            <div style={{ height: (170 * units) / most }} />
            {month}
          </li>
        ))}
      </ol>
    </>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(<Chart />);
`;

const HOOK = `import { useApp, useHostStyles } from "@modelcontextprotocol/ext-apps/react";
import { useRef, useState } from "react";

type Status = "loading" | "ready" | "failed" | "cancelled";

/** Connects to the host. The data is the result of the call that opened the view, and then that of the last \`call\`. */
export function useToolResult<Data>(appInfo: { name: string; version: string }) {
  const [status, setStatus] = useState<Status>("loading");
  const [data, setData] = useState<Data>();
  const lastCall = useRef<AbortController>(undefined);

  function settle({ isError, structuredContent }: { isError?: boolean; structuredContent?: unknown }) {
    if (isError || structuredContent === undefined) return setStatus("failed");
    setData(structuredContent as Data);
    setStatus("ready");
  }

  const { app, error } = useApp({
    appInfo,
    capabilities: {},
    onAppCreated(app) {
      // The host's own call no longer counts once the user has asked for something else.
      app.ontoolresult = (result) => lastCall.current || settle(result);
      app.ontoolcancelled = () => lastCall.current || setStatus("cancelled");
    },
  });
  useHostStyles(app, app?.getHostContext());

  /** The last call wins, and cancels the one before it. */
  async function call(name: string, args: Record<string, unknown>) {
    if (!app) return;
    lastCall.current?.abort();
    lastCall.current = new AbortController();
    const { signal } = lastCall.current;
    setStatus("loading");
    const result = await app.callServerTool({ name, arguments: args }, { signal }).catch(() => ({ isError: true }));
    if (!signal.aborted) settle(result);
  }

  return { status: error ? "failed" : status, data, call };
}
`;

const RULES = {
  ":root": "color-scheme: light dark; --accent: #2563eb",
  body: "margin: 0; padding: 16px; font: 14px var(--font-sans, system-ui, sans-serif)",
  "header,\nnav": "display: flex; flex-wrap: wrap; gap: 6px; align-items: center",
  h1: "flex: 1 0 120px; margin: 0; font-size: 16px",
  button:
    "padding: 4px 10px; border: 1px solid #8888; border-radius: 14px; background: none; font: inherit; cursor: pointer",
  'button[aria-pressed="true"]': "border-color: var(--accent); background: var(--accent); color: white",
  p: "min-height: 20px; margin: 8px 0",
  ol: "display: flex; gap: 3%; align-items: end; height: 215px; margin: 0; padding: 0; list-style: none",
  'ol[aria-busy="true"]': "opacity: 0.4",
  li: "flex: 1; min-width: 0; font-size: min(14px, 5vw); text-align: center",
  "li div": "margin: 4px 0; border-radius: 4px 4px 0 0; background: var(--accent)",
};
const STYLE = Object.entries(RULES)
  .map(([selector, rules]) => `${selector} {\n  ${rules.replaceAll("; ", ";\n  ")};\n}\n`)
  .join("\n");

const TSCONFIG = `{
  "extends": "../tsconfig.json",
  "compilerOptions": { "module": "preserve", "jsx": "react-jsx", "types": ["vite/client"] },
  "include": ["."]
}
`;

const HTML_TYPES = `declare module "*.html" {
  const text: string;
  export default text;
}
`;

/** The files that a project with a view has beside, or in place of, those of a plain project. */
export function viewFiles(name: string, runtime: Runtime, prefix: string, runner: string): Record<string, string> {
  const isWorker = runtime === "workers";
  return {
    "src/server.ts": server(name, prefix, isWorker ? FROM_BUNDLE : FROM_FILE),
    "src/server.test.ts": test(prefix, runner),
    "src/sales.ts": SALES,
    ...(isWorker && { "src/html.d.ts": HTML_TYPES }),
    "view/index.html": INDEX,
    "view/main.tsx": MAIN,
    "view/use-tool-result.ts": HOOK,
    "view/style.css": STYLE,
    "view/vite.config.ts": VITE_CONFIG,
    "view/tsconfig.json": TSCONFIG,
  };
}
