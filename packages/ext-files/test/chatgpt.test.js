import { once } from "node:events";
import { createServer } from "node:https";
import { certify, NEEDS_OPENSSL, requirePrograms } from "@tripod-mcp/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { file } from "../dist/index.js";
import { HANDSHAKE, start, textOf } from "./support.js";

const PLAIN = { capabilities: { elicitation: {} } };
const SHAPE = { required: ["download_url", "file_id"] };

test("only with the option are clients that lack the extension listed ChatGPT's shape, and lists private", async () => {
  const listOf = async (options, client) => {
    const { server, clientOf } = await start(options, { cache: { cacheScope: "public", ttlMs: 1000 } });
    const input = z.object({
      one: file().describe("A receipt").optional(),
      many: z.array(file()),
      nested: z.object({ scan: file() }),
    });
    server.tool("mixed", { input, _meta: { own: 1 } }, () => "ran");
    const { tools, cacheScope } = await clientOf(client).request("tools/list");
    return { cacheScope, ...tools.find(({ name }) => name === "mixed") };
  };
  const marked = { "x-mcp-file": {} };
  expect(await listOf({ chatgpt: true }, PLAIN)).toMatchObject({
    cacheScope: "private",
    _meta: { own: 1, "openai/fileParams": ["one", "many"] },
    inputSchema: {
      properties: {
        one: { ...SHAPE, description: "A receipt" },
        many: { items: SHAPE },
        nested: { properties: { scan: marked } },
      },
    },
  });
  expect((await listOf({ chatgpt: true }, {})).inputSchema.properties.one).toMatchObject(marked);
  expect(await listOf({}, PLAIN)).toMatchObject({ cacheScope: "public", inputSchema: { properties: { one: marked } } });
});

// Every name resolves through a stand-in, and every URL leads to this test's own server on loopback.
describe.skipIf(!requirePrograms(NEEDS_OPENSSL))("fetching", () => {
  const requests = [];
  let origin;
  let host;
  let trusting;
  const routes = {
    "/note": (response) => response.writeHead(200, { "content-type": "text/csv" }).end("a,b"),
    "/moved": (response) => response.writeHead(302, { location: "/note" }).end(),
    "/loop": (response) => response.writeHead(302, { location: "/loop" }).end(),
    "/inward": (response) =>
      response.writeHead(302, { location: `${origin.replace("localhost", "inner.test")}/note` }).end(),
    "/gone": (response) => response.writeHead(403).end(),
    "/long": (response) => response.writeHead(200).write("x".repeat(11)),
    "/stalled": (response) => response.writeHead(200).write("x"),
    "/cut": (response) => response.writeHead(200, { "content-length": 5 }).write("x", () => response.destroy()),
  };
  beforeAll(async () => {
    const { ca, ...tls } = certify();
    host = createServer(tls, ({ url }, response) => requests.push(url) && routes[url](response));
    await once(host.listen(0, "127.0.0.1"), "listening");
    origin = `https://localhost:${host.address().port}`;
    const resolve = async (name) => (name === "inner.test" ? ["127.0.0.2"] : ["127.0.0.1"]);
    trusting = { ca, resolve, allowedRanges: ["127.0.0.1/32"] };
  });
  afterAll(() => host.close().closeAllConnections());

  const linked = (path, more) => ({ download_url: origin + path, file_id: "f", mime_type: "text/plain", ...more });

  async function startWith(chatgpt) {
    const started = await start({ chatgpt }, { limits: { bodyTimeoutMs: 1500 } });
    const input = z.object({ note: file({ accept: ["text/*"], maxSize: 10 }) });
    started.server.tool("small", { input, task: true }, async ({ note }, ctx) => {
      await ctx.confirm("Sure?");
      return JSON.stringify({ ...note, text: await textOf(note) });
    });
    requests.length = 0;
    return started;
  }

  test.for([[PLAIN], [PLAIN, { task: true }], [{ version: HANDSHAKE }]])(
    "a file is fetched once, through a redirect, and middleware never sees its URL (%#)",
    async ([client, options]) => {
      const { server, clientOf, stored } = await startWith(trusting);
      const seen = [];
      server.use((ctx, next) => seen.push(JSON.stringify(ctx.params.arguments)) && next());
      const note = linked("/moved", { mime_type: undefined, file_name: "a/b.csv" });
      const { text } = await clientOf(client).call("small", { note }, options);
      expect(JSON.parse(text)).toEqual({ id: "f", name: "b.csv", mimeType: "text/csv", size: 3, text: "a,b" });
      expect(requests).toEqual(["/moved", "/note"]);
      expect(seen.join()).toContain('"size":10');
      expect(seen.join()).not.toContain("moved");
      await expect.poll(stored).toEqual([]);
    },
  );

  test("nothing is requested without the option, from an address that is not public, or for a refused type", async () => {
    const refusal = async (options, note) =>
      (await startWith(options)).client.call("small", { note }).catch(({ message }) => [message, ...requests].join());
    const guarded = { ...trusting, allowedRanges: [] };
    expect(await refusal(false, linked("/note"))).toMatch(/^Invalid arguments(?!.*,\/note)/s);
    expect(await refusal(guarded, linked("/note"))).toMatch(/no public address.*not run$/);
    const written = linked("", { download_url: `${origin.replace("localhost", "127.0.0.1")}/note` });
    expect(await refusal(guarded, written)).toMatch(/no public address.*not run$/);
    expect(await refusal(trusting, linked("/note", { mime_type: "image/png" }))).toMatch(/accepts only.*not run$/);
    const plain = linked("", { download_url: `${origin.replace("https", "http")}/note` });
    expect(await refusal(trusting, plain)).toMatch(/needs an https.*not run$/);
    expect(await refusal({ ...trusting, ca: undefined }, linked("/note"))).toMatch(/connection failed.*not run$/);
  });

  test("a call that is cancelled between its files leaves none behind", async () => {
    const { server, client, stored } = await startWith(trusting);
    server.tool("two", { input: z.object({ notes: z.array(file()) }) }, () => "ran");
    const controller = new AbortController();
    const notes = [linked("/note"), linked("/stalled")];
    const call = client.call("two", { notes }, { signal: controller.signal });
    await expect.poll(() => requests).toEqual(["/note", "/stalled"]);
    controller.abort();
    await expect(call).rejects.toThrow("aborted");
    await expect.poll(stored).toEqual([]);
  });

  test.for([
    ["/inward", "no public address"],
    ["/loop", "status 302"],
    ["/gone", "status 403"],
    ["/long", "larger than the limit of 10 bytes"],
    ["/stalled", "connection stalled"],
    ["/cut", "connection failed"],
  ])("%s is refused, and leaves nothing behind", async ([path, problem]) => {
    const { client, stored, errors } = await startWith(trusting);
    await expect(client.call("small", { note: linked(path) })).rejects.toThrow(problem);
    expect([stored(), errors]).toEqual([[], []]);
  });
});
