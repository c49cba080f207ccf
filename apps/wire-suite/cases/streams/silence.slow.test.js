import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { Client } from "../../support/client.js";
import { featureSuite } from "../../support/feature-suite.js";
import { partApplies } from "../../support/not-on-workerd.js";
import { ACCEPT, running, valuesOf } from "../../support/steps.js";

const SILENCE_MS = 61_000;

const rule = featureSuite({ limits: { keepAliveMs: undefined } }, { compared: false, timeout: 3 * SILENCE_MS });

// One case, so that the minute is paid once.
rule("calls, questions and listeners that are silent for a minute survive", async (modern) => {
  const session = await Client.connect(modern.wire, "2025-11-25", { compared: false });
  const [go] = modern.marks();
  const waiting = [["reached", go], ["aborted"]];
  const silence = sleep(SILENCE_MS).then(go.set);

  const call = async (client, accept) => {
    const { json, isStream } = await client.send("tools/call", running(waiting), { headers: { accept } });
    expect([valuesOf(json), isStream], `${client.version}, ${accept}`).toEqual([[false], accept === "*/*"]);
  };
  const listen = async (client) => {
    const stream = await client.follow(["docs://readme"]);
    await silence;
    await client.perform([["updated", "docs://readme"]]);
    expect((await stream.message())?.method, client.version).toBe("notifications/resources/updated");
  };
  const resume = async () => {
    const { lastEventId } = await session.send("tools/call", running([["disconnect"], ...waiting]));
    expect(valuesOf((await (await session.get(lastEventId)).whole()).json), "resumed").toEqual([false]);
  };
  const ask = async () => {
    const talk = await session.converse("tools/call", running([["confirm", "Sure?"]]), () =>
      silence.then(() => ACCEPT),
    );
    expect(valuesOf(talk), "asked").toEqual([true]);
  };

  await Promise.all([
    ...[modern, session].flatMap((client) => [call(client, "*/*"), call(client, "application/json"), listen(client)]),
    partApplies(modern.wire, "resuming a call that runs for a minute") && resume(),
    ask(),
  ]);
});
