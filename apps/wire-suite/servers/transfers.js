import { mount } from "./plain/mount.js";
import { configuredServer, settings, start } from "./plain/start.js";
import { addPlainTools } from "./plain/tools.js";

const RESOURCE = "https://transfers.test/mcp";
const CHUNK = new Uint8Array(100_000).fill(120);
const bytes = (text) => new TextEncoder().encode(text);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A token is its subject, and then its scopes. */
function verify(token) {
  const [subject, ...scopes] = token.split("+");
  return { subject, scopes, audience: RESOURCE, expiresAt: Infinity };
}

const server = configuredServer({
  auth: { resource: RESOURCE, verify },
  context: ({ auth }) => ({ team: `team of ${auth?.subject}` }),
  tenant: ({ context }) => context.team,
});
addPlainTools(server);

/** A stream of `count` chunks, which says how far it got if it is cancelled. */
function chunks(key, count, atEnd = (controller) => controller.close()) {
  let pulled = 0;
  const pull = (controller) => (pulled++ < count ? controller.enqueue(CHUNK) : atEnd(controller));
  const cancel = () => console.log(`${key} was cancelled after ${pulled * CHUNK.length} bytes.`);
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}

const answers = {
  echo: (request) => new Response(request.body),
  async measure(request, { key }, { signal }) {
    let size = 0;
    let sum = 0;
    try {
      for await (const chunk of request.body) {
        if (size === 0) console.log(`${key} has begun.`);
        for (let at = 0; at < chunk.length; at++) sum = (sum * 31 + chunk[at]) | 0;
        size += chunk.length;
      }
    } catch (error) {
      console.log(`${key} failed, and its signals say ${signal.aborted} and ${request.signal.aborted}.`);
      throw error;
    }
    return Response.json({ size, sum });
  },
  async refuse(request, { key }) {
    await request.body.getReader().read();
    await pause(300);
    console.log(`${key} has waited.`);
    await pause(100);
    return new Response("Too large", { status: 413 });
  },
  download(_request, { key, count, length }) {
    const headers = length ? { "content-length": length, "content-range": `bytes 0-${length - 1}/*` } : {};
    return new Response(chunks(key, Number(count)), { status: length ? 206 : 200, headers });
  },
  break: (_request, { key }) => new Response(chunks(key, 3, () => Promise.reject(new Error(`${key} lost its disk`)))),
  headers: () =>
    new Response(bytes("not really gzip"), {
      headers: [
        ["set-cookie", "a=1"],
        ["set-cookie", "b=2"],
        ["content-encoding", "gzip"],
        ["transfer-encoding", "gzip"],
        ["vary", "Range"],
      ],
    }),
  unchanged: () => new Response(null, { status: 304, headers: { etag: '"7"' } }),
  throw() {
    throw new Error("The password is hunter2");
  },
  nothing() {},
};

function handler(request, ctx) {
  const { pathname, search, searchParams } = new URL(request.url);
  const answer = answers[ctx.path.slice(1)];
  if (answer) return answer(request, Object.fromEntries(searchParams), ctx);
  const { path, auth, context, tenant, caller } = ctx;
  const seen = { method: request.method, pathname, search, note: request.headers.get("x-note") };
  return Response.json({ ...seen, path, subject: auth?.subject, context, tenant, caller });
}

server.extend({ id: "com.example/public", http: { needsToken: false, handler } });
server.extend({ id: "com.example/private", http: { needsToken: true, handler } });
server.extend({
  id: "com.example/guarded",
  http: { needsToken: true, scopes: ["files"], visible: ({ auth }) => auth?.subject !== "guest", handler },
});
server.extend({ id: "com.example/withdrawn", capability: () => undefined, http: { needsToken: false, handler } });

if (settings.mounted) await mount(server, { allowedHosts: [], ...settings.serve });
else await start(server);
