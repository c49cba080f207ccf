import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { pipeline } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import { modern } from "../load/requests.ts";
import { type Figure, figure, SHARE } from "../report/figure.ts";
import { type Server, type Stage, withSubject } from "../stage.ts";

const MIB = 1024 * 1024;
const CHUNK = Buffer.alloc(MIB, 120);
const CAPABILITIES = { extensions: { "io.modelcontextprotocol/files": { upload: {} } } };
/** Each subject deletes its file after the reply, and is given this long for that. */
const CLEAN_UP_MS = 1000;

/** Sends `mebibytes` of body, and resolves to the seconds until the reply. */
async function put(url: string | URL, mebibytes: number): Promise<number> {
  const started = performance.now();
  const sent = request(url, { method: "PUT", headers: { "content-length": mebibytes * MIB } });
  const [[response]] = await Promise.all([once(sent, "response"), pipeline(Array(mebibytes).fill(CHUNK), sent)]);
  assert.equal(response.resume().statusCode, 204);
  return (performance.now() - started) / 1000;
}

async function putThroughTripod({ url }: Server, mebibytes: number): Promise<number> {
  const upload = { id: "a", mimeType: "application/octet-stream", size: mebibytes * MIB };
  const call = async (requestState?: string) => {
    const params = { name: "measure", arguments: { upload }, requestState };
    const { headers, body } = modern("tools/call", params, { "mcp-name": "measure" }, CAPABILITIES);
    const response = await fetch(url, { method: "POST", headers: { ...headers, accept: "application/json" }, body });
    return JSON.parse(await response.text()).result;
  };
  const { uploads, requestState } = await call();
  const seconds = await put(url + uploads[0].path, mebibytes);
  assert.equal((await call(requestState)).content[0].text, String(upload.size));
  return seconds;
}

/** One upload of 1 GiB, which Tripod's handler then reads, beside a bare handler that pipes it to disk. */
export async function measureFiles(stage: Stage): Promise<Figure[]> {
  const { smoke, subjects, rounds } = stage.options;
  if (!subjects.includes("tripod")) return [];
  const mebibytes = smoke ? 4 : 1024;
  const measure = (subject: string, send: (server: Server, mebibytes: number) => Promise<number>) =>
    withSubject(stage, "files", { env: { BENCH_SUBJECT: subject } }, async (server) => {
      const peak = async () => Number(await server.change()) / MIB;
      await send(server, 1);
      await delay(100);
      const before = await peak();
      const rate = mebibytes / (await send(server, mebibytes));
      await delay(smoke ? 100 : CLEAN_UP_MS);
      return { rate, rise: (await peak()) - before };
    });
  const results = [];
  for (let round = 0; round < rounds; round++) {
    const floor = await measure("floor", ({ url }, size) => put(url, size));
    results.push({ floor, tripod: await measure("tripod", putThroughTripod) });
  }
  results.sort((a, b) => a.tripod.rate / a.floor.rate - b.tripod.rate / b.floor.rate);
  const { floor, tripod } = results[Math.floor(rounds / 2)] as (typeof results)[number];
  return [
    figure("files", "Floor, MiB a second", floor.rate, ""),
    figure("files", "Tripod, MiB a second", tripod.rate, ""),
    figure("files", SHARE, tripod.rate / floor.rate, "×"),
    figure("files", "Floor, rise of peak RSS", Math.max(...results.map((each) => each.floor.rise)), "MiB"),
    figure("files", "Tripod, rise of peak RSS", Math.max(...results.map((each) => each.tripod.rise)), "MiB"),
  ];
}
