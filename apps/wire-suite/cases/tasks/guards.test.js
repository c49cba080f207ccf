import { expect } from "vitest";
import { Client } from "../../support/client.js";
import { suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";
import { WITH_TASKS } from "../../support/steps.js";
import { Task } from "../../support/task.js";

const wireCase = suiteWith("guarded-tasks.js");

for (const [reply, check, _meta] of [
  ["JSON", "once", {}],
  ["a stream", "twice", { progressToken: 1 }],
]) {
  wireCase(`a task keeps its caller's address and headers after a reply that is ${reply}`, async (wire) => {
    const client = await Client.connect(wire, MODERN, { capabilities: WITH_TASKS, compared: false });
    const sent = await client.send("tools/call", { name: "where", _meta }, { headers: { "x-check": check } });
    expect(sent.isStream).toBe(reply === "a stream");
    const { result } = await new Task(client, sent.json.result).becomes("completed");
    expect(result.content).toEqual([{ type: "text", text: `127.0.0.1 ${check}` }]);
  });
}
