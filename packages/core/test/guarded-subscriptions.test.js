import { describe, expect, test, vi } from "vitest";
import { createModule, ToolError, testClient } from "../dist/index.js";
import { makeServer } from "./support.js";

const [SECRET, OPEN] = ["notes://secret", "notes://open"];

const DENIALS = {
  "throws a ToolError": () => Promise.reject(new ToolError("No")),
  "throws any error": () => Promise.reject(new Error("No")),
  "answers by itself": () => ({}),
  "throws after next": (next) => next().then(() => Promise.reject(new ToolError("No"))),
};

describe.each(["2026-07-28", "2025-11-25"])("middleware and subscriptions, in %s:", (version) => {
  function setUp(place, middleware) {
    const server = makeServer();
    const module = createModule();
    module.resource("notes://{id}", { name: "note" }, () => "");
    server.include(module);
    ({ server, module })[place].use(middleware);
    const updateBoth = () => Promise.all([SECRET, OPEN].map((uri) => server.resourceUpdated(uri)));
    return { updateBoth, client: testClient(server, { version }) };
  }

  describe.each(["server", "module"])("a guard on the %s", (place) => {
    test.each(Object.keys(DENIALS))("that begins to deny, and %s, stops that URI's updates alone", async (denial) => {
      let isDenied = false;
      const { client, updateBoth } = setUp(place, (ctx, next) =>
        isDenied && ctx.method === "resources/subscribe" && ctx.params.uri === SECRET ? DENIALS[denial](next) : next(),
      );
      const work = async (changes) => {
        await updateBoth();
        await vi.waitUntil(() => changes.length === 2, { interval: 1 });
        isDenied = true;
        await updateBoth();
      };
      expect(await client.listen(work, { uris: [SECRET, OPEN] })).toEqual([SECRET, OPEN, OPEN]);
    });
  });

  test("a URI that was denied at the start stays silent, though the guard relents", async () => {
    let isDenied = true;
    const { client, updateBoth } = setUp("module", (_ctx, next) => (isDenied ? {} : next()));
    const work = () => {
      isDenied = false;
      return updateBoth();
    };
    expect(await client.listen(work, { uris: [SECRET] })).toEqual([]);
  });

  test("middleware is never shown a read that nobody made", async () => {
    const seen = new Set();
    const { client, updateBoth } = setUp("module", async (ctx, next) => {
      seen.add(`${ctx.method} ${ctx.params.uri}`);
      await new Promise(setImmediate);
      return next();
    });
    expect(await client.listen(updateBoth, { uris: [OPEN] })).toEqual([OPEN]);
    expect([...seen]).toEqual([`resources/subscribe ${OPEN}`]);
  });
});
