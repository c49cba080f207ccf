import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createServer, serve, testClient } from "@tripod-mcp/node";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { file, files } from "../dist/index.js";

export const ID = "io.modelcontextprotocol/files";
export const HANDSHAKE = "2025-11-25";

export const digestOf = (bytes) => ({
  algorithm: "sha-256",
  value: createHash("sha256").update(bytes).digest("base64url"),
});
export const described = (text, more) => ({ id: "a", mimeType: "text/plain", size: text.length, ...more });
export const textOf = async (upload) => new Response(upload.stream()).text();

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tripod-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Serves the tools "read" and "give" on a socket. Files go to a folder of the test's own, unless `options` has storage. */
export async function start(options = {}, serverOptions = {}) {
  const directory = options.storage ? undefined : (options.directory ?? temporaryFolder());
  const errors = [];
  const runs = [];
  const server = createServer({
    name: "files",
    version: "1.0.0",
    log: "silent",
    onError: (error) => errors.push(error),
    ...serverOptions,
  });
  const transfers = files({ directory, ...options });
  server.extend(transfers);
  const input = z.object({ note: file({ accept: ["text/*", ".md"], maxSize: 1e8 }), count: z.int().optional() });
  server.tool("read", { input }, async ({ note }) => {
    runs.push({ ...note });
    return await textOf(note);
  });
  const given = z.object({ name: z.string(), mimeType: z.string().optional(), body: z.string() });
  server.tool("give", { input: given }, (download, ctx) => transfers.download(ctx, download));
  const running = await serve(server, { port: 0 });
  onTestFinished(() => running.close());
  const clientOf = (more) => testClient(server, { answers: { confirm: true }, ...more });
  const urlOf = ({ url, path }) => url ?? `${running.url}${path}`;
  const put = (target, body, headers) =>
    fetch(urlOf(target), { method: "PUT", headers: { ...target.headers, ...headers }, body, duplex: "half" });

  /** Sends a call's first request, and gives its target and the function that sends its retry. */
  async function begin(note, { client = clientOf(), name = "read" } = {}) {
    const params = { name, arguments: { note } };
    const first = await client.request("tools/call", params);
    const retry = (by = client, changes = {}) =>
      by.request("tools/call", { ...params, requestState: first.requestState, ...changes });
    return { first, target: first.uploads?.[0], retry };
  }
  const stored = () => readdirSync(directory);
  return {
    server,
    transfers,
    running,
    client: clientOf(),
    clientOf,
    urlOf,
    put,
    begin,
    stored,
    directory,
    runs,
    errors,
  };
}

/** A task engine in memory. Its worker gets only a job's id, and restores the request as it would in another process. */
export function memoryEngine(backplane) {
  let run;
  const begin = async (id) => {
    await new Promise((resolve) => setImmediate(resolve));
    if ((await run?.(id)) === "later") await begin(id);
  };
  const queue = {
    add: async ({ id }) => void begin(id),
    work(given) {
      run = given;
      return { stop: async () => {} };
    },
    close: async () => {},
  };
  return { attempts: 3, backplane, connect: async () => queue };
}
