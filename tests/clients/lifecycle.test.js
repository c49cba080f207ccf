import { randomUUID } from "node:crypto";
import process from "node:process";
import { commandFor, freePort, RUNTIMES } from "@tripod-mcp/harness";
import { describe, expect, test } from "vitest";
import { HANDSHAKE_CLIENT, PINNED_CLIENT, V1_CLIENT } from "./connect.js";
import { SCENARIOS } from "./scenarios.js";
import { MAIN, ownConnection, ownServer, useTarget } from "./targets.js";

const CLEAN_EXIT = { code: 0, signal: null };
const CAME_BACK = { text: "Back", steps: [1, 2] };

async function stepAway(connection, gate, onStarted) {
  const steps = [];
  const onprogress = ({ progress }) => steps.push(progress) === 1 && onStarted?.();
  return { text: await connection.text("step_away", { gate }, { onprogress }), steps };
}

describe.each(RUNTIMES)("%s", (runtime) => {
  test("the 1.x client goes on with its session across a restart", async () => {
    const env = { PORT: `${await freePort()}` };
    const first = await ownServer(runtime, MAIN, env);
    let restarted;
    // The client gives its stream two tries, which a slow start would use up.
    const fetchWhenUp = (...request) => Promise.resolve(restarted).then(() => fetch(...request));
    const connection = await ownConnection(V1_CLIENT, { url: first.url, fetch: fetchWhenUp });
    const { sessionId } = connection.transport;
    await SCENARIOS.call(connection);

    restarted = first.stop("SIGTERM").then(() => ownServer(runtime, MAIN, env));
    await restarted;
    expect(await first.exited).toEqual(CLEAN_EXIT);

    // The new process may have other tools, and says so when the stream is back.
    await connection.heard("notifications/tools/list_changed");
    for (const scenario of Object.values(SCENARIOS)) await scenario(connection);
    expect(connection.transport.sessionId).toBe(sessionId);
    // Ahead of the second server, whose end it would report.
    await connection.close();
  });

  describe("ctx.disconnect()", () => {
    const target = useTarget(runtime, "http", MAIN);

    test.each([V1_CLIENT, HANDSHAKE_CLIENT])("the $name client resumes a finished and a running call", async (kind) => {
      const [finished, running] = [randomUUID(), randomUUID()];
      const openGate = (gate) => connection.text("open_gate", { gate });
      let opened;
      const finishingFirst = async (url, init) => {
        if (new Headers(init.headers).has("last-event-id")) {
          opened ??= openGate(finished);
          await opened;
        }
        return fetch(url, init);
      };
      const connection = await ownConnection(kind, { ...target, fetch: finishingFirst });
      const outcomes = [];
      await new Promise((onStarted) => outcomes.push(stepAway(connection, finished, onStarted)));
      outcomes.push(stepAway(connection, running));
      await connection.until(() => connection.streams.filter(({ lastEventId }) => lastEventId).length === 2);
      await openGate(running);
      expect(await Promise.all(outcomes)).toEqual([CAME_BACK, CAME_BACK]);
    });

    test("leaves a modern client's call alone", async () => {
      const connection = await ownConnection(PINNED_CLIENT, target);
      const gate = randomUUID();
      let opened;
      expect(await stepAway(connection, gate, () => (opened = connection.text("open_gate", { gate })))).toEqual(
        CAME_BACK,
      );
      expect(await opened).toBe("Opened");
    });
  });

  describe("SIGTERM ends a modern listener gracefully", () => {
    test("over HTTP", async () => {
      const server = await ownServer(runtime, MAIN);
      const { client } = await ownConnection(PINNED_CLIENT, { url: server.url });
      const { closed } = await client.listen({ toolsListChanged: true });
      expect(await server.stop("SIGTERM")).toEqual(CLEAN_EXIT);
      expect(await closed).toBe("graceful");
    });

    test("over stdio", async () => {
      const { client, transport } = await ownConnection(PINNED_CLIENT, commandFor(runtime, MAIN, ["--stdio"]));
      const { closed } = await client.listen({ toolsListChanged: true });
      const exited = new Promise((resolve) => {
        client.onclose = resolve;
      });
      process.kill(transport.pid, "SIGTERM");
      await exited;
      expect(await closed).toBe("graceful");
    });
  });
});
