import { expect, onTestFinished, test } from "vitest";
import { createServer, memoryBackplane, toFetchHandler } from "../dist/index.js";

const URL_OF_STREAM = "http://localhost/sse";

/** A replica on `shared`, which falls silent once it has published a message that holds `lastWords`. */
function replica(shared, lastWords) {
  let isSilent = false;
  async function connect(events) {
    const connection = await shared.connect(events);
    const publish = async (channel, message) => {
      if (isSilent) return 0;
      isSilent = lastWords !== undefined && message.includes(lastWords);
      return connection.publish(channel, message);
    };
    const passedOn = ["subscribe", "unsubscribe", "get", "list", "put", "close"];
    return { ...Object.fromEntries(passedOn.map((name) => [name, connection[name].bind(connection)])), publish };
  }
  const options = { backplane: { connect }, limits: { drainMs: 0 }, log: "silent" };
  const server = createServer({ name: "replicas", version: "1.0.0", ...options });
  server.tool("speak", {}, async () => "farewell");
  const handler = toFetchHandler(server, { ssePath: "/sse" });
  onTestFinished(handler.close);
  return handler;
}

test("a request whose replica dies right after its response gets no second one", async () => {
  const shared = memoryBackplane();
  const [holder, runner] = [replica(shared), replica(shared, "farewell")];
  const stream = await holder(new Request(URL_OF_STREAM, { headers: { accept: "text/event-stream" } }));
  const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  const [, path] = /data: (\S+)/.exec((await reader.read()).value);
  const body = JSON.stringify({ jsonrpc: "2.0", id: 7, method: "tools/call", params: { name: "speak" } });
  const init = { method: "POST", body, headers: { "content-type": "application/json" } };
  expect((await runner(new Request(new URL(path, URL_OF_STREAM), init))).status).toBe(202);
  let text = "";
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    text += next.value;
    // Shutdown fails every request that the stream is still owed, as the lack of a heartbeat would.
    if (text.includes("farewell")) void holder.close();
  }
  const responses = [...text.matchAll(/^data: (.*)/gm)].map(([, data]) => JSON.parse(data));
  expect(responses.filter(({ id }) => id === 7)).toMatchObject([{ result: { content: [{ text: "farewell" }] } }]);
});
