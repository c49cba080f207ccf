import { randomBytes } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer } from "@tripod-mcp/core";
import { file, files } from "@tripod-mcp/ext-files";
import { serve } from "@tripod-mcp/harness/adapter";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { tripod } from "./tripod.js";

const LARGE = randomBytes(5_000_000);

async function start(change = (result) => result) {
  const cwd = mkdtempSync(join(tmpdir(), "tripod-cli-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "large.pdf"), LARGE);
  writeFileSync(join(cwd, "small.csv"), "a,b");
  const server = createServer({ name: "files", version: "1.0.0", log: "silent" });
  const transfers = files();
  server.extend(transfers);
  server.use(async (_ctx, next) => change(await next()));
  const input = z.object({ receipts: z.array(file({ accept: ["application/pdf", "text/csv"] })), by: z.string() });
  server.tool("copy", { input }, async ({ receipts, by }, ctx) => {
    await ctx.confirm("Sure?");
    return transfers.download(ctx, ...receipts.map((each) => ({ name: `.${by}.bin`, body: each.stream() })));
  });
  const running = await serve(server, { port: 0 });
  onTestFinished(() => running.close());
  const call = (...words) => tripod(["call", String(running.url), "copy", "by=@ada", "--yes", ...words], { cwd });
  return { call, cwd, url: running.url };
}

test("call sends NAME=@PATH inline or by upload, and saves downloads without overwriting or hiding any", async () => {
  const { call, cwd } = await start();
  const { code, stderr } = await call("receipts=@large.pdf", "receipts=@small.csv");
  expect([code, stderr]).toEqual([0, expect.stringContaining(`Saved ${join("downloads", "@ada.bin")}`)]);
  expect(readFileSync(join(cwd, "downloads/@ada.bin")).equals(LARGE)).toBe(true);
  expect(readFileSync(join(cwd, "downloads/@ada (2).bin"), "utf8")).toBe("a,b");
});

test("a failed upload says that the tool did not run, and a token goes to no other origin", async () => {
  // The other origin is this test's own server, under another name.
  let port;
  const { call, url } = await start((result) => {
    const elsewhere = { fileId: "file-1", url: `http://localhost:${port}/mcp`, credentials: "include" };
    return result.uploads ? { ...result, uploads: [elsewhere] } : result;
  });
  port = new URL(url).port;
  const { code, stderr } = await call("receipts=@large.pdf", "--token", "secret");
  expect([code > 0, stderr]).toEqual([true, expect.stringMatching(/did not run.*another origin/)]);
});

test("a download of the wrong size is not kept", async () => {
  const { call, cwd } = await start((result) => JSON.parse(JSON.stringify(result).replace('"size":3', '"size":2')));
  expect((await call("receipts=@small.csv", "--out", "here")).stderr).toContain("does not have its 2 bytes");
  expect(readdirSync(join(cwd, "here"))).toEqual([]);
});
