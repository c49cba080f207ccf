import { setTimeout as delay } from "node:timers/promises";
import { describe, expect } from "vitest";
import { call, listening, WITH_PROGRESS, withHeaders } from "../../support/calls.js";
import { textOf } from "../../support/outcomes.js";
import { hold, release, replyOn } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";
import { beginShutdown, CLEAN_EXIT, exitAfter, shutdownSuite } from "../../support/shutdown.js";

const ECHO = call(MODERN, "echo");
/** More than the sockets' buffers hold. */
const LARGE = 12 * 1024 * 1024;
/** Long, and yet handed to the runtime at once. */
const MEDIUM = 40_000;
/** Longer than the least time that shutdown gives a client to read. */
const SLOW_READER_MS = 2500;
const OWN_EXIT = { code: 7, signal: null };

/** Clients that would keep a careless server from ending. */
async function loiter(wire, padding) {
  await (await wire.connect()).send(ECHO);
  await wire.connect();
  (await wire.connect()).socket.write("POST /mcp HTTP/1.1\r\nHost: local");
  (await wire.connect()).write({ ...withHeaders(ECHO, { "content-length": 1000 }), body: "{" });
  await wire.open(listening(MODERN));
  const unread = await hold(wire, MODERN, "unread", { padding });
  await release(wire);
  await unread.response();
}

for (const [how, settings, signal, exit] of [
  ["SIGTERM", {}, "SIGTERM", CLEAN_EXIT],
  ["close()", { ownSignal: "SIGHUP" }, "SIGHUP", OWN_EXIT],
])
  describe(how, () => {
    const wireCase = shutdownSuite(settings);

    wireCase("the process ends with an idle keep-alive connection open", async (wire) => {
      await (await wire.connect()).send(ECHO);
      expect(await exitAfter(wire, signal)).toEqual(exit);
    });

    for (const padding of [MEDIUM, LARGE])
      shutdownSuite({ ...settings, limits: { drainMs: 100 } })(
        `the process ends despite silent and half-sent connections, and ${padding} bytes unread`,
        async (wire) => {
          await loiter(wire, padding);
          expect(await exitAfter(wire, signal)).toEqual(exit);
        },
      );

    wireCase("large last replies, in JSON and streamed, reach a slow reader whole", async (wire) => {
      const connections = [
        await hold(wire, MODERN, "a", { padding: LARGE }),
        await hold(wire, MODERN, "b", { padding: LARGE, _meta: WITH_PROGRESS }),
      ];
      await beginShutdown(wire, signal);
      await release(wire);
      await delay(SLOW_READER_MS);
      for (const connection of connections)
        expect(textOf(await replyOn(connection)).length).toBe("released a".length + LARGE);
      expect(await wire.server.exited).toEqual(exit);
    });
  });

shutdownSuite({ serve: { signals: false } })("with signals: false, a signal does what it always did", async (wire) => {
  await hold(wire, MODERN, "lost");
  expect(await exitAfter(wire, "SIGTERM")).toEqual({ code: null, signal: "SIGTERM" });
});

for (const signals of [true, false])
  shutdownSuite({ ownSignal: "SIGTERM", keepsBusy: true, serve: { signals } })(
    `with signals: ${signals}, an application's own listener gets to finish, and sets the exit code`,
    async (wire) => {
      const connection = await hold(wire, MODERN, "last", { headers: { accept: "application/json" } });
      await beginShutdown(wire);
      await release(wire);
      expect(textOf(await replyOn(connection))).toBe("released last");
      expect(await wire.server.exited).toEqual(OWN_EXIT);
      expect(wire.server.stdout).toContain("cleaned up");
    },
  );
