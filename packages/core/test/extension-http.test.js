import { expect, onTestFinished, test } from "vitest";
import { createServer, toFetchHandler } from "../dist/index.js";

const ID = "com.example/files";
const handler = () => new Response("served");

function mounted(http, options = {}) {
  const server = createServer({ name: "files", version: "1.0.0", log: "silent", onError() {}, ...options });
  const mount = toFetchHandler(server);
  onTestFinished(mount.close);
  // The extension comes after the handler, as it may on a server that is serving.
  server.extend({ id: ID, http: { needsToken: true, ...http } });
  return (path, init) => mount(new Request(`https://files.test/api/mcp/${ID}${path}`, init));
}

test.each([
  [{ needsToken: true }, "handler"],
  [{ handler }, "needsToken"],
  [{ handler, needsToken: false, scopes: ["files"] }, "leave out scopes and visible"],
  [{ handler, needsToken: true, path: "/files" }, "path"],
])("a mistake in http throws at once: %o", (http, naming) => {
  expect(() => createServer({ name: "files", version: "1.0.0" }).extend({ id: ID, http })).toThrow(naming);
});

test("the URL keeps its scheme, and a Host that would change its path is refused", async () => {
  const send = mounted({ handler: (request) => new Response(request.url) });
  expect(await (await send("/a?b")).text()).toBe(`https://files.test/api/mcp/${ID}/a?b`);
  expect((await send("/a", { headers: { host: "files.test/other" } })).status).toBe(400);
});

test("a context that throws keeps the handler from running", async () => {
  const send = mounted({ handler }, { context: () => Promise.reject(new Error("No such team")) });
  const response = await send("/");
  expect([response.status, await response.text()]).toEqual([500, expect.not.stringMatching(/served|team/)]);
});

test("an open transfer holds a place among the open calls, and gives it back", async () => {
  let finish;
  const body = new ReadableStream({
    start: (controller) => {
      finish = () => controller.close();
    },
  });
  const send = mounted(
    { handler: (_request, { path }) => (path === "/long" ? new Response(body) : handler()) },
    { limits: { openCalls: 1 } },
  );
  const long = await send("/long");
  expect((await send("/short")).status).toBe(503);
  finish();
  await long.text();
  expect(await (await send("/short")).text()).toBe("served");
});

test("a body cannot be read once the response has ended", async () => {
  let kept;
  const send = mounted({
    handler: (request) => {
      kept = request;
      return handler();
    },
  });
  await (await send("/", { method: "PUT", body: "late" })).text();
  await expect(kept.text()).rejects.toThrow("The response has ended");
});
