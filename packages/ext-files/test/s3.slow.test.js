import { randomBytes, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  chosen,
  findProgram,
  freePort,
  HTTP_RUNTIMES,
  launch,
  requirePrograms,
  startServer,
} from "@tripod-mcp/harness";
import { memoryBackplane } from "@tripod-mcp/node";
import { AwsClient } from "aws4fetch";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { file, s3Storage } from "../dist/index.js";
import { described, digestOf, HANDSHAKE, ID, memoryEngine, start } from "./support.js";

const CREDENTIALS = { accessKeyId: "tripod-test", secretAccessKey: randomUUID() };
const MIB = 1024 * 1024;
const SERVER = new URL("../../../apps/wire-suite/servers/files-in-bucket.js", import.meta.url);

describe.skipIf(!requirePrograms({ "minio-server from conda-forge": ["minio"] }))("on MinIO", () => {
  const aws = new AwsClient({ ...CREDENTIALS, service: "s3", region: "us-east-1", retries: 0 });
  let folder;
  let minio;
  let endpoint;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "tripod-minio-"));
    const address = `127.0.0.1:${await freePort()}`;
    const args = ["server", join(folder, "data"), "--address", address, "--certs-dir", join(folder, "certs")];
    const env = {
      MINIO_ROOT_USER: CREDENTIALS.accessKeyId,
      MINIO_ROOT_PASSWORD: CREDENTIALS.secretAccessKey,
      MINIO_BROWSER: "off",
      // MinIO would otherwise ask its maker's site for a newer release.
      MINIO_UPDATE: "off",
    };
    minio = launch({ command: findProgram("minio"), args }, { env });
    endpoint = `http://${address}`;
    const makeBucket = async () => expect((await aws.fetch(`${endpoint}/files`, { method: "PUT" })).status).toBe(200);
    await vi.waitFor(makeBucket, { timeout: 50_000, interval: 100 });
  }, 60_000);

  afterAll(async () => {
    await minio?.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  function newBucket() {
    const options = { ...CREDENTIALS, endpoint, bucket: "files", prefix: `${randomUUID()}/` };
    const sizes = async () => {
      const listing = await (await aws.fetch(`${endpoint}/files?list-type=2&prefix=${options.prefix}`)).text();
      return Array.from(listing.matchAll(/<Size>(\d+)/g), ([, size]) => Number(size));
    };
    return { options, storage: s3Storage(options), sizes };
  }

  test("a presigned target takes the declared bytes once, on any replica, and not again after the call", async () => {
    const { storage, sizes } = newBucket();
    const shared = { backplane: memoryBackplane() };
    const [one, two] = [await start({ storage }, shared), await start({ storage }, shared)];
    const { target, retry } = await one.begin(described("abc", { digest: digestOf("abc") }));
    const statusOf = async (...args) => (await one.put(target, ...args)).status;
    expect([await statusOf("ab"), await statusOf("abcd")]).toEqual([403, 403]);
    expect(await statusOf("abc", { "Content-Type": "text/html" })).toBe(403);
    expect([await statusOf("abc"), await statusOf("xyz")]).toEqual([200, 412]);
    expect((await retry(two.client)).content[0].text).toBe("abc");
    await expect.poll(sizes).toEqual([0]);
    expect(await statusOf("xyz")).toBe(412);
  });

  test("the tool does not run for bytes that are missing, altered or packed", async () => {
    const { begin, put, runs } = await start({ storage: newBucket().storage });
    expect((await (await begin(described("abc"))).retry()).content[0].text).toContain("was not uploaded");
    const altered = await begin(described("abc", { digest: digestOf("abc") }));
    await put(altered.target, "abd");
    expect((await altered.retry()).content[0].text).toContain("does not match its digest");
    const packed = gzipSync("x".repeat(MIB));
    const bomb = await begin(described(packed));
    expect((await put(bomb.target, packed, { "content-encoding": "gzip" })).status).toBe(200);
    expect((await bomb.retry()).isError).toBe(true);
    expect(runs).toEqual([]);
  });

  test.for([0, 8 * MIB, 17 * MIB])("%i bytes go through a durable task and back", async (size) => {
    const options = { tasks: memoryEngine(memoryBackplane()), secret: randomUUID() };
    const { server, transfers, client, errors } = await start({ storage: newBucket().storage }, options);
    server.tool("copy", { input: z.object({ note: file() }), task: { durable: true } }, ({ note }, ctx) =>
      transfers.download(ctx, { name: "copy", body: note.stream() }),
    );
    const bytes = randomBytes(size);
    const { files } = await client.call("copy", { note: new Blob([bytes]) }, { task: true });
    expect(digestOf(await files[0].bytes())).toEqual(digestOf(bytes));
    expect(errors).toEqual([]);
  });

  test("a link is an attachment with ranges, and expired objects are deleted", async () => {
    const { storage, sizes } = newBucket();
    const { clientOf, errors } = await start({ storage, ttlMs: 4000 });
    const page = { name: "my é+1.html", mimeType: "text/html", body: "0123" };
    const { uri } = (await clientOf({ version: HANDSHAKE }).call("give", page)).content[0];
    const response = await fetch(uri, { headers: { range: "bytes=1-2" } });
    expect([response.status, await response.text()]).toEqual([206, "12"]);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="my __1.html"; filename*=UTF-8''my%20%C3%A9%2B1.html`,
    });
    await expect.poll(sizes, { timeout: 20_000 }).toEqual([]);
    expect([(await fetch(uri)).status, errors]).toEqual([403, []]);
  });

  test("a download that outgrows the room leaves no object and no parts", async () => {
    const { storage, sizes } = newBucket();
    const { server, transfers, client } = await start({ storage, maxBytes: 12 * MIB });
    const body = async function* () {
      for (let count = 0; count < 13; count++) yield new Uint8Array(MIB);
    };
    server.tool("large", {}, (_args, ctx) => transfers.download(ctx, { name: "x", body: body() }));
    await expect(client.call("large")).rejects.toThrow("no room");
    expect(await sizes()).toEqual([]);
    expect(await (await aws.fetch(`${endpoint}/files?uploads`)).text()).not.toContain("<Upload>");
  });

  test.for(chosen(HTTP_RUNTIMES))("files go in and out on %s", async (runtime) => {
    const env = { BUCKET: JSON.stringify(newBucket().options) };
    const server = await startServer(runtime, SERVER, { env });
    onTestFinished(() => server.stop());
    const version = "2026-07-28";
    const call = async (note, requestState) => {
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": { extensions: { [ID]: { upload: {}, download: {} } } },
      };
      const params = { name: "copy", arguments: { note }, requestState, _meta };
      const mirrors = { "mcp-protocol-version": version, "mcp-method": "tools/call", "mcp-name": "copy" };
      const response = await fetch(`http://127.0.0.1:${server.port}/mcp`, {
        method: "POST",
        headers: { "content-type": "application/json", accept: "application/json", ...mirrors },
        body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
      });
      const { result, error } = await response.json();
      expect(error, server.stderr).toBeUndefined();
      return result;
    };
    const bytes = randomBytes(9 * MIB);
    const note = described(bytes, { digest: digestOf(bytes) });
    const { uploads, requestState } = await call(note);
    await fetch(uploads[0].url, { method: "PUT", headers: uploads[0].headers, body: bytes });
    const [{ url }] = (await call(note, requestState))._meta[ID].downloads;
    expect(digestOf(await (await fetch(url)).bytes())).toEqual(note.digest);
    // The address is that of this test's own MinIO.
    const refused = await call({ file_id: "f", download_url: endpoint.replace("http", "https") });
    expect(refused.content[0].text).toContain("no public address");
  });
});
