import { once } from "node:events";
import { expect } from "vitest";
import { BOTH_ERAS } from "../../support/feature-suite.js";
import { MODERN } from "../../support/requests.js";
import { stdioSuite } from "../../support/stdio-suite.js";
import { cancellation, SUBSCRIPTION_ID, SURE, valuesOf } from "../../support/steps.js";

// Longer than a case may take, so that an exit which waits for it fails.
const rule = stdioSuite({ limits: { drainMs: 600_000 } });
const LISTENER_ENDED = [{ id: "watch", result: { _meta: { [SUBSCRIPTION_ID]: "watch" } } }, cancellation("watch")];

async function listen(client) {
  client.write(client.request("subscriptions/listen", { notifications: { toolsListChanged: true } }, { id: "watch" }));
  await client.take();
}

rule("at the end of input, calls in flight are answered in full, and the process exits", BOTH_ERAS, async (client) => {
  client.start([["reached", "end of input"], ["aborted"], ["repeat", "x", 1e6]]);
  client.input.end();
  const [[aborted, text], ...rest] = (await client.exit()).map(valuesOf);
  expect([aborted, text.length, rest]).toEqual([false, 1e6, []]);
});

stdioSuite({}, { greeted: false })(
  "input that has ended before the server starts is served",
  [MODERN],
  async (client) => {
    client.start([["say", 1]]);
    client.input.end();
    expect((await client.exit()).map(valuesOf)).toEqual([[1]]);
  },
);

rule("at the end of input, a listener hears the last change and is ended in good form", [MODERN], async (client) => {
  await listen(client);
  const id = client.start([
    ["reached", "end of input"],
    ["listChanged", "tools"],
  ]);
  client.input.end();
  await client.response(id);
  expect(await client.exit()).toMatchObject([{ method: "notifications/tools/list_changed" }, ...LISTENER_ENDED]);
});

rule("at the end of input, a call that needs an answer fails at once", ["2025-11-25"], async (client) => {
  const ids = [client.start([SURE]), client.start([["reached", "end of input"], SURE])];
  const question = await client.take();
  client.input.end();
  for (const id of ids) expect((await client.response(id)).error.message).toContain("question");
  expect(await client.exit()).toEqual([cancellation(question.id)]);
});

stdioSuite({ limits: { drainMs: 50 } })("a call that outlasts limits.drainMs is told so", [MODERN], async (client) => {
  client.start([["reached", "never"]]);
  client.input.end();
  expect(await client.exit()).toMatchObject([{ error: { message: expect.stringContaining("limits.drainMs") } }]);
});

rule("when the output is closed, the process exits quietly", BOTH_ERAS, async (client) => {
  client.output.destroy();
  client.start([["repeat", "x", 1e6]]);
  expect(await client.exit()).toEqual([]);
});

rule("when the client dies with all three pipes, the process exits", [MODERN], async (client) => {
  client.start([
    ["progress", 1],
    ["reached", "end of input"],
    ["print", "log", "late"],
    ["progress", 2],
  ]);
  await client.take();
  for (const pipe of [client.output, client.program.child.stderr, client.input]) pipe.destroy();
  expect(await client.exit()).toEqual([]);
});

stdioSuite({}, { compared: false })(
  "on SIGTERM, new calls are refused, open ones finish, and the process exits",
  BOTH_ERAS,
  async (client) => {
    if (client.isModern) await listen(client);
    const id = client.start([["progress", 1], ["reached", "SIGHUP"], ["aborted"]]);
    await client.take();
    client.program.child.kill("SIGTERM");
    await expect
      .poll(async () => (await client.send("prompts/list")).error?.message, { timeout: 30_000 })
      .toContain("shutting down");
    client.program.child.kill("SIGHUP");
    expect(valuesOf(await client.response(id))).toEqual([false]);
    expect(await client.exit()).toMatchObject(client.isModern ? LISTENER_ENDED : []);
  },
);

stdioSuite({ limits: { drainMs: 50, keepAliveMs: 50 } }, { compared: false })(
  "SIGTERM ends a server whose client has stopped reading",
  [MODERN],
  async (client) => {
    client.output.pause();
    client.start([
      ["print", "error", "answering"],
      ["repeat", "x", 4e6],
    ]);
    await client.program.printed(/answering/);
    client.program.child.kill("SIGTERM");
    expect(await once(client.program.child, "exit")).toEqual([0, null]);
  },
);
