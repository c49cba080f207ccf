import { expect, vi } from "vitest";
import { ERAS } from "../../support/calls.js";
import { Client } from "../../support/client.js";
import { suiteWith } from "../../support/plain-suite.js";
import { MODERN } from "../../support/requests.js";
import { ACCEPT, WITH_TASKS } from "../../support/steps.js";
import { Task } from "../../support/task.js";

const wireCase = suiteWith("service.js");
const call = (client, name) => client.result("tools/call", { name });
const textOf = ({ content }) => content.map(({ text }) => text).join("");

/** Gives what `onCall` has written for the client's subject, once there are that many entries. */
function entriesOf(client, count) {
  const read = async () => {
    const entries = JSON.parse(textOf(await call(client.but({ compared: false }), "entries")));
    return entries.length >= count && entries;
  };
  return vi.waitUntil(read, { interval: 10, timeout: 20_000 });
}

const outcomesOf = (entries) => entries.map(({ name, outcome }) => `${name} ${outcome}`).toSorted();

for (const version of ERAS) {
  const connect = (wire, name, options) => Client.connect(wire, version, { subject: `${name}-${version}`, ...options });

  wireCase(`${version}: onCall hears of a denial, an unknown tool and a result`, async (wire) => {
    const client = await connect(wire, "audited");
    for (const name of ["approve", "nothing", "scan"]) await client.send("tools/call", { name });
    expect(outcomesOf(await entriesOf(client, 3))).toEqual(["approve denied", "nothing invalid", "scan ok"]);
  });

  wireCase(`${version}: of ten calls at once, a quota of four lets four run`, async (wire) => {
    const client = await connect(wire, "hasty", { compared: false });
    const texts = (await Promise.all(Array.from({ length: 10 }, () => call(client, "scan")))).map(textOf);
    expect(texts.filter((text) => text === "scanned")).toHaveLength(4);
    expect(texts.filter((text) => /Try again in \d+ seconds/.test(text))).toHaveLength(6);
  });

  wireCase(`${version}: a question and a task count once, and share a callId`, async (wire) => {
    const client = await connect(wire, "payer", { compared: false, capabilities: WITH_TASKS });
    let { result } = await client.converse("tools/call", { name: "pay" }, () => ACCEPT);
    if (version === MODERN) ({ result } = await new Task(client, result).becomes("completed"));
    expect(textOf(result)).toBe("paid");
    const expected = version === MODERN ? ["pay input-required", "pay ok", "pay task"] : ["pay ok"];
    const entries = await entriesOf(client, expected.length);
    expect(outcomesOf(entries)).toEqual(expected);
    expect(new Set(entries.map(({ callId }) => callId)).size).toBe(1);
    expect(textOf(await call(client, "pay"))).toContain("is used up");
  });

  wireCase(`${version}: text is cut to resultChars, output is refused, and a summary replaces JSON`, async (wire) => {
    const client = await connect(wire, "reader");
    expect(textOf(await call(client, "text"))).toMatch(/^é{100,120}\[Cut: 8\d\d of 1000 characters are missing/);
    expect(await call(client, "rows")).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/^The call ran/) }],
    });
    const summary = await call(client, "summary");
    expect([textOf(summary), summary.structuredContent]).toEqual(["1 row", { rows: "é" }]);
  });
}
