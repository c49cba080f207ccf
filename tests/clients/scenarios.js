import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { connect } from "./connect.js";

export { CLIENTS, connect } from "./connect.js";

function newTopic() {
  const id = randomUUID();
  return { id, uri: `scenario://topics/${id}` };
}

/** What every client can do with the scenario server, on any transport. Each takes a connection. */
export const SCENARIOS = {
  async call(connection) {
    const { tools } = await connection.client.listTools();
    assert.deepEqual(tools.find(({ name }) => name === "divide").inputSchema.required, ["dividend", "divisor"]);

    const { structuredContent, content } = await connection.call("divide", { dividend: 6, divisor: 4 });
    assert.deepEqual(structuredContent, { quotient: 1.5 });
    assert.deepEqual(JSON.parse(content[0].text), { quotient: 1.5 });

    for (const [divisor, complaint] of [
      [0, /Cannot divide by zero/],
      ["two", /divisor/],
    ]) {
      const failed = await connection.call("divide", { dividend: 6, divisor });
      assert.equal(failed.isError, true);
      assert.match(failed.content[0].text, complaint);
    }
    await assert.rejects(connection.call("multiply"), { code: -32602 });
  },

  async progress(connection) {
    const seen = [];
    const onprogress = ({ progress, total, message }) => seen.push(`${message}: ${progress} of ${total}`);
    assert.equal(await connection.text("count", { to: 3 }, { onprogress }), "Counted to 3");
    assert.deepEqual(seen, ["Step 1: 1 of 3", "Step 2: 2 of 3", "Step 3: 3 of 3"]);
  },

  async confirm(connection) {
    for (const [action, outcome] of [
      ["accept", "Removed 7"],
      ["decline", "Kept 7"],
      ["cancel", "Kept 7"],
    ]) {
      const asked = [];
      connection.answer = (question) => {
        asked.push(question.message);
        return action === "accept" ? agreeTo(question) : { action };
      };
      assert.equal(await connection.text("remove", { id: "7" }), outcome);
      assert.deepEqual(asked, ["Remove 7?"]);
    }
  },

  async cancel(connection) {
    const { id, uri } = newTopic();
    const unsubscribe = await connection.subscribe(uri);
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort("No longer wanted") };
    await assert.rejects(connection.call("wait", { id }, options), /No longer wanted/);
    await connection.until(() => connection.updatesOf(uri) > 0);
    await unsubscribe();
  },

  async subscribe(connection) {
    const [dropped, kept, unfollowed] = [newTopic(), newTopic(), newTopic()];
    const drop = await connection.subscribe(dropped.uri);
    const unsubscribe = await connection.subscribe(kept.uri);
    await connection.call("touch", { id: dropped.id });
    await connection.until(() => connection.updatesOf(dropped.uri) > 0);

    await drop();
    for (const { id } of [dropped, unfollowed, kept]) await connection.call("touch", { id });
    await connection.until(() => connection.updatesOf(kept.uri) > 0);
    assert.deepEqual(
      [dropped, unfollowed, kept].map(({ uri }) => connection.updatesOf(uri)),
      [1, 0, 1],
    );
    await unsubscribe();
  },
};

/** Accepts a confirmation as a user would, ticking whatever boxes it shows. */
export function agreeTo({ requestedSchema }) {
  const ticked = Object.keys(requestedSchema.properties).map((name) => [name, true]);
  return { action: "accept", content: Object.fromEntries(ticked) };
}

/** Runs a scenario on a connection of its own, and fails if the client reports an error. */
export async function runScenario(scenario, kind, target) {
  const connection = await connect(kind, target);
  try {
    await scenario(connection);
    assert.deepEqual(connection.errors, []);
  } finally {
    await connection.close();
  }
}
