import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { startServer } from "@tripod-mcp/harness";
import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { BEHAVIOURS, hasBrowser, launchBrowser } from "./browser.js";

const ERAS = { "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } }, "2025-11-25": {} };

describe.skipIf(!hasBrowser())("the chart, under the official AppBridge", () => {
  let server;
  let browser;
  let origin;

  beforeAll(async () => {
    const entryPoints = [fileURLToPath(new URL("host.js", import.meta.url))];
    const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false });
    const site = createServer((_request, response) =>
      response
        .setHeader("content-type", "text/html; charset=utf-8")
        .end(`<!doctype html><script>${outputFiles[0].text}</script>`),
    ).listen(0, "127.0.0.1");
    await once(site, "listening");
    origin = `http://127.0.0.1:${site.address().port}`;
    server = await startServer("node", new URL("../dist/main.js", import.meta.url), { env: { HOST_ORIGIN: origin } });
    browser = await launchBrowser();
    return () => Promise.all([browser.close(), server.stop(), site.close()]);
  });

  test.for(Object.keys(ERAS))("draws a result and calls a tool back under %s", async (version) => {
    const page = await browser.newPage({ viewport: { width: 600, height: 350 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(origin);
    const call = { name: "show_sales", arguments: { region: "north" } };
    const shown = await page.evaluate((given) => showTool(given), { url: server.url, era: ERAS[version], call });
    expect(shown).toEqual({ version, extensions: { "io.modelcontextprotocol/ui": {} } });

    const view = page.frameLocator("iframe");
    const columnsOf = async (name) => {
      await view.getByRole("button", { name, pressed: true }).waitFor();
      return view.getByRole("listitem").allTextContents();
    };
    expect(await columnsOf("North")).toEqual(["120Jan", "135Feb", "160Mar", "150Apr", "190May", "230Jun"]);
    await view.getByRole("button", { name: "South" }).click();
    expect(await columnsOf("South")).toEqual(["210Jan", "180Feb", "140Mar", "155Apr", "110May", "95Jun"]);
    expect(errors).toEqual([]);
  });

  test.for(Object.keys(BEHAVIOURS))("%s", async (name) => {
    const page = await browser.newPage();
    await page.goto(origin);
    const given = {
      url: server.url,
      era: ERAS["2026-07-28"],
      call: { name: "show_sales", arguments: { region: "north" } },
    };
    await BEHAVIOURS[name]({
      page,
      view: page.frameLocator("iframe"),
      call: () => page.evaluate((each) => showTool(each), given),
      cancel: () => page.evaluate(() => cancelCall()),
    });
  });
});
