import { expect } from "vitest";
import { featureSuite } from "../../support/feature-suite.js";
import { cancellation, SUBSCRIPTION_ID } from "../../support/steps.js";

const rule = featureSuite({ limits: { subscriptions: 3 } });

const EVERY_CHANGE = [
  ...["tools", "prompts", "resources"].map((kind) => ["listChanged", kind]),
  ["updated", "notes://all/1"],
  ["updated", "notes://all/2"],
];
const LAST = "docs://readme";

async function listen(client, notifications, id) {
  const stream = await client.open("subscriptions/listen", { notifications }, { id });
  return Object.assign(stream, { acknowledged: await stream.message() });
}

/** Changes everything, and gives what a listener with this filter hears of it. */
async function heard(client, { resourceSubscriptions = [], ...lists }) {
  const stream = await listen(client, { ...lists, resourceSubscriptions: [...resourceSubscriptions, LAST] });
  await client.perform([...EVERY_CHANGE, ["updated", LAST]]);
  while ((await stream.message()).params.uri !== LAST);
  return stream.messages.slice(1, -1).map(({ method, params }) => params.uri ?? method);
}

rule("the acknowledgement comes first, and every message has the request's id", async (client) => {
  for (const id of ["watch", 0]) {
    const _meta = { [SUBSCRIPTION_ID]: id };
    const notifications = { toolsListChanged: true, resourceSubscriptions: [LAST] };
    const stream = await listen(client, notifications, id);
    expect(stream.acknowledged).toEqual({
      jsonrpc: "2.0",
      method: "notifications/subscriptions/acknowledged",
      params: { _meta, notifications },
    });
    await client.perform([...EVERY_CHANGE, ["updated", LAST]]);
    expect([await stream.message(), await stream.message()]).toEqual([
      { jsonrpc: "2.0", method: "notifications/tools/list_changed", params: { _meta } },
      { jsonrpc: "2.0", method: "notifications/resources/updated", params: { _meta, uri: LAST } },
    ]);
  }
});

rule("a listener hears only the lists that it asked for", async (client) => {
  for (const kind of ["tools", "prompts", "resources"]) {
    const filter = { toolsListChanged: false, [`${kind}ListChanged`]: true };
    expect(await heard(client, filter)).toEqual([`notifications/${kind}/list_changed`]);
  }
  expect(await heard(client, {})).toEqual([]);
});

rule("a listener hears only the URIs that it named, each once", async (client) => {
  expect(await heard(client, { resourceSubscriptions: ["notes://all/2", "notes://all/2"] })).toEqual(["notes://all/2"]);
});

rule("the acknowledgement leaves out what the server cannot honour", async (client) => {
  const { acknowledged } = await listen(client, { weather: true, resourceSubscriptions: ["nothing://here", LAST] });
  expect(acknowledged.params.notifications).toEqual({ resourceSubscriptions: [LAST] });
});

rule("listeners with the same id are apart, and a cancellation over HTTP ends neither", async (client) => {
  const [leaving, staying] = [
    await listen(client, { toolsListChanged: true }, 1),
    await listen(client, { toolsListChanged: true }, 1),
  ];
  leaving.hangUp();
  expect((await client.post(cancellation(1))).status).toBe(202);
  await client.perform(EVERY_CHANGE);
  expect((await staying.message()).method).toBe("notifications/tools/list_changed");
});

rule("a malformed filter is -32602", async (client) => {
  for (const notifications of [undefined, [], { toolsListChanged: "yes" }, { resourceSubscriptions: LAST }])
    expect((await client.error("subscriptions/listen", { notifications })).code).toBe(-32602);
});

rule("more URIs than limits.subscriptions are refused", async (client) => {
  const resourceSubscriptions = [1, 2, 3, 4].map((id) => `notes://all/${id}`);
  const { message } = await client.error("subscriptions/listen", { notifications: { resourceSubscriptions } });
  expect(message).toContain("limits.subscriptions");
});

rule("a client that admits no stream cannot listen", async (client) => {
  const headers = { accept: "application/json" };
  expect((await client.send("subscriptions/listen", { notifications: {} }, { headers })).status).toBe(406);
});

rule("a handshake client has no such method", ["2025-11-25"], async (client) => {
  expect((await client.error("subscriptions/listen", { notifications: {} })).code).toBe(-32601);
});
