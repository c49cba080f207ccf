import { Readable } from "node:stream";
import { toolResult } from "@tripod-mcp/node";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { HANDSHAKE, ID, start } from "./support.js";

const CSV = { name: "q3.csv", mimeType: "text/csv", body: "0123456789" };

async function fetcherOf(download) {
  const { client, urlOf } = await start();
  const [target] = (await client.call("give", download))._meta[ID].downloads;
  return (headers, method) => fetch(urlOf(target), { headers, method });
}

test("a body can be text, bytes, a Blob or any stream, and a tool with output can give several", async () => {
  const { server, transfers, client } = await start();
  const reused = new Uint8Array(1);
  async function* rows() {
    yield* ["a", "\ud83d", "\ude00"];
    for (const byte of [49, 50]) yield reused.fill(byte);
  }
  const bodies = ["é", "", Uint8Array.of(65), new Blob(["b"]), new Blob(["c"]).stream(), Readable.from(["d"]), rows()];
  server.tool("all", { output: z.object({ count: z.int() }) }, async (_args, ctx) =>
    toolResult({ count: 7 }, await transfers.download(ctx, ...bodies.map((body) => ({ name: "x", body })))),
  );
  const { output, files } = await client.call("all");
  expect(output).toEqual({ count: 7 });
  expect(await Promise.all(files.map((file) => file.text()))).toEqual(["é", "", "A", "b", "c", "d", "a😀12"]);
});

test("a body that fails leaves nothing behind, and those after it are released", async () => {
  const { server, transfers, client, stored } = await start();
  async function* broken() {
    yield new Uint8Array(100_000);
    throw new Error("The query failed");
  }
  const cancel = vi.fn();
  const unread = Readable.from(["x"]);
  const bodies = ["x", broken(), new ReadableStream({ cancel }), unread];
  server.tool("broken", {}, (_args, ctx) => transfers.download(ctx, ...bodies.map((body) => ({ name: "x", body }))));
  await expect(client.call("broken")).rejects.toThrow();
  expect([stored(), cancel.mock.calls.length, unread.destroyed]).toEqual([[], 1, true]);
});

test("ranges follow RFC 9110", async () => {
  const get = await fetcherOf(CSV);
  const etag = (await get({}, "HEAD")).headers.get("etag");
  for (const [headers, status, text] of [
    [{ range: "bytes=7-" }, 206, "789"],
    [{ range: "bytes=-2" }, 206, "89"],
    [{ range: "bytes=8-99", "if-range": etag }, 206, "89"],
    [{ range: "bytes=8-9", "if-range": '"other"' }, 200, CSV.body],
    [{ range: "bytes=5-2" }, 200, CSV.body],
    [{ range: "bytes=0-1,3-4" }, 200, CSV.body],
    [{ range: "bytes=10-" }, 416, expect.any(String)],
    [{ range: "bytes=-0" }, 416, expect.any(String)],
  ]) {
    const response = await get(headers);
    expect([headers, response.status, await response.text()]).toEqual([headers, status, text]);
  }
  expect((await get({}, "PUT")).status).toBe(405);
});

test.for(["text/html", "image/svg+xml", "text/javascript", "text/plain; a=b,text/html"])(
  "%s is never served as a page, and a name stays text",
  async (mimeType) => {
    const get = await fetcherOf({ name: '..\\a/"é\r\n\u202e.html', mimeType, body: "<script></script>" });
    expect(Object.fromEntries((await get()).headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="__.html"; filename*=UTF-8''%22%C3%A9.html`,
      "x-content-type-options": "nosniff",
      "content-security-policy": "default-src 'none'; sandbox",
    });
  },
);

const authAt = (resource) => ({ auth: { resource, optional: true, verify() {} } });

test.for([
  [{}, {}, "localhost:8080", "http://localhost:8080/mcp"],
  [{}, authAt("https://a.test/team/mcp"), "evil.test", "https://a.test/team/mcp"],
  [{}, authAt("https://a.test"), "localhost", "https://a.test/mcp"],
  [{ publicUrl: "https://b.test/" }, authAt("https://a.test/mcp"), "evil.test", "https://b.test/mcp"],
])("with %j and %j, a request to %s gets links below %s", async ([options, serverOptions, host, base]) => {
  const { clientOf } = await start(options, serverOptions);
  const { content, files } = await clientOf({ version: HANDSHAKE, headers: { host } }).call("give", CSV);
  expect(content[0].uri.slice(0, -32)).toBe(`${base}/${ID}/`);
  expect(await files[0].text()).toBe(CSV.body);
});

test("a Host that is not loopback makes no link, and the author is told the remedy", async () => {
  const { clientOf, errors, stored } = await start();
  await expect(clientOf({ capabilities: {}, headers: { host: "evil.test" } }).call("give", CSV)).rejects.toThrow();
  expect(errors[0].message).toContain("publicUrl");
  expect(stored()).toEqual([]);
});
