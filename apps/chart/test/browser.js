import { findProgram, requirePrograms } from "@tripod-mcp/harness";
import { chromium } from "playwright-core";
import { expect } from "vitest";

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

export const hasBrowser = () => requirePrograms({ "apt install chromium": BROWSERS });

export function launchBrowser() {
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--no-proxy-server"];
  return chromium.launch({ executablePath: findProgram(...BROWSERS), args });
}

/** Holds back each call for one of `regions`. A call can then be released, or failed. */
async function holdCalls(page, regions) {
  const held = new Map();
  await page.route("**/mcp", (route) => {
    const region = route.request().postDataJSON()?.params?.arguments?.region;
    return regions.includes(region) ? void held.set(region, route) : route.continue();
  });
  return async (region) => {
    await expect.poll(() => held.has(region), { timeout: 20_000 }).toBe(true);
    return held.get(region);
  };
}

const WEST = ["60Jan", "90Feb", "85Mar", "130Apr", "170May", "165Jun"];
const press = (view, name) => view.getByRole("button", { name }).click();
const says = (view, text) => view.getByRole("status").filter({ hasText: text }).waitFor();
const pressed = (view, name) => view.getByRole("button", { name, pressed: true }).waitFor();

/**
 * What the example and the template of `tripod new --view` must both do. Each case gets a host: its `page`, the
 * `view` in it, `call()`, which starts show_sales for the north, and `cancel()`.
 */
export const BEHAVIOURS = {
  async "shows that it is loading, and the last press wins"({ page, view, call }) {
    const heldCall = await holdCalls(page, ["north", "south"]);
    await call();
    await says(view, "Loading");
    await press(view, "South");
    const slow = [await heldCall("north"), await heldCall("south")];
    await press(view, "West");
    await pressed(view, "West");
    const first = page.waitForEvent("response", (response) => response.request() === slow[0].request());
    for (const route of slow) await route.continue();
    await (await first).finished();
    // A press that is held for ever gives the late results time to arrive, and leaves the bars as they are.
    await press(view, "North");
    await says(view, "Loading");
    expect(await view.getByRole("listitem").allTextContents()).toEqual(WEST);
  },

  async "says plainly that a call failed, and recovers"({ page, view, call }) {
    const heldCall = await holdCalls(page, ["north", "south"]);
    await call();
    await (await heldCall("north")).abort();
    await says(view, "The figures could not be loaded");
    await press(view, "South");
    await says(view, "Loading");
    await (await heldCall("south")).abort();
    await says(view, "The figures could not be loaded");
    await press(view, "West");
    await pressed(view, "West");
    expect(await view.getByRole("status").textContent()).toBe("");
  },

  async "says that the first call was cancelled"({ page, view, call, cancel }) {
    const heldCall = await holdCalls(page, ["north"]);
    await call();
    await heldCall("north");
    await cancel();
    await says(view, "The request was cancelled");
  },

  async "fits a narrow frame"({ page, view, call }) {
    await page.setViewportSize({ width: 260, height: 700 });
    await call();
    await pressed(view, "North");
    expect(await view.locator("html").evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  },
};
