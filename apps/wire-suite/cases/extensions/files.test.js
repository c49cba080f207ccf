import { createHash } from "node:crypto";
import { describe, expect } from "vitest";
import { Client } from "../../support/client.js";
import { suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";
import { stdioSuite } from "../../support/stdio-suite.js";

const ID = "io.modelcontextprotocol/files";
const WITH_FILES = { extensions: { [ID]: { upload: {}, download: {} } } };
/** Targets are random, so replies that hold one are not compared. */
const UNCOMPARED = { compared: false };
const TEXT = "0123456789".repeat(100_000);

const noteOf = (text) => ({ id: "a", name: "dir/nöte.txt", mimeType: "text/plain", size: text.length });
const copying = (note, requestState) => ({ name: "copy", arguments: { note }, requestState });
const inline = (text) => copying({ name: "nöte.txt", mimeType: "text/plain", data: btoa(text) });

describe.each([
  ["served", false],
  ["mounted", true],
])("%s", (_name, mounted) => {
  const wireCase = suiteWith("files.js", { mounted, limits: { bodyTimeoutMs: 2000 } });

  async function begin(wire, note) {
    const client = await Client.connect(wire, MODERN, { capabilities: WITH_FILES, ...UNCOMPARED });
    const { uploads, requestState } = await client.result("tools/call", copying(note));
    const put = { method: "PUT", path: `/mcp${uploads[0].path}`, headers: uploads[0].headers };
    return { client, put, retry: copying(note, requestState) };
  }

  wireCase("the extension and its file arguments are advertised", async (wire) => {
    const client = await Client.connect(wire);
    const { capabilities } = await client.result("server/discover");
    expect(capabilities.extensions).toEqual({ [ID]: { upload: {}, maxInlineBytes: 4_194_304 } });
    const { tools } = await client.result("tools/list");
    expect(tools[0].inputSchema.properties.note).toMatchObject({
      "x-mcp-file": { accept: ["text/plain"], maxSize: 10_000_000 },
      required: ["id", "mimeType", "size"],
    });
  });

  wireCase("a file goes in by an upload target, once, and out by a download target with ranges", async (wire) => {
    const digest = { algorithm: "sha-256", value: createHash("sha256").update(TEXT).digest("base64url") };
    const { client, put, retry } = await begin(wire, { ...noteOf(TEXT), digest });
    expect((await wire.send({ ...put, body: TEXT })).status).toBe(204);
    const [download] = (await client.result("tools/call", retry))._meta[ID].downloads;
    expect(download).toMatchObject({ name: "copy of nöte.txt", size: TEXT.length, credentials: "omit" });
    expect((await client.error("tools/call", retry)).code).toBe(-32602);

    const get = (headers) => wire.send({ method: "GET", path: `/mcp${download.path}`, headers }, UNCOMPARED);
    expect((await get()).text === TEXT).toBe(true);
    expect(await get({ range: "bytes=12-14" })).toMatchObject({
      status: 206,
      text: "234",
      headers: { "content-range": "bytes 12-14/1000000", "content-disposition": expect.stringMatching(/^attachment/) },
    });
  });

  wireCase("an upload that is short, long or stalled is refused, and can be sent again", async (wire) => {
    const { client, put, retry } = await begin(wire, noteOf("abc"));
    const chunked = async (text) => {
      const connection = await wire.connect(UNCOMPARED);
      connection.write({ ...put, headers: { ...put.headers, "transfer-encoding": "chunked" } }).socket.write(text);
      return (await connection.response()).status;
    };
    expect(await chunked("2\r\nab\r\n0\r\n\r\n")).toBe(400);
    expect(await chunked("4\r\nabcd\r\n0\r\n\r\n")).toBe(413);
    expect(await chunked("2\r\nab\r\n")).toBe(408);
    await expect.poll(() => chunked("3\r\nabc\r\n0\r\n\r\n")).toBe(204);
    expect((await client.result("tools/call", retry))._meta[ID].downloads[0].size).toBe(3);
  });

  for (const version of [MODERN, "2025-11-25"])
    wireCase(`a client of ${version} without the extension sends Base64, and gets a link`, async (wire) => {
      const client = await Client.connect(wire, version, UNCOMPARED);
      const { content, _meta } = await client.result("tools/call", inline("abc"));
      expect(_meta?.[ID]).toBeUndefined();
      expect(content).toMatchObject([{ type: "resource_link", name: "copy of nöte.txt", size: 3 }]);
      expect((await wire.send({ method: "GET", path: new URL(content[0].uri).pathname }, UNCOMPARED)).text).toBe("abc");
    });
});

describe("on stdio", () => {
  const rule = stdioSuite({}, { file: "files.js", compared: false, greeted: false, extended: true });

  rule("a file goes in inline, and out as a resource", [MODERN], async (client) => {
    client.capabilities = WITH_FILES;
    const { result } = await client.send("server/discover");
    expect(result.capabilities.extensions[ID]).toEqual({ maxInlineBytes: 4_194_304 });
    const refused = await client.send("tools/call", copying(noteOf("abc")));
    expect(refused.result).toMatchObject({ isError: true, content: [{ text: expect.stringMatching(/Base64/) }] });
    const { uri } = (await client.send("tools/call", inline("abc"))).result.content[0];
    const read = await client.send("resources/read", { uri });
    expect(read.result.contents).toEqual([{ uri, mimeType: "text/plain", text: "abc" }]);
  });
});
