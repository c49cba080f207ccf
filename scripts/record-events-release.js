// Records what a release with one log for all tenants stores for Events, for packages/ext-events/test/upgrade.test.js.
// Usage: node scripts/record-events-release.js FOLDER, where FOLDER is a built checkout of commit 083dde6.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { RESOLVED, startReceiver } from "../packages/ext-events/test/support/receiver.js";

const FIXTURE = new URL("../packages/ext-events/test/fixtures/one-log.json", import.meta.url);
const RESOURCE = "https://tracker.example/mcp";
const secret = `whsec_${"A".repeat(32)}`;

const [release] = process.argv.slice(2);
assert(release, "Name the folder of a built checkout of the release");
const load = (name) => import(pathToFileURL(resolve(release, `packages/${name}/dist/index.js`)));
const { createServer, memoryBackplane, toFetchHandler } = await load("core");
const { events } = await load("ext-events");

const memory = memoryBackplane();
const tables = new Map();
const backplane = {
  async connect(listener) {
    const connection = await memory.connect(listener);
    const put = (table, ...rest) => tables.set(table.name, table) && connection.put(table, ...rest);
    return { ...connection, put };
  },
};

const receiver = await startReceiver();
const server = createServer({
  name: "local",
  version: "1.0.0",
  secret: "s".repeat(32),
  backplane,
  auth: { resource: RESOURCE, verify: (subject) => ({ subject, scopes: [], audience: RESOURCE, expiresAt: Infinity }) },
  tenant: ({ auth }) => (auth.subject === "nobody" ? undefined : auth.subject),
});
const feed = events({ webhooks: { ca: receiver.ca, resolve: async () => [RESOLVED], allowedRanges: ["127.0.0.0/8"] } });
const payload = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
const tick = feed.define("tick", { description: "A tick", payload });
server.extend(feed);
const handler = toFetchHandler(server);

async function ask(name, params) {
  const method = `events/${name}`;
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    authorization: "Bearer ada",
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": method,
    "mcp-name": "tick",
  };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { name: "tick", ...params, _meta } });
  const { result, error } = await (await handler(new Request(RESOURCE, { method: "POST", headers, body }))).json();
  assert(result, error?.message);
  return result;
}

// The receiver takes the first event, and is still owed the others when the replica shuts down.
const route = receiver.route(({ body }) => (body.data?.n > 1 ? 500 : undefined));
const { id } = await ask("subscribe", { delivery: { url: route.url, secret } });
const { cursor: start } = await ask("poll");
await Promise.all([
  tick.emit({ n: 1 }, { tenant: "ada" }),
  tick.emit({ n: 2 }, { tenant: "bob" }),
  tick.emit({ n: 3 }),
]);
await tick.emit({ n: 4 }, { tenant: undefined });
await tick.emit({ n: 5 }, { tenant: "ada" });
const { cursor: withinPage } = await ask("poll", { cursor: start, maxEvents: 1 });
const { cursor: end } = await ask("poll");
const owed = await route.posts.first(2, ({ body }) => body.data?.n > 1);
await handler.close();
receiver.stop();

const connection = await memory.connect({});
const fixture = {
  recordedAt: Date.now(),
  cursors: { start, withinPage, end },
  webhook: { id, url: route.url, secret, owedIds: owed.map(({ headers }) => headers["webhook-id"]) },
  tables: await Promise.all(
    [...tables.values()].map(async (table) => ({ table, records: await connection.list(table) })),
  ),
};
writeFileSync(FIXTURE, `${JSON.stringify(fixture, null, 2)}\n`);
