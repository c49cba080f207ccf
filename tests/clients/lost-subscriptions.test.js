import { EventEmitter, once } from "node:events";
import { freePort } from "@tripod-mcp/harness";
import { expect, onTestFinished, test } from "vitest";
import { connect, V1_CLIENT } from "./connect.js";
import { MAIN, ownServer } from "./targets.js";

const TOPIC = "scenario://topics/news";
const ID_WITH_LIST = /^id: feed(\.[\w-]+){3}$/m;
const ID_WITHOUT_LIST = /^id: feed(\.[\w-]+){2}$/m;

/** Connects the 1.x client. `passed(pattern)` waits until its GET stream next brings such text. */
async function watchedClient(url, whenUp) {
  const chunks = new EventEmitter();
  const transform = (chunk, stream) => {
    stream.enqueue(chunk);
    // The client reads the chunk within this turn.
    setImmediate(() => chunks.emit("text", new TextDecoder().decode(chunk)));
  };
  const watching = async (target, init) => {
    // The client gives its stream two tries, which a slow start would use up.
    await whenUp();
    const response = await fetch(target, init);
    if (init.method !== "GET" || !response.ok) return response;
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  };
  const reconnectionOptions = {
    initialReconnectionDelay: 10,
    maxReconnectionDelay: 10,
    reconnectionDelayGrowFactor: 1,
    maxRetries: 2,
  };
  const connection = await connect(V1_CLIENT, { url, fetch: watching, reconnectionOptions });
  onTestFinished(() => connection.close());
  const passed = async (pattern) => {
    while (!pattern.test((await once(chunks, "text"))[0]));
  };
  return Object.assign(connection, { passed });
}

test.each([
  ["2025-11-25", "SIGKILL"],
  ["2025-06-18", "SIGKILL"],
  ["2025-03-26", "SIGTERM"],
  ["2024-11-05", "SIGTERM"],
])(
  "under %s, a restart by %s ends the session of a 1.x client that subscribes, and no other",
  async (version, signal) => {
    const env = { PORT: `${await freePort()}`, SERVER_OPTIONS: JSON.stringify({ versions: [version] }) };
    const first = await ownServer("node", MAIN, env);
    let restarted;
    const [subscribed, unsubscribed, never] = await Promise.all(
      [1, 2, 3].map(() => watchedClient(first.url, () => restarted)),
    );
    const [, unsubscribe] = await Promise.all([unsubscribed.passed(ID_WITH_LIST), unsubscribed.subscribe(TOPIC)]);
    // A server that shuts down gracefully sends the ids that it still owes, so only a kill has to wait for them.
    const told = signal === "SIGKILL" ? [subscribed.passed(ID_WITH_LIST), unsubscribed.passed(ID_WITHOUT_LIST)] : [];
    await Promise.all([...told, subscribed.subscribe(TOPIC), unsubscribe()]);
    expect([...subscribed.notifications, ...unsubscribed.notifications]).toEqual([]);

    restarted = first.stop(signal).then(() => ownServer("node", MAIN, env));
    for (const connection of [subscribed, unsubscribed, never])
      await connection.until(() => connection.streams.length > 1);

    expect([subscribed, unsubscribed, never].map(({ streams }) => streams[1].status)).toEqual([404, 200, 200]);
    await expect(subscribed.client.ping()).rejects.toMatchObject({ code: 404 });
    expect(subscribed.errors).toContainEqual(expect.objectContaining({ code: 404 }));
    for (const { client } of [unsubscribed, never]) expect(await client.ping()).toEqual({});
  },
);
