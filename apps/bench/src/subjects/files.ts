// This subject takes an upload: through Tripod's default folder, or with a bare handler that pipes it to disk.

import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import * as z from "zod";
import { ADDRESS, announce, listen, runtime } from "./host.ts";
import { SERVER_INFO } from "./workload.ts";

async function pipeToDisk(body: AsyncIterable<Uint8Array>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "tripod-bench-"));
  await pipeline(body, createWriteStream(join(folder, "upload")));
  // The file is deleted after the reply, as Tripod's is.
  setTimeout(() => rmSync(folder, { recursive: true }), 50);
}

function serveBare(): Promise<number> {
  return listen(
    (request) => pipeToDisk(request.body as ReadableStream<Uint8Array>).then(() => new Response(null, { status: 204 })),
    () => (request, response) => pipeToDisk(request).then(() => response.writeHead(204).end()),
  );
}

async function serveTripod(): Promise<number> {
  const { createServer, serve }: typeof import("@tripod-mcp/node") = await import(`@tripod-mcp/${runtime}`);
  const { file, files } = await import("@tripod-mcp/ext-files");
  const server = createServer(SERVER_INFO);
  server.extend(files());
  server.tool("measure", { input: z.object({ upload: file() }) }, async ({ upload }) => {
    let size = 0;
    for await (const chunk of upload.stream()) size += chunk.length;
    return String(size);
  });
  return (await serve(server, ADDRESS)).port;
}

let peak = 0;
setInterval(() => {
  peak = Math.max(peak, process.memoryUsage.rss());
}, 10).unref();

announce(await (process.env.BENCH_SUBJECT === "floor" ? serveBare() : serveTripod()), () => peak);
