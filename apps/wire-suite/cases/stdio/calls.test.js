import { expect } from "vitest";
import { BOTH_ERAS } from "../../support/feature-suite.js";
import { envelope, HANDSHAKE_VERSIONS, initialize, MODERN } from "../../support/requests.js";
import { stdioSuite } from "../../support/stdio-suite.js";
import {
  ACCEPT,
  answer,
  cancellation,
  LOG_LEVEL,
  running,
  SUBSCRIPTION_ID,
  SURE,
  valuesOf,
  WITH_TASKS,
} from "../../support/steps.js";

const rule = stdioSuite();

rule("calls run at once, and one can be cancelled without the others", BOTH_ERAS, async (client) => {
  const [go, aborted] = client.marks();
  const waiting = client.start([["reached", go], ["aborted"]], { id: "0" });
  client.start([["markOnAbort", aborted], ["progress", 1], ["untilAborted"], ["progress", 2]], { id: 0 });
  expect((await client.take()).params).toEqual({ progressToken: "p", progress: 1 });
  client.write(cancellation(0), cancellation("unknown"));
  await aborted.reached();
  await go.set();
  expect(valuesOf(await client.response(waiting))).toEqual([false]);
  client.input.end();
  expect(await client.exit()).toEqual([]);
});

rule("a modern question is a result with state, and never a request", [MODERN], async (client) => {
  const { inputRequests, requestState } = (await client.send("tools/call", running([SURE]))).result;
  expect(inputRequests.confirm.params.message).toBe("Sure?");
  const retry = { ...running([SURE]), requestState, inputResponses: { confirm: ACCEPT } };
  expect(valuesOf(await client.send("tools/call", retry))).toEqual([true]);
  expect(client.lines.filter((line) => JSON.parse(line).method)).toEqual([]);
});

rule("a session is asked with requests, and hears changes and logs", HANDSHAKE_VERSIONS, async (client) => {
  const id = client.start([["roots"]]);
  const question = await client.take();
  await client.send("resources/subscribe", { uri: "docs://readme" });
  await client.send("logging/setLevel", { level: "error" });
  client.write(answer(question, { roots: [] }));
  expect(valuesOf(await client.response(id))).toEqual([[]]);

  await client.perform([
    ["log", "info", "no"],
    ["log", "error", "yes"],
    ["updated", "docs://empty"],
    ["updated", "docs://readme"],
  ]);
  expect([(await client.take()).params.data, (await client.take()).params]).toEqual(["yes", { uri: "docs://readme" }]);
  await client.send("resources/unsubscribe", { uri: "docs://readme" });
  await client.perform([
    ["updated", "docs://readme"],
    ["add", "tool", ["late"]],
  ]);
  expect((await client.take()).method).toBe("notifications/tools/list_changed");
});

rule("listeners share the pipe, told apart by their ids, and each can be cancelled", [MODERN], async (client) => {
  const heard = async () => {
    const { method, params } = await client.take();
    return `${params._meta[SUBSCRIPTION_ID]} ${method}`;
  };
  for (const kind of ["tools", "prompts"]) {
    client.write(
      client.request("subscriptions/listen", { notifications: { [`${kind}ListChanged`]: true } }, { id: kind }),
    );
    expect(await heard()).toBe(`${kind} notifications/subscriptions/acknowledged`);
  }
  const changes = [
    ["listChanged", "tools"],
    ["listChanged", "prompts"],
  ];
  await client.perform(changes);
  expect([await heard(), await heard()]).toEqual([
    "tools notifications/tools/list_changed",
    "prompts notifications/prompts/list_changed",
  ]);
  client.write(cancellation("tools"));
  await client.perform(changes);
  expect(await heard()).toBe("prompts notifications/prompts/list_changed");
});

rule("a modern request is served beside a session, with none of its state", ["2025-06-18"], async (client) => {
  const modern = (params) => client.send("tools/call", params, { version: MODERN });
  expect(valuesOf(await modern(running([["version"], ["log", "error", "unasked"]])))).toEqual([MODERN]);
  await modern({ ...running([["log", "debug", "asked"]]), _meta: { [LOG_LEVEL]: "debug" } });
  expect((await client.take()).params.data).toBe("asked");
  expect(await client.perform([["version"]])).toEqual(["2025-06-18"]);
});

rule("a batch is answered with an array under 2025-03-26 alone", ["2025-03-26", "2025-06-18"], async (client) => {
  client.write([client.request("ping", undefined, { id: "a" }), client.request("nothing", undefined, { id: "b" })]);
  const answered = [
    { id: "a", result: {} },
    { id: "b", error: { code: -32601 } },
  ];
  expect(await client.take()).toMatchObject(
    client.version === "2025-03-26" ? answered : { id: null, error: { code: -32600 } },
  );
});

stdioSuite({}, { greeted: false })(
  "a client that does not wait for initialize is served in order",
  ["2025-11-25"],
  async (client) => {
    expect((await client.send("ping")).result).toEqual({});
    expect((await client.send("tools/list")).error.message).toContain("initialize");
    const opening = client.request("initialize", initialize(client.version, client.capabilities).body.params);
    client.write(opening, client.request("tools/call", running([["version"], ["canAsk"]])));
    expect((await client.take()).id).toBe(opening.id);
    expect(valuesOf(await client.take())).toEqual([client.version, true]);
  },
);

stdioSuite({ versions: [MODERN] })(
  "an unserved version is -32022, before the envelope or the method is judged",
  [MODERN],
  async (client) => {
    const refusal = (requested) => ({ code: -32022, data: { supported: [MODERN], requested } });
    for (const version of ["2099-01-01", "2025-11-25", "latest"]) {
      client.write({ jsonrpc: "2.0", id: version, method: "nothing", params: { _meta: envelope(null, version) } });
      expect((await client.response(version)).error).toMatchObject(refusal(version));
    }
    client.write(initialize("2025-06-18").body);
    expect((await client.response(0)).error).toMatchObject(refusal("2025-06-18"));
  },
);

stdioSuite({}, { stdio: { auth: { subject: "owner" } }, compared: false })(
  "a task runs as the caller that the auth option names",
  [MODERN],
  async (client) => {
    client.capabilities = WITH_TASKS;
    const { taskId } = (await client.send("tools/call", running([["subject"]], "task"))).result;
    client.write(client.request("subscriptions/listen", { notifications: { taskIds: [taskId] } }));
    expect(valuesOf((await client.take(({ params }) => params?.status === "completed")).params)).toEqual(["owner"]);
  },
);
