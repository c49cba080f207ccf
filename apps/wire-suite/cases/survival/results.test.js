import { describe, expect } from "vitest";
import { ERAS, NEWEST_HANDSHAKE } from "../../support/calls.js";
import { mishapSuite } from "../../support/mishap-suite.js";
import { MODERN } from "../../support/requests.js";
import { CLEAN_EXIT } from "../../support/shutdown.js";
import { ACCEPT, running, SURE, valuesOf } from "../../support/steps.js";
import { Task } from "../../support/task.js";

describe("after a burst of progress past limits.queuedBytes, a client that reads", () => {
  const rule = mishapSuite({ limits: { queuedBytes: 4096 } });
  const BURST = ["burst", 2000, 100];

  rule("gets its result", ERAS, async (client) => {
    const reply = await client.send("tools/call", running([BURST, ["say", "done"]]));
    expect(valuesOf(reply.json)).toEqual(["done"]);
    expect(reply.messages[0].params.progress).toBe(1);
    expect(reply.isComplete).toBe(true);
  });

  rule("gets its question", ERAS, async (client) => {
    expect(valuesOf(await client.converse("tools/call", running([BURST, SURE]), () => ACCEPT))).toEqual([true]);
  });
});

describe("a task", () => {
  const rule = mishapSuite();

  rule("reads a header for the first time after its request was answered", [MODERN], async (client) => {
    const [go] = client.marks();
    const steps = [["reached", go], ...["x-tenant", "x-absent", "authorization"].map((name) => ["header", name])];
    const { json } = await client.send("tools/call", running(steps, "task"), { headers: { "x-tenant": "acme" } });
    await go.set();
    expect(valuesOf(await new Task(client, json.result).becomes("completed"))).toEqual(["acme", "Bearer alice"]);
  });
});

describe("a call that has disconnected", () => {
  const rule = mishapSuite({ limits: { drainMs: 600_000 }, fresh: true });

  rule(
    "ends during shutdown, and its client can still fetch the result",
    [NEWEST_HANDSHAKE],
    async (client, server) => {
      const steps = [["disconnect"], ["untilShutdown"], ["say", "done"]];
      const { lastEventId, messages } = await client.send("tools/call", running(steps));
      expect(messages).toEqual([]);
      server.child.kill("SIGTERM");
      await server.printed(/The handler has returned/);
      expect(valuesOf((await (await client.get(lastEventId)).whole()).json)).toEqual(["done"]);
      expect(await server.exited).toEqual(CLEAN_EXIT);
    },
  );
});
